/** Which language a file is in, by its name. Whatever else depends on the language is keyed by these ids. @unstable */

/** Each language's extensions, and after a bar its whole file names. */
const names = {
  astro: "astro",
  c: "c",
  cmake: "cmake | cmakelists.txt",
  coffeescript: "coffee",
  conf: "conf properties env | justfile requirements.txt .env .gitignore .gitattributes .editorconfig",
  cpp: "h cc cpp cxx hh hpp hxx cu ino",
  csharp: "cs",
  css: "css",
  csv: "csv tsv",
  dart: "dart",
  diff: "diff patch",
  dockerfile: "| dockerfile containerfile",
  elixir: "ex exs",
  fish: "fish",
  fsharp: "fs fsx",
  gdscript: "gd",
  go: "go",
  graphql: "graphql",
  groovy: "groovy gradle",
  haskell: "hs elm purs",
  hcl: "tf hcl",
  html: "html htm",
  ini: "ini cfg",
  java: "java",
  javascript: "js mjs cjs",
  json: "json jsonc webmanifest code-workspace",
  json5: "json5",
  jsx: "jsx",
  julia: "jl",
  kotlin: "kt kts",
  less: "less",
  lisp: "lisp el clj cljs scm",
  lua: "lua",
  make: "mk mak make | makefile gnumakefile",
  markdown: "md markdown mdx",
  nim: "nim",
  nix: "nix",
  objectivec: "m mm",
  perl: "pl pm",
  php: "php",
  powershell: "ps1",
  protobuf: "proto",
  pug: "pug",
  python: "py pyi pyw",
  r: "r",
  ruby: "rb rake gemspec | gemfile rakefile",
  rust: "rs",
  sass: "sass styl",
  scala: "scala sc",
  scss: "scss",
  shell: "sh bash | .bashrc .profile",
  solidity: "sol",
  sql: "sql",
  starlark: "bzl star | build.bazel sconstruct",
  svelte: "svelte",
  swift: "swift",
  text: "txt text rst adoc org | readme license changelog",
  toml: "toml",
  tsx: "tsx",
  typescript: "ts mts cts",
  vue: "vue",
  xml: "xml svg xsl xaml csproj plist",
  yaml: "yaml yml",
  zig: "zig",
  zsh: "zsh ksh | .zshrc",
}

/** A language that emend knows. */
export type Id = keyof typeof names

const isId = (id: string): id is Id => id in names

function indexBy(column: 0 | 1): ReadonlyMap<string, Id> {
  const wordsOf = (id: Id) => names[id].split("|")[column]?.match(/\S+/g) ?? []
  const ids = Object.keys(names).filter(isId)
  return new Map(ids.flatMap((id) => wordsOf(id).map((word) => [word, id] as const)))
}

const [byExtension, byName] = [indexBy(0), indexBy(1)]

/** The language of a file. A name counts with a suffix too, as in `Dockerfile.dev`. */
export function idOf(path: string): Id | undefined {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase()
  const [first, last] = [name.indexOf("."), name.lastIndexOf(".")]
  if (first < 0) return byName.get(name)
  return byName.get(name) ?? byExtension.get(name.slice(last + 1)) ?? byName.get(name.slice(0, first))
}
