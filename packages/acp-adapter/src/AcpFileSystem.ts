/** Workspace files as an editor has them, unsaved changes included. */
import * as NodeChildProcessSpawner from "@effect/platform-node/NodeChildProcessSpawner"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import { type LayerOptions, Search } from "@emend/search/Search"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Editor } from "./Editor.ts"
import { makeFileSystem } from "./internal/fileSystem.ts"
import { makeRequests } from "./internal/requests.ts"
import { onSharedDisk, withoutDisk } from "./internal/surroundings.ts"

/** Which editor, and what the host knows about it. */
export interface Options {
  readonly editor: Editor
  /** The session's `cwd` and any other roots. The protocol has no way to ask whether a path is a folder. */
  readonly folders: ReadonlyArray<string>
  /**
   * The editor's files are on this machine's disk, at the same paths. Folders, links and modes are then taken from the
   * disk, and listing and search work, on what is saved. Text is still read and written only through the editor.
   */
  readonly sharedDisk?: boolean | undefined
  /** Options for searching a shared disk. They stand in for the workspace's `search` setting. */
  readonly search?: LayerOptions | undefined
  /** How long to wait for the editor to read or write one file. Default 30,000. */
  readonly timeoutMs?: number | undefined
}

/** Searching through the editor would have it open every file that matches, only to learn its age. */
const diskSearch = (options: LayerOptions | undefined) =>
  Search.layer(options).pipe(
    Layer.provide([LocalFileSystem.layer, NodeChildProcessSpawner.layer]),
    Layer.provide([NodeFileSystem.layer, NodePath.layer]),
  )

/**
 * The editor's files if it offers `fs`, and the local disk if it offers none. The choice is made once, from the
 * capabilities: whatever the editor then fails or cannot do is an error, and never goes to the disk.
 */
export const layer = (options: Options): Layer.Layer<FileSystemService> => {
  const { editor, folders, sharedDisk, search, timeoutMs = 30_000 } = options
  const offered = editor.capabilities?.fs
  if (!offered?.readTextFile && !offered?.writeTextFile) return LocalFileSystem.layer
  const files = Layer.effect(
    FileSystemService,
    Effect.gen(function* () {
      const requests = makeRequests(editor, timeoutMs)
      const surroundings = sharedDisk ? onSharedDisk(yield* LocalFileSystem.make) : withoutDisk(folders, requests)
      return makeFileSystem(requests, surroundings)
    }),
  )
  return sharedDisk ? Layer.merge(files, diskSearch(search)) : files
}
