/** The tools that change files, each with ordinary flags. */
import { looksBinary } from "@emend/text/Encoding"
import * as Effect from "effect/Effect"
import { isUtf8 } from "node:buffer"
import { defineCommand } from "../commandLine/command.ts"
import { readPatch, readStdin, readText } from "../input.ts"
import { typedPath } from "../paths.ts"
import { runTool } from "../workspace.ts"

export const write = defineCommand({
  name: "write",
  summary: "Create or replace a file with what is on stdin",
  details:
    "A file that exists must have been read in full, or its --version given. Text takes the file's encoding and\n" +
    "line endings. Anything that is not UTF-8 text is stored byte for byte.",
  operands: ["FILE"],
  flags: {
    append: { short: "a", parameter: "append", help: "Add to the end instead. This needs no read" },
    version: { value: "VERSION", parameter: "version", help: "Replace this version, as read names it, even unread" },
    binary: { help: "Store text byte for byte too" },
  },
  run: Effect.fnUntraced(function* (invocation) {
    const bytes = yield* readStdin("the content")
    const isText = !invocation.flags.has("binary") && isUtf8(bytes) && !looksBinary(bytes)
    const content = isText ? { content: bytes.toString() } : { content: bytes.toString("base64"), encoding: "base64" }
    return yield* runTool(invocation, "write", { file_path: typedPath(invocation.operands[0]), ...content })
  }),
})

export const edit = defineCommand({
  name: "edit",
  summary: "Replace a piece of text in a file",
  details: 'The old text must fit one place only, unless --replace-all is given. --new "" deletes it.',
  operands: ["FILE"],
  flags: {
    old: { value: "TEXT", required: true, parameter: "old_string", help: "The text to find" },
    new: { value: "TEXT", required: true, parameter: "new_string", help: "What takes its place" },
    "replace-all": { parameter: "replace_all", help: "Replace every occurrence" },
  },
  run: (invocation) => runTool(invocation, "edit", { file_path: typedPath(invocation.operands[0]) }),
})

export const applyPatch = defineCommand({
  name: "apply-patch",
  summary: "Apply a patch from a file or stdin, all or nothing",
  details:
    "It takes the Codex format, unified and git diffs, and SEARCH/REPLACE blocks. Their paths start at the root.",
  operands: ["[PATCH-FILE]"],
  run: Effect.fnUntraced(function* (invocation) {
    const patch = yield* readPatch(invocation.operands[0])
    return yield* runTool(invocation, "apply_patch", { patch })
  }),
})

export const notebookEdit = defineCommand({
  name: "notebook-edit",
  summary: "Replace, insert or delete a cell of a Jupyter notebook",
  operands: ["NOTEBOOK"],
  flags: {
    cell: { value: "ID", parameter: "cell_id", help: "The cell's id, or its index from 0. An insert goes after it" },
    source: { value: "TEXT", parameter: "new_source", help: "The cell's new source. Default: stdin" },
    type: { value: "TYPE", choices: ["code", "markdown", "raw"], parameter: "cell_type", help: "Needed to insert" },
    mode: { value: "MODE", choices: ["replace", "insert", "delete"], parameter: "edit_mode", help: "Default: replace" },
  },
  run: Effect.fnUntraced(function* (invocation) {
    const { flags, operands } = invocation
    const fromStdin = !flags.has("source") && flags.value("mode") !== "delete"
    const source = fromStdin ? yield* readText("the source") : ""
    // An empty stdin is most likely a forgotten --source, and must not blank the cell.
    const input = { notebook_path: typedPath(operands[0]), ...(source !== "" && { new_source: source }) }
    return yield* runTool(invocation, "notebook_edit", input)
  }),
})

export const move = defineCommand({
  name: "move",
  summary: "Move or rename a file or a folder",
  details: "TO is the new path itself, and must not exist.",
  operands: ["FROM", "TO"],
  run: (invocation) => {
    const [from, to] = invocation.operands
    return runTool(invocation, "move", { from: typedPath(from), to: typedPath(to) })
  },
})

export const remove = defineCommand({
  name: "delete",
  summary: "Delete a file or a folder",
  operands: ["PATH"],
  flags: { recursive: { short: "r", parameter: "recursive", help: "Delete a folder with all that it holds" } },
  run: (invocation) => runTool(invocation, "delete", { path: typedPath(invocation.operands[0]) }),
})
