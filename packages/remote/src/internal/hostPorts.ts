/** Answers a call's questions from the ports that the host provided. */
import { Call } from "@emend/tools/Call"
import { Approval } from "@emend/tools/ports/Approval"
import type * as Guard from "@emend/tools/ports/Guard"
import * as Provided from "@emend/tools/ports/Provided"
import type { ToolError } from "@emend/tools/ToolError"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type About, questions, type Topic } from "./protocol.ts"

/** What the call that is running does with a handle that it is lent: it runs a tool, or that tool's plan. */
export const Borrower = Context.Reference<(handle: number) => Effect.Effect<unknown, ToolError>>(
  "@emend/remote/Borrower",
  {
    defaultValue: () => () => Effect.die("The server has asked for work that the call does not have."),
  },
)

const borrowing =
  (topic: "tool" | "plan") =>
  ({ handle }: { readonly handle: number }) =>
    Borrower.use((work) => work(handle)).pipe(
      Effect.match({ onSuccess: (value) => ({ value }), onFailure: (error) => ({ error }) }),
      Effect.flatMap((ending) => Effect.orDie(Schema.encodeUnknownEffect(questions[topic].answer)(ending))),
      // The server knows what the tool has changed by then, and tells the model.
      Effect.catchDefect((defect) =>
        Effect.succeed({ defect: defect instanceof Error ? defect.message : String(defect) }),
      ),
    )

export const makeHostPorts = Effect.gen(function* () {
  const [approval, hooks, guards] = [yield* Approval, yield* Provided.hooks, yield* Provided.guards]
  const hasApproval = (yield* Effect.context()).mapUnsafe.has(Approval.key)

  const check = (name: "secrets" | "syntax") => (candidate: Guard.Candidate) =>
    Effect.forEach(guards, (checks) => Effect.suspend(() => checks[name]?.(candidate) ?? Effect.succeed([]))).pipe(
      Effect.map((findings) => findings.flat()),
      Effect.catchCause((cause) => Effect.succeed({ message: Cause.prettyErrors(cause)[0]?.message ?? "it failed" })),
    )
  const joined = ({ texts, warnings }: { texts: ReadonlyArray<string>; warnings: ReadonlyArray<string> }) => ({
    text: texts.join("\n"),
    warnings,
  })

  const answerers: {
    readonly [T in Topic]: (about: About<T>) => Effect.Effect<(typeof questions)[T]["answer"]["Encoded"]>
  } = {
    approve: (request) => Call.use(({ ask = approval }) => ask(request)),
    beforeChange: (event) =>
      Effect.match(hooks.beforeChange(event), { onSuccess: () => null, onFailure: ({ reason }) => reason }),
    afterChange: (event) => Effect.map(hooks.afterChange(event), joined),
    afterRead: (event) => Effect.map(hooks.afterRead(event), joined),
    secrets: check("secrets"),
    syntax: check("syntax"),
    tool: borrowing("tool"),
    plan: borrowing("plan"),
  }

  return {
    hasApproval,
    topics: [
      ...(["beforeChange", "afterChange", "afterRead"] as const).filter((name) => hooks.all.some((hook) => hook[name])),
      ...(["secrets", "syntax"] as const).filter((name) => guards.some((checks) => checks[name])),
    ],
    answer: <T extends Topic>(topic: T, about: unknown): Effect.Effect<unknown> =>
      Effect.flatMap(Effect.orDie(Schema.decodeUnknownEffect(questions[topic].about)(about)), answerers[topic]),
  }
})

export type HostPorts = Effect.Success<typeof makeHostPorts>
