/** Publishing one change set under the lock: the checks before it, and its attempts. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemError } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import type { Change, ChangeSet } from "../ChangeSet.ts"
import { Conflict, type PublishError } from "../TransactionError.ts"
import { describeNarrowed, describeRemade, remadeMode } from "./attributes.ts"
import { cancelPoint } from "./effects.ts"
import { type About, contentsOf, replacementOf } from "./history/entry.ts"
import * as Log from "./history/log.ts"
import { isImplied } from "./history/timeline.ts"
import { lostModes, wantedModes } from "./publish/modes.ts"
import { run, type Strategy } from "./publish/strategy.ts"
import { supports } from "./publish/support.ts"
import { begin, type Plan } from "./publish/transaction.ts"
import type { Load, Recoverer } from "./recovery.ts"
import * as Folder from "./state/folder.ts"
import type * as JournalFile from "./state/journal.ts"

/** A change that has been committed. */
export interface Published {
  /** Absent if checkpoints are off, none could be made, or there was nothing to change. */
  readonly checkpoint: string | undefined
  readonly warnings: ReadonlyArray<string>
  /** The files that an editor's formatter altered, as they were read back. */
  readonly rewritten: ReadonlyMap<string, FileState.File>
}

/**
 * Publishes one transaction. It can be cancelled until it starts to change the workspace, even in an uninterruptible
 * region, and from then on runs to its end. So a caller that must learn the outcome runs it uninterruptibly.
 */
export type Publish = (changes: ChangeSet, about: About) => Effect.Effect<Published, PublishError>

export interface Options extends Omit<JournalFile.End, "offset"> {
  readonly fs: Folder.Files
  readonly checkpoints: "required" | "best-effort" | "off"
  readonly lockTimeoutMs: number
}

const UNTIDY =
  "The change was made, but tidying up after it failed. The next change or `emend recover` will finish that."

const changesAnything = (change: Change) =>
  change.kind === "replace" ? !FileState.equals(change.before, change.after) : change.bytes.length > 0

/** Missing parents are made, but a root that has been moved away would be made empty, and the work go astray. */
const checkRoots = Effect.fnUntraced(function* ({ fs, roots }: Options, changes: ChangeSet) {
  for (const root of fs.capabilities.list ? roots : []) {
    if (!changes.some(({ path }) => isWithin(root, path)) || (yield* fs.stat(root))?.kind === "folder") continue
    const detail = "that root has been moved or deleted, and is not made again; open the workspace where it is now"
    return yield* new FileSystemError({ reason: "Other", operation: "change files in", path: root, detail })
  }
})

/** What has happened already takes no step. Its owner and attributes are those of what went. */
const planOfRecord = (fs: Folder.Files, changes: ChangeSet): Plan => ({
  method: "staged",
  steps: [],
  recorded: changes.flatMap((change) => {
    if (change.kind !== "replace") return []
    const attributes = fs.attributes === undefined ? undefined : change.attributes
    return {
      ...replacementOf(change, change.owner),
      inode: change.inode,
      attributes,
      unknownAcl: change.lostAcl !== undefined || undefined,
    }
  }),
  contents: contentsOf(changes),
})

/** `onEnded` is told how much the journal holds after each transaction. */
export const make = (
  options: Options,
  strategy: Strategy["Service"],
  recoverer: Recoverer,
  onEnded: (load: Load) => void,
) => {
  const { fs, workspace, checkpoints } = options

  /** An attempt that fails has changed nothing, so it can be made again in a more modest way. */
  const attempt = (
    changes: ChangeSet,
    about: About | undefined,
    keptInPlace: ReadonlySet<string>,
  ): Effect.Effect<Published, PublishError> =>
    Effect.gen(function* () {
      const { size, count, weight } = yield* recoverer.ready(fs)
      const id = Folder.newId()
      const parentMode = about?.effect && remadeMode(fs)
      const planning = about?.tracked
        ? Effect.succeed(planOfRecord(fs, changes))
        : strategy.plan(fs, id, changes, keptInPlace, parentMode)
      const [, planned] = yield* SideBySide.both(checkRoots(options, changes), Effect.exit(planning))
      const plan = yield* planned
      const modes = yield* wantedModes(fs, about?.tracked ? [] : changes)
      const { tx, rewritten, tidied } = yield* run(strategy, begin(fs, { ...options, offset: size }, id, plan, about))
      const load = { count: count + 1, weight: weight + tx.weight }
      if (tidied) yield* Effect.ignore(recoverer.remember(load))
      onEnded(load)
      const lost = yield* lostModes(fs, options.roots[0], modes)
      const remade = parentMode === undefined ? [] : plan.recorded.filter(isImplied).map(({ path }) => path)
      const warnings = [
        ...(remade.length > 0 ? [describeRemade(options.roots[0], remade)] : []),
        ...(tx.narrowed?.length ? [describeNarrowed(options.roots[0], tx.narrowed)] : []),
        ...(tidied ? lost : [...lost, UNTIDY]),
      ]
      return { checkpoint: tx.entry?.checkpoint, warnings, rewritten }
    }).pipe(Effect.catchTag("OwnerRefused", ({ owner }) => attempt(changes, about, new Set([...keptInPlace, owner]))))

  const withoutCheckpoint = (changes: ChangeSet, why: string) =>
    Effect.map(attempt(changes, undefined, new Set()), (published) => ({
      ...published,
      warnings: [`No checkpoint was made, so this change cannot be rewound. ${why}`, ...published.warnings],
    }))

  return Effect.fn("Transactions.publish")(function* (all: ChangeSet, about: About) {
    yield* Effect.annotateCurrentSpan({ tool: about.tool, changes: all.length })
    yield* cancelPoint
    const changes = all.filter(changesAnything)
    const { effect } = about
    if (about.tracked && changes.length > 0) return yield* attempt(changes, about, new Set())
    const unsupported = supports(fs.capabilities, changes)
    if (unsupported !== undefined) return yield* unsupported
    if (effect === undefined && changes.length === 0)
      return { checkpoint: undefined, warnings: [], rewritten: new Map() }
    if (effect !== undefined && (yield* Log.read(workspace)).entries.at(-1)?.id !== effect.head) {
      return yield* new Conflict({ paths: [] })
    }
    // A rewind is always recorded, or the history would not agree with the tree.
    if (checkpoints === "required" || effect !== undefined) return yield* attempt(changes, about, new Set())
    if (checkpoints === "off") return yield* attempt(changes, undefined, new Set())
    return yield* Effect.catchTag(attempt(changes, about, new Set()), "StateError", ({ detail }) =>
      withoutCheckpoint(changes, detail),
    )
  })
}
