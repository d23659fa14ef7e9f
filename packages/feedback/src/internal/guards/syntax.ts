/** Notices that a file which parsed no longer does. */
import type { Check } from "@emend/tools/ports/Guard"
import * as Effect from "effect/Effect"
import { extname } from "node:path"
import { load } from "./load.ts"
import type { Parse } from "./parser.ts"

interface Syntax {
  readonly library: string
  /** In characters. Larger files are not checked, since that would slow the change. */
  readonly limit: number
  readonly parser: () => Promise<Parse>
}

const once = (library: string, limit: number, make: () => Promise<Parse>): Syntax => {
  let parser: Promise<Parse> | undefined
  return { library, limit, parser: () => (parser ??= make()) }
}

const script = once("oxc-parser", 512 * 1024, async () => (await import("./scriptParser.ts")).parse)
const json = once("jsonc-parser", 1024 * 1024, async () => (await import("./jsonParser.ts")).parse)
const grammar = (name: string) =>
  once("web-tree-sitter", 128 * 1024, async () => (await import("./treeParser.ts")).parserFor(name))

const syntaxes = new Map(
  Object.entries({
    ".js .jsx .mjs .cjs .ts .tsx .mts .cts": script,
    ".json .jsonc .webmanifest .code-workspace": json,
    ".py .pyi": grammar("python"),
    ".go": grammar("go"),
    ".rs": grammar("rust"),
    ".java": grammar("java"),
    ".rb": grammar("ruby"),
    ".php": grammar("php"),
    ".cs": grammar("c-sharp"),
    ".c .h .cc .cpp .cxx .hh .hpp": grammar("cpp"),
    ".sh .bash": grammar("bash"),
    ".css": grammar("css"),
  }).flatMap(([extensions, syntax]) => extensions.split(" ").map((extension) => [extension, syntax] as const)),
)

export const syntax: Check = Effect.fnUntraced(function* ({ absolutePath, before, after }) {
  const known = syntaxes.get(extname(absolutePath).toLowerCase())
  // Without earlier content, nothing shows that the parser knows this file's dialect.
  if (known === undefined || before === undefined || !/\S/.test(before)) return []
  if (Math.max(before.length, after.length) > known.limit) return []
  const parse = yield* load(known.library, known.parser)
  const judge = (text: string) => Effect.promise(async () => parse(absolutePath, text, before))
  const fault = yield* judge(after)
  if (typeof fault === "string" || (yield* judge(before)) !== "valid") return []
  const problem = `the file parsed before this change and no longer does (${fault.reason}). Mend the syntax.`
  return [{ line: fault.line, problem }]
})
