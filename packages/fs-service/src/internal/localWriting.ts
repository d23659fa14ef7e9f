/** Writing and syncing local files. Large writes and all syncs go through the thread pool. */
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { promisify } from "node:util"
import {
  type Failure,
  FileSystemError,
  type FileSystemService,
  type Owner,
  type WriteOptions,
} from "../FileSystemService.ts"
import { type Setter, setting } from "./localAttributes.ts"
import { tryChown } from "./localNames.ts"
import { closing, open, regularFile, smallBytes, waiting } from "./localDescriptor.ts"
import { toNative } from "./nativeName.ts"
import { call, codeOf, failureOf } from "./systemCall.ts"

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_WRONLY } = Fs.constants

const writeFlags = {
  replace: O_WRONLY | O_CREAT,
  create: O_WRONLY | O_CREAT | O_EXCL,
  append: O_WRONLY | O_CREAT | O_APPEND,
}

/** What a disk that cannot sync folders answers. */
const cannotSyncFolders = new Set(["EINVAL", "ENOTSUP"])

const writeInPool = promisify(Fs.writeFile)

/** Every refusal is `PermissionDenied`, whether it comes from privileges, a user namespace or the kind of disk. */
const setOwner = (path: string, descriptor: number, { uid, gid }: Owner) => {
  const operation = "set the owner of"
  try {
    Fs.fchownSync(descriptor, uid, gid)
  } catch (cause) {
    throw ["EINVAL", "ENOTSUP", "ENOSYS"].includes(codeOf(cause))
      ? new FileSystemError({ reason: "PermissionDenied", operation, path, cause })
      : failureOf(operation, path, cause)
  }
}

type Options = WriteOptions & { readonly setAttributes?: Setter | undefined }

/** Readies an open file for its content, and gives what must follow the content. */
const prepare = (path: string, descriptor: number, options: Options) => {
  const { how = "replace", mode, owner, modified, setAttributes } = options
  const stats = regularFile("write", path, descriptor)
  // The owner comes first, so that a refusal costs no content.
  if (owner && (owner.uid !== stats.uid || owner.gid !== stats.gid)) setOwner(path, descriptor, owner)
  setAttributes?.(descriptor)
  if (how === "replace") Fs.ftruncateSync(descriptor)
  // The mode comes last, because a write or a new owner clears the set-id bits.
  return () => {
    if (modified !== undefined) Fs.futimesSync(descriptor, new Date(), new Date(modified))
    if (mode !== undefined && (mode !== (stats.mode & 0o7777) || mode > 0o777 || setAttributes))
      Fs.fchmodSync(descriptor, mode)
  }
}

const fillInPool = async (path: string, descriptor: number, bytes: Uint8Array, options: Options) => {
  const finish = prepare(path, descriptor, options)
  await writeInPool(descriptor, bytes)
  finish()
}

const writeFile = (path: string, bytes: Uint8Array, options: Options): Effect.Effect<void, Failure> =>
  Effect.suspend(() => {
    const { how = "replace", mode = 0o666, sync } = options
    const small = bytes.length <= smallBytes
    let created = false
    const opened = () => {
      // A new file is never more open to others than asked, not even before its ACL and exact mode are set.
      const isGuarded = options.setAttributes !== undefined && options.mode !== undefined
      const descriptor = open(path, writeFlags[how], isGuarded ? 0o600 : (mode & 0o777) | 0o200)
      created = how === "create"
      return descriptor
    }
    const fill = (descriptor: number) => {
      const finish = prepare(path, descriptor, options)
      Fs.writeFileSync(descriptor, bytes)
      finish()
    }
    const written =
      small && !sync
        ? call("write", path, () => closing(opened(), fill))
        : waiting("write", path, opened, (descriptor, done) => {
            const synced = () => (sync ? Fs.fsync(descriptor, done) : done(null))
            if (!small) return void fillInPool(path, descriptor, bytes, options).then(synced, done)
            fill(descriptor)
            synced()
          })
    if (how !== "create") return written
    const discard = () => Effect.ignore(call("remove", path, () => created && Fs.unlinkSync(toNative(path))))
    return Effect.uninterruptible(Effect.tapError(written, discard))
  })

type Writing = Pick<FileSystemService["Service"], "writeFile" | "makeFolder" | "truncate" | "syncFile" | "syncFolder">

export const writing: Writing = {
  writeFile: (path, bytes, options) =>
    setting(path, options?.attributes, (setAttributes) => writeFile(path, bytes, { ...options, setAttributes })),

  makeFolder: (path, mode, owner, attributes) =>
    setting(path, attributes, (setAttributes) =>
      call("make the folder", path, () => {
        const native = toNative(path)
        Fs.mkdirSync(native, setAttributes && mode !== undefined ? 0o700 : mode)
        tryChown(path, owner)
        try {
          if (setAttributes) closing(open(path, O_RDONLY), setAttributes)
        } catch (cause) {
          Fs.rmdirSync(native)
          throw cause
        }
        // The umask has narrowed it.
        if (mode !== undefined && (Fs.lstatSync(native).mode & 0o7777) !== mode) Fs.chmodSync(native, mode)
      }),
    ),

  truncate: (path, size) =>
    waiting(
      "truncate",
      path,
      () => open(path, O_WRONLY),
      (descriptor, done) => {
        Fs.ftruncateSync(descriptor, size)
        Fs.fsync(descriptor, done)
      },
    ),

  // Windows flushes only a handle that can write.
  syncFile: (path) =>
    waiting("sync", path, () => open(path, process.platform === "win32" ? O_RDWR : O_RDONLY), Fs.fsync),

  // Windows cannot flush a folder; NTFS journals its names itself.
  syncFolder: (path) =>
    process.platform === "win32"
      ? Effect.void
      : waiting(
          "sync",
          path,
          () => open(path, O_RDONLY),
          (descriptor, done) =>
            Fs.fsync(descriptor, (error) => done(error && cannotSyncFolders.has(codeOf(error)) ? null : error)),
        ),
}
