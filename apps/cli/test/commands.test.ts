import { spawn } from "node:child_process"
import { mkdirSync, readFileSync, symlinkSync } from "node:fs"
import { delimiter, dirname, join } from "node:path"
import { describe, expect, it } from "vitest"
import { cli, ending, examplesIn, onPosix, project, workspace } from "./harness.ts"

it("renames a function in three files, and git sees only those lines", async () => {
  const { emend, run, git } = workspace({
    "src/total.ts": "// Sums.\nexport function sumAll(items) {\n  return items.reduce((a, b) => a + b, 0)\n}\n",
    "src/cart.ts": '\uFEFFimport * as total from "./total"\r\n\r\nexport const price = total.sumAll([1])\r\n',
    "src/report.ts": 'import * as total from "./total"\n\tconsole.log(total.sumAll([]))',
  })
  git("init", "-q")
  git("add", ".")
  git("commit", "-qm", "Start")

  const found = await run(["grep", "sumAll"], { cwd: "src" })
  const files = found.stdout.match(/^[^:\n]+(?=:\d+:)/gm)
  expect(files).toEqual(["src/cart.ts", "src/report.ts", "src/total.ts"])
  expect((await run(["read", "total.ts"], { cwd: "src" })).stdout).toContain("2\texport function sumAll(items) {")
  const edits = files.map((file_path) => ({ file_path, old_string: "sumAll", new_string: "sum" }))
  expect(await run(["call", "multi_edit"], { cwd: "src", input: JSON.stringify({ edits }) })).toMatchObject({ code: 0 })

  const lines = git("diff", "-U0").split("\n")
  expect(lines.filter((line) => /^[-+](?!--|\+\+)/.test(line))).toEqual([
    "-export const price = total.sumAll([1])\r",
    "+export const price = total.sum([1])\r",
    "-\tconsole.log(total.sumAll([]))",
    "+\tconsole.log(total.sum([]))",
    "-export function sumAll(items) {",
    "+export function sum(items) {",
  ])
  expect(git("status", "--short")).toBe(" M src/cart.ts\n M src/report.ts\n M src/total.ts\n")
  expect((await emend("grep", "sumAll")).code).toBe(1)
})

describe("the tools as commands", () => {
  it("remembers a read from one run to the next, but not for another session", async () => {
    const { emend, run, text } = workspace({ "a.txt": "old\r\n" })
    await emend("read", "a.txt")
    const other = await run(["write", "a.txt", "--session", "other"], { input: "new\n" })
    expect(other).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("has not been read") })
    expect(await run(["write", "a.txt"], { input: "new\n" })).toMatchObject({ code: 0, stderr: "" })
    expect(text("a.txt")).toBe("new\r\n")
  })

  it("stores binary stdin exactly, and text too with --binary", async () => {
    const { run, path, text } = workspace({ "log.txt": "a\r\n" })
    const bytes = Buffer.from(Array.from({ length: 200_000 }, (_, index) => index % 256))
    await run(["write", "new/data.bin"], { input: bytes })
    expect(readFileSync(path("new/data.bin")).equals(bytes)).toBe(true)
    await run(["write", "log.txt", "--append", "--binary"], { input: "b\n" })
    expect(text("log.txt")).toBe("a\r\nb\n")
  })

  it("previews with --dry-run, as one JSON object", async () => {
    const { json, text } = workspace({ "a.md": "- one\n- two\n" })
    expect(await json("edit", "a.md", "--old", "- one\n", "--new", "", "--dry-run")).toMatchObject({
      code: 0,
      ok: true,
      text: expect.stringContaining("Would change a.md"),
      result: { dryRun: true, files: [{ path: "a.md", newContent: "- two\n", removed: 1 }] },
    })
    expect(text("a.md")).toBe("- one\n- two\n")
  })

  it("applies a patch file as PowerShell saves it", async () => {
    const patch = "\uFEFF--- a/a.txt\r\n+++ b/a.txt\r\n@@ -1 +1 @@\r\n-é\r\n+è\r\n"
    const { emend, text } = workspace({ "a.txt": "é\n", "fix.diff": Buffer.from(patch, "utf16le") })
    expect(await emend("apply-patch", "fix.diff")).toMatchObject({ code: 0 })
    expect(text("a.txt")).toBe("è\n")
  })

  it("edits a notebook from stdin, but does not blank a cell for want of input", async () => {
    const cell = { cell_type: "markdown", id: "intro", metadata: {}, source: ["old"] }
    const { run, text } = workspace({ "a.ipynb": { cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 5 } })
    await run(["notebook-edit", "a.ipynb", "--cell", "intro"], { input: "new" })
    expect((await run(["notebook-edit", "a.ipynb", "--cell", "intro"])).code).toBe(1)
    expect(JSON.parse(text("a.ipynb")).cells).toEqual([{ ...cell, source: ["new"] }])
  })

  it("moves, finds and deletes, and never takes an empty argument for the current folder", async () => {
    const { emend, run, exists, git } = workspace({ "src/old/a.txt": "a", "b.txt": "b" })
    git("init", "-q")
    await run(["move", "old", "new"], { cwd: "src" })
    expect((await run(["glob", "*.txt"], { cwd: "src" })).stdout).toBe("src/new/a.txt\n")
    expect((await run(["delete", "", "-r"], { cwd: "src" })).code).toBe(1)
    await emend("delete", "-r", "src/new")
    expect([exists("src"), exists("src/new")]).toEqual([true, false])
  })

  it("offers the tools that the flags leave, under the names that the configuration gives", async () => {
    const { emend } = workspace({ "names.json": { tool_overrides: { read: { name: "view" } } } })
    const flags = ["--config", "names.json", "--tools", "read,edit,glob", "--read-only"]
    const offered = JSON.parse((await emend("tools", "--format", "anthropic", ...flags)).stdout)
    expect(offered.map(({ name, input_schema }) => [name, input_schema.type])).toEqual([
      ["view", "object"],
      ["glob", "object"],
    ])
    expect((await emend("read", "names.json", ...flags)).code).toBe(0)
    expect(await emend("grep", "x", ...flags)).toMatchObject({ code: 1, stderr: expect.stringContaining("--tools") })
  })

  it("says no for a person who is not there, unless --yes or --add-dir is given", async () => {
    const { emend, text } = workspace({ "a.txt": "1", "../lib/b.txt": "1" })
    const change = ["--old", "1", "--new", "2"]
    const unasked = await emend("edit", "a.txt", ...change, "--confirm")
    expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") })
    await emend("edit", "a.txt", ...change, "--confirm", "--yes")
    await emend("edit", "../lib/b.txt", ...change, "--add-dir", "../lib")
    expect([text("a.txt"), text("../lib/b.txt")]).toEqual(["2", "2"])
  })
})

describe("history", () => {
  it("shows and undoes another session's work, and keeps a person's later work when forced", async () => {
    const { emend, json, put, text } = workspace({ "a.txt": "one\n", "b.txt": "one\n" })
    for (const file of ["a.txt", "b.txt"]) {
      await emend("edit", file, "--old", "one", "--new", "two", "--session", "agent", "--message", "m1")
    }
    expect((await emend("history")).stdout).toMatch(
      /^\w+ .* edit {2}\+2 -2 {2}session agent {2}message m1\n.*a\.txt\n.*b\.txt\n$/,
    )
    expect((await emend("diff")).stdout).toContain("--- a/b.txt\n+++ b/b.txt\n@@ -1 +1 @@\n-one\n+two\n")

    put({ "a.txt": "mine\n" })
    expect(await json("rewind")).toMatchObject({ code: 1, error: { _tag: "RewindConflict" } })
    await emend("rewind", "m1", "--force")
    expect([text("a.txt"), text("b.txt")]).toEqual(["one\n", "one\n"])
    await emend("redo")
    expect([text("a.txt"), text("b.txt")]).toEqual(["mine\n", "two\n"])
  })

  it("reviews a span of checkpoints, and rewinds only the first", async () => {
    const { emend, text } = workspace({ "a.txt": "1\r\n2\r\n3\r\n", "b.txt": "b\n" })
    await emend("edit", "a.txt", "--old", "1", "--new", "one", "--message", "m1")
    await emend("edit", "a.txt", "--old", "3", "--new", "three")
    await emend("delete", "b.txt")
    expect((await emend("diff", "--since", "m1", "--path", "a.txt")).stdout).toBe(
      "diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n-1\r\n+one\r\n 2\r\n-3\r\n+three\r\n",
    )
    expect((await emend("diff", "--since", "m1", "--stat")).stdout).toBe(
      "+2 -2  a.txt (changed)\n+0 -1  b.txt (removed)\n+2 -3  in 2 files\n",
    )
    expect((await emend("rewind", "m1", "--only", "m1")).code).toBe(2)
    await emend("rewind", "--only", "m1")
    expect(text("a.txt")).toBe("1\r\n2\r\nthree\r\n")
  })

  it("discards a draft, but not on a dry run", async () => {
    const { emend, exists } = workspace({ "a.txt": "a\n" })
    await emend("delete", "a.txt", "--draft", "d")
    await emend("draft", "discard", "d", "--dry-run")
    expect((await emend("draft", "discard", "d")).code).toBe(0)
    expect((await emend("draft", "accept", "d")).code).toBe(1)
    expect(exists("a.txt")).toBe(true)
  })
})

describe("as apply_patch", () => {
  const script = join(dirname(cli), "apply_patch.js")
  const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch`

  it("prints Codex's summary, with paths from the current folder", async () => {
    const { run, git, text } = workspace({ "src/a.txt": "a\n", "src/b.txt": "b\n", "c.txt": "c\n" })
    git("init", "-q")
    const body =
      "*** Delete File: ../c.txt\n*** Update File: a.txt\n*** Move to: z.txt\n@@\n-a\n+z\n*** Add File: n/d.txt\n+d"
    expect(await run([patch(body)], { script, cwd: "src" })).toMatchObject({
      code: 0,
      stdout: "Success. Updated the following files:\nA n/d.txt\nM z.txt\nD ../c.txt\n",
    })
    expect(text("src/z.txt")).toBe("z\n")
  })

  it.runIf(onPosix)("works through a link of that name, and exits as Codex does", async () => {
    const { run, path } = workspace()
    const link = { script: path("../apply_patch") }
    symlinkSync(cli, link.script)
    expect(await run([], { ...link, input: patch("*** Delete File: gone.txt") })).toMatchObject({ code: 1, stdout: "" })
    expect(await run([], link)).toMatchObject({ code: 2, stderr: expect.stringContaining("Usage: apply_patch") })
    expect((await run(["a", "b"], link)).code).toBe(2)
  })
})

it.runIf(onPosix)("runs the examples of docs/cli.md", async () => {
  const { env, path, root, text } = workspace()
  mkdirSync(path("../bin"))
  symlinkSync(cli, path("../bin/emend"))
  const PATH = [path("../bin"), dirname(process.execPath), env.PATH].join(delimiter)
  const script = examplesIn("cli.md", "sh").join("")
  const outcome = await ending(spawn("sh", ["-ec", script], { cwd: root, env: { ...env, PATH } }))
  expect(outcome).toMatchObject({ code: 0, stderr: "" })
  expect(outcome.stdout).toContain("-retries = 3\n+retries = 8\n")
  expect(text("settings.toml")).toBe("retries = 8\n")
})

it("prints its version, and the shell functions", async () => {
  const { emend } = workspace()
  const { version } = JSON.parse(readFileSync(join(project, "package.json"), "utf8"))
  expect((await emend("--version")).stdout).toBe(`${version}\n`)
  expect((await emend("shell-init")).stdout).toContain("ugrep")
})

it("takes a flag's impossible value for bad usage, so that grep's exit code does not say that nothing matched", async () => {
  const { emend } = workspace({ a: "b\n" })
  expect(await emend("grep", "b", "-C", "500")).toMatchObject({ code: 2, stderr: expect.stringContaining("context") })
  expect((await emend("read", "a", "--limit", "0")).code).toBe(2)
})
