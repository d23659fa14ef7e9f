import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Call } from "../../Call.ts"
import { Changes } from "../../Changes.ts"
import { Planner } from "../../Planner.ts"
import type { ChangeResult } from "../../Result.ts"
import * as Tool from "../../Tool.ts"
import { WrongCount } from "../../ToolError.ts"
import { checkSize, reserve } from "../planner/files.ts"
import { isNotebook } from "../read/format.ts"
import { byRegex, bySyntax, checkCount, type Rewriter } from "../rewrite/rewriter.ts"
import { openScope, scopeFields } from "../rewrite/scope.ts"
import { type FileCount, matches, type Rewritten, summaryOf, totalOf } from "../rewrite/summary.ts"
import { naming, withDeadline } from "../rewrite/syntax.ts"
import { encodingHint, noMatches } from "../search/page.ts"
import { Count } from "../search/parameters.ts"
import { quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"

/** A replacement's change, and how many matches each file had. */
export interface ReplaceResult extends ChangeResult {
  readonly counts: ReadonlyArray<FileCount>
}

const planAll = Effect.fnUntraced(function* (rewriter: Rewriter, paths: ReadonlyArray<string>) {
  const [planner, { display }] = [yield* Planner, yield* Workspace]
  const files: Array<Rewritten> = []
  let total = 0
  for (const path of paths) {
    const text = yield* planner.text(path)
    const { count, splices } = yield* rewriter.rewrite(path, text)
    if (count === 0) continue
    yield* checkCount((total += count))
    const growth = splices.reduce((sum, splice) => sum + splice.text.length - (splice.end - splice.start), 0)
    yield* checkSize(path, text.length + growth)
    yield* reserve(Math.max(0, growth))
    yield* planner.splice(path, splices)
    files.push({ path: display(path), count, text, splices })
  }
  return files
}, withDeadline)

export const replace = Tool.make("replace", {
  description: "Replace all that grep would match, in every file, all or none. Best for repeated changes.",
  kind: "edit",
  needs: ["write", "search"],
  parameters: Schema.Struct({
    ...scopeFields,
    replacement: Tool.required(Schema.String, "With $1, or $A for syntax; $$ is a $. Plain with literal"),
    expected_count: Tool.optional(Count, "Change nothing unless this many match"),
    dry_run: Tool.optional(Schema.Boolean, "Only preview"),
  }),
  aliases: { "-i": "ignore_case", include: "glob", file_path: "path" },
  run: Effect.fnUntraced(function* (input) {
    const { display, settings } = yield* Workspace
    const scope = yield* openScope(input)
    const rewriter = yield* input.syntax ? bySyntax(scope, input.replacement) : byRegex(scope, input.replacement)
    const { found, paths } = rewriter
    // Told from the rules alone, so that it says nothing about the files.
    const mayNeedApproval = settings.permissions?.ask?.some(({ action }) => action === "read")
    const dryRun = (yield* Call).dryRun || input.dry_run
    let counts: ReadonlyArray<FileCount> = []

    const plan = Effect.gen(function* () {
      const files = yield* planAll(rewriter, paths.filter((path) => !isNotebook(path)).toSorted())
      counts = files.map(({ path, count }) => ({ path, count }))
      const notes = [
        ...rewriter.notes(),
        ...naming("Notebooks that match were left for notebook_edit", paths.filter(isNotebook).map(display)),
        ...naming("Left as binary for a NUL byte, though matching", found.binary.map(display)),
        ...naming("Could not be read, and so were left", found.unreadable.map(display)),
        ...(mayNeedApproval ? ["Files that need approval to read are searched only when given as path."] : []),
      ]
      const count = totalOf(files)
      const amount = `${matches(count)} in ${quantity(files.length, "file")}`
      const preview =
        count === 0
          ? [noMatches(scope.target.name, scope.files.glob) + encodingHint(input.pattern)]
          : [`Would replace ${amount}.`, ...summaryOf(files)]
      const { expected_count: expected } = input
      if (expected === undefined ? count === 0 : count !== expected) {
        return yield* new WrongCount({ expected, count, preview: [...preview, ...notes].join("\n") })
      }
      if (count === 0) return { idle: ["nothing matches.", ...notes].join("\n") }
      return { summary: `Replaced ${amount}.`, listing: dryRun ? preview : preview.slice(1), notes }
    })

    const changed = yield* Changes.apply(plan).pipe(Effect.updateService(Call, (call) => ({ ...call, dryRun })))
    const result: ReplaceResult = { ...changed, counts }
    return result
  }),
})
