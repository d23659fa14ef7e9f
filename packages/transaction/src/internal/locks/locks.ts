/**
 * The locking protocol. A taker posts its claim and then looks at the others, so of two that overlap at least one sees
 * the other. It holds the lock once it sees none. Until then the later of two withdraws, and the earlier stays posted.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { hostname } from "node:os"
import { LockTimeout, type StateError } from "../../TransactionError.ts"
import { type Claim, type Holder, overlapping, type Ticket } from "./claim.ts"
import { makeQueue } from "./queue.ts"

export const DEFAULT_TIMEOUT_MS = 30_000

/** What a taker sees of the other claims. */
export interface Others {
  /** Those that overlap its own, and whose takers may be alive. */
  readonly rivals: ReadonlyArray<{ readonly since: number; readonly holder: Holder }>
  /** The keys of the rest, if `working` has been called on them. */
  readonly working: ReadonlySet<string>
  /** Lapsed claims with its own key. Their takers may wake up with that workspace's files open. */
  readonly lapsed: ReadonlyArray<string>
}

/** A claim that others can see. */
export interface Posted {
  /** Gives nothing if others have cleared the claim away, which must then be posted again. */
  readonly look: Effect.Effect<Others | undefined, StateError>
  /** Says that whatever is unfinished in the journal from now on lies within this claim. */
  readonly working: Effect.Effect<void>
  /** The folder that others remove if they take the claim's lease to have lapsed. A kernel lock has none. */
  readonly fence: string | undefined
  readonly withdraw: Effect.Effect<void>
}

/** Where claims are posted. */
export type Board = (ticket: Ticket) => Effect.Effect<Posted, StateError>

export interface Held extends Pick<Posted, "working" | "fence"> {
  readonly others: Others
}

/** Holds a claim until the scope closes. Waiting can always be cancelled. */
export type Lock = (claim: Claim, timeoutMs: number) => Effect.Effect<Held, LockTimeout | StateError, Scope>

const thisProcess = ({ root }: Claim): Holder => ({ pid: process.pid, host: hostname(), workspace: root })

/** Claims among the fibers of this process. */
export const boardInMemory = (): Board => {
  const tickets = new Set<Ticket>()
  return (ticket) =>
    Effect.sync(() => {
      const overlaps = overlapping(ticket)
      const rivals = () => [...tickets].filter((other) => other !== ticket && overlaps(other))
      tickets.add(ticket)
      return {
        look: Effect.sync(() => ({
          rivals: rivals().map((other) => ({ since: other.since, holder: thisProcess(other) })),
          working: new Set(),
          lapsed: [],
        })),
        working: Effect.void,
        fence: undefined,
        withdraw: Effect.sync(() => void tickets.delete(ticket)),
      }
    })
}

/** `path` names the lock in errors. */
export const make = (path: string, post: Board): Lock => {
  // Only one fiber at a time polls for a key, and those behind it name the holder that it waits for.
  const queue = makeQueue()
  const awaited = new Map<string, Holder>()

  return Effect.fnUntraced(function* (claim, timeoutMs) {
    const since = yield* Clock.currentTimeMillis
    const timedOut = () => new LockTimeout({ path, timeoutMs, holder: awaited.get(claim.key) ?? thisProcess(claim) })
    const endTurn = yield* queue(claim.key, timeoutMs)
    if (endTurn === undefined) return yield* timedOut()
    let posted: Posted | undefined
    const withdraw = Effect.suspend(() => posted?.withdraw ?? Effect.void)
    yield* Effect.addFinalizer(() =>
      Effect.map(withdraw, () => {
        awaited.delete(claim.key)
        endTurn()
      }),
    )
    for (let pause = 1; ; pause = Math.min(pause * 2, 16)) {
      posted ??= yield* post({ ...claim, since })
      const others: Others | undefined = yield* posted.look
      const [first] = others?.rivals.toSorted((a, b) => a.since - b.since) ?? []
      if (first !== undefined) awaited.set(claim.key, first.holder)
      else awaited.delete(claim.key)
      if (others !== undefined && first === undefined) return { working: posted.working, fence: posted.fence, others }
      if ((yield* Clock.currentTimeMillis) >= since + timeoutMs) return yield* timedOut()
      if (first === undefined || first.since <= since) {
        yield* withdraw
        posted = undefined
      }
      // Two that started in the same millisecond both withdraw, and chance parts them.
      yield* Effect.interruptible(Effect.sleep(pause * (0.5 + Math.random())))
    }
  }, Effect.uninterruptible)
}
