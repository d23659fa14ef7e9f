/** Approval by the editor's own permission prompt. */
import { methods, type PermissionOption } from "@agentclientprotocol/sdk"
import { type Answer, Approval, type Ask } from "@emend/tools/ports/Approval"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { randomUUID } from "node:crypto"
import type { Editor } from "./Editor.ts"
import { diffs, locations, textContent } from "./internal/content.ts"
import { wordsOf } from "./internal/requests.ts"
import { tell } from "./internal/updates.ts"

const options: Array<PermissionOption> = [
  { optionId: "once", name: "Allow", kind: "allow_once" },
  {
    optionId: "always",
    name: "Allow all of this kind in this workspace or outside folder, for this session",
    kind: "allow_always",
  },
  { optionId: "no", name: "Reject", kind: "reject_once" },
]

const isYes = Schema.is(
  Schema.Struct({
    outcome: Schema.Struct({ outcome: Schema.Literal("selected"), optionId: Schema.Literals(["once", "always"]) }),
  }),
)

const ask = (editor: Editor): Ask =>
  Effect.fnUntraced(
    function* ({ action, callId, paths, why, files }) {
      const toolCall = {
        toolCallId: callId ?? randomUUID(),
        title: `${action === "read" ? "Read" : "Change"} ${paths.length > 3 ? `${paths.length} files` : paths.join(", ")}`,
        kind: action,
        status: "pending" as const,
        content: [...diffs(files), textContent(`This needs approval: ${why}.`)],
        ...locations(files),
      }
      const reply: unknown = yield* Effect.tryPromise((cancellationSignal) =>
        editor.client.request(
          methods.client.session.requestPermission,
          { sessionId: editor.sessionId, toolCall, options },
          { cancellationSignal },
        ),
      )
      if (!isYes(reply)) return "no"
      if (callId !== undefined) {
        yield* tell(editor, { sessionUpdate: "tool_call_update", toolCallId: callId, status: "in_progress" })
      }
      return reply.outcome.optionId
    },
    Effect.catch(({ cause }) => Effect.succeed<Answer>({ answer: "no", reason: `asking failed: ${wordsOf(cause)}` })),
  )

/** Asks with `session/request_permission`, showing each file's diff. Anything but a clear yes is a no. */
export const layer = (editor: Editor): Layer.Layer<never> => Layer.succeed(Approval, ask(editor))
