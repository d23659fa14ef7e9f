/** Passes the progress of a long change on to the call's host. */
import { Progress } from "@emend/transaction/Progress"
import * as Effect from "effect/Effect"
import { Call } from "../../Call.ts"

/** How many files, or parts of a large one, go by between two reports. So a small change makes none. */
const STRIDE = 250

export const reportingProgress = <A, E, R>(change: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Call.use(({ onProgress }) => {
    if (onProgress === undefined) return change
    let done = 0
    return Effect.provideService(change, Progress, (doing) => {
      if (++done % STRIDE === 0) onProgress({ done, message: `${doing} files` })
    })
  })
