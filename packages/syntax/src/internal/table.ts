/** What each language has. `@emend/text/Language` alone says which language a file is in. */
import { type Id, idOf } from "@emend/text/Language"
import type { Pair, Trust } from "./check/tree.ts"
import type { Parse } from "./check/verdict.ts"
import type { Grammar } from "./grammars.ts"
import type { Outliner } from "./outline/definition.ts"
import { needing } from "./packages.ts"
import type { Reader } from "./surface/binding.ts"

/** `parser`, `outline` and `surface` load their code. */
export interface Support {
  /** What checks its syntax. */
  readonly parser?: () => Promise<{ readonly parse: Parse }>
  /** Marks a file of this name as being in another dialect, which is not checked. */
  readonly dialect?: RegExp
  readonly outline?: () => Promise<{ readonly outline: Outliner }>
  /** Without one, a surface is made from the outline. */
  readonly surface?: () => Promise<{ readonly read: Reader }>
  /** For that: marks the functions whose bodies other files can notice. Without it, they can notice all. */
  readonly infers?: RegExp
  readonly grammar?: Grammar
  /** Its name in the Language Server Protocol, where that is not the file's extension. */
  readonly serverId?: string
}

const checkedBy = (grammar: Grammar, trust: Trust = {}): Support => ({
  grammar,
  parser: async () => ({ parse: (await import("./check/tree.ts")).parserFor(grammar, trust) }),
})

const braces: ReadonlyArray<Pair> = [["{", "}"]]
const brackets: ReadonlyArray<Pair> = [...braces, ["(", ")"], ["[", "]"]]
const shellBlocks: ReadonlyArray<Pair> = [
  ["if", "fi"],
  ["do", "done"],
  ["case", "esac"],
]
const seldomWrong: Trust = { pairs: brackets, seldomWrong: true }
/** The symbol of a special variable, such as `:$,`. */
const ruby: Trust = { ...seldomWrong, respell: (text) => text.replace(/(?<=[\s(,[]:\$)[^\w\s"']/g, "a") }
/** These are keywords only in some places, and names elsewhere. */
const rust: Trust = {
  ...seldomWrong,
  respell: (text) => text.replace(/\b(?:raw(?! (?:const|mut)\b)|gen(?! (?:move\b|\{)))\b/g, "name"),
}

const flow = /^[ \t]*(?:\/\/|\/?\*+) *@(?:no)?flow\b/m
/** A chart may parse by chance, until it gains a line such as `{{- if .Values.a }}`. */
const helm = /^[ \t]*\{\{-? |: \{\{-? [.$a-z]/m

const script: Support = {
  parser: () => import("./check/script.ts"),
  outline: () => import("./outline/script.ts"),
  surface: () => import("./surface/script.ts"),
}
const c: Support = {
  ...checkedBy("cpp", { pairs: braces }),
  outline: () => import("./outline/rules/cpp.ts"),
  infers: /\b(?:auto|constexpr|consteval|template)\b/,
}
const none = /(?!)/

export const table: Partial<Record<Id, Support>> = {
  c,
  cpp: { ...c, serverId: "cpp" },
  csharp: {
    ...checkedBy("c-sharp", { pairs: braces }),
    outline: () => import("./outline/rules/csharp.ts"),
    infers: none,
    serverId: "csharp",
  },
  css: { ...checkedBy("css", { pairs: braces }), outline: () => import("./outline/rules/css.ts") },
  go: { ...checkedBy("go"), outline: () => import("./outline/rules/go.ts"), infers: none },
  java: { ...checkedBy("java"), outline: () => import("./outline/rules/java.ts"), infers: none },
  javascript: { ...script, dialect: flow, grammar: "javascript", serverId: "javascript" },
  json: {
    parser: () => import("./check/json.ts"),
    outline: needing("jsonc-parser", () => import("./outline/json.ts")),
  },
  jsx: { ...script, dialect: flow, grammar: "javascript", serverId: "javascriptreact" },
  kotlin: {
    ...checkedBy("kotlin", { pairs: braces }),
    outline: () => import("./outline/rules/kotlin.ts"),
    serverId: "kotlin",
  },
  markdown: { outline: () => import("./outline/markdown.ts"), serverId: "markdown" },
  php: { ...checkedBy("php", seldomWrong), outline: () => import("./outline/rules/php.ts") },
  python: {
    grammar: "python",
    parser: () => import("./check/python.ts"),
    outline: () => import("./outline/rules/python.ts"),
    surface: () => import("./surface/python.ts"),
    serverId: "python",
  },
  ruby: { ...checkedBy("ruby", ruby), outline: () => import("./outline/rules/ruby.ts"), serverId: "ruby" },
  rust: {
    ...checkedBy("rust", rust),
    outline: () => import("./outline/rules/rust.ts"),
    infers: /\b(?:async|const|impl|macro_rules)\b/,
    serverId: "rust",
  },
  shell: {
    ...checkedBy("bash", { pairs: shellBlocks }),
    outline: () => import("./outline/rules/shell.ts"),
    dialect: /^#(?:!.*\b(?:zsh|ksh|fish|t?csh)\b|compdef )/,
    serverId: "shellscript",
  },
  toml: { parser: () => import("./check/toml.ts"), outline: () => import("./outline/toml.ts") },
  tsx: { ...script, grammar: "tsx", serverId: "typescriptreact" },
  typescript: { ...script, grammar: "typescript", serverId: "typescript" },
  yaml: {
    parser: needing("yaml", () => import("./check/yaml.ts")),
    outline: needing("yaml", () => import("./outline/yaml.ts")),
    dialect: helm,
    serverId: "yaml",
  },
}

/** What the language of a file has. */
export const supportOf = (path: string): Support => {
  const id = idOf(path)
  return (id && table[id]) ?? {}
}
