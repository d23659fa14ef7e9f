/** A host's tool may apply several changes, and may fail or be cancelled after one of them has landed. */
import * as Effect from "effect/Effect"
import { randomBytes } from "node:crypto"
import { Call } from "../../Call.ts"
import type { ChangeResult } from "../../Result.ts"
import { ToolFailed, type ToolError } from "../../ToolError.ts"
import { shorten } from "../read/answer.ts"
import { faultOf } from "../words.ts"

/** Under one message id, one rewind takes them all back. However the call ends, the model hears of each. */
export const asOneCall = Effect.fnUntraced(function* <A, E extends ToolError>(
  tool: string,
  limit: number,
  effect: Effect.Effect<A, E>,
) {
  const call = yield* Call
  const landed: Array<ChangeResult> = []
  const report = () => landed.map(({ text }) => text).join("\n")

  // A host shows this result only if the call is cancelled.
  const onCommit = (result: ChangeResult) => {
    landed.push(result)
    call.onCommit?.({
      ...result,
      text: shorten(`${report()}\nThat has landed, but ${tool} may have had more to do.`, limit),
      files: landed.flatMap(({ files }) => files),
      warnings: landed.flatMap(({ warnings }) => warnings),
    })
  }

  const withLanded = <Failure extends ToolError>(error: Failure): Failure => {
    if (landed.length === 0) return error
    const value = shorten(`${tool} failed: ${error.message}\nBefore that, it made these changes:\n${report()}`, limit)
    return Object.defineProperty(error, "message", { value, configurable: true })
  }

  return yield* effect.pipe(
    Effect.provideService(Call, { ...call, messageId: call.messageId ?? randomBytes(4).toString("hex"), onCommit }),
    Effect.mapError(withLanded),
    Effect.catchDefect((cause) =>
      Effect.die(landed.length === 0 ? cause : withLanded(new ToolFailed({ problem: faultOf(cause), cause }))),
    ),
  )
})
