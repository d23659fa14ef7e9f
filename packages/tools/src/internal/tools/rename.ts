import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Call } from "../../Call.ts"
import { Changes } from "../../Changes.ts"
import { Planner } from "../../Planner.ts"
import type { FileEdit } from "../../ports/References.ts"
import type { ChangeResult } from "../../Result.ts"
import * as Tool from "../../Tool.ts"
import { Stale, ToolFailed } from "../../ToolError.ts"
import { type Mention, mentionLines, mentionsOf } from "../references/mentions.ts"
import { openSymbol, parameters } from "../references/symbol.ts"
import { invalidInput } from "../session/currentTool.ts"
import { quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"

/** A rename's change, and the lines that still hold the old name. */
export interface RenameResult extends ChangeResult {
  readonly left: ReadonlyArray<Mention>
}

/** Languages differ in their punctuation, so what the old name has is allowed too. Keywords are for the server. */
const isName = (name: string, old: string) =>
  !/^\p{N}/u.test(name) && Array.from(name.matchAll(/[^\p{ID_Continue}$]/gu)).every(([sign]) => old.includes(sign))

const textAfter = ({ text, splices }: FileEdit) =>
  splices.map((each, index) => text.slice(splices[index - 1]?.end, each.start) + each.text).join("") +
  text.slice(splices.at(-1)?.end)

const apply = Effect.fnUntraced(function* ({ absolutePath, text, splices }: FileEdit) {
  const planner = yield* Planner
  if ((yield* planner.text(absolutePath)) === text) return yield* planner.splice(absolutePath, splices)
  const problem = "changed while the rename was worked out, so nothing was changed. Send it again."
  return yield* new Stale({ paths: [(yield* Workspace).display(absolutePath)], problem })
})

export const rename = Tool.make("rename", {
  description: "Rename a symbol and all its uses, through the language server.",
  kind: "edit",
  needs: ["write", "search", "references"],
  parameters: Schema.Struct({
    ...parameters,
    new_name: Tool.required(Schema.NonEmptyString, "The name alone"),
    dry_run: Tool.optional(Schema.Boolean, "Only show the change"),
  }),
  run: Effect.fnUntraced(function* (input) {
    const { new_name: newName } = input
    const { display } = yield* Workspace
    const { port, sources, name, span, unanswered } = yield* openSymbol(
      input,
      "Find the name with grep, and edit each use.",
    )
    if (newName === name) return yield* invalidInput(`it is named ${name} already. Give the new name as \`new_name\`.`)
    if (!isName(newName, name)) return yield* invalidInput(`${JSON.stringify(newName)} is not a valid name.`)

    const edits = yield* Effect.catchTags(port.rename(span, newName, sources), {
      Unanswered: unanswered,
      Unsafe: ({ problem, at }) => {
        const place = at ? ` (${display(at.absolutePath)}:${at.line})` : ""
        return new ToolFailed({
          problem: `Cannot rename ${name} to ${newName}: ${problem}${place}. Nothing was changed.`,
        })
      },
    })

    const renamed = new Map(edits.map((edit) => [edit.absolutePath, textAfter(edit)]))
    const text = (path: string) => (renamed.has(path) ? Effect.succeed(renamed.get(path)) : sources.text(path))
    const left = yield* mentionsOf({ ...sources, text }, name, () => false)
    const places = edits.reduce((sum, { splices }) => sum + splices.length, 0)
    const remarks = {
      summary: `Renamed ${name} to ${newName} in ${quantity(places, "place")}.`,
      notes: left.length === 0 ? [] : [`${name} is left on ${quantity(left.length, "line")}:`, ...mentionLines(left)],
    }
    const changed = yield* Changes.apply(Effect.as(Effect.forEach(edits, apply), remarks)).pipe(
      Effect.updateService(Call, (call) => ({ ...call, dryRun: call.dryRun || input.dry_run })),
    )
    const result: RenameResult = { ...changed, left }
    return result
  }),
})
