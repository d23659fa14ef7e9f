/** What the protocol cannot tell: folders, links, modes, and whether a file that reads as empty is there at all. */
import { type Failure, type FileSystemService, type Info, Unsupported } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { randomUUID } from "node:crypto"
import * as Path from "node:path"
import type { Requests } from "./requests.ts"

type Service = FileSystemService["Service"]

export interface Surroundings extends Pick<Service, "realPath" | "readLink" | "list"> {
  readonly shared: boolean
  /** What is known of a name without asking the editor. */
  peek(path: string): Effect.Effect<Info | undefined, Failure>
  /** The editor has shown, or taken, a file at this path. */
  noticeFile(path: string): void
  /** Whether a path that reads as empty is a file. Some editors read a missing one that way. */
  isEmptyFile(path: string): Effect.Effect<boolean, Failure>
}

export const folderInfo: Info = { kind: "folder", size: 0, mode: 0o755, links: 1, modified: 0 }

export const unsupported =
  (operation: string) =>
  (path: string): Effect.Effect<never, Unsupported> =>
    Effect.fail(new Unsupported({ operation, path }))

export const isNotFound = (error: Failure): boolean => error._tag === "FileSystemError" && error.reason === "NotFound"

export const onSharedDisk = (disk: Service): Surroundings => {
  // An editor may hold a new file in a buffer without saving it.
  const files = new Set<string>()
  const resolveUnsaved = (path: string): Effect.Effect<string, Failure> =>
    Effect.catchIf(disk.realPath(path), isNotFound, () =>
      Effect.map(resolveUnsaved(Path.dirname(path)), (parent) => Path.join(parent, Path.basename(path))),
    )
  return {
    shared: true,
    peek: (path) => disk.stat(path),
    realPath: (path) => (files.has(path) ? resolveUnsaved(path) : disk.realPath(path)),
    readLink: (path) => disk.readLink(path),
    list: (path) => disk.list(path),
    noticeFile: (path) => files.add(path),
    isEmptyFile: (path) => Effect.map(disk.stat(path), (info) => info !== undefined || files.has(path)),
  }
}

export const withoutDisk = (roots: ReadonlyArray<string>, requests: Requests): Surroundings => {
  const folders = new Set(roots.map((root) => Path.resolve(root)))
  const files = new Set<string>()
  let reportsMissing: boolean | undefined

  /** Asks once for a name that cannot exist, to learn how this editor answers. */
  const learn = (folder: string) =>
    requests.read(Path.join(folder, `.emend-${randomUUID()}.tmp`)).pipe(
      Effect.as(false),
      Effect.catchIf(isNotFound, () => Effect.succeed(true)),
    )

  return {
    shared: false,
    peek: (path) => Effect.sync(() => ([...folders].some((folder) => isWithin(path, folder)) ? folderInfo : undefined)),
    realPath: (path) => Effect.succeed(path),
    readLink: unsupported("read the link"),
    list: unsupported("list"),
    noticeFile: (path) => {
      files.add(path)
      folders.add(Path.dirname(path))
    },
    // In doubt it is missing: a create then loses nothing, whereas a patch would add a file that it cannot take back.
    isEmptyFile: Effect.fnUntraced(function* (path) {
      return files.has(path) || (reportsMissing ??= yield* learn(Path.dirname(path)))
    }),
  }
}
