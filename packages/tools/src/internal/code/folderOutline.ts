/** Reads one page of the files under a folder, each with the names of its top definitions. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import * as Outline from "@emend/syntax/Outline"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type { Readable } from "../access/access.ts"
import { budgetOf } from "../read/budget.ts"
import { firstOf, lengthOf, type Limits, type Part, type Reading } from "../read/reading.ts"
import { printable } from "../search/page.ts"
import { within } from "../search/parameters.ts"
import { quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"

const NAMES_PER_FILE = 40
const LONGEST_NAME = 60
/** A page ends once this much has been parsed, so that it comes soon. */
const BYTES_PER_PAGE = 4 * 1024 * 1024

/** A namespace says little, so what it holds stands for it. */
const namesOf = (definitions: ReadonlyArray<Outline.Definition>, prefix = ""): Array<string> =>
  definitions.flatMap((each) => {
    const symbol = Outline.symbolOf(each)
    if (each.kind === "namespace" && each.children.length > 0) return namesOf(each.children, `${symbol}.`)
    return symbol.startsWith(prefix) ? symbol.slice(prefix.length) : symbol
  })

interface Outlined {
  readonly names: ReadonlyArray<string>
  readonly size: number
  /** Why it has no outline, though its language does. */
  readonly problem?: string
}

const outlineFile = Effect.fnUntraced(
  function* (real: string) {
    const [fs, { encodingFor }] = [yield* FileSystemService, yield* Workspace]
    if (!Outline.supports(real)) return { names: [], size: 0 }
    const size = (yield* fs.stat(real))?.size ?? 0
    if (!Outline.supports(real, size)) return { names: [], size: 0, problem: "it is over 1 MiB" }
    const { text } = TextFile.decode(yield* fs.readFile(real), encodingFor(real))
    const { definitions, errorLine } = yield* Outline.parse(real, text)
    if (definitions.length === 0 && errorLine !== undefined)
      return { names: [], size, problem: `line ${errorLine} did not parse` }
    return { names: [...new Set(namesOf(definitions))], size }
  },
  Effect.catch((error) => {
    const isAboutParsing = error._tag === "NotParsed" || error._tag === "ParserMissing"
    return Effect.succeed<Outlined>({
      names: [],
      size: 0,
      problem: isAboutParsing ? error.message : "it could not be read",
    })
  }),
)

function lineOf(path: string, { names, problem }: Outlined): string {
  if (problem !== undefined) return `${printable(path)} (${problem})`
  const shown = names.slice(0, NAMES_PER_FILE).map((name) => printable(name.slice(0, LONGEST_NAME).toWellFormed()))
  if (names.length > shown.length) shown.push(`and ${names.length - shown.length} more`)
  return shown.length === 0 ? printable(path) : `${printable(path)}: ${shown.join(", ")}`
}

/** The files that `glob` would find, the shallowest first. */
export const readFolderOutline = Effect.fnUntraced(function* (folder: Readable, part: Part, limits: Limits) {
  const [workspace, search] = [yield* Workspace, yield* Search]
  const { entries } = yield* search.glob({ ...within(folder, workspace), pattern: "*", limit: Number.MAX_SAFE_INTEGER })
  const all = entries
    .map(({ path }) => ({ real: path, depth: path.split(Path.sep).length }))
    .toSorted((a, b) => a.depth - b.depth || (a.real < b.real ? -1 : 1))

  const first = firstOf(part.offset, all.length)
  const budget = budgetOf(limits)
  const files: Array<{ path: string; names: ReadonlyArray<string> }> = []
  const lines: Array<string> = []
  let [left, parsed] = [budget.total, 0]
  for (const { real } of all.slice(first - 1, first - 1 + lengthOf(part, limits))) {
    const path = workspace.display(real)
    const outlined: Outlined = yield* outlineFile(real)
    const line = lineOf(path, outlined)
    left -= budget.costOf(`${line}\n`)
    if (left < 0 && lines.length > 0) break
    files.push({ path, names: outlined.names })
    lines.push(line)
    parsed += outlined.size
    if (parsed > BYTES_PER_PAGE) break
  }
  const last = first + files.length - 1
  const nextOffset = last < all.length ? last + 1 : undefined
  const notes = [
    files.length > 0
      ? `Files ${first}-${last} of ${all.length}.`
      : `The folder has ${quantity(all.length, "file")}, leaving out ignored ones.`,
  ]
  if (nextOffset !== undefined) notes.push(`Continue with offset=${nextOffset}, or outline a folder in it.`)
  return {
    details: { kind: "folderOutline", files, total: all.length, nextOffset },
    body: lines.join("\n"),
    notes,
  } satisfies Reading
})
