import { type Id, idOf } from "../../Language.ts"
import { literalForms } from "./forms.ts"
import type { StringForm } from "./strings.ts"

/** The little that editing needs to know of a language. */
export interface Language {
  /** Markers that start a comment which runs to the end of the line. */
  readonly lineComments: ReadonlyArray<string>
  /** The opening and closing markers of block comments. */
  readonly blockComments: ReadonlyArray<readonly [open: string, close: string]>
  /** The forms of string literals, in the order in which they are tried. */
  readonly strings: ReadonlyArray<StringForm>
  /** Whitespace inside a line: optional between tokens, needed but of any length, or data. */
  readonly spacing: "optional" | "separates" | "data"
  /** Whether indentation is syntax. */
  readonly nestsByIndentation: boolean
  /** Whether a tab means something that spaces do not, as before a recipe of Make. */
  readonly tabsAreSyntax?: true
  /** Whether the text after a list's dash has a depth of its own, as in YAML. */
  readonly dashesNest?: true
  /** Whether the file is written for people, so that typographic quotes belong in it. */
  readonly prose: boolean
  /** Where spacing `separates`: the places in which a line break is only a space, and punctuation needs none. */
  readonly wraps?: "stylesheet" | "tags"
  /** Whose rules say what a formatter may change besides whitespace. */
  readonly layout?: "javascript" | "python" | "go" | "rust"
}

type Traits = Omit<Language, "strings">

/** Nothing is known, so nothing is assumed to be without meaning. */
const unknown: Traits = {
  lineComments: [],
  blockComments: [],
  spacing: "separates",
  nestsByIndentation: true,
  prose: false,
}

const braces: Traits = {
  lineComments: ["//"],
  blockComments: [["/*", "*/"]],
  spacing: "optional",
  nestsByIndentation: false,
  prose: false,
}
const configuration: Traits = { ...unknown, lineComments: ["#"] }
const make: Traits = { ...configuration, tabsAreSyntax: true }
const script: Traits = { ...configuration, nestsByIndentation: false }
const markup: Traits = { ...unknown, blockComments: [["<!--", "-->"]], nestsByIndentation: false, wraps: "tags" }
const prose: Traits = { ...unknown, prose: true }
const ruby: Traits = { ...script, blockComments: [["=begin", "=end"]] }
const python: Traits = {
  ...configuration,
  spacing: "optional",
  layout: "python",
}

const javascript: Traits = { ...braces, layout: "javascript" }
const stylesheet: Traits = { ...braces, spacing: "separates", wraps: "stylesheet" }
const indented: Traits = { ...unknown, lineComments: ["//"] }
const data: Traits = { ...unknown, spacing: "data" }
const component: Traits = {
  ...markup,
  lineComments: ["//"],
  blockComments: [...markup.blockComments, ...braces.blockComments],
}

const languages: Readonly<Record<Id, Traits>> = {
  astro: component,
  c: braces,
  cmake: script,
  coffeescript: configuration,
  conf: configuration,
  cpp: braces,
  csharp: braces,
  css: { ...stylesheet, lineComments: [] },
  csv: data,
  dart: braces,
  diff: data,
  dockerfile: script,
  elixir: script,
  fish: script,
  fsharp: { ...indented, blockComments: [["(* ", "*)"]] },
  gdscript: configuration,
  go: { ...braces, layout: "go" },
  graphql: script,
  groovy: braces,
  haskell: { ...unknown, lineComments: ["--"], blockComments: [["{-", "-}"]] },
  hcl: { ...braces, lineComments: ["#", "//"] },
  html: markup,
  ini: { ...configuration, lineComments: ["#", ";"] },
  java: braces,
  javascript,
  json: braces,
  json5: braces,
  jsx: javascript,
  julia: script,
  kotlin: braces,
  less: stylesheet,
  lisp: { ...script, lineComments: [";"] },
  lua: {
    ...braces,
    lineComments: ["--"],
    blockComments: ["", "=", "=="].map((level) => [`--[${level}[`, `]${level}]`]),
  },
  make,
  markdown: { ...prose, blockComments: markup.blockComments },
  nim: configuration,
  nix: script,
  objectivec: braces,
  perl: {
    ...script,
    blockComments: ["=pod", "=head", "=item", "=over", "=begin", "=for", "=encoding"].map((open) => [open, "=cut"]),
  },
  php: { ...braces, lineComments: ["//", "# "] },
  powershell: { ...script, blockComments: [["<#", "#>"]] },
  protobuf: braces,
  pug: indented,
  python,
  r: script,
  ruby,
  rust: { ...braces, layout: "rust" },
  sass: indented,
  scala: { ...braces, nestsByIndentation: true },
  scss: stylesheet,
  shell: script,
  solidity: braces,
  sql: { ...braces, lineComments: ["--"] },
  starlark: python,
  svelte: component,
  swift: braces,
  text: prose,
  toml: script,
  tsx: javascript,
  typescript: javascript,
  vue: component,
  xml: markup,
  yaml: { ...configuration, dashesNest: true },
  zig: braces,
  zsh: script,
}

const known = new Map<Id | undefined, Language>()

/** The extensions of the programs that are not named as theirs. */
const extensions: Readonly<Record<string, string>> = { dash: "sh", node: "js", perl: "pl", python: "py", ruby: "rb" }

function idOfScript(text: string): Id | undefined {
  const program = /^#! ?\S*\/(?:env +(?:-S +)?)?([a-z]+)/.exec(text)?.[1]
  return program === undefined ? undefined : idOf(`.${extensions[program] ?? program}`)
}

/**
 * The language of a file, by its name or else its `#!` line. An unknown type has no comments, and its indentation
 * counts as syntax.
 */
export function languageOf(path: string, text = ""): Language {
  const id = idOf(path) ?? idOfScript(text)
  const language = known.get(id) ?? { ...(id ? languages[id] : unknown), strings: literalForms[id ?? "unknown"] }
  known.set(id, language)
  return language
}
