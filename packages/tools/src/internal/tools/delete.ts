import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { InvalidInput } from "../../ToolError.ts"
import { change } from "../change/pipeline.ts"
import { contentsOf, discard, source } from "../change/tree.ts"
import { defineTool, FilePath, optional } from "../tool.ts"

export const remove = defineTool({
  name: "delete",
  description: "Delete a file, a link or a folder. rewind can bring it back.",
  readOnly: false,
  parameters: Schema.Struct({
    path: FilePath,
    recursive: optional(Schema.Boolean, "Needed for a folder that is not empty"),
  }),
  aliases: { file_path: "path" },
  run: ({ path, recursive }, context) =>
    change(
      context,
      Effect.fnUntraced(function* (planner) {
        const { entry, slot } = yield* source(planner, path)
        if (slot.now.kind === "folder") {
          if (!recursive && (yield* context.workspace.fs.list(slot.path)).length > 0) {
            const problem = `${slot.name} is not empty. Set recursive to delete it with its content.`
            return yield* new InvalidInput({ tool: context.tool, problem })
          }
          for (const inner of yield* contentsOf(planner, entry)) inner.now = FileState.absent
        }
        yield* discard(planner, slot)
      }),
    ),
})
