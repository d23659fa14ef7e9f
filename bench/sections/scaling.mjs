// How time grows with the size of a job, with the history, and with a language server.
import { join } from "node:path"
import { installed } from "../support/project.mjs"
import { count, table } from "../support/report.mjs"
import { put, scratch } from "../support/scratch.mjs"
import { openEmend } from "../support/servers.mjs"
import { compare, median, time } from "../support/timing.mjs"
import { exactEdit, lines, looseEdit, missingEdit, patchFor, putFiles, putTree, range } from "../support/workloads.mjs"

const oneLine = (bytes) => `${"item(1), ".repeat(bytes / 9)}last( 2,  3 )\n`
const identicalLines = (length) => `${"    step()\n".repeat(length)}    finish()\n`
const afterSteps = (last) => `${"\tstep()\n".repeat(4)}\t${last}`
const replacing = (old_string, new_string) => () => ({ old_string, new_string })

async function bySize(sized) {
  const root = scratch()
  const emend = await openEmend(root)
  let made = 0
  const fresh = (body) => put(root, `file-${++made}.txt`, `${made}\n${body}`)

  // Each of these takes a size and gives one side for `compare`.
  const editing = (content, request, outcome) => (size) => () => {
    const input = { file_path: fresh(content(size)), ...request(size) }
    return () => emend[outcome]("edit", input)
  }
  const reading = (size) => () => {
    const file_path = fresh(lines(size))
    return () => emend.succeed("read", { file_path, offset: size - 100 })
  }
  const writing = (size) => (run) => {
    const input = { file_path: `written-${size}-${run}.txt`, content: `${run}\n${lines(size)}` }
    return () => emend.succeed("write", input)
  }
  const patching = (size) => (run) => {
    const patch = patchFor(putFiles(root, `patched-${size}-${run}`, size))
    return () => emend.succeed("apply_patch", { patch })
  }
  const trees = new Map()
  const searching = (tool, pattern) => (size) => {
    if (!trees.has(size)) trees.set(size, putTree(root, size))
    return () => () => emend.succeed(tool, { pattern, path: trees.get(size) }, /f0\.md/)
  }

  const workloads = [
    ["Read the end", 100_000, "lines", reading],
    ["Write", 100_000, "lines", writing],
    ["Edit", 100_000, "lines", editing(lines, exactEdit, "succeed")],
    ["Loose edit", 100_000, "lines", editing(lines, looseEdit, "succeed")],
    ["Miss", 100_000, "lines", editing(lines, missingEdit, "fail")],
    [
      "Loose edit, one line",
      5_000_000,
      "bytes",
      editing(oneLine, replacing("last( 2, 3 )", "last( 2, 4 )"), "succeed"),
    ],
    ["Miss, one line", 5_000_000, "bytes", editing(oneLine, replacing("item(1), item(7)", "item(8)"), "fail")],
    [
      "Loose edit, identical lines",
      100_000,
      "lines",
      editing(identicalLines, replacing(afterSteps("finish()"), afterSteps("done()")), "succeed"),
    ],
    [
      "Miss, identical lines",
      100_000,
      "lines",
      editing(identicalLines, replacing(afterSteps("absent()"), afterSteps("done()")), "fail"),
    ],
    ["Patch", 1_000, "files", patching],
    ["Glob", 20_000, "files", searching("glob", "**/*.md")],
    ["Grep", 20_000, "files", searching("grep", "mark_0$")],
  ]
  const rows = []
  for (const [name, full, unit, side] of workloads) {
    const size = sized(full)
    const [tenth, whole] = await compare(sized(5), [side(size / 10), side(size)])
    rows.push([name, `${count(size)} ${String(unit)}`, tenth.toFixed(1), whole.toFixed(1), (whole / tenth).toFixed(1)])
  }
  await emend.close()
  return table(["Workload", "Full size", "A tenth, ms", "Full, ms", "Growth"], rows)
}

async function byHistory(edits) {
  const root = scratch()
  const file_path = put(root, "counter.txt", `${lines(500)}turn(0)\n`)
  const emend = await openEmend(root)
  const times = []
  for (const n of range(edits + 5)) {
    times.push(
      await time(() => emend.succeed("edit", { file_path, old_string: `turn(${n})`, new_string: `turn(${n + 1})` })),
    )
  }
  await emend.close()
  const around = (nth) => [`${count(nth)}th`, median(times.slice(nth - 6, nth + 5)).toFixed(2)]
  return table(["Edit in one session", "ms"], [10, edits / 10, edits].map(around))
}

async function withLanguageServer(runs) {
  const command = [process.execPath, installed(".", "typescript/bin/tsc"), "--lsp", "--stdio"]
  const config = put(scratch(), "emend.json", JSON.stringify({ language_servers: [{ preset: "typescript", command }] }))

  async function open(flags, expected) {
    const root = scratch()
    put(root, "tsconfig.json", JSON.stringify({ compilerOptions: { strict: true } }))
    for (const n of range(100)) {
      put(root, `m${n}.ts`, `import { v${n + 1} } from "./m${n + 1}"\nexport const v${n}: number = v${n + 1} + 1\n`)
    }
    put(root, "m100.ts", "export const v100 = 0\n// end\n")
    const emend = await openEmend(root, flags)
    const addTypeError = (name) => {
      const new_string = `export const ${name}: number = "text"\n// end`
      return emend.succeed("edit", { file_path: join(root, "m100.ts"), old_string: "// end", new_string }, expected)
    }
    await addTypeError("warmUp")
    return { emend, side: (run) => () => addTypeError(`wrong${run}`) }
  }

  const sessions = [await open([]), await open(["--config", config], /not assignable/)]
  const [without, warm] = await compare(
    runs,
    sessions.map(({ side }) => side),
  )
  await Promise.all(sessions.map(({ emend }) => emend.close()))
  return table(
    ["TypeScript edit, ms", "With a warm language server, ms", "Added, ms"],
    [[without, warm, warm - without].map((ms) => ms.toFixed(1))],
  )
}

export const measure = async ({ sized }) => [
  await bySize(sized),
  await byHistory(sized(10_000)),
  await withLanguageServer(sized(21)),
]
