import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { change } from "../change/pipeline.ts"
import { planReplacement, replacementFields, summaryOf } from "../change/replace.ts"
import { defineTool, FilePath } from "../tool.ts"

export const edit = defineTool({
  name: "edit",
  description:
    "Replace text in a file. Quote the least text that is unique, usually two to four lines, without line numbers. " +
    "Small slips in whitespace are forgiven. A miss changes nothing and shows the nearest lines, so there is no need " +
    "to read again. An empty old_string creates a file.",
  readOnly: false,
  parameters: Schema.Struct({ file_path: FilePath, ...replacementFields }),
  run: (input, context) =>
    change(context, (planner) =>
      Effect.map(planReplacement(planner, input), (replaced) => ({
        summary: input.replace_all ? summaryOf([replaced]) : undefined,
      })),
    ),
})
