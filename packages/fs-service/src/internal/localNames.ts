/** What the local disk says about names. These functions throw what `node:fs` throws. */
import * as Fs from "node:fs"
import type { Entry, Info, Kind, Owner } from "../FileSystemService.ts"
import { fromNative, toNative } from "./nativeName.ts"
import { codeOf } from "./systemCall.ts"

/** The kind of a `stat` result or a folder entry. */
export const kindOf = (found: Fs.Stats | Fs.Dirent<string | Buffer>): Kind => {
  if (found.isFile()) return "file"
  if (found.isDirectory()) return "folder"
  if (found.isSymbolicLink()) return "symlink"
  if (found.isFIFO()) return "fifo"
  return found.isSocket() ? "socket" : "device"
}

const identityOf = (path: string, stats: Fs.Stats): string | undefined => {
  // Some network disks number no file, and NTFS uses more bits than a number holds.
  if (stats.ino === 0) return undefined
  const { dev, ino } = Number.isSafeInteger(stats.ino) ? stats : Fs.lstatSync(toNative(path), { bigint: true })
  return `${dev}:${ino}`
}

export const stat = (path: string): Info | undefined => {
  try {
    const stats = Fs.lstatSync(toNative(path), { throwIfNoEntry: false })
    if (stats === undefined) return undefined
    return {
      kind: kindOf(stats),
      size: stats.size,
      mode: stats.mode & 0o7777,
      owner: process.platform === "win32" ? undefined : { uid: stats.uid, gid: stats.gid },
      links: stats.nlink,
      modified: stats.mtimeMs,
      changed: stats.ctimeMs,
      created: stats.birthtimeMs,
      identity: identityOf(path, stats),
    }
  } catch (cause) {
    if (codeOf(cause) === "ENOTDIR") return undefined
    throw cause
  }
}

/** Gives a new name to `owner`'s group and then to `owner`, as far as the system permits. */
export const tryChown = (path: string, owner: Owner | undefined): void => {
  try {
    if (owner !== undefined) for (const uid of [-1, owner.uid]) Fs.lchownSync(toNative(path), uid, owner.gid)
  } catch {
    // Only a privileged process can give a name away. It is of use all the same.
  }
}

export const realPath = (path: string): string => {
  const real = Fs.realpathSync.native(toNative(path))
  return real.includes("\ufffd") ? fromNative(Fs.realpathSync.native(toNative(path), "buffer")) : real
}

export const readLink = (path: string): string => fromNative(Fs.readlinkSync(toNative(path), "buffer"))

export const list = (path: string): ReadonlyArray<Entry> => {
  const entries = Fs.readdirSync(toNative(path), { withFileTypes: true })
  if (!entries.some(({ name }) => name.includes("\ufffd"))) {
    return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) }))
  }
  // A buffer for each name is slow, so it is kept for the folders in which decoding lost something.
  return Fs.readdirSync(toNative(path), { withFileTypes: true, encoding: "buffer" }).map((entry) => ({
    name: fromNative(entry.name),
    kind: kindOf(entry),
  }))
}
