/** Effect's own `FileSystem`, as a host's functions. */
import * as Effect from "effect/Effect"
import type { File, FileSystem } from "effect/FileSystem"
import * as Option from "effect/Option"
import type { Kind } from "../service.ts"
import type { Functions } from "./functions.ts"

const kinds: Partial<Record<File.Type, Kind>> = {
  File: "file",
  Directory: "folder",
  SymbolicLink: "symlink",
  FIFO: "fifo",
  Socket: "socket",
}

const describe = ({ type, size, mode, nlink, mtime, uid, gid, dev, ino }: File.Info) => ({
  kind: kinds[type] ?? "device",
  size: Number(size),
  mode,
  links: Number(Option.getOrElse(nlink, () => 1)),
  modified: Option.getOrUndefined(mtime)?.getTime() ?? 0,
  owner: Option.getOrUndefined(Option.all({ uid, gid })),
  identity: Option.getOrUndefined(Option.map(ino, (number) => `${dev}:${number}`)),
})

const followed = (fs: FileSystem, path: string) =>
  Effect.catch(Effect.map(fs.stat(path), describe), (error) =>
    error.reason._tag === "NotFound" ? Effect.undefined : Effect.fail(error),
  )

export const functionsOf = (fs: FileSystem): Functions => ({
  // Its `stat` follows symlinks, so only `readLink` can tell one.
  stat: (path) =>
    Effect.matchEffect(fs.readLink(path), {
      onSuccess: (target) => Effect.succeed({ kind: "symlink", size: Buffer.byteLength(target) } as const),
      onFailure: () => followed(fs, path),
    }),
  readFile: (path) => fs.readFile(path),
  writeFile: (path, bytes) => fs.writeFile(path, bytes),
  appendFile: (path, bytes) => fs.writeFile(path, bytes, { flag: "a" }),
  list: (path) => fs.readDirectory(path),
  makeFolder: (path) => fs.makeDirectory(path),
  // It removes no folder otherwise, not even an empty one.
  remove: (path) => fs.remove(path, { recursive: true }),
  rename: (from, to) => fs.rename(from, to),
  setMode: (path, mode) => fs.chmod(path, mode),
  readLink: (path) => fs.readLink(path),
  realPath: (path) => fs.realPath(path),
  link: (existing, path) => fs.link(existing, path),
  symlink: (target, path) => fs.symlink(target, path),
})
