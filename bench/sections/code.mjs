// Calls and characters for five tasks on zod's source: with the tools for code, with emend's edits, and on the reference server.
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { join } from "node:path"
import { diffLines } from "diff"
import { installed } from "../support/project.mjs"
import { count, table } from "../support/report.mjs"
import { put, scratch } from "../support/scratch.mjs"
import { openEmend, openReference } from "../support/servers.mjs"

const zod = installed("packages/tools", "zod/src/v3")
const typescript = fs.realpathSync(installed(".", "typescript"))
const [types, parseUtil, util] = ["types.ts", "helpers/parseUtil.ts", "helpers/util.ts"]
const compilerOptions = { strict: true, noEmit: true, module: "preserve", target: "es2022", types: [] }

function sourcesIn(root) {
  const names = fs.readdirSync(root, { recursive: true }).map((name) => name.replaceAll("\\", "/"))
  const sources = names.filter((name) => name.endsWith(".ts") && !/^(?:tests|benchmarks|node_modules)\//.test(name))
  return new Map(
    sources
      .toSorted((a, b) => a.localeCompare(b, "en"))
      .map((name) => [name, fs.readFileSync(join(root, name), "utf8")]),
  )
}

const original = sourcesIn(zod)

/** Runs `work` on a fresh copy, and counts the characters of its inputs, as JSON, and of the answers' text. */
async function metered(open, work) {
  const root = scratch()
  for (const [name, text] of original) put(root, name, text)
  put(root, "tsconfig.json", JSON.stringify({ compilerOptions }))
  const server = await open(root)
  const cost = { calls: 0, characters: 0 }
  await work(async (tool, input) => {
    const { ok, text } = await server.call(tool, input)
    if (!ok) throw new Error(`${tool} failed: ${text.slice(0, 500)}`)
    cost.calls++
    cost.characters += JSON.stringify(input).length + text.replaceAll(root, "").length
    return text
  })
  await server.close()
  return { ...cost, root, files: sourcesIn(root) }
}

function openWithServer(root) {
  const command = [process.execPath, join(typescript, "bin", "tsc"), "--lsp", "--stdio"]
  const settings = { language_servers: [{ preset: "typescript", command, timeout_ms: 60_000 }] }
  return openEmend(root, ["--config", put(scratch(), "emend.json", JSON.stringify(settings))])
}

/** Edits from one text to another, each of the changed lines and as few of those above as make them unique. */
function editsBetween(before, after) {
  const edits = []
  const parts = diffLines(before, after)
  let [text, at] = [before, 0]
  for (const [index, { value, added, removed }] of parts.entries()) {
    if (!added && !removed) at += value.length
    if ((!added && !removed) || (added && parts[index - 1]?.removed)) continue
    const old = removed ? value : ""
    const now = added ? value : parts[index + 1]?.added ? parts[index + 1].value : ""
    let start = at
    const quote = () => text.slice(start, at + old.length)
    while (text.indexOf(quote()) !== text.lastIndexOf(quote())) start = text.lastIndexOf("\n", start - 2) + 1
    edits.push([quote(), text.slice(start, at) + now])
    text = text.slice(0, at) + now + text.slice(at + old.length)
    at += now.length
  }
  return edits
}

const exportIt = { file_path: util, old_string: "function mergeValues(", new_string: "export function mergeValues(" }
const signature = ["ctx: ParseContext, issueData: IssueData", "issueData: IssueData, ctx: ParseContext"]
const moved = { from: util, to: "lib/util.ts" }
const lines = (pattern, more) => ({ pattern, output_mode: "content", ...more })

/** `look` is what emend's edits need to see first. Their changes are then derived from the result of `run`. */
const tasks = [
  {
    name: "Understand a long file",
    async run(call) {
      await call("read", { file_path: types, outline: true })
      await call("read", { file_path: types, symbol: "ZodObject._parse" })
    },
    async look(call) {
      for (let offset = 1; offset;) {
        offset = Number(/offset=(\d+)[^\n]*$/.exec(await call("read", { file_path: types, offset }))?.[1])
      }
    },
  },
  {
    name: "Rename a function",
    run: (call) => call("rename", { file_path: parseUtil, symbol: "addIssueToContext", new_name: "report" }),
    look: (call) => call("grep", lines("addIssueToContext")),
    everywhere: { old_string: "addIssueToContext", new_string: "report", replace_all: true },
  },
  {
    name: "Swap two arguments",
    async run(call) {
      await call("read", { file_path: parseUtil, symbol: "addIssueToContext" })
      const [pattern, replacement] = ["addIssueToContext($A, $B)", "addIssueToContext($B, $A)"]
      await call("replace", { pattern, replacement, syntax: true })
      await call("edit", { file_path: parseUtil, old_string: signature[0], new_string: signature[1] })
    },
    look: (call) => call("grep", lines(String.raw`addIssueToContext\(.*?\);`, { multiline: true, head_limit: 0 })),
  },
  {
    name: "Move a function",
    async run(call) {
      await call("move_lines", { from: types, symbol: "mergeValues", to: util })
      const importIt = { file_path: types, old_string: "import { util,", new_string: "import { mergeValues, util," }
      await call("multi_edit", { edits: [exportIt, importIt] })
    },
    look: (call) => call("read", { file_path: types, symbol: "mergeValues" }),
  },
  {
    name: "Move a module",
    run: (call) => call("move", moved),
    look: (call) => call("grep", lines(String.raw`/util\.js`)),
    moved,
  },
]

async function compare({ name, run, look, everywhere, moved }) {
  const ours = await metered(openWithServer, run)
  execFileSync(process.execPath, [join(typescript, "bin", "tsc"), "-p", ours.root], { stdio: "inherit" })
  const changes = [...ours.files]
    .map(([path, text]) => [path, editsBetween(original.get(path === moved?.to ? moved.from : path), text)])
    .filter(([, edits]) => edits.length > 0)

  const plain = await metered(openEmend, async (call) => {
    await look(call)
    if (moved) await call("move", moved)
    if (everywhere) await call("multi_edit", { edits: changes.map(([file_path]) => ({ file_path, ...everywhere })) })
    else if (changes.length > 0) {
      const [[mostEdited]] = changes.toSorted((a, b) => b[1].length - a[1].length)
      const edits = changes.flatMap(([path, each]) =>
        each.map(([old_string, new_string]) => ({
          ...(path !== mostEdited && { file_path: path }),
          old_string,
          new_string,
        })),
      )
      await call("multi_edit", { file_path: mostEdited, edits })
    }
  })

  const reference = await metered(openReference, async (call) => {
    if (moved) await call("create_directory", { path: "lib" })
    if (moved) await call("move_file", { source: moved.from, destination: moved.to })
    if (changes.length === 0) await call("read_text_file", { path: types })
    for (const [path, edits] of changes) {
      // Imports are at the top.
      await call("read_text_file", { path, ...(moved && { head: 50 }) })
      await call("edit_file", { path, edits: edits.map(([oldText, newText]) => ({ oldText, newText })) })
    }
  })

  const others = [plain, reference]
  if (others.some(({ files }) => JSON.stringify([...files]) !== JSON.stringify([...ours.files]))) {
    throw new Error(`${name}: the three ways gave different files.`)
  }
  const cell = ({ calls, characters }) => `${count(characters)} (${calls})`
  const share = ({ characters }) => `${((100 * ours.characters) / characters).toFixed(1)}%`
  return [name, cell(ours), ...others.flatMap((other) => [cell(other), share(other)])]
}

export async function measure() {
  const rows = []
  for (const task of tasks) rows.push(await compare(task))
  return [table(["Characters (calls)", "Tools for code", "emend's edits", "Share", "Reference server", "Share"], rows)]
}
