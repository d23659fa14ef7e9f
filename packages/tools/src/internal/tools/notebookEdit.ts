import { hashOf } from "@emend/fs-service/FileState"
import * as Notebook from "@emend/text/Notebook"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { InvalidInput, Unreadable, WrongKind } from "../../ToolError.ts"
import { putSplices } from "../change/content.ts"
import { change } from "../change/pipeline.ts"
import { existing } from "../change/planner.ts"
import { textAt } from "../change/slot.ts"
import { mayEdit } from "../change/requireRead.ts"
import { isNotebook } from "../read/format.ts"
import { defineTool, FilePath, optional } from "../tool.ts"

/** Not random, so that planning again gives the very cell that was approved. */
const idsFrom = (seed: string) => {
  let attempt = 0
  return () => hashOf(Buffer.from(`${attempt++} ${seed}`)).slice(0, 8)
}

export const notebookEdit = defineTool({
  name: "notebook_edit",
  description: "Replace, insert or delete one cell of a Jupyter notebook. A replaced code cell loses its outputs.",
  readOnly: false,
  parameters: Schema.Struct({
    notebook_path: FilePath,
    cell_id: optional(
      Schema.String,
      "The cell's id, or its index from 0. An insert goes after it, or first without it",
    ),
    new_source: optional(Schema.String, "The cell's whole source; not needed to delete"),
    cell_type: optional(Schema.Literals(["code", "markdown", "raw"]), "Needed to insert"),
    edit_mode: optional(Schema.Literals(["replace", "insert", "delete"]), "Default: replace"),
  }),
  aliases: { file_path: "notebook_path", path: "notebook_path" },
  run: (input, context) =>
    change(
      context,
      Effect.fnUntraced(function* (planner) {
        const slot = yield* existing(planner, input.notebook_path)
        if (!isNotebook(slot.path)) {
          return yield* new WrongKind({ path: slot.name, found: "plain file", expected: "notebook (.ipynb)" })
        }
        const { text } = yield* textAt(slot)
        yield* mayEdit(slot, context)
        const edited = Notebook.edit(text, {
          mode: input.edit_mode ?? "replace",
          cellId: input.cell_id,
          source: input.new_source,
          cellType: input.cell_type,
          freshId: idsFrom(JSON.stringify(input)),
        })
        if (!edited.ok) {
          const { reason, message: problem } = edited.error
          return yield* reason !== "invalid"
            ? new Unreadable({ path: slot.name, problem })
            : new InvalidInput({ tool: context.tool, problem })
        }
        yield* putSplices(slot, edited.value.splices)
        return { summary: `${edited.value.summary}.` }
      }),
    ),
})
