/**
 * Claims as files in the state folder's `lock/`, for all processes that share it. The kernel says whether a taker is
 * alive where it can. Without a kernel lock a claim is also a lease, which lapses unless its file is touched.
 */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import { join } from "node:path"
import { StateError } from "../../TransactionError.ts"
import { parse } from "../formats.ts"
import { type Holder, overlapping, Ticket } from "./claim.ts"
import * as Kernel from "./kernel.ts"
import { attempt, codeOf } from "./kernel.ts"
import type { Board, Others, Posted } from "./locks.ts"
import * as Pipe from "./pipe.ts"

const TOUCH_MS = 1000
const LEASE_MS = 6000

const Stored = Schema.Struct({
  ...Ticket.fields,
  owner: Kernel.Process,
  /** Under which the owner keeps this file open. */
  descriptor: Schema.Int,
  leased: Schema.Boolean,
  /** Of this file, as the owner sees it. Two mounts of a network disk do not share their pipes. */
  device: Schema.optional(Schema.Finite),
})
type Stored = typeof Stored.Type

export const inLock = <A>(path: string, call: () => A): Effect.Effect<A, StateError> =>
  Effect.try({
    try: call,
    catch: (cause) => {
      const why = cause instanceof Error ? cause.message.split("\n")[0] : "unknown error"
      return new StateError({ reason: "unusable", path, detail: `Cannot lock ${path}: ${why}.`, cause })
    },
  })

/** Gives nothing if the file has gone, or is not ours to read. */
export const withOpen = <A>(path: string, use: (descriptor: number) => A): A | undefined => {
  let descriptor
  try {
    descriptor = Fs.openSync(path, "r")
  } catch (cause) {
    if (["ENOENT", "EACCES", "EPERM"].includes(String(codeOf(cause)))) return undefined
    throw cause
  }
  try {
    return use(descriptor)
  } finally {
    Fs.closeSync(descriptor)
  }
}

const fenceOf = (file: string) => file.replace(/\.json$/, ".fence")

const pipeOf = (file: string) => file.replace(/\.json$/, ".pipe")

const isSilent = ({ mtimeMs }: Fs.Stats) => Math.abs(Date.now() - mtimeMs) > LEASE_MS

const discard = (file: string) => {
  attempt(() => Fs.rmSync(fenceOf(file), { recursive: true, force: true }))
  Pipe.remove(pipeOf(file))
  attempt(() => Fs.unlinkSync(file))
}

/** Removing the fence stops every later write of its owner. It is not empty while one is in flight that it could not. */
const revoke = (file: string) => {
  attempt(() => Fs.rmdirSync(fenceOf(file)))
  return !Fs.existsSync(fenceOf(file))
}

const stateOf = (kernel: Kernel.Kernel, file: string, open: number, claim: Stored) => {
  const { owner, descriptor, leased, device } = claim
  const stats = Fs.fstatSync(open)
  const alive = kernel.isOpen(open, owner, descriptor) ?? (leased ? undefined : kernel.isLocked(file, open, owner))
  if (alive !== undefined) return alive ? "alive" : "dead"
  if (owner.boot === kernel.self.boot && device === stats.dev && Pipe.isAbandoned(pipeOf(file))) return "dead"
  if (!isSilent(stats)) return "alive"
  return kernel.isFromEarlierBoot(owner, stats.mtimeMs) ? "dead" : "silent"
}

/** Reads the other claims, and clears away those of the dead. Gives nothing if our own has been taken for one. */
const survey = (kernel: Kernel.Kernel, folder: string, own: string, ticket: Ticket): Others | undefined => {
  const overlaps = overlapping(ticket)
  const rivals: Array<{ since: number; holder: Holder }> = []
  const working = new Set<string>()
  const lapsed: Array<string> = []
  const files = new Set(Fs.readdirSync(folder).map((name) => join(folder, name)))
  if (!files.delete(own)) return undefined
  for (const file of [...files].filter((path) => path.endsWith(".json"))) {
    withOpen(file, (open) => {
      const text = Fs.readFileSync(open, "utf8")
      const claim = parse(Stored, text)
      const silent = isSilent(Fs.fstatSync(open))
      // Whoever has yet to write a claim has yet to look, and will see ours.
      if (claim === undefined) return silent ? discard(file) : undefined
      const isRival = overlaps(claim)
      if (!isRival && text.endsWith("\n")) working.add(claim.key)
      const found = isRival || silent ? stateOf(kernel, file, open, claim) : "alive"
      if (found === "dead") return discard(file)
      // A lease lapses only for someone who needs what it holds.
      if (!isRival) return
      if (found === "silent" && claim.leased && revoke(file)) {
        Pipe.remove(pipeOf(file))
        if (claim.key === ticket.key) lapsed.push(file)
        return
      }
      const { pid, host } = claim.owner
      const holder = { pid, host, workspace: claim.root, claim: found === "silent" ? file : undefined }
      rivals.push({ since: claim.since, holder })
    })
  }
  return { rivals, working, lapsed }
}

const write = (kernel: Kernel.Kernel, folder: string, ticket: Ticket) => {
  const file = join(folder, `${randomUUID()}.json`)
  const descriptor = Fs.openSync(file, "wx", 0o600)
  const leased = !kernel.lock(descriptor)
  const touch = () => attempt(() => Fs.futimesSync(descriptor, new Date(), new Date()))
  const timer = leased ? setInterval(touch, TOUCH_MS).unref() : undefined
  let pipe: number | undefined
  // A lease cannot lapse during a write in place, so a holder who dies just then must show it in another way.
  const hold = () => {
    if (leased && ticket.exclusive.length > 0) pipe ??= Pipe.open(pipeOf(file))
  }
  const withdraw = () => {
    clearInterval(timer)
    if (leased) attempt(() => Fs.rmdirSync(fenceOf(file)))
    if (pipe !== undefined) Pipe.remove(pipeOf(file))
    attempt(() => pipe === undefined || Fs.closeSync(pipe))
    attempt(() => Fs.unlinkSync(file))
    attempt(() => Fs.closeSync(descriptor))
  }
  try {
    // The folder is private, and its owner must see what root claims in it.
    if (process.geteuid?.() === 0) attempt(() => Fs.fchmodSync(descriptor, 0o644))
    if (leased) Fs.mkdirSync(fenceOf(file), 0o700)
    const claim: Stored = { ...ticket, owner: kernel.self, descriptor, leased, device: Fs.fstatSync(descriptor).dev }
    Fs.writeFileSync(descriptor, JSON.stringify(claim))
    return { file, descriptor, hold, withdraw, fence: leased ? Fs.realpathSync(fenceOf(file)) : undefined }
  } catch (cause) {
    withdraw()
    throw cause
  }
}

export const boardOnDisk =
  (folder: string): Board =>
  (ticket) =>
    Effect.flatMap(Kernel.load, (kernel) =>
      inLock(folder, (): Posted => {
        const { file, descriptor, fence, hold, withdraw } = write(kernel, folder, ticket)
        return {
          look: inLock(folder, () => {
            const others = survey(kernel, folder, file, ticket)
            if (others?.rivals.length === 0) hold()
            return fence === undefined || Fs.existsSync(fence) ? others : undefined
          }),
          working: Effect.sync(() => void attempt(() => Fs.writeSync(descriptor, "\n"))),
          fence,
          withdraw: Effect.sync(withdraw),
        }
      }),
    )
