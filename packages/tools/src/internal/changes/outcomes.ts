/** Tells a host that never got a call's answer whether the call changed the files, and makes that answer final. */
import { hashOf } from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { StateStore } from "@emend/transaction/StateStore"
import { Transactions } from "@emend/transaction/Transactions"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { randomUUID } from "node:crypto"
import type { CallOutcome } from "../../Result.ts"
import { Denied } from "../../ToolError.ts"
import { Workspace } from "../workspace/workspace.ts"

/** A host was told, at this time and by this process, that the call had changed nothing. */
const Verdict = Schema.fromJsonString(Schema.Struct({ time: Schema.Finite, by: Schema.String }))

const nameOf = (callId: string, kind: "call" | "drafted" = "call") =>
  `${kind}-${hashOf(Buffer.from(callId)).slice(0, 32)}.json`

const make = Effect.gen(function* () {
  const [transactions, { root, settings }, { identity }] = [
    yield* Transactions,
    yield* Workspace,
    yield* FileSystemService,
  ]
  const records = (yield* StateStore).records({ root, identity, session: "calls that a host asked about" })
  const [self, opened] = [randomUUID(), yield* Clock.currentTimeMillis]

  return {
    /** The lock waits for a commit that is under way, and recovers one that was cut short. */
    of: Effect.fnUntraced(function* (callId: string) {
      yield* transactions.lock([])
      const made = yield* transactions.madeBy(callId)
      const verdict = JSON.stringify({ time: yield* Clock.currentTimeMillis, by: self })
      yield* records.write(nameOf(callId), Buffer.from(verdict))
      // After the verdict is written, so that a call in a draft either meets it or has been noted.
      const drafted = (yield* records.read(nameOf(callId, "drafted"))) !== undefined
      const unrecorded = settings.checkpoints === "required" && !drafted ? "unchanged" : "unknown"
      const outcome: CallOutcome = made ? { status: "changed", ...made } : { status: unrecorded }
      return outcome
    }, Effect.scoped),

    /** A named draft outlives the connection but keeps no checkpoints, so only its diff shows what a call did there. */
    noteDrafted: (callId: string) => records.write(nameOf(callId, "drafted"), new Uint8Array()),

    /** Under the lock. The process that lost its host may still be planning the call, and must not go on to commit it. */
    requireAwaited: Effect.fnUntraced(function* (callId: string) {
      const bytes = yield* Effect.orElseSucceed(records.read(nameOf(callId)), () => undefined)
      const verdict = bytes && Option.getOrUndefined(Schema.decodeOption(Verdict)(Buffer.from(bytes).toString()))
      if (verdict === undefined || verdict.by === self || verdict.time < opened) return
      return yield* new Denied({ action: "edit", path: "anything", reason: `the host has given up call ${callId}` })
    }),
  }
})

export class Outcomes extends Context.Service<Outcomes>()("@emend/tools/Outcomes", { make }) {
  static readonly layer = Layer.effect(this, make)
}
