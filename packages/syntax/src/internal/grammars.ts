/** tree-sitter and its grammars, each loaded once, on first use. */
import type * as TreeSitter from "web-tree-sitter"
import { importPackage, locate } from "./packages.ts"

export type Grammar =
  | "bash"
  | "c-sharp"
  | "cpp"
  | "css"
  | "go"
  | "java"
  | "javascript"
  | "php"
  | "python"
  | "ruby"
  | "rust"
  | "tsx"
  | "typescript"

/** Recovering from errors can take far longer than parsing. */
const PATIENCE_MS = 1000

/** The grammar's `.wasm` file. */
export const grammarPath = (grammar: Grammar): string =>
  locate("@vscode/tree-sitter-wasm", `wasm/tree-sitter-${grammar}.wasm`)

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
  // The binding can cut a surrogate pair in two, and some grammars need the last line to be ended.
  const source = `${text.replace(/[\u{10000}-\u{10FFFF}]/gu, "éé")}\n`
  const deadline = performance.now() + PATIENCE_MS
  parser.reset()
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline })
  if (tree === null) return undefined
  try {
    return use(tree.rootNode)
  } finally {
    tree.delete()
  }
}
