/** Approval by elicitation: a form that shows the diff. */
import type { Answer, Ask, Request } from "@emend/tools/ports/Approval"
import type { ElicitRequestFormParams } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Client } from "./client.ts"

/** Characters of a list or a diff. Clients drop the connection on a message of a few megabytes. */
const SHOWN = 200_000

const formFor = ({ action }: Request): ElicitRequestFormParams["requestedSchema"] => ({
  type: "object",
  properties: {
    decision: {
      type: "string",
      title: "Allow it?",
      enum: ["once", "always", "no"],
      enumNames: ["Yes", `Yes, and every ${action} in this workspace or outside folder, for this session`, "No"],
      default: "once",
    },
    reason: { type: "string", title: "If not, why?", description: "Passed to the model" },
  },
})

const isReply = Schema.is(
  Schema.Struct({
    action: Schema.Literals(["accept", "decline", "cancel"]),
    content: Schema.optional(
      Schema.NullOr(
        Schema.Struct({
          decision: Schema.optional(Schema.NullOr(Schema.String)),
          reason: Schema.optional(Schema.NullOr(Schema.String)),
        }),
      ),
    ),
  }),
)

const bounded = (text: string) =>
  text.length <= SHOWN ? text : `${text.slice(0, SHOWN)}\n[${text.length - SHOWN} more characters are not shown]`

/** A file's control characters and direction marks could otherwise redraw or reorder the question. */
const escaped = (text: string) =>
  text.replace(
    /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )

const messageOf = ({ action, paths, why, files, diff }: Request) => {
  const question = `Allow ${action === "read" ? "reading" : "changing"} ${bounded(paths.join(", "))}? This needs approval: ${why}.`
  const overview = files.map(({ kind, path, added, removed }) => `${kind} ${path} (+${added} -${removed})`)
  const parts = [question, diff.length > SHOWN ? bounded(overview.join("\n")) : "", bounded(diff)]
  return escaped(parts.filter((part) => part !== "").join("\n\n"))
}

const answerOf = (reply: unknown): Answer => {
  // A client that runs unattended cancels every form, and no person has seen it.
  if (!isReply(reply) || reply.action === "cancel") return "nobody"
  const decision = reply.action === "accept" ? (reply.content?.decision ?? "once") : "no"
  if (decision === "once" || decision === "always") return decision
  const reason = reply.content?.reason?.trim()
  return reason ? { answer: "no", reason } : "no"
}

export const askByForm =
  (client: Client): Ask =>
  (request) =>
    Effect.map(
      client.put({
        method: "elicitation/create",
        params: { message: messageOf(request), requestedSchema: formFor(request) },
      }),
      answerOf,
    )
