/** What tracking stores, as schemas. docs/stored-formats.md describes the same for people. */
import * as Schema from "effect/Schema"
import { Reason } from "../../Tracking.ts"
import { Id, Owner, Path, Summary } from "../formats.ts"

/** Extended attributes, or that there may be an ACL that cannot be read. */
const Attributes = Schema.Union([Schema.Record(Schema.String, Schema.String), Schema.Literal("unknown")])

/** One name in a folder. It is an array, as there are very many. */
export const Row = Schema.Tuple([
  Schema.String,
  Schema.Literals(["file", "symlink", "folder", "special", "large", "unreadable", "ignored", "hidden"]),
  Schema.Number,
  Schema.Number,
  Schema.String,
  Schema.String,
  Schema.Number,
  Schema.Number,
  Schema.Number,
  Schema.Number,
  Schema.Number,
  Schema.optionalKey(Attributes),
])

/** A line of the index with what one folder holds, apart from folders that have such a line themselves. */
export const RowsLine = Schema.Array(Row)

/** A file that is ignored and may hold secrets. Of its content only the size is known. */
const IgnoredSecret = Schema.Struct({ path: Schema.String, size: Schema.Natural, inode: Schema.String })
export type IgnoredSecret = typeof IgnoredSecret.Type

/** What is known of a folder without reading its rows. */
export const Heading = Schema.Struct({
  /** The folder itself, under its absolute path. */
  self: Row,
  /** While a listing has this signature, the rows hold. Empty if they must be looked at again. */
  signature: Schema.String,
  /** How many files are covered, and their size. */
  files: Schema.Natural,
  bytes: Schema.Natural,
  /** The first digits of each stored content's hash, joined. */
  hashes: Schema.String,
  ignoredSecrets: Schema.optional(Schema.Array(IgnoredSecret)),
})
export type Heading = typeof Heading.Type

/** A line of the index with the folders that have gone, and those that are new or different. Their rows follow it. */
export const UpdateLine = Schema.Struct({ gone: Schema.Array(Schema.String), folders: Schema.Array(Heading) })

/** A point in the history: after this entry or, if that has been pruned, at this time. */
const Point = Schema.Struct({ entry: Schema.optional(Id), time: Schema.Finite })
export type Point = typeof Point.Type

const Difference = Schema.Struct({
  path: Path,
  before: Summary,
  after: Summary,
  movedFrom: Schema.optional(Path),
  renewed: Schema.optional(Schema.Boolean),
  /** Those of the file or folder that went. */
  attributes: Schema.optional(Attributes),
  owner: Owner,
  /** By which the other hard links of the file that went are known. */
  inode: Schema.optional(Schema.String),
  /** What is there now was moved in from out of sight. */
  onlyCopy: Schema.optional(Schema.Boolean),
  /** It is known already that this cannot be recorded. */
  uncovered: Schema.optional(Reason),
})
export type Difference = typeof Difference.Type

/** Differences that will make one history entry. */
const Batch = Schema.Struct({ at: Point, differences: Schema.Array(Difference) })
export type Batch = typeof Batch.Type

/** A span that has begun, and what was found to have changed while it was the newest. */
const OpenSpan = Schema.Struct({
  id: Schema.String,
  /** Whether the caller chose the id. */
  named: Schema.Boolean,
  time: Schema.Finite,
  session: Schema.String,
  message: Schema.optional(Schema.String),
  tool: Schema.String,
  command: Schema.optional(Schema.String),
  found: Schema.Array(Batch),
})
export type OpenSpan = typeof OpenSpan.Type

/** Replacing this file commits what has been appended to the index and the pack. */
export const Manifest = Schema.Struct({
  index: Schema.Struct({ id: Id, bytes: Schema.Natural, crc: Schema.Natural }),
  /** At most `waste` of its bytes are no longer wanted. */
  pack: Schema.Struct({ id: Id, bytes: Schema.Natural, waste: Schema.Natural }),
  /** When the tree was as the index has it. */
  at: Point,
  /** Oldest first. */
  spans: Schema.Array(OpenSpan),
  /** Where the pack has the content that only open spans name, by hash. */
  held: Schema.Record(Schema.String, Schema.Struct({ offset: Schema.Natural, size: Schema.Natural })),
})
export type Manifest = typeof Manifest.Type
