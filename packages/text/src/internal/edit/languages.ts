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

function table(rows: Record<string, Language>): ReadonlyMap<string, Language> {
  const entries = Object.entries(rows)
  return new Map(entries.flatMap(([names, language]) => names.split(" ").map((name) => [name, language] as const)))
}

const byExtension = table({
  "js jsx mjs cjs ts tsx mts cts": { ...braces, strings: [double, single, template, regExp], layout: "javascript" },
  "py pyi pyw bzl star": python,
  go: { ...braces, strings: [double, character, rawBackticks], layout: "go" },
  rs: { ...braces, strings: [rawRust, longDouble, character], layout: "rust" },
  "c h cc cpp cxx hh hpp hxx m mm cu ino": { ...braces, strings: [rawCpp, double, character] },
  "java cs kt kts swift dart groovy gradle zig proto sol json jsonc json5": braces,
  "scala sc": { ...braces, nestsByIndentation: true },
  php: { ...braces, lineComments: ["//", "# "], strings: [heredoc, double, single] },
  css: { ...braces, lineComments: [], spacing: "separates", wraps: "stylesheet" },
  "scss less": { ...braces, spacing: "separates", wraps: "stylesheet" },
  "sass styl pug fs fsx": { ...unknown, lineComments: ["//"] },
  "sh bash zsh ksh fish r cmake nix": script,
  "pl pm": {
    ...script,
    blockComments: [
      ["=pod", "=cut"],
      ["=head", "=cut"],
      ["=item", "=cut"],
      ["=over", "=cut"],
    ],
  },
  "rb rake gemspec": ruby,
  ps1: { ...script, blockComments: [["<#", "#>"]] },
  "tf hcl": { ...braces, lineComments: ["#", "//"], strings: [heredoc, double] },
  "toml ex exs jl graphql": { ...script, strings: [tripleDouble, tripleSingle, double, singleAfterSpace] },
  "yaml yml nim coffee gd conf properties env": configuration,
  "mk mak make": make,
  "ini cfg": { ...configuration, lineComments: ["#", ";"] },
  sql: { ...braces, lineComments: ["--"] },
  lua: {
    ...braces,
    lineComments: ["--"],
    blockComments: [["--[[", "]]"]],
    strings: [double, single, /\[\[[^]*?(?:\]\]|$)/],
  },
  "hs elm purs": { ...unknown, lineComments: ["--"], blockComments: [["{-", "-}"]], strings: [double, character] },
  "lisp el clj cljs scm": { ...script, lineComments: [";"], strings: [longDouble] },
  "html htm xml svg xsl xaml csproj plist": markup,
  "vue svelte astro": {
    ...markup,
    lineComments: ["//"],
    blockComments: [
      ["<!--", "-->"],
      ["/*", "*/"],
    ],
  },
  "md markdown mdx": { ...prose, blockComments: markup.blockComments, strings: [fence, codeSpan] },
  "txt text rst adoc org": prose,
  "csv tsv diff patch": { ...unknown, spacing: "data" },
})

const byName = table({
  "makefile gnumakefile": make,
  "justfile requirements.txt .env .gitignore .gitattributes .editorconfig": configuration,
  "dockerfile containerfile cmakelists.txt .bashrc .zshrc .profile": script,
  "gemfile rakefile": ruby,
  "build.bazel sconstruct": python,
  "readme license changelog": prose,
})

/** The language of a file, by its name. An unknown type has no comments, and its indentation counts as syntax. */
export function languageOf(path: string): Language {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase()
  const [first, last] = [name.indexOf("."), name.lastIndexOf(".")]
  if (first < 0) return byName.get(name) ?? unknown
  return byName.get(name) ?? byExtension.get(name.slice(last + 1)) ?? byName.get(name.slice(0, first)) ?? unknown
}
