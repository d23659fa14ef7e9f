/** Resolves what a crash has left, and keeps count until the host asks. */
import { type Recovery, Transactions } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"

const nothing: Recovery = { rolledBack: 0, completed: 0, kept: [] }

const sum = (a: Recovery, b: Recovery): Recovery => ({
  rolledBack: a.rolledBack + b.rolledBack,
  completed: a.completed + b.completed,
  kept: [...a.kept, ...b.kept],
})

const make = Effect.gen(function* () {
  const transactions = yield* Transactions
  const unreported = yield* Ref.make(nothing)
  const counted = (recovery: Recovery) => Ref.update(unreported, (all) => sum(all, recovery))

  return {
    /** Says whether there was anything to resolve, and logs what it had to leave. It never waits for a lock. */
    quietly: Effect.gen(function* () {
      // A failure here stops no read. The next change meets it again, and reports it.
      const { kept, rolledBack, completed } = yield* transactions.tryRecover.pipe(
        Effect.tap(counted),
        Effect.orElseSucceed(() => nothing),
      )
      for (const { path, state, savedAt } of kept) {
        if (state === "otherMode") {
          yield* Effect.logWarning(`${path} was restored after an interrupted change, but its mode could not be.`)
          continue
        }
        const [outcome, other] =
          state === "displaced" ? ["restored", "What it held"] : ["left as it is", "Its earlier content"]
        const saved = savedAt === undefined ? "" : ` ${other} is saved as ${savedAt}.`
        yield* Effect.logWarning(`${path} was changed after an interrupted change, and was ${outcome}.${saved}`)
      }
      return rolledBack + completed > 0
    }),
    /** All that was resolved since the last report. */
    report: transactions.recover.pipe(Effect.tap(counted), Effect.andThen(Ref.getAndSet(unreported, nothing))),
  }
})

export class Recoverer extends Context.Service<Recoverer>()("@emend/tools/Recoverer", { make }) {
  static readonly layer = Layer.effect(this, make)
}
