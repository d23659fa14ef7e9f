/** The tools that ask a language server about a symbol. */
import { defineCommand } from "../commandLine/command.ts"
import { typedPath } from "../paths.ts"
import { runTool } from "../workspace.ts"

const details = "SYMBOL is a name in FILE, such as total or Cart.total. This needs language_servers in emend.json."
const flags = { line: { value: "N", parameter: "line", help: "The symbol's line, if its name is ambiguous" } }

export const references = defineCommand({
  name: "references",
  summary: "List a symbol's definition and uses",
  details,
  operands: ["FILE", "SYMBOL"],
  flags,
  run: (invocation) => {
    const [file, symbol] = invocation.operands
    return runTool(invocation, "references", { file_path: typedPath(file), symbol })
  },
})

export const rename = defineCommand({
  name: "rename",
  summary: "Rename a symbol and all its uses",
  details,
  operands: ["FILE", "SYMBOL", "NEW-NAME"],
  flags,
  run: (invocation) => {
    const [file, symbol, newName] = invocation.operands
    return runTool(invocation, "rename", { file_path: typedPath(file), symbol, new_name: newName })
  },
})
