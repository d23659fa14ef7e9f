/** A copy-on-write view of another file system. Reads fall through to the base; changes stay in memory. @unstable */
import * as Effect from "effect/Effect"
import * as FileState from "./FileState.ts"
import type { FileSystemService } from "./FileSystemService.ts"
import * as OverlayStore from "./internal/overlayStore.ts"
import * as VirtualFileSystem from "./internal/virtualFileSystem.ts"
import { homeOf } from "./WorkspacePath.ts"

/** How one path differs from the base. A list of these is a change set that can be published as it is. */
export type Difference =
  | {
      readonly kind: "replace"
      readonly path: string
      /** What the base held when the overlay first touched the path. */
      readonly before: FileState.FileState
      readonly after: FileState.FileState
    }
  | {
      /** A file too large to copy was only added to. */
      readonly kind: "append"
      readonly path: string
      readonly bytes: Uint8Array
    }

/** An overlay and what has been done in it. */
export interface Overlay {
  readonly fs: FileSystemService["Service"]
  /** The differences so far, sorted by path. A path that has come back to how it began is left out. */
  readonly changes: Effect.Effect<ReadonlyArray<Difference>>
}

/** How an overlay behaves. */
export interface Options {
  /** An append to a file larger than this, 64 MiB by default, keeps only the added bytes. */
  readonly copyLimit?: number | undefined
}

const changesIn = (store: OverlayStore.OverlayStore): ReadonlyArray<Difference> => {
  const changes: Array<Difference> = []
  for (const [path, before] of store.claimed) {
    const after = store.stateOf(path)
    if (!FileState.equals(before, after)) changes.push({ kind: "replace", path, before, after })
  }
  for (const [path, { added }] of store.grown) {
    if (added.bytes.length > 0) changes.push({ kind: "append", path, bytes: added.bytes })
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1))
}

/** Lays a new, empty overlay over `base`, which is only ever read. It can list only if its base can. */
export const make = (base: FileSystemService["Service"], options: Options = {}): Effect.Effect<Overlay> =>
  Effect.sync(() => {
    const store = OverlayStore.make(base, options.copyLimit ?? 64 * 1024 * 1024)
    const fs = VirtualFileSystem.make(store)
    return {
      fs: { ...fs, home: homeOf(base), capabilities: { ...fs.capabilities, list: base.capabilities.list } },
      changes: Effect.sync(() => changesIn(store)),
    }
  })
