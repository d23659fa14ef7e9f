import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { basename, join } from "node:path"
import { InvalidInput } from "../../ToolError.ts"
import { change } from "../change/pipeline.ts"
import { authoriseWithin, entryAt, load } from "../change/planner.ts"
import { contentsOf, destination, relocate, source } from "../change/tree.ts"
import { defineTool, required } from "../tool.ts"

export const move = defineTool({
  name: "move",
  description: "Move or rename a file or a folder. It never overwrites, and creates missing folders.",
  readOnly: false,
  parameters: Schema.Struct({
    from: required(Schema.String, "The present path"),
    to: required(Schema.String, "The whole new path, name included"),
  }),
  aliases: { source: "from", destination: "to" },
  run: (input, context) =>
    change(
      context,
      Effect.fnUntraced(function* (planner) {
        const { entry, slot: from } = yield* source(planner, input.from)
        const isFolder = from.now.kind === "folder"
        const target = yield* entryAt(planner, input.to, isFolder)
        const invalid = (problem: string) => new InvalidInput({ tool: context.tool, problem })
        // Not `AlreadyExists`, whose advice to delete what is there would lose the very thing that was meant.
        if (target.stored === from.path && [from.path, entry.entry].includes(target.entry)) {
          return yield* invalid(`\`from\` and \`to\` are both ${from.name}. Give the new path as \`to\`.`)
        }
        if (target.stored !== from.path && target.leadsToFolder) {
          const [folder, inside] = [target.entry, join(target.entry, basename(from.path))].map(
            context.workspace.display,
          )
          return yield* invalid(
            `${folder} is an existing folder. To move ${from.name} into it, give ${inside} as \`to\`.`,
          )
        }
        const to = yield* destination(planner, target, from)
        if (isWithin(from.path, to.path) && target.stored !== from.path) {
          return yield* invalid(`${from.name} cannot be moved into itself. Choose a path outside it.`)
        }
        if (!isFolder && /[\\/]$/.test(input.to))
          return yield* invalid("`to` ends in a slash. Add the file's new name.")

        for (const inner of isFolder ? yield* contentsOf(planner, entry) : []) {
          const tail = inner.path.slice(from.path.length)
          const about = { names: [target.given + tail], isFolder: inner.now.kind === "folder" }
          yield* authoriseWithin(planner, to.name, to.path + tail, about)
          relocate(inner, yield* load(planner, to.path + tail, undefined))
        }
        relocate(from, to)
      }),
    ),
})
