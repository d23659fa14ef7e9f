import * as Patch from "@emend/text/Patch"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { InvalidPatch, PatchFailed, TooLarge } from "../../ToolError.ts"
import { Changes } from "../../Changes.ts"
import { readAhead } from "../planner/readAhead.ts"
import { planSection } from "../planner/section.ts"
import { Workspace } from "../workspace/workspace.ts"
import * as Tool from "../../Tool.ts"

/** Faults that the author of a patch can mend. They are gathered; any other ends the patch at once. */
const mendable = ["NotFound", "AlreadyExists", "WrongKind", "EditRefused"] as const

const planAll = Effect.fnUntraced(function* (sections: ReadonlyArray<Patch.Section>) {
  const failures: Array<PatchFailed["failures"][number]> = []
  // What is only moved or deleted may go unread.
  yield* readAhead(
    sections.flatMap((section) => (section.kind === "update" && section.hunks.length > 0 ? section.path : [])),
    sections.flatMap((section) => [section.path, (section.kind === "update" && section.moveTo) || []].flat()),
  )
  for (const section of sections) {
    const { path, line } = section
    yield* planSection(section).pipe(
      Effect.catchTag("PatchFailed", (error) => Effect.sync(() => failures.push(...error.failures))),
      Effect.catchTag(mendable, (error) =>
        Effect.sync(() => failures.push({ path, line, report: "report" in error ? error.report : error.message })),
      ),
    )
  }
  if (failures.length > 0) return yield* new PatchFailed({ failures })
})

export const applyPatch = Tool.make("apply_patch", {
  description: [
    "Add, change, move and delete files with one patch, all or nothing. Takes a unified or git diff, SEARCH/REPLACE blocks, or:",
    "*** Begin Patch",
    "*** Update File: src/a.py",
    "@@ def main():",
    " unchanged line",
    "-old line",
    "+new line",
    "*** Add File: b.txt",
    "+content",
    "*** Delete File: c.txt",
    "*** End Patch",
    'Put "*** Move to: PATH" after an Update File line to rename. Give enough context for each hunk to be unique.',
  ].join("\n"),
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({ patch: Tool.required(Schema.String, "The whole patch") }),
  aliases: { input: "patch" },
  run: Effect.fnUntraced(function* ({ patch }) {
    const { patch_bytes: limit, patch_files: files, patch_hunks: hunks } = (yield* Workspace).settings.limits
    const size = Buffer.byteLength(patch)
    if (size > limit) {
      const advice = "Send it in parts, or raise limits.patch_bytes."
      return yield* new TooLarge({ subject: "The patch", size, limit, unit: "byte", advice })
    }
    const parsed = Patch.parse(patch, { files, hunks })
    if (!parsed.ok) return yield* new InvalidPatch({ line: parsed.error.line, problem: parsed.error.message })
    return yield* Changes.apply(planAll(parsed.value.sections))
  }),
})
