/** The string literals of each language. Whatever keeps its whitespace counts as one: a heredoc, a fence, `<pre>`. */
import type { Id } from "../../Language.ts"
import {
  after,
  character,
  delimited,
  double,
  fence,
  heredoc,
  indented,
  interpolating,
  longBrackets,
  longDouble,
  longSingle,
  rawBackticks,
  rawTriple,
  regExp,
  single,
  singleAfterSpace,
  type StringForm,
  tripleDouble,
  tripleSingle,
  verbatim,
} from "./strings.ts"

const oneLine = [double, single]
const amidText = [double, singleAfterSpace]
const triples = [tripleDouble, tripleSingle]

const template = interpolating("`", /\\[^]|\$\{/, [double, single, /\/\/.*|\/\*[^]*?(?:\*\/|$)/, regExp])
/** Other attributes hold code or lists of words, which follow the indentation around them. */
const textAttribute = /"(?<=\s(?:title|alt|value|placeholder|content|label|text|data-[\w-]{1,40})=")[^"]*(?:"|$)/
const javascript = [...oneLine, textAttribute, template, regExp]
const c = [/\b(?:u8|[uUL])?R"(?<tag>[^\s()\\]{0,16})\([^]*?(?:\)\k<tag>"|$)/, double, character]

/** A shift inside `$((…))` and a here-string open no heredoc. */
const shellHeredoc = heredoc(/(?<!<)<<-?[ \t]*["'\\]?[A-Za-z_][\w-]*(?![^\n(]{0,200}\)\))["']?/)
const shellSingle = /\$'[^'\\]*(?:\\[^][^'\\]*)*(?:'|$)|(?<!\\)'[^']*(?:'|$)/
const shellDouble = interpolating('"', /\\[^]|\$\(/, [
  shellSingle,
  /<<-?[ \t]*["'\\]?(?<tag>[A-Za-z_]\w*)(?![^\n(]{0,200}\)\))[^]*?(?:\n[ \t]*\k<tag>\b|$)|(?<!\S)#.*/,
])
/** A line that goes on inside a word, which indentation would split. */
const continuedWord = /\\(?<=\w[-:=,/.]?\\)\n[\w/$.-]/
const shell = [shellHeredoc, shellSingle, shellDouble, continuedWord]

/** A bare tag in lower case directly after an operand is a shift. */
const scriptHeredoc = heredoc(
  /<<(?:[-~]?["'`]\w[^\n"'`]{0,80}["'`]|[-~][A-Za-z_]\w*|[A-Z_]\w*|(?<![\w)\]]<<)(?!self\b)[a-z]\w*)/,
)
const withCode = interpolating('"', /\\[^]|#\{/, [single, regExp])
const ruby = [
  scriptHeredoc,
  delimited(/(?<![\w)\]])%(?:[qQrx][^\w\s]|[({[|])/),
  /\$["'`]|(?<![\w)\]])\?["'`](?!\w)/,
  withCode,
  longSingle,
  rawBackticks,
  regExp,
]
const perl = [
  scriptHeredoc,
  delimited(/(?<![\w$@%&>{:-])(?:q[qrx]?|m)(?:[/|!#'"~^@%,]|\s?[({[<])/),
  delimited(/(?<![\w$@%&>{:-])(?:s|tr|y)(?:[/|!#'"~^@%,]|\s?[({[<])/, 2),
  /\$["'`]|\*["'`](?=[ \t]*[;{])/,
  // Outside a string, a backslash takes a reference.
  delimited(/"|(?<!\w)'/),
  regExp,
]

const preformatted = /<(?<element>pre|textarea|PRE|TEXTAREA)(?=[\s>])[^]*?(?:<\/\k<element>\s*>|$)/
const html = [
  textAttribute,
  preformatted,
  ...amidText,
  { ...template, opens: /`(?<=(?:[=(,:?{[+]\s{0,80}|return |\b(?:html|css|gql|sql|svg))`)/ },
]
const xml = [
  textAttribute,
  /<!\[CDATA\[[^]*?(?:\]\]>|$)/,
  /<(?<kept>[\w:]+)\s[^<>]{0,400}xml:space="preserve"[^<>]{0,400}(?<!\/)>[^]*?(?:<\/\k<kept>>|$)/,
  preformatted,
  ...amidText,
]
const operand = /(?:[=(,.[?:]|=>|\b(?:echo|print|return))\s{0,80}/
const php = [
  heredoc(/<<<[ \t]*["']?[A-Za-z_]\w*["']?/),
  preformatted,
  ...oneLine,
  after(operand, longDouble),
  after(operand, longSingle),
]

const frontMatter = /^(?<rule>---|\+\+\+)\n[^]*?(?:\n\k<rule>(?=\n|$)|$)/
/** Below an item of a list, indented lines go on with the item. */
const indentedCode = indented(/\n(?=\n{1,9}(?: {4}|\t))(?<=(?:^|\n)(?![-*+] |\d+[.)] )\S.{0,2000}\n)/)
const codeSpan = /``[^\n]{1,500}?``|`[^`\n]+`/
const text = [
  // A row of tildes or backticks below a line underlines a heading.
  { ...fence, opens: /```(?<=(?:^|\n\n)[ \t]*```)|```(?<=\n[ \t]*```)(?=\w)/ },
  // The code blocks of reStructuredText, AsciiDoc and Org.
  indented(/::(?<!\.\. [\w-]{1,40}::)(?=\n)|\.\. (?:code|code-block|sourcecode|math|raw)::/),
  /\[source[^\n]*\n----\n[^]*?(?:\n----|$)/,
  /#\+(?:begin|BEGIN)_(?:src|SRC|example|EXAMPLE)[^]*?(?:#\+(?:end|END)_|$)/,
  codeSpan,
]

/** In `- key: |` the scalar lies deeper than the key, and in `- |` deeper than the dash. */
const blockScalar = indented(
  /[|>](?<=(?:^|[:?-] +|\n *)(?:[!&]\S{0,80} +){0,2}[|>])[-+\d]{0,2}(?=[ \t]*(?:\n|$)|[ \t]+#)/,
  /^ *(?:- +)*(?=[^\s-].*: )|^ *(?:- +(?=- ))*/,
)

/** What is a literal in most languages. A stray sign must not swallow the file, so a doubtful one has to close soon. */
const unknown = [
  ...triples,
  heredoc(/<<[-~]?["']?[A-Z][A-Z_\d]+["']?/),
  /<<[-~]?[ \t]*["']?(?<word>[A-Za-z_]\w{0,40})\b[^]{0,4000}?\n[ \t]*\k<word>(?=\n|$)/,
  fence,
  preformatted,
  ...amidText,
  // A quote that starts a line, or that a space follows, opens a comment in some languages.
  /(?<sign>["'`])(?<=(?:\S[ \t]{1,8}|[=(,[]).)(?! )(?:(?!\k<sign>)[^]){1,4000}\k<sign>(?![\w"'`])/,
]

export const literalForms: Readonly<Record<Id | "unknown", ReadonlyArray<StringForm>>> = {
  astro: html,
  c,
  cmake: [longBrackets, longDouble],
  coffeescript: [...triples, withCode, longSingle, regExp],
  conf: [...triples, ...amidText, after(/\w=/, longDouble), after(/\w=/, longSingle)],
  cpp: c,
  csharp: [verbatim, rawTriple, ...oneLine],
  css: oneLine,
  csv: amidText,
  dart: [...triples, /\br(?:"[^"\n]*"(?!")|'[^'\n]*'(?!'))/, ...oneLine],
  diff: amidText,
  dockerfile: [shellHeredoc, ...oneLine],
  elixir: [...triples, delimited(/~[a-zA-Z][/|({[<]/), /\?["']/, withCode, singleAfterSpace],
  fish: [longDouble, longSingle],
  fsharp: [verbatim, rawTriple, character, longDouble],
  gdscript: [...triples, longDouble, single],
  go: [double, character, rawBackticks],
  graphql: [tripleDouble, double],
  groovy: [...triples, /\$\/[^]*?(?:\/\$|$)/, ...oneLine, regExp, /\/(?<=[=~(] ?\/)(?![*/])[^/]{1,4000}\//],
  haskell: [rawTriple, /\[[a-z][\w.]*\|(?![^\n]{0,200}<-)[^]*?(?:\|\]|$)/, double, character],
  hcl: [heredoc(/<<-?[A-Za-z_][\w-]*/), double],
  html,
  ini: amidText,
  java: [tripleDouble, ...oneLine],
  javascript,
  json: oneLine,
  json5: oneLine,
  jsx: javascript,
  julia: [tripleDouble, character, longDouble, rawBackticks],
  kotlin: [rawTriple, ...oneLine],
  less: oneLine,
  lisp: [longDouble],
  lua: [...oneLine, longBrackets],
  make: [/(?<=^|\n)(?:export |override )?define [^]*?(?:\nendef|$)/, ...amidText],
  markdown: [frontMatter, fence, indentedCode, codeSpan, preformatted],
  nim: [rawTriple, double, character],
  nix: [interpolating("''", /''(?:['$]|\\[^])|\$\{/, [longDouble, /#.*/]), interpolating('"', /\\[^]|\$\{/, [])],
  objectivec: c,
  perl,
  php,
  powershell: [
    /@(?<quote>["'])[ \t]*\n[^]*?(?:(?<=\n)[ \t]*\k<quote>@|$)/,
    /(?<!`)"[^"`]*(?:`[^][^"`]*)*(?:"|$)/,
    /'[^']*(?:'|$)/,
  ],
  protobuf: oneLine,
  pug: [indented(/\.(?<=(?:^|\n)[ \t]*[\w.#-]{1,80}(?:\(.{0,200}\))?\.)(?=\n)/), ...amidText],
  python: [...triples, ...oneLine],
  r: [/\b[rR](?<quote>["'])(?<dashes>-*)[({[][^]*?(?:[)}\]]\k<dashes>\k<quote>|$)/, longDouble, longSingle],
  ruby,
  rust: [/\b[bc]?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)/, longDouble, character],
  sass: amidText,
  scala: [rawTriple, double, character],
  scss: oneLine,
  shell,
  solidity: oneLine,
  // Only some dialects escape with a backslash, so one is taken to do so only inside a word.
  sql: [/\$(?<tag>[A-Za-z_]*)\$[^]*?(?:\$\k<tag>\$|$)/, /'[^']*(?:(?:''|(?<=\\)'(?=\w))[^']*)*(?:'|$)/, longDouble],
  starlark: [...triples, ...oneLine],
  svelte: html,
  swift: [/(?<hashes>#+)"[^]*?(?:"\k<hashes>|$)/, tripleDouble, double],
  text,
  toml: [tripleDouble, /'''[^]*?(?:'{3,5}|$)/, ...amidText],
  tsx: javascript,
  typescript: javascript,
  unknown,
  vue: html,
  xml,
  yaml: [blockScalar, ...amidText],
  zig: [/\\\\.*/, ...oneLine],
  zsh: shell,
}
