/** The tools as an `effect/ai` Toolkit. */
import * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"
import * as Toolkit from "effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Call } from "../Call.ts"
import { makeQueue } from "../internal/hosts/queue.ts"
import type { Result } from "../Result.ts"
import type { Toolset } from "../Session.ts"
import type { Definition } from "../Tools.ts"

const Refusal = Schema.Struct({ _tag: Schema.String, message: Schema.String })

/** The input's schema is given as JSON, so that input reaches emend's own, more tolerant, decoding. */
const toolOf = ({ name, description, inputSchema, readOnly }: Definition) =>
  Tool.dynamic(name, {
    description,
    parameters: inputSchema,
    success: Schema.String,
    failure: Refusal,
    failureMode: "return",
  })
    .annotate(Tool.Readonly, readOnly)
    .annotate(Tool.Idempotent, readOnly)
    .annotate(Tool.Destructive, !readOnly)
    .annotate(Tool.OpenWorld, false)
    .annotate(Tool.Strict, false)

const partsOf = ({ text, attachments = [] }: Result) => [
  Prompt.makePart("text", { text }),
  ...attachments.map(({ mimeType, base64 }) => Prompt.makePart("file", { mediaType: mimeType, data: base64 })),
]

/**
 * The tools of a session or a draft with their handlers, for `LanguageModel.generateText({ toolkit })`. A result is the
 * model's text, and a refusal goes back to the model as `{ _tag, message }`. The calls of one response take
 * effect in the order that the model gave them.
 */
export const make = (toolset: Toolset) => {
  const definitions = toolset.definitions()
  const toolkit = Toolkit.make(...definitions.map(toolOf))
  const queue = makeQueue()
  const handlerOf = ({ name, readOnly }: Definition) =>
    Effect.fnUntraced(
      function* (input: unknown, context: Toolkit.HandlerContext<ReturnType<typeof toolOf>>) {
        const call = { ...(yield* Call), callId: context.toolCallId }
        const result = yield* queue.effect(readOnly, Effect.provideService(toolset.call(name, input), Call, call))
        if (result.attachments?.length) yield* context.modelOutput(partsOf(result))
        return result.text
      },
      Effect.mapError(({ _tag, message }) => ({ _tag, message })),
    )
  const handlers = Object.fromEntries(definitions.map((definition) => [definition.name, handlerOf(definition)]))
  return Effect.flatMap(toolkit.toHandlers(handlers), (context) => Effect.provideContext(toolkit, context))
}
