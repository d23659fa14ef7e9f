/** A tool of the host's own: it sets the version in package.json and starts its section of the changelog, or neither. */
import { Changes } from "@emend/tools/Changes"
import { Emend } from "@emend/tools/Emend"
import { Planner } from "@emend/tools/Planner"
import * as Tool from "@emend/tools/Tool"
import { ToolFailed } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

const replaceFirst = Effect.fnUntraced(function* (path: string, pattern: RegExp, text: string) {
  const planner = yield* Planner
  const found = pattern.exec(yield* planner.text(path))
  if (found === null) return yield* new ToolFailed({ problem: `${path} has nothing like ${pattern}. Add that first.` })
  yield* planner.splice(path, [{ start: found.index, end: found.index + found[0].length, text }])
})

export const release = Tool.make("release", {
  description: "Set the package's version, and put the unreleased changes under it.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({ version: Tool.required(Schema.String, "Such as 1.2.0") }),
  run: ({ version }) =>
    Changes.apply(
      Effect.gen(function* () {
        yield* replaceFirst("package.json", /(?<="version": )"[^"]*"/, JSON.stringify(version))
        yield* replaceFirst("CHANGELOG.md", /^## Unreleased$/m, `## Unreleased\n\n## ${version}`)
        return { summary: `Released ${version}.` }
      }),
    ),
})

export const EmendLive = (root: string) => Emend.layer({ root, extra_tools: [release] })
