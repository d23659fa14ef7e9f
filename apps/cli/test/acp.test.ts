import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { expect, it, onTestFinished } from "vitest"
import { attach, filesIn, makeEditor, missing } from "../../../packages/acp-adapter/test/editor.ts"
import { folder } from "../../../packages/mcp-adapter/test/connect.ts"
import { cli, examplesIn } from "./harness.ts"

const names = ["a.js", "b.js", "c.js"]
const each = (text) => Object.fromEntries(names.map((name) => [name, text]))
const [saved, before, after] = [each("saved long ago\n"), each("let n = 'old'\n"), each("let n = 'new'\n")]
const rename = { edits: names.map((file_path) => ({ file_path, old_string: "old", new_string: "new" })) }
const never = () => new Promise(() => {})

/** A folder whose files on the disk must be as they were when the test ends. */
const untouched = () => {
  const { root } = folder(saved)
  onTestFinished(() => expect(filesIn(root)).toEqual(saved))
  return root
}

const start = async (buffers, options = {}) => {
  const { root = untouched(), home = folder().root, flags = [], capabilities, ...behaviour } = options
  const env = { ...process.env, EMEND_STATE_DIR: join(home, "state"), XDG_CONFIG_HOME: home }
  const child = spawn(process.execPath, [cli, "acp", ...flags], { env, stdio: ["pipe", "pipe", "inherit"] })
  const exited = once(child, "exit")
  onTestFinished(() => (child.kill(), exited))
  const editor = makeEditor(root, buffers, behaviour)
  const session = await attach(editor, root, { input: child.stdin, output: child.stdout }, capabilities)
  return { ...session, root, home, editor, child, exited }
}

it("runs the manual's prompt on an unsaved buffer, after asking", async () => {
  const [text] = examplesIn("acp.md", "text")
  const options = { flags: ["--confirm"], onQuestion: () => "allow_once" }
  const { prompt, editor, at } = await start({ "greeting.txt": "Hello\n" }, options)
  expect((await prompt(text)).diffs).toMatchObject([
    { path: at("greeting.txt"), oldText: "Hello\n", newText: "Goodbye\n" },
  ])
  expect(editor.questions).toHaveLength(1)
  expect(editor.texts()).toEqual({ "greeting.txt": "Goodbye\n" })
})

it("reports what an editor that formats on save, and reads missing files as empty, made of a change", async () => {
  const onWrite = ({ save, content }) => save(content.replaceAll("'", '"'))
  const options = { flags: ["--confirm", "--yes"], onWrite, onMissing: missing["empty text"] }
  const { call, editor } = await start(before, options)
  expect((await call("multi_edit", rename)).diffs).toMatchObject(Array(3).fill({ newText: 'let n = "new"\n' }))
  expect((await call("read", { file_path: "new/d.js" })).text).toContain("does not exist")
  expect((await call("write", { file_path: "new/d.js", content: "d\n" })).diffs).toMatchObject([{ oldText: null }])
  expect(editor.texts()).toEqual({ ...each('let n = "new"\n'), "new/d.js": "d\n" })
})

it("has language servers check the editor's buffers", async () => {
  const { root } = folder({ "a.x": "def total\n", "b.x": "saved, with no use of total\n" })
  const server = fileURLToPath(new URL("../../../packages/feedback/test/fixtures/server.mjs", import.meta.url))
  const command = [process.execPath, server, join(folder().root, "log"), "pull"]
  const config = JSON.stringify({ language_servers: [{ files: ["*.x"], command, timeout_ms: 60_000 }] })
  const flags = ["--shared-disk", "--config", join(folder({ "emend.json": config }).root, "emend.json")]
  const { call } = await start({ "a.x": "def total\n", "b.x": "\nuse total\n" }, { root, flags })
  const { text } = await call("edit", { file_path: "a.x", old_string: "total", new_string: "sum" })
  expect(text).toContain("b.x:2:1: no total")
})

it("changes nothing through an editor that offers only reading", async () => {
  const { call, editor } = await start(before, { capabilities: { fs: { readTextFile: true } } })
  expect(await call("multi_edit", rename)).toMatchObject({ status: "failed", text: expect.stringContaining("cannot") })
  expect(editor.writes).toEqual([])
})

it.each([
  ["fails", () => Promise.reject(new Error("disk full")), /^Cannot write .*b\.js.*disk full/],
  ["stalls", never, /not fully taken back.*b\.js is in an unknown state/s],
])("restores the first file when the second write %s", async (_, fault, words) => {
  const onWrite = ({ number, save }) => (number === 2 ? fault() : save())
  const { call, editor } = await start(before, { onWrite, flags: ["--editor-timeout", "2000"] })
  expect(await call("multi_edit", rename)).toMatchObject({ status: "failed", text: expect.stringMatching(words) })
  expect(editor.texts()).toEqual(before)
})

it.each([
  ["the editor disconnects", (child) => child.stdin.end(), [0, null]],
  ["emend is killed", (child) => child.kill("SIGKILL"), [null, "SIGKILL"]],
])("restores the buffers in the next session if %s between writes", async (_, end, exit) => {
  const onWrite = ({ number, save }) => (save(), number === 2 ? (end(first.child), never()) : undefined)
  const first = await start(before, { onWrite })
  await expect(first.call("multi_edit", rename)).rejects.toThrow()
  expect(await first.exited).toEqual(exit)
  expect(first.editor.texts()).toEqual({ ...after, "c.js": before["c.js"] })

  const { call, editor } = await start(first.editor.texts(), { root: first.root, home: first.home })
  await call("read", { file_path: "a.js" })
  expect(editor.texts()).toEqual(before)
})

it.each([
  [[], "failed"],
  [["--shared-disk"], "completed"],
])("with the flags %j, a search has %s", async (flags, status) => {
  const { call } = await start(before, { flags })
  const result = await call("grep", { pattern: "saved" })
  expect([result.status, result.text.includes("a.js")]).toEqual([status, status === "completed"])
})

it("refuses a timeout that no editor could meet", () => {
  const run = spawnSync(process.execPath, [cli, "acp", "--editor-timeout", "0"], { encoding: "utf8" })
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("at least 1") })
})

it("works in a folder that only the editor has", async () => {
  const root = join(folder().root, "remote")
  const { call, editor } = await start(before, { root })
  await call("multi_edit", rename)
  expect([editor.texts(), existsSync(root)]).toEqual([after, false])
})

it("works on the local disk for an editor without fs", async () => {
  const { root } = folder(before)
  const { call } = await start({}, { root, capabilities: {} })
  await call("multi_edit", rename)
  expect(filesIn(root)).toEqual(after)
})
