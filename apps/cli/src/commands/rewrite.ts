/** The tools that change code without quoting it. */
import { defineCommand } from "../commandLine/command.ts"
import { typedPath } from "../paths.ts"
import { runTool } from "../workspace.ts"
import { pathOf, patternFlags, WHERE } from "./search.ts"

export const replace = defineCommand({
  name: "replace",
  summary: "Replace all that grep would match, in every file or none",
  details: `REPLACEMENT may hold $1, or $A with --syntax, so put it in single quotes.\n${WHERE}`,
  operands: ["PATTERN", "REPLACEMENT", "[PATH]"],
  flags: {
    ...patternFlags,
    "expected-count": { value: "N", parameter: "expected_count", help: "Change nothing unless this many match" },
  },
  run: (invocation) => {
    const [pattern, replacement, path] = invocation.operands
    return runTool(invocation, "replace", { pattern, replacement, path: pathOf(path, invocation) })
  },
})

export const moveLines = defineCommand({
  name: "move-lines",
  summary: "Move a definition or some lines, within a file or to another",
  details: "Give --symbol, or --start, --end and --version. TO is created if it is missing.",
  operands: ["FROM", "[TO]"],
  flags: {
    symbol: { value: "NAME", parameter: "symbol", help: "A definition, such as Cart.total" },
    start: { value: "N", parameter: "start", help: "The first line" },
    end: { value: "N", parameter: "end", help: "The last line" },
    version: { value: "VERSION", parameter: "version", help: "The version that those numbers come from" },
    before: { value: "TEXT", parameter: "before", help: "Put them above this text. Default: at the end" },
    copy: { parameter: "copy", help: "Keep the original" },
  },
  run: (invocation) => {
    const [from, to] = invocation.operands
    return runTool(invocation, "move_lines", { from: typedPath(from), to: to && typedPath(to) })
  },
})
