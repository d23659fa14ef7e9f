/** tree-sitter and its grammars, each loaded once, on first use. */
import type * as TreeSitter from "web-tree-sitter"
import { patienceMs } from "./limits.ts"
import { importPackage, locate } from "./packages.ts"

export type Grammar =
  | "bash"
  | "c-sharp"
  | "cpp"
  | "css"
  | "go"
  | "java"
  | "javascript"
  | "kotlin"
  | "php"
  | "python"
  | "ruby"
  | "rust"
  | "tsx"
  | "typescript"

/** The binding takes 5,120 units at a time, and would cut a surrogate pair there. */
const CHUNK = 4096

/** The grammar's `.wasm` file. Kotlin's package has an install script, so builds carry a copy of that file. */
export const grammarPath = (grammar: Grammar): string =>
  grammar === "kotlin" ? locate("#kotlin.wasm") : locate("@vscode/tree-sitter-wasm", `wasm/tree-sitter-${grammar}.wasm`)

let runtime: Promise<typeof TreeSitter> | undefined

export const loadTreeSitter = (): Promise<typeof TreeSitter> =>
  (runtime ??= importPackage("web-tree-sitter").then(async (library) => {
    await library.Parser.init()
    return library
  }))

const parsers = new Map<Grammar, Promise<TreeSitter.Parser>>()

const parserFor = (grammar: Grammar): Promise<TreeSitter.Parser> => {
  const parser =
    parsers.get(grammar) ??
    loadTreeSitter().then(async ({ Language, Parser }) =>
      new Parser().setLanguage(await Language.load(grammarPath(grammar))),
    )
  parsers.set(grammar, parser)
  return parser
}

/** Lends the tree of `text` to `use`, with offsets that fit `text`. Gives nothing if parsing takes too long. */
export async function withTree<A>(
  grammar: Grammar,
  text: string,
  use: (root: TreeSitter.Node) => A,
): Promise<A | undefined> {
  const parser = await parserFor(grammar)
  // Some grammars need the last line to be ended.
  const source = `${text}\n`
  const chunkAt = (start: number) => source.slice(start, start + CHUNK).replace(/[\uD800-\uDBFF]$/, "")
  const deadline = performance.now() + patienceMs(text)
  parser.reset()
  const tree = parser.parse(chunkAt, null, { progressCallback: () => performance.now() > deadline })
  if (tree === null) return undefined
  try {
    return use(tree.rootNode)
  } finally {
    tree.delete()
  }
}

/** The nodes from the root down to the first error. */
export function wayToError(root: TreeSitter.Node): Array<TreeSitter.Node> {
  const way = [root]
  for (let node; (node = way.at(-1)?.children.find((child) => child.hasError));) way.push(node)
  return way
}
