import { hashOf } from "@emend/fs-service/FileState"
import * as Notebook from "@emend/text/Notebook"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Unreadable, WrongKind } from "../../ToolError.ts"
import { putSplices } from "../planner/content.ts"
import { Changes } from "../../Changes.ts"
import { existing } from "../planner/files.ts"
import { textAt } from "../planner/slot.ts"
import { mayEdit } from "../planner/requireRead.ts"
import { isNotebook } from "../read/format.ts"
import { invalidInput } from "../session/currentTool.ts"
import * as Tool from "../../Tool.ts"

/** Not random, so that planning again gives the very cell that was approved. */
const idsFrom = (seed: string) => {
  let attempt = 0
  return () => hashOf(Buffer.from(`${attempt++} ${seed}`)).slice(0, 8)
}

export const notebookEdit = Tool.make("notebook_edit", {
  description: "Replace, insert or delete one cell of a Jupyter notebook. A replaced code cell loses its outputs.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({
    notebook_path: Tool.FilePath,
    cell_id: Tool.optional(
      Tool.Name,
      "The cell's id, or its index from 0. An insert goes after it, or first without it",
    ),
    new_source: Tool.optional(Schema.String, "The cell's whole source; not needed to delete"),
    cell_type: Tool.optional(Schema.Literals(["code", "markdown", "raw"]), "Needed to insert"),
    edit_mode: Tool.optional(Schema.Literals(["replace", "insert", "delete"]), "Default: replace"),
  }),
  aliases: { file_path: "notebook_path", path: "notebook_path" },
  run: (input) =>
    Changes.apply(
      Effect.gen(function* () {
        const slot = yield* existing(input.notebook_path)
        if (!isNotebook(slot.path)) {
          return yield* new WrongKind({ path: slot.name, found: "plain file", expected: "notebook (.ipynb)" })
        }
        const { text } = yield* textAt(slot)
        yield* mayEdit(slot)
        const edited = Notebook.edit(text, {
          mode: input.edit_mode ?? "replace",
          cellId: input.cell_id,
          source: input.new_source,
          cellType: input.cell_type,
          freshId: idsFrom(JSON.stringify(input)),
        })
        if (!edited.ok) {
          const { reason, message: problem } = edited.error
          return yield* reason !== "invalid" ? new Unreadable({ path: slot.name, problem }) : invalidInput(problem)
        }
        yield* putSplices(slot, edited.value.splices)
        return { summary: `${edited.value.summary}.` }
      }),
    ),
})
