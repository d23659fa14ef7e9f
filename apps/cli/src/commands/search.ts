import * as Effect from "effect/Effect"
import { hasProperty } from "effect/Predicate"
import { defineCommand, type Invocation } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { typedPath } from "../paths.ts"
import { runTool } from "../workspace.ts"

export const WHERE =
  "PATH is the current folder by default, or the root if --root is given. Results are relative to the root."

const paging = {
  "include-ignored": { parameter: "include_ignored", help: "Also search what .gitignore and .ignore files leave out" },
  offset: { value: "N", parameter: "offset", help: "Skip this many results" },
}

export const patternFlags = {
  literal: { short: "F", parameter: "literal", help: "Take the pattern as plain text" },
  word: { short: "w", parameter: "word", help: "Match whole words only" },
  syntax: { parameter: "syntax", help: "Take the pattern as code, such as 'pair($A, $$$REST)'" },
  "ignore-case": { short: "i", parameter: "ignore_case", help: "Match either case" },
  multiline: { short: "U", parameter: "multiline", help: "Let a match span lines" },
  glob: { short: "g", value: "GLOB", parameter: "glob", help: "Only files that match. A leading ! excludes" },
  type: { short: "t", value: "TYPE", parameter: "type", help: "Only this type of file, such as js or py" },
}

export const pathOf = (path: string | undefined, { flags }: Invocation) =>
  path === undefined && flags.has("root") ? undefined : typedPath(path ?? ".")

export const glob = defineCommand({
  name: "glob",
  summary: "Find files by name, newest first",
  details: `A pattern without a slash matches at any depth. Quote it, so that the shell leaves it alone.\n${WHERE}`,
  operands: ["PATTERN", "[PATH]"],
  flags: {
    kind: { value: "KIND", choices: ["files", "folders", "all"], parameter: "kind", help: "Default: files" },
    limit: { value: "N", parameter: "limit", help: "Show at most this many" },
    ...paging,
  },
  run: (invocation) => {
    const [pattern, path] = invocation.operands
    return runTool(invocation, "glob", { pattern, path: pathOf(path, invocation) })
  },
})

export const grep = defineCommand({
  name: "grep",
  summary: "Search the contents of files",
  details: `PATTERN is a regular expression in ripgrep's syntax. The exit code is 1 if nothing matches.\n${WHERE}`,
  operands: ["[PATTERN]", "[PATH]"],
  flags: {
    regexp: { short: "e", value: "PATTERN", parameter: "pattern", help: "The pattern, if it looks like a flag" },
    ...patternFlags,
    "files-with-matches": { short: "l", help: "Show only the names of the files" },
    count: { short: "c", help: "Show how many lines match in each file" },
    after: { short: "A", value: "N", parameter: "after", help: "Lines to show after each match" },
    before: { short: "B", value: "N", parameter: "before", help: "Lines to show before each match" },
    context: { short: "C", value: "N", parameter: "context", help: "Lines to show before and after each match" },
    "line-numbers": { short: "n", parameter: "line_numbers", help: "Number the lines. This is the default" },
    "no-line-numbers": { short: "N", help: "Do not number them" },
    limit: { value: "N", parameter: "head_limit", help: "Show at most this many" },
    ...paging,
  },
  run: Effect.fnUntraced(function* (invocation) {
    const { flags, operands } = invocation
    const [pattern, path, extra] = [...flags.values("regexp"), ...operands]
    if (pattern === undefined || extra !== undefined) {
      return yield* new UsageError({ problem: "Give one pattern and at most one path: emend grep PATTERN [PATH]." })
    }
    const report = yield* runTool(invocation, "grep", {
      pattern,
      path: pathOf(path, invocation),
      output_mode: flags.has("files-with-matches") ? "files_with_matches" : flags.has("count") ? "count" : "content",
      ...(flags.has("no-line-numbers") && { line_numbers: false }),
    })
    return { ...report, exitCode: hasProperty(report.result, "total") && report.result.total === 0 ? 1 : 0 }
  }),
})
