import * as Schema from "effect/Schema"
import { Changes } from "../../Changes.ts"
import { Planner } from "../../Planner.ts"
import * as Tool from "../../Tool.ts"

export const move = Tool.make("move", {
  description: "Move or rename a file or a folder. It never overwrites, and creates missing folders.",
  kind: "move",
  needs: ["write", "remove"],
  parameters: Schema.Struct({
    from: Tool.required(Schema.String, "The present path"),
    to: Tool.required(Schema.String, "The whole new path, name included"),
  }),
  aliases: { source: "from", destination: "to" },
  run: ({ from, to }) => Changes.apply(Planner.use((planner) => planner.move(from, to))),
})
