/** Finds the journals that a crash or a failed rollback left unsettled, and resolves each under a lock of its own. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { view } from "./bytes.ts"
import { Header, parse } from "./formats.ts"
import { isRealFolder } from "./inspect.ts"
import type { Leftover } from "./leftover.ts"
import { claimFor, reachOf } from "./locks/names.ts"
import { claimOnState, filesUnder, holding } from "./locks/take.ts"
import { canStage } from "./publish/support.ts"
import { isOutOfReach, resolve, type Resolved } from "./resolve.ts"
import * as Folder from "./state/folder.ts"
import * as JournalFile from "./state/journal.ts"
import type { Journal, JournalRecord } from "./state/journalText.ts"
import { isForeign } from "./state/users.ts"

/** What recovery found to do. */
export interface Recovery {
  /** Interrupted transactions that were taken back. */
  readonly rolledBack: number
  /** Committed transactions that only had to be tidied up. */
  readonly completed: number
  /** Files that held someone's later work, and where the other version of each is saved, if there is one. */
  readonly kept: ReadonlyArray<Leftover>
}

/** How much a settled journal holds. */
export interface Load {
  readonly count: number
  readonly weight: number
}

/** A settled journal, and its length in bytes. */
interface Settled extends Load {
  readonly size: number
}

/** A journal that is not settled. The `stamp` changes whenever it does. */
interface Unsettled {
  readonly workspace: Folder.Workspace
  readonly stamp: string
}

const empty: Settled = { size: 0, count: 0, weight: 0 }

const unfinished = ({ transactions }: Journal) => transactions.find(({ phase }) => phase !== "ended")

const loadOf = ({ transactions, size }: Journal): Settled => ({
  size,
  count: transactions.length,
  weight: transactions.reduce((sum, { weight }) => sum + weight, 0),
})

const stat = ({ state, journal, key }: Folder.Workspace) =>
  Effect.map(Folder.inState(state.fs.stat(journal)), (info) => ({
    size: info?.size ?? 0,
    stamp: `${key}:${info?.identity}:${info?.size}:${info?.modified}`,
  }))

/** What can be made out of a journal, even a damaged one, without its lock. */
const inspect = Effect.fnUntraced(function* (workspace: Folder.Workspace) {
  const journal = yield* Effect.orElseSucceed(JournalFile.read(workspace), () => undefined)
  if (journal !== undefined) return { header: journal.header, record: unfinished(journal) }
  const bytes = yield* Effect.orElseSucceed(Folder.read(workspace.state.fs, workspace.journal), () => undefined)
  const [first = ""] = bytes === undefined ? [] : view(bytes).toString().split("\n", 1)
  return { header: parse(Header, first), record: undefined }
})

const pathsOf = (record: JournalRecord | undefined) => [
  ...(record?.outside ?? []),
  ...(record?.steps ?? []).map(({ path }) => path),
]

/** Recovery for the workspace `own`, whose files are on `fs`. */
export const make = (fs: Folder.Files, own: Folder.Workspace, roots: readonly [string, ...Array<string>]) => {
  const { state } = own
  /** The journals last seen settled, so that checking one again is a single `stat`. */
  const settled = new Map<string, { readonly stamp: string; readonly load: Settled }>()

  /** What a journal holds, if it is settled. Only our own, which we append to, is read whole. */
  const check = Effect.fnUntraced(function* (workspace: Folder.Workspace) {
    const { size, stamp } = yield* stat(workspace)
    const known = settled.get(workspace.key)
    if (size === 0 || known?.stamp === stamp) return { stamp, load: size === 0 ? empty : known?.load }
    const isOwn = workspace.key === own.key
    const ends = JournalFile.endsSettled(workspace, size)
    // What cannot be read cannot be recovered, and is for its own users to hear of.
    let load = (yield* isOwn ? ends : Effect.orElseSucceed(ends, () => true)) ? empty : undefined
    if (isOwn && load !== undefined) {
      const journal = yield* Effect.orElseSucceed(JournalFile.read(workspace), () => undefined)
      load = journal?.transactions.length && !journal.torn && !unfinished(journal) ? loadOf(journal) : undefined
    } else if (load === undefined && !isOwn && (yield* isForeign(workspace))) load = empty
    if (load !== undefined) settled.set(workspace.key, { stamp, load })
    return { stamp, load }
  })

  /** Another workspace's files can be reached only if they are on our file system, and its root is there. */
  const canReach = ({ method, shared, roots: [root = ""] }: JournalRecord) => {
    const isHere = own.identity !== undefined || (shared && fs.capabilities.shared)
    return method !== "compensated" && isHere && canStage(fs.capabilities)
      ? isRealFolder(fs, root)
      : Effect.succeed(false)
  }

  /** What is out of reach waits for a session that can reach it, until the journal is `needed` for another change. */
  const repair = Effect.fnUntraced(function* (
    files: Folder.Files,
    workspace: Folder.Workspace,
    needed: boolean,
    id?: string,
  ) {
    const journal = yield* JournalFile.read(workspace)
    const record = unfinished(journal)
    const size = journal.transactions.length === 0 ? 0 : journal.size
    if (journal.torn || size < journal.size) yield* Folder.inState(state.fs.truncate(workspace.journal, size))
    // The lock was taken for the paths of the transaction with this id.
    if (record === undefined || (id !== undefined && record.begin !== id)) return []
    if (workspace.key !== own.key && !(yield* canReach(record))) return []
    return !needed && isOutOfReach(fs, record) ? [] : [yield* resolve(files, workspace, record, size)]
  })

  return {
    /** Passes over the workspaces whose journals are known to hold nothing unfinished that concerns the caller. */
    unsettled: Effect.fnUntraced(function* (passOver: ReadonlySet<string>) {
      const keys = new Set(yield* JournalFile.keys(state))
      for (const key of settled.keys()) if (!keys.has(key)) settled.delete(key)
      const prefix = Folder.prefixOf(own.identity)
      const found: Array<Unsettled> = []
      for (const key of keys) {
        if (passOver.has(key) || !key.startsWith(prefix)) continue
        const workspace = key === own.key ? own : Folder.workspaceAt(state, key)
        const { stamp, load } = yield* check(workspace)
        if (load === undefined) found.push({ workspace, stamp })
      }
      return found
    }),

    /** Whether someone holds a workspace's lock, which is far quicker to find out than what its journal holds. */
    isBusy: ({ key }: Folder.Workspace) =>
      holding(state, claimOnState(key, roots[0]), 0, () => Effect.succeed(false)).pipe(
        Effect.catchTag("LockTimeout", () => Effect.succeed(true)),
      ),

    /** The caller must hold no lock. Only a journal that is about our root or `paths` is waited for, or can fail it. */
    recover: Effect.fnUntraced(function* (
      workspace: Folder.Workspace,
      paths: ReadonlyArray<string>,
      timeoutMs: number,
    ) {
      const { header, record } = yield* inspect(workspace)
      const isOwn = workspace.key === own.key
      if (!isOwn && (header === undefined || header.identity !== own.identity)) return []
      const theirs = reachOf([isOwn ? roots[0] : (header?.root ?? ""), ...(record?.roots ?? [])], pathsOf(record))
      const matters = reachOf(roots, paths).some((ours) =>
        theirs.some((path) => isWithin(ours, path) || isWithin(path, ours)),
      )
      const claim = yield* claimFor(fs, { key: workspace.key, identity: own.identity }, theirs, pathsOf(record))
      const repairing = holding(state, claim, matters ? timeoutMs : 0, (held) =>
        repair(filesUnder(held, fs), workspace, paths.length > 0, record?.begin ?? ""),
      )
      return yield* matters ? repairing : Effect.orElseSucceed(repairing, (): ReadonlyArray<Resolved> => [])
    }, Effect.uninterruptible),

    /** Under our lock, makes sure that our own journal can take another transaction, and says how much it holds. */
    ready: (files: Folder.Files) =>
      Effect.flatMap(check(own), ({ load }) =>
        load
          ? Effect.succeed(load)
          : Effect.andThen(repair(files, own, true), Effect.map(JournalFile.read(own), loadOf)),
      ),

    /** Notes that we have just ended a transaction, which saves reading the journal before the next. */
    remember: ({ count, weight }: Load) =>
      Effect.map(stat(own), ({ size, stamp }) => void settled.set(own.key, { stamp, load: { size, count, weight } })),
  }
}

export type Recoverer = ReturnType<typeof make>
