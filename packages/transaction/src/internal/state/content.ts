/**
 * A workspace's content: files named by hash, packs, and the versions that deltas lead to from those. It is checked on
 * every read and mended by every write.
 */
import { hashOf } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { join } from "node:path"
import type { StateError } from "../../TransactionError.ts"
import { type Contents, sameBytes } from "../bytes.ts"
import { together, ignoreReasons } from "../effects.ts"
import type { Entry } from "../formats.ts"
import { groupBy } from "../groupBy.ts"
import { readRange } from "../inspect.ts"
import * as Folder from "./folder.ts"
import * as JournalFile from "./journal.ts"
import { isCommitted, type Journal } from "./journalText.ts"
import * as Pack from "./pack.ts"
import { derivedIn, rebuilding } from "./versions.ts"

/** Finds content, or gives `undefined` if it is missing or damaged. */
export type Lookup = (hash: string) => Effect.Effect<Uint8Array | undefined, StateError>

const store = Effect.fnUntraced(function* (
  { state: { fs }, content }: Folder.Workspace,
  files: ReadonlyArray<Pack.Item>,
) {
  if (files.length === 0) return
  yield* Folder.makeFolders(fs, content)
  const storeOne = Effect.fnUntraced(function* ([name, bytes]: Pack.Item) {
    const path = join(content, name)
    // A crash may have left a file of this name torn, or whole but not yet synced.
    const stored = (yield* fs.stat(path))?.size === bytes.length && sameBytes(yield* fs.readFile(path), bytes)
    yield* stored ? fs.syncFile(path) : fs.writeFile(path, bytes, { mode: Folder.PRIVATE_FILE, sync: true })
  })
  yield* together(files.map(storeOne))
  yield* fs.syncFolder(content)
}, Folder.inState)

const intact = (hash: string, bytes: Uint8Array | undefined) => (bytes && hashOf(bytes) === hash ? bytes : undefined)

const readPart = ({ state, content }: Folder.Workspace, pack: string, offset: number, size: number) =>
  Folder.inState(ignoreReasons(readRange(state.fs, join(content, pack), offset, offset + size), "NotFound"))

const readMember = (workspace: Folder.Workspace, pack: string, { hash, offset, size }: Pack.Member) =>
  Effect.map(readPart(workspace, pack, offset, size), (bytes) => intact(hash, bytes))

const packsAmong = (workspace: Folder.Workspace, names: ReadonlyArray<string>) =>
  Effect.forEach(names.filter(Pack.isPackName), (name) =>
    Effect.map(readPart(workspace, name, 0, Pack.LIST_BYTES), (head) => ({
      name,
      members: head === undefined ? [] : Pack.membersOf(head),
    })),
  )

/** Every place in a pack where each hash is listed. */
const placesIn = (packs: Effect.Success<ReturnType<typeof packsAmong>>) =>
  groupBy(
    packs.flatMap(({ name, members }) => members.map((member) => ({ pack: name, member }))),
    ({ member }) => member.hash,
  )

/** Entries, whose deltas lead from one content to another, and small content as base64 by hash. */
interface Held {
  readonly entries: ReadonlyArray<Entry>
  readonly inline: Readonly<Record<string, string>>
}

export const heldBy = ({ transactions }: Journal): Held => ({
  entries: transactions.filter(isCommitted).flatMap(({ entry }) => entry ?? []),
  inline: Object.fromEntries(transactions.flatMap(({ inline }) => Object.entries(inline))),
})

const heldByJournal = (workspace: Folder.Workspace) =>
  JournalFile.read(workspace).pipe(
    Effect.map(heldBy),
    Effect.catchTag("DamagedJournal", () => Effect.succeed<Held>({ entries: [], inline: {} })),
  )

const readSingle = ({ state, content }: Folder.Workspace, hash: string) =>
  Effect.map(Folder.read(state.fs, join(content, hash)), (bytes) => intact(hash, bytes))

/** Finds what is stored whole: inline, in a file of its own, or in a pack. */
export const lookupWhole = (workspace: Folder.Workspace, inline: Held["inline"]): Lookup => {
  let places: ReturnType<typeof placesIn> | undefined
  return Effect.fnUntraced(function* (hash) {
    const text = inline[hash]
    const single = text === undefined ? yield* readSingle(workspace, hash) : intact(hash, Buffer.from(text, "base64"))
    if (single !== undefined) return single
    places ??= placesIn(yield* packsAmong(workspace, yield* Folder.namesIn(workspace.state.fs, workspace.content)))
    for (const { pack, member } of places.get(hash) ?? []) {
      const bytes = yield* readMember(workspace, pack, member)
      if (bytes !== undefined) return bytes
    }
    return undefined
  })
}

/** Finds any content that these entries name. */
export const lookupIn = (workspace: Folder.Workspace, { entries, inline }: Held): Lookup => {
  const afresh = () => rebuilding(entries, lookupWhole(workspace, inline))
  const find = afresh()
  // Readers take no lock, so pruning may move content between two looks.
  return Effect.fnUntraced(function* (hash) {
    return (yield* find(hash)) ?? (yield* afresh()(hash))
  })
}

/** Finds any content that the journal's last transaction names, given what it holds `inline`. */
export const lookup = (workspace: Folder.Workspace, inline: Held["inline"]): Lookup => {
  const whole = lookupWhole(workspace, inline)
  return Effect.fnUntraced(function* (hash) {
    return (yield* whole(hash)) ?? (yield* lookupIn(workspace, yield* heldByJournal(workspace))(hash))
  })
}

/** Smaller content costs too little to look for, and may be in a pack. */
const LARGE_BYTES = 128 * 1024

/** Which of these the journal can rebuild. It is read only if that is less work than storing them. */
const rebuildable = Effect.fnUntraced(function* (workspace: Folder.Workspace, contents: Contents) {
  const large = [...contents].filter(([, bytes]) => bytes.length > LARGE_BYTES)
  const size = large.reduce((sum, [, bytes]) => sum + bytes.length, 0)
  const journal = size === 0 ? undefined : yield* Folder.inState(workspace.state.fs.stat(workspace.journal))
  if (journal === undefined || journal.size > size) return []
  const { entries } = yield* heldByJournal(workspace)
  const derived = derivedIn(entries)
  const find = rebuilding(entries, (hash) => (derived.has(hash) ? Effect.undefined : readSingle(workspace, hash)))
  const hashes = large.map(([hash]) => hash).filter((hash) => derived.has(hash))
  return yield* Effect.filter(hashes, (hash) =>
    Effect.map(find(hash, contents.get(hash)), (bytes) => bytes !== undefined),
  )
})

/** Makes content durable: it is stored, unless committed deltas lead to it from content that is. */
export const put = Effect.fnUntraced(function* (workspace: Folder.Workspace, contents: Contents) {
  const known = new Set(yield* rebuildable(workspace, contents))
  yield* store(workspace, Pack.filesFor([...contents].filter(([hash]) => !known.has(hash))))
})

/** The hashes that the store claims to hold whole. */
export const listed = Effect.fnUntraced(function* (workspace: Folder.Workspace) {
  const names = yield* Folder.namesIn(workspace.state.fs, workspace.content)
  return new Set([...names, ...placesIn(yield* packsAmong(workspace, names)).keys()])
})

/** Removes everything else. A pack is taken apart once any of its content is unwanted, or is stored elsewhere too. */
export const keepOnly = Effect.fnUntraced(function* (workspace: Folder.Workspace, hashes: ReadonlySet<string>) {
  const { fs } = workspace.state
  const names = yield* Folder.namesIn(fs, workspace.content)
  const packs = yield* packsAmong(workspace, names)
  const places = placesIn(packs)
  const singles = new Set(names)
  const isSoleCopy = ({ hash }: Pack.Member) => hashes.has(hash) && !singles.has(hash) && places.get(hash)?.length === 1
  const kept = new Set(hashes)
  for (const { name, members } of packs) {
    if (members.length > 0 && members.every(isSoleCopy)) {
      kept.add(name)
      continue
    }
    const rescued: Array<Pack.Item> = []
    for (const member of members.filter(({ hash }) => hashes.has(hash))) {
      const bytes = yield* readMember(workspace, name, member)
      if (bytes !== undefined) rescued.push([member.hash, bytes])
    }
    yield* store(workspace, rescued)
  }
  for (const name of names) {
    if (!kept.has(name)) yield* Folder.inState(ignoreReasons(fs.remove(join(workspace.content, name)), "NotFound"))
  }
})
