import { hint } from "@emend/config/Spelling"
import * as Effect from "effect/Effect"
import { defineCommand } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { typedPath } from "../paths.ts"
import { escapeName } from "../terminal/style.ts"
import { diffReport } from "../report.ts"
import { openWorkspace } from "../workspace.ts"

const PATHS_LISTED = 5

const actions = ["list", "diff", "accept", "discard"]

export const draft = defineCommand({
  name: "draft",
  summary: "List the drafts, or show, accept or discard one",
  details:
    "Any tool run with --draft NAME works in that draft, which is kept until it is accepted or discarded.\n" +
    "Accepting merges it with what has changed underneath, or applies nothing.",
  operands: [actions.join("|"), "[NAME]"],
  flags: { path: { value: "PATH", repeatable: true, help: "Accept only this file or folder, and keep the rest" } },
  refuses: ["draft"],
  run: Effect.fnUntraced(function* (invocation) {
    const [action = "", name = ""] = invocation.operands
    const paths = invocation.flags.values("path").map((path) => typedPath(path))
    if (
      !actions.includes(action) ||
      (name === "") !== (action === "list") ||
      (paths.length > 0 && action !== "accept")
    ) {
      const guess = actions.includes(action) ? "" : hint(action, actions)
      const problem = `Usage: emend draft list, diff NAME, accept NAME [--path PATH] or discard NAME.${guess}`
      return yield* new UsageError({ problem })
    }
    const { emend, perform, report } = yield* openWorkspace(invocation)
    if (action === "list") {
      const drafts = yield* emend.drafts
      const lines = drafts.map(({ name = "(name not recorded)", paths }) => {
        const more = paths.length > PATHS_LISTED ? ` and ${paths.length - PATHS_LISTED} more` : ""
        return escapeName(`${name}  ${paths.slice(0, PATHS_LISTED).join(", ")}${more}`)
      })
      return { text: lines.join("\n") || "No drafts.", result: { drafts } }
    }
    const draft = yield* emend.draft({ name })
    if (action === "diff") return diffReport(yield* perform(draft.diff))
    if (action === "accept") return report(yield* perform(paths.length > 0 ? draft.acceptPaths(paths) : draft.accept))
    if (invocation.flags.has("dry-run")) {
      const result = yield* perform(draft.diff)
      return { text: `Dry run: would discard the draft ${name}. The files would stay as they are.`, result }
    }
    yield* perform(draft.discard)
    return { text: `Discarded the draft ${name}.`, result: { draft: name } }
  }),
})
