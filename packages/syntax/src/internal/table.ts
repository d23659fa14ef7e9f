/** What each language has. `@emend/text/Language` alone says which language a file is in. */
import { type Id, idOf } from "@emend/text/Language"
import type { Grammar } from "./grammars.ts"

export interface Support {
  /** What checks its syntax: a parser of its own, or its grammar. */
  readonly parser?: "script" | "json" | "grammar"
  readonly grammar?: Grammar
  /** Its name in the Language Server Protocol, where that is not the file's extension. */
  readonly serverId?: string
}

export const table: Partial<Record<Id, Support>> = {
  c: { parser: "grammar", grammar: "cpp" },
  cpp: { parser: "grammar", grammar: "cpp", serverId: "cpp" },
  csharp: { parser: "grammar", grammar: "c-sharp", serverId: "csharp" },
  css: { parser: "grammar", grammar: "css" },
  go: { parser: "grammar", grammar: "go" },
  java: { parser: "grammar", grammar: "java" },
  javascript: { parser: "script", grammar: "javascript", serverId: "javascript" },
  json: { parser: "json" },
  jsx: { parser: "script", grammar: "javascript", serverId: "javascriptreact" },
  kotlin: { serverId: "kotlin" },
  markdown: { serverId: "markdown" },
  php: { parser: "grammar", grammar: "php" },
  python: { parser: "grammar", grammar: "python", serverId: "python" },
  ruby: { parser: "grammar", grammar: "ruby", serverId: "ruby" },
  rust: { parser: "grammar", grammar: "rust", serverId: "rust" },
  shell: { parser: "grammar", grammar: "bash", serverId: "shellscript" },
  tsx: { parser: "script", grammar: "tsx", serverId: "typescriptreact" },
  typescript: { parser: "script", grammar: "typescript", serverId: "typescript" },
  yaml: { serverId: "yaml" },
}

/** What the language of a file has. */
export const supportOf = (path: string): Support => {
  const id = idOf(path)
  return (id && table[id]) ?? {}
}
