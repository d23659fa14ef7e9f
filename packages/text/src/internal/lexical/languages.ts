import { type Id, idOf } from "../../Language.ts"

/** The little that editing needs to know of a language. */
export interface Language {
  /** Markers that start a comment which runs to the end of the line. */
  readonly lineComments: ReadonlyArray<string>
  /** The opening and closing markers of block comments. */
  readonly blockComments: ReadonlyArray<readonly [open: string, close: string]>
  /** Patterns for string literals, in the order in which they are tried. */
  readonly strings: ReadonlyArray<RegExp>
  /** Whitespace inside a line: optional between tokens, needed but of any length, or data. */
  readonly spacing: "optional" | "separates" | "data"
  /** Whether indentation is syntax. */
  readonly nestsByIndentation: boolean
  /** Whether a tab means something that spaces do not, as before a recipe of Make. */
  readonly tabsAreSyntax?: true
  /** Whether the file is written for people, so that typographic quotes belong in it. */
  readonly prose: boolean
  /** Where spacing `separates`: the places in which a line break is only a space, and punctuation needs none. */
  readonly wraps?: "stylesheet" | "tags"
  /** Whose rules say what a formatter may change besides whitespace. */
  readonly layout?: "javascript" | "python" | "go" | "rust"
}

// A literal that may span lines also ends with the text, so that an unclosed one is scanned only once.
const double = /(?<!\\)"[^"\\\n]*(?:\\[^][^"\\\n]*)*"/
const single = /(?<!\\)'[^'\\\n]*(?:\\[^][^'\\\n]*)*'/
const singleAfterSpace = /(?<![\w\\])'[^'\n]*'/
const character = /'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'/
const longDouble = /(?<!\\)"[^"\\]*(?:\\[^][^"\\]*)*(?:"|$)/
const tripleDouble = /"""[^]*?(?:(?<!(?<!\\)\\)"""|$)/
const tripleSingle = /'''[^]*?(?:(?<!(?<!\\)\\)'''|$)/
const template = /`[^`\\]*(?:\\[^][^`\\]*)*(?:`|$)/
const rawBackticks = /`[^`]*(?:`|$)/
const rawRust = /\bb?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)/
const rawCpp = /\bR"(?<tag>\w{0,16})\([^]*?(?:\)\k<tag>"|$)/
const heredoc = /<<<?[-~]? ?["']?(?<tag>[A-Z][A-Z_\d]+)\b[^]*?(?:\n[ \t]*\k<tag>\b|$)/
const regExp =
  /\/(?<=(?:[=(,:;!&|?{[]|=>|return)\s{0,80}\/)(?![*/])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//
const fence = /```[^]*?(?:```|$)/
const codeSpan = /`[^`\n]+`/

/** Nothing is known, so nothing is assumed to be without meaning. */
const unknown: Language = {
  lineComments: [],
  blockComments: [],
  strings: [double, singleAfterSpace],
  spacing: "separates",
  nestsByIndentation: true,
  prose: false,
}

const braces: Language = {
  lineComments: ["//"],
  blockComments: [["/*", "*/"]],
  strings: [tripleDouble, double, single],
  spacing: "optional",
  nestsByIndentation: false,
  prose: false,
}
const configuration: Language = { ...unknown, lineComments: ["#"] }
const make: Language = { ...configuration, tabsAreSyntax: true }
const script: Language = { ...configuration, strings: [heredoc, double, single], nestsByIndentation: false }
const markup: Language = { ...unknown, blockComments: [["<!--", "-->"]], nestsByIndentation: false, wraps: "tags" }
const prose: Language = { ...unknown, strings: [], prose: true }
const ruby: Language = { ...script, blockComments: [["=begin", "=end"]] }
const python: Language = {
  ...configuration,
  strings: [tripleDouble, tripleSingle, double, single],
  spacing: "optional",
  layout: "python",
}

const javascript: Language = { ...braces, strings: [double, single, template, regExp], layout: "javascript" }
const c: Language = { ...braces, strings: [rawCpp, double, character] }
const stylesheet: Language = { ...braces, spacing: "separates", wraps: "stylesheet" }
const indented: Language = { ...unknown, lineComments: ["//"] }
const tripleQuoted: Language = { ...script, strings: [tripleDouble, tripleSingle, double, singleAfterSpace] }
const data: Language = { ...unknown, spacing: "data" }
const component: Language = {
  ...markup,
  lineComments: ["//"],
  blockComments: [...markup.blockComments, ...braces.blockComments],
}

const languages: Readonly<Record<Id, Language>> = {
  astro: component,
  c,
  cmake: script,
  coffeescript: configuration,
  conf: configuration,
  cpp: c,
  csharp: braces,
  css: { ...stylesheet, lineComments: [] },
  csv: data,
  dart: braces,
  diff: data,
  dockerfile: script,
  elixir: tripleQuoted,
  fish: script,
  fsharp: indented,
  gdscript: configuration,
  go: { ...braces, strings: [double, character, rawBackticks], layout: "go" },
  graphql: tripleQuoted,
  groovy: braces,
  haskell: { ...unknown, lineComments: ["--"], blockComments: [["{-", "-}"]], strings: [double, character] },
  hcl: { ...braces, lineComments: ["#", "//"], strings: [heredoc, double] },
  html: markup,
  ini: { ...configuration, lineComments: ["#", ";"] },
  java: braces,
  javascript,
  json: braces,
  json5: braces,
  jsx: javascript,
  julia: tripleQuoted,
  kotlin: braces,
  less: stylesheet,
  lisp: { ...script, lineComments: [";"], strings: [longDouble] },
  lua: {
    ...braces,
    lineComments: ["--"],
    blockComments: [["--[[", "]]"]],
    strings: [double, single, /\[\[[^]*?(?:\]\]|$)/],
  },
  make,
  markdown: { ...prose, blockComments: markup.blockComments, strings: [fence, codeSpan] },
  nim: configuration,
  nix: script,
  objectivec: c,
  perl: { ...script, blockComments: ["=pod", "=head", "=item", "=over"].map((open) => [open, "=cut"]) },
  php: { ...braces, lineComments: ["//", "# "], strings: [heredoc, double, single] },
  powershell: { ...script, blockComments: [["<#", "#>"]] },
  protobuf: braces,
  pug: indented,
  python,
  r: script,
  ruby,
  rust: { ...braces, strings: [rawRust, longDouble, character], layout: "rust" },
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
  toml: tripleQuoted,
  tsx: javascript,
  typescript: javascript,
  vue: component,
  xml: markup,
  yaml: configuration,
  zig: braces,
  zsh: script,
}

/** The language of a file, by its name. An unknown type has no comments, and its indentation counts as syntax. */
export function languageOf(path: string): Language {
  const id = idOf(path)
  return id === undefined ? unknown : languages[id]
}
