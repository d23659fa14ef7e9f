import { hint } from "@emend/config/Spelling"
import * as Effect from "effect/Effect"
import { defineCommand } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { diffReport } from "../report.ts"
import { openWorkspace } from "../workspace.ts"

const actions = ["diff", "accept", "discard"]

export const draft = defineCommand({
  name: "draft",
  summary: "Show, accept or discard a draft",
  details:
    "Any tool run with --draft NAME works in that draft, which is kept until it is accepted or discarded.\n" +
    "Accepting applies all of it, or nothing if a file has changed underneath.",
  operands: [actions.join("|"), "NAME"],
  refuses: ["draft"],
  run: Effect.fnUntraced(function* (invocation) {
    const [action = "", name = ""] = invocation.operands
    if (!actions.includes(action) || name === "") {
      const guess = name === "" ? "" : hint(action, actions)
      return yield* new UsageError({ problem: `Usage: emend draft ${actions.join("|")} NAME.${guess}` })
    }
    const { emend, perform, report } = yield* openWorkspace(invocation)
    const draft = yield* emend.draft({ name })
    if (action === "diff") return diffReport(yield* perform(draft.diff))
    if (action === "accept") return report(yield* perform(draft.accept))
    if (invocation.flags.has("dry-run")) {
      const result = yield* perform(draft.diff)
      return { text: `Dry run: would discard the draft ${name}. The files would stay as they are.`, result }
    }
    yield* perform(draft.discard)
    return { text: `Discarded the draft ${name}.`, result: { draft: name } }
  }),
})
