import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Changes } from "../../Changes.ts"
import { planReplacement, replacementFields, summaryOf } from "../planner/replace.ts"
import * as Tool from "../../Tool.ts"

export const edit = Tool.make("edit", {
  description:
    "Replace text in a file. Quote the least text that is unique, usually two to four lines, without line numbers. " +
    "Small slips in whitespace are forgiven. A miss changes nothing and shows the nearest lines, so there is no need " +
    "to read again. An empty old_string creates a file.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({ file_path: Tool.FilePath, ...replacementFields }),
  run: (input) =>
    Changes.apply(
      Effect.map(planReplacement(input), (replaced) => ({
        summary: input.replace_all ? summaryOf([replaced]) : undefined,
      })),
    ),
})
