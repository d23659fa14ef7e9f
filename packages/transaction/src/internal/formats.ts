/** Everything that this package stores, as schemas. docs/stored-formats.md describes the same for people. */
import type { FileState } from "@emend/fs-service/FileState"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { isAbsolute, normalize } from "node:path"

/**
 * The version of the state folder's layout and of every format in it. Version 2 only adds to version 1, so these
 * schemas read both, and `state/migration.ts` rewrites nothing that they describe.
 */
export const FORMAT = 2

export const Versioned = Schema.Struct({ format: Schema.Int })

export const Path = Schema.String.check(Schema.makeFilter((path) => isAbsolute(path) && normalize(path) === path))
const Hash = Schema.String.check(Schema.isPattern(/^[0-9a-f]{64}$/))
export const Id = Schema.String.check(Schema.isPattern(/^[0-9a-f]{16}$/))
const Mode = Schema.optional(Schema.Natural)
export const Owner = Schema.optional(Schema.Struct({ uid: Schema.Int, gid: Schema.Int }))
const Attributes = Schema.optional(Schema.Record(Schema.String, Schema.String))

/** The other end of a rename is `deleted/ID` in the state folder. */
const Kept = Schema.optional(
  Schema.Struct({
    id: Id,
    size: Schema.Natural,
    digest: Schema.optional(Hash),
    /** Of its names, sizes and times when it was deleted. */
    stamp: Schema.optional(Hash),
    /** Never stored: the path inside it to which a rewind is limited. */
    part: Schema.optional(Schema.String),
  }),
)

const Content = Schema.Struct({ hash: Hash, size: Schema.Natural })
export type Content = typeof Content.Type

/** The first line of a pack. */
export const PackList = Schema.Array(Content)

/** A `FileState` without its bytes. */
export const Summary = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("absent") }),
  Schema.Struct({ kind: Schema.Literal("file"), ...Content.fields, mode: Mode }),
  Schema.Struct({ kind: Schema.Literal("symlink"), target: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("folder"), mode: Mode }),
  Schema.Struct({
    kind: Schema.Literal("unread"),
    type: Schema.Literals(["text", "binary", "file", "folder", "symlink"]),
  }),
])
export type Summary = typeof Summary.Type

export const summarise = (state: FileState): Summary =>
  state.kind === "file" ? { kind: "file", hash: state.hash, size: state.bytes.length, mode: state.mode } : state

export const LEAD_BYTES = 256

/** Bytes that come or go at the end of a file, at offset `at` or, beside another appender, after it. */
const Tail = Schema.Struct({
  kind: Schema.Literals(["append", "retract"]),
  path: Path,
  at: Schema.Natural,
  content: Content,
  /** The hash of the bytes before an append, up to `LEAD_BYTES` of them, by which a rewind knows its place again. */
  lead: Schema.optional(Hash),
  /** By which the file's other hard links are known. */
  inode: Schema.optional(Schema.String),
})
export type Tail = typeof Tail.Type

/** One operation of a transaction, with all that undoing it needs. */
const NameStep = Schema.Struct({
  kind: Schema.Literals([
    "remove",
    "makeFolder",
    "create",
    "update",
    "setMode",
    "overwrite",
    "lift",
    "fetch",
    "land",
    "keep",
  ]),
  path: Path,
  /** The path's states before and after the whole transaction, which may take two steps to get there. */
  before: Summary,
  after: Summary,
  /** What the names of the step's stage and backup start with. */
  scratch: Path,
  owner: Owner,
  attributes: Attributes,
  modified: Schema.optional(Schema.Finite),
  kept: Kept,
  /** For a `land` or a `keep`, the `scratch` of the `lift` or `fetch` that it completes. */
  parked: Schema.optional(Path),
  /** Of what is renamed. */
  identity: Schema.optional(Schema.String),
  /** The identity of what has this name until an earlier step takes it away. */
  occupant: Schema.optional(Schema.String),
  /** The file that is linked here, and so keeps its inode. */
  source: Schema.optional(Path),
  /** Another spelling of this name is going away, so only this very spelling counts as being there. */
  exact: Schema.optional(Schema.Boolean),
  /** Another step writes this file in place under another name, so its backup is bound to change. */
  aliased: Schema.optional(Schema.Boolean),
})
export type NameStep = typeof NameStep.Type
export type Step = NameStep | Tail

export const isTail = <A extends { readonly kind: string }>(item: A | Tail): item is Tail =>
  item.kind === "append" || item.kind === "retract"

/** New content from old: pieces that are either base64 or an `[offset, length]` in the old content. */
const Delta = Schema.Union([
  Schema.Array(Schema.Union([Schema.String, Schema.Tuple([Schema.Natural, Schema.Natural])])),
  // Version 1 had base64 to put between the old content's first `head` and last `tail` bytes.
  Schema.Struct({ head: Schema.Natural, tail: Schema.Natural, middle: Schema.String }),
])
export type Delta = typeof Delta.Type

const Replacement = Schema.Struct({
  kind: Schema.Literal("replace"),
  path: Path,
  before: Summary,
  after: Summary,
  movedFrom: Schema.optional(Path),
  renewed: Schema.optional(Schema.Boolean),
  /** Only the mode changed, and the content is not kept. */
  modeOnly: Schema.optional(Schema.Boolean),
  /** Whose the name was, where taking the change back must restore that. */
  owner: Owner,
  /** Those of a file or folder that went. */
  attributes: Attributes,
  /** It may have had an ACL that is not among them. */
  unknownAcl: Schema.optional(Schema.Boolean),
  /** When a file that went was last modified. */
  modified: Schema.optional(Schema.Finite),
  /** By which its other hard links are known. */
  inode: Schema.optional(Schema.String),
  kept: Kept,
  /** A parent folder that was made only because something needed it. */
  implied: Schema.optional(Schema.Boolean),
  /** The new content, if it differs little from the old. */
  delta: Schema.optional(Delta),
})
export type Replacement = typeof Replacement.Type
export type Recorded = Replacement | Tail

/** Says that an entry's changes to these paths, or else all of them, were taken back. */
const Reversal = Schema.Struct({ entry: Id, paths: Schema.optional(Schema.Array(Path)) })
export type Reversal = typeof Reversal.Type

/** One committed transaction in a workspace's history. */
export const Entry = Schema.Struct({
  id: Id,
  kind: Schema.Literals(["change", "rewind", "redo"]),
  checkpoint: Schema.String,
  time: Schema.Finite,
  session: Schema.String,
  message: Schema.optional(Schema.String),
  tool: Schema.String,
  /** The host's id for the call that made it. */
  call: Schema.optional(Schema.String),
  /** The command line whose changes these are. */
  command: Schema.optional(Schema.String),
  /** Another program made these changes, and tracking found them. */
  tracked: Schema.optional(Schema.Boolean),
  /** They were made before this entry, although that was recorded first. */
  precedes: Schema.optional(Id),
  changes: Schema.Array(Schema.Union([Replacement, Tail])),
  reverses: Schema.optional(Schema.Array(Reversal)),
  /** A rewind or redo that replaced someone else's work, and so is a checkpoint itself. */
  forced: Schema.optional(Schema.Boolean),
  /** Makes it a gap, which stands for changes that were pruned: where they were made, and their newest checkpoints. */
  pruned: Schema.optional(Schema.Struct({ paths: Schema.Array(Path), checkpoints: Schema.Array(Schema.String) })),
})
export type Entry = typeof Entry.Type

const Retention = Schema.Struct({ checkpoints: Schema.Natural, bytes: Schema.Finite, idleDays: Schema.Finite })
export type Retention = typeof Retention.Type

/** A journal's first line. `history` is the length of the history file, where this journal's entries will go. */
export const Header = Schema.Struct({
  format: Schema.Literals([1, FORMAT]),
  root: Path,
  /** The file system, unless it is this machine's. */
  identity: Schema.optional(Schema.String),
  /** Whose it is, if the workspace's common key is another user's. */
  user: Schema.optional(Schema.Int),
  history: Schema.Natural,
  retention: Retention,
})
export type Header = typeof Header.Type

/** What a transaction puts by: its history entry, and small content as base64 by hash. */
const StoredContent = Schema.Struct({
  entry: Schema.optional(Entry),
  inline: Schema.Record(Schema.String, Schema.String),
})
export type StoredContent = typeof StoredContent.Type

const Begin = Schema.Struct({
  begin: Id,
  /** `lone` is a single atomic step, for which the tree itself shows whether it was committed. */
  method: Schema.Literals(["lone", "staged", "compensated"]),
  /** Whether the paths are those of this machine, so that any process can recover them. */
  shared: Schema.Boolean,
  roots: Schema.Array(Path),
  /** Paths outside the roots that the transaction was allowed to change. */
  outside: Schema.Array(Path),
  steps: Schema.Array(Schema.Union([NameStep, Tail])),
  /** How many bytes of content it puts by. */
  weight: Schema.Natural,
  ...StoredContent.fields,
})
export type Begin = typeof Begin.Type

const Mark = Schema.Struct({
  mark: Schema.Literals(["started", "committed", "ended"]),
  /** What really landed, where an editor laid the text out anew. */
  revised: Schema.optional(StoredContent),
})
export type Mark = typeof Mark.Type

export const JournalLine = Schema.Union([Mark, Begin])

/** A workspace's limits, and an upper bound on the bytes that its history takes. */
export const Usage = Schema.Struct({ bytes: Schema.Finite, retention: Retention })

/** When all workspaces were last pruned. */
export const Swept = Schema.Struct({ time: Schema.Finite })

const parseJson = Option.liftThrowable((text: string): unknown => JSON.parse(text))

/** Reads one JSON text, or gives `undefined` if it does not fit the schema. */
export const parse = <A>(schema: Schema.Codec<A, unknown>, text: string): A | undefined =>
  Option.getOrUndefined(Option.flatMap(parseJson(text), Schema.decodeUnknownOption(schema)))

/** Values as lines of JSON. */
export const jsonLines = (values: ReadonlyArray<unknown>): Uint8Array =>
  Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""))
