/** A workspace's content store: one file for each hash. It is checked on every read and mended by every write. */
import { hashOf } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { join } from "node:path"
import type { StateError } from "../../TransactionError.ts"
import { sameBytes } from "../bytes.ts"
import { together, unless } from "../effects.ts"
import * as Folder from "./folder.ts"

/** Bytes by their hash. */
export type Contents = ReadonlyMap<string, Uint8Array>

/** Finds content, or gives `undefined` if it is missing or damaged. */
export type Lookup = (hash: string) => Effect.Effect<Uint8Array | undefined, StateError>

/** Stores content durably. */
export const put = Effect.fnUntraced(function* ({ state: { fs }, content }: Folder.Workspace, contents: Contents) {
  if (contents.size === 0) return
  yield* Folder.makeFolders(fs, content)
  const putOne = Effect.fnUntraced(function* ([hash, bytes]: readonly [string, Uint8Array]) {
    const path = join(content, hash)
    // A crash may have left a file of this name torn, or whole but not yet synced.
    const stored = (yield* fs.stat(path))?.size === bytes.length && sameBytes(yield* fs.readFile(path), bytes)
    yield* stored ? fs.syncFile(path) : fs.writeFile(path, bytes, { mode: Folder.PRIVATE_FILE, sync: true })
  })
  yield* together([...contents].map(putOne))
  yield* fs.syncFolder(content)
}, Folder.inState)

/** Looks among the content that a journal holds inline, then in the store. */
export const lookup = ({ state, content }: Folder.Workspace, inline: Readonly<Record<string, string>>): Lookup =>
  Effect.fnUntraced(function* (hash) {
    const text = inline[hash]
    const bytes = text === undefined ? yield* Folder.read(state.fs, join(content, hash)) : Buffer.from(text, "base64")
    return bytes !== undefined && hashOf(bytes) === hash ? bytes : undefined
  })

/** Removes everything else. */
export const keepOnly = Effect.fnUntraced(function* (workspace: Folder.Workspace, hashes: ReadonlySet<string>) {
  const { fs } = workspace.state
  for (const name of yield* Folder.namesIn(fs, workspace.content)) {
    if (!hashes.has(name)) yield* Folder.inState(unless(fs.remove(join(workspace.content, name)), "NotFound"))
  }
})
