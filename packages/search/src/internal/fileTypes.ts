/** The common file types, with ripgrep's names and meanings, so that `type` works on every backend. */
import * as Effect from "effect/Effect"
import { InvalidSearch } from "../SearchError.ts"
import type { Backend } from "./backend.ts"
import { nameFilter } from "./nameFilter.ts"

/** Names, then globs. */
const table: Record<string, string> = {
  asm: "*.S *.asm *.s",
  c: "*.[chH] *.[chH].in *.cats",
  clojure: "*.clj *.cljc *.cljs *.cljx",
  cmake: "*.cmake CMakeLists.txt",
  config: "*.cfg *.conf *.config *.ini",
  cpp: "*.[ChH] *.[ChH].in *.[ch]pp *.[ch]pp.in *.[ch]xx *.[ch]xx.in *.cc *.cc.in *.hh *.hh.in *.inl",
  "cs csharp": "*.cs",
  css: "*.css *.scss",
  csv: "*.csv",
  dart: "*.dart",
  docker: "*Dockerfile*",
  elixir: "*.eex *.ex *.exs *.heex *.leex *.livemd",
  erlang: "*.erl *.hrl",
  go: "*.go",
  graphql: "*.graphql *.graphqls",
  groovy: "*.gradle *.groovy",
  h: "*.h *.hh *.hpp",
  haskell: "*.c2hs *.cpphs *.hs *.hsc *.lhs",
  html: "*.ejs *.htm *.html",
  java: "*.java *.jsp *.jspx *.properties",
  js: "*.cjs *.js *.jsx *.mjs *.vue",
  json: "*.json *.sarif composer.lock",
  jsonl: "*.jsonl",
  julia: "*.jl",
  jupyter: "*.ipynb *.jpynb",
  kotlin: "*.kt *.kts",
  less: "*.less",
  log: "*.log",
  lua: "*.lua",
  make: "*.mak *.mk Makefile.* [Gg][Nn][Uu]makefile [Gg][Nn][Uu]makefile.am [Gg][Nn][Uu]makefile.in [Mm]akefile [Mm]akefile.am [Mm]akefile.in",
  "markdown md": "*.markdown *.md *.mdown *.mdwn *.mdx *.mkd *.mkdn",
  nix: "*.nix",
  objc: "*.h *.m",
  ocaml: "*.ml *.mli *.mll *.mly",
  perl: "*.PL *.perl *.pl *.plh *.plx *.pm *.t",
  php: "*.php *.php3 *.php4 *.php5 *.php7 *.php8 *.pht *.phtml",
  protobuf: "*.proto",
  ps: "*.cdxml *.ps1 *.ps1xml *.psd1 *.psm1",
  "py python": "*.py *.pyi",
  r: "*.R *.Rmd *.Rnw *.r *.rmd *.rnw",
  rst: "*.rst",
  ruby: "*.gemspec *.rake *.rb *.rbw .irbrc Gemfile Rakefile config.ru",
  rust: "*.rs",
  sass: "*.sass *.scss",
  scala: "*.sbt *.scala",
  sh: "*.bash *.bashrc *.csh *.cshrc *.env *.ksh *.kshrc *.sh *.tcsh *.zsh .bash_login .bash_logout .bash_profile .bashrc .cshrc .env .kshrc .login .logout .profile .tcshrc .zlogin .zlogout .zprofile .zshenv .zshrc bash_login bash_logout bash_profile bashrc profile zlogin zlogout zprofile zshenv zshrc",
  sql: "*.psql *.sql",
  svelte: "*.svelte *.svelte.ts",
  svg: "*.svg",
  swift: "*.swift",
  tex: "*.bib *.cls *.dtx *.ins *.ltx *.sty *.tex",
  tf: "*.terraform.lock.hcl *.terraformrc *.tf *.tf.json *.tfrc *.tfvars *.tfvars.json terraform.rc",
  toml: "*.toml Cargo.lock",
  "ts typescript": "*.cts *.mts *.ts *.tsx",
  txt: "*.txt",
  vue: "*.vue",
  xml: "*.dtd *.rng *.sch *.xhtml *.xjb *.xml *.xml.dist *.xsd *.xsl *.xslt",
  yaml: "*.yaml *.yml",
  zig: "*.zig",
}

export const commonTypes: ReadonlyMap<string, ReadonlyArray<string>> = new Map(
  Object.entries(table).flatMap(([names, globs]) => names.split(" ").map((name) => [name, globs.split(" ")] as const)),
)

/** What models call a type that ripgrep has under another name. */
const otherNames = new Map(
  Object.entries({
    javascript: "js",
    golang: "go",
    shell: "sh",
    bash: "sh",
    "c++": "cpp",
    "c#": "cs",
    text: "txt",
    terraform: "tf",
    powershell: "ps",
    dockerfile: "docker",
    makefile: "make",
  }),
)

const knownGlobs = [...new Set([...commonTypes.values()].flat())]

let known: ((relative: string, kind: "file") => boolean) | undefined

/** Whether a file's name is of one of the common types. */
export const isSourceName = (name: string): boolean => (known ??= nameFilter(knownGlobs).test)(name, "file")

/** A name that is no type but the extension of one, such as `tsx` or `yml`, stands for the files that end in it. */
export const typeFilter = Effect.fnUntraced(function* (backend: Backend, written: string) {
  const name = written.toLowerCase().replace(/^\*?\./, "")
  const globs =
    commonTypes.get(otherNames.get(name) ?? name) ??
    (yield* backend.fileType?.(name) ?? Effect.undefined) ??
    (/^\w+$/.test(name) && isSourceName(`file.${name}`) ? [`*.${name}`] : undefined)
  if (globs) return { ...nameFilter(globs), names: globs }
  const problem = `The ${backend.name} backend has no such file type. Use a type such as js, ts, py, go or rust, or a glob.`
  return yield* new InvalidSearch({ field: "type", value: written, problem })
})
