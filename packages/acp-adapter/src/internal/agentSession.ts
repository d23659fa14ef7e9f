/** One session of the reference agent: its workspace, and the prompts under way. */
import type { ContentBlock, StopReason } from "@agentclientprotocol/sdk"
import { Emend } from "@emend/tools/Emend"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import { setImmediate } from "node:timers/promises"
import type { Editor } from "../Editor.ts"
import * as ToolCall from "../ToolCall.ts"
import { explain } from "./explain.ts"
import { parsePrompt, usage } from "./prompt.ts"
import { tell } from "./updates.ts"

export const makeSession = Effect.fnUntraced(function* (
  editor: Editor,
  workspace: Layer.Layer<Emend, { readonly message: string }>,
) {
  const open = Effect.gen(function* () {
    // Opening may recover files through the editor, which must first have the reply that names this session.
    yield* Effect.promise(() => setImmediate())
    const emend = Context.get(yield* Layer.build(workspace), Emend)
    const availableCommands = emend
      .definitions()
      .map(({ name, description }) => ({ name, description, input: { hint: "The input, as JSON" } }))
    yield* tell(editor, { sessionUpdate: "available_commands_update", availableCommands })
    return emend
  })
  const opening = yield* Effect.forkScoped(open)
  const turns = yield* FiberSet.make()

  const answer = Effect.fnUntraced(function* (prompt: ReadonlyArray<ContentBlock>) {
    const emend = yield* Fiber.join(opening)
    const command = yield* parsePrompt(prompt)
    if (command === undefined) return usage(emend.definitions().map(({ name }) => name))
    return (yield* ToolCall.run(editor, emend, command.tool, command.input)).text
  })

  const say = (text: string) => tell(editor, { sessionUpdate: "agent_message_chunk", content: { type: "text", text } })

  let cancels = 0
  return {
    prompt: Effect.fnUntraced(function* (prompt: ReadonlyArray<ContentBlock>): Effect.fn.Return<StopReason> {
      const cancelsBefore = cancels
      const turn = yield* FiberSet.run(turns, answer(prompt))
      const exit = yield* Effect.onInterrupt(Fiber.await(turn), () => Fiber.interrupt(turn))
      if (Exit.isSuccess(exit)) yield* say(exit.value)
      else if (!Cause.hasInterruptsOnly(exit.cause)) yield* say(explain(exit.cause))
      return cancels === cancelsBefore ? "end_turn" : "cancelled"
    }),
    cancel: Effect.suspend(() => {
      cancels++
      return FiberSet.clear(turns)
    }),
  }
})

export type AgentSession = Effect.Success<ReturnType<typeof makeSession>>
