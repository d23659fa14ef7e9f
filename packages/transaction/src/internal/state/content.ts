/** A workspace's content store: files named by hash, and packs. It is checked on every read and mended by every write. */
import { hashOf } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { join } from "node:path"
import type { StateError } from "../../TransactionError.ts"
import { type Contents, sameBytes } from "../bytes.ts"
import { together, ignoreReasons } from "../effects.ts"
import { groupBy } from "../groupBy.ts"
import { readRange } from "../inspect.ts"
import * as Folder from "./folder.ts"
import * as Pack from "./pack.ts"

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

/** Stores content durably. */
export const put = (workspace: Folder.Workspace, contents: Contents): Effect.Effect<void, StateError> =>
  Effect.suspend(() => store(workspace, Pack.filesFor([...contents])))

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

/** Looks among the content that a journal holds inline, then in the store. */
export const lookup = (workspace: Folder.Workspace, inline: Readonly<Record<string, string>>): Lookup => {
  const { state, content } = workspace
  const single = (hash: string) =>
    Effect.map(Folder.read(state.fs, join(content, hash)), (bytes) => intact(hash, bytes))
  let places: ReturnType<typeof placesIn> | undefined
  const packed = Effect.fnUntraced(function* (hash: string) {
    places ??= placesIn(yield* packsAmong(workspace, yield* Folder.namesIn(state.fs, content)))
    for (const { pack, member } of places.get(hash) ?? []) {
      const bytes = yield* readMember(workspace, pack, member)
      if (bytes !== undefined) return bytes
    }
    return undefined
  })
  return Effect.fnUntraced(function* (hash) {
    const text = inline[hash]
    if (text !== undefined) return intact(hash, Buffer.from(text, "base64"))
    // Readers take no lock, so a pack may be taken apart between two looks.
    return (yield* single(hash)) ?? (yield* packed(hash)) ?? (yield* single(hash))
  })
}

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
