// oxlint-disable-next-line typescript/triple-slash-reference -- the library has no types, and importers of this source need them
/// <reference path="./fs-native-extensions.d.ts" />
/** What the kernel can tell about locks on files and about other processes. `undefined` means that it cannot. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Fs from "node:fs"
import { hostname, uptime } from "node:os"

type Addon = typeof import("fs-native-extensions").default

export const codeOf = (cause: unknown): unknown => (Predicate.hasProperty(cause, "code") ? cause.code : undefined)

/** The result of a call, or nothing if it throws. */
export const attempt = <A>(call: () => A): A | undefined => Option.getOrUndefined(Option.liftThrowable(call)())

/** Enough for another process to look this one up. */
export const Process = Schema.Struct({
  pid: Schema.Int,
  host: Schema.String,
  platform: Schema.String,
  /** On Linux, the same for all containers of one running kernel. */
  boot: Schema.optional(Schema.String),
  /** Equal for two processes if a pid means the same to both. */
  pids: Schema.optional(Schema.String),
})
export type Process = typeof Process.Type

const onLinux = process.platform === "linux"

const describeSelf = (): Process => {
  const host = hostname()
  const boot = attempt(() => Fs.readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim())
  const pids = onLinux ? boot && attempt(() => `${boot} ${Fs.readlinkSync("/proc/self/ns/pid")}`) : host
  return { pid: process.pid, host, platform: process.platform, boot, pids }
}

/** Windows forbids reading a locked range, so there the lock is on one byte far past the end. */
const [OFFSET, LENGTH] = process.platform === "win32" ? [2 ** 30, 1] : [0, 0]

/** The flag of macOS that takes a shared lock as a file is opened. */
const O_SHLOCK = 0x10

/** Whether a call fails because someone has a lock. */
const isRefused = (call: () => unknown) => {
  try {
    return call() === false
  } catch (cause) {
    return codeOf(cause) === "EAGAIN" || codeOf(cause) === "EBUSY" ? true : undefined
  }
}

/** Linux lists the addon's locks from every container. A long list is read in pieces, which can skip a line. */
const isListed = (inode: bigint) =>
  attempt(() => [1, 2, 3].some(() => Fs.readFileSync("/proc/locks", "utf8").includes(`:${inode} `)))

const make = (addon: Addon | undefined) => {
  const self = describeSelf()
  const inodeOf = (descriptor: number) => Fs.fstatSync(descriptor, { bigint: true }).ino
  return {
    self,

    /** Locks a new file until it is closed, or this process ends. False without the addon, or on a disk without locks. */
    lock: (descriptor: number): boolean =>
      attempt(() => addon?.tryLock(descriptor, OFFSET, LENGTH, { shared: false })) ?? false,

    /** Whether `owner` still has the lock that it took on this open file. */
    isLocked: (path: string, descriptor: number, owner: Process): boolean | undefined => {
      if (owner.platform !== self.platform) return undefined
      if (addon) return isRefused(() => addon.tryLock(descriptor, OFFSET, LENGTH, { shared: true }))
      if (onLinux) return owner.boot === self.boot ? isListed(inodeOf(descriptor)) : undefined
      if (process.platform === "win32") return isRefused(() => Fs.readSync(descriptor, Buffer.alloc(1), 0, 1, 0))
      if (process.platform !== "darwin") return undefined
      return isRefused(() => Fs.closeSync(Fs.openSync(path, O_SHLOCK | Fs.constants.O_NONBLOCK)))
    },

    /** Whether `owner` still has this file open as `theirs`. A stopped process has. */
    isOpen: (descriptor: number, owner: Process, theirs: number): boolean | undefined => {
      if (self.pids === undefined || owner.pids !== self.pids) return undefined
      try {
        process.kill(owner.pid, 0)
      } catch (cause) {
        if (codeOf(cause) === "ESRCH") return false
      }
      // The pid may have gone to another process since, or the claim be that of a worker thread that has ended.
      if (attempt(() => Fs.readlinkSync("/proc/self")) !== String(self.pid)) return undefined
      return attempt(() => {
        const folder = `/proc/${owner.pid}/fd`
        Fs.accessSync(folder, Fs.constants.R_OK)
        return Fs.statSync(`${folder}/${theirs}`, { bigint: true, throwIfNoEntry: false })?.ino === inodeOf(descriptor)
      })
    },

    /** Whether what `owner` last did at this time was before the machine started. */
    isFromEarlierBoot: (owner: Process, time: number): boolean =>
      (onLinux ? owner.boot !== self.boot : owner.host === self.host) && time < Date.now() - uptime() * 1000,
  }
}

export type Kernel = ReturnType<typeof make>

/** The addon has no build for musl, and cannot be bundled. */
export const load: Effect.Effect<Kernel> = Effect.runSync(
  Effect.tryPromise(() => import("fs-native-extensions")).pipe(
    Effect.match({ onSuccess: (module) => make(module.default), onFailure: () => make(undefined) }),
    Effect.uninterruptible,
    Effect.cached,
  ),
)
