import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { execFileSync, spawnSync } from "node:child_process"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { describe, expect, it, onTestFinished } from "vitest"
import { caller, eras, folder } from "../../../packages/mcp-adapter/test/connect.ts"
import { cli, examplesIn } from "./harness.ts"
const isolated = (home = folder().root) => ({
  ...process.env,
  EMEND_STATE_DIR: join(home, "state"),
  XDG_CONFIG_HOME: home,
})

const connect = async (args, { mode = "legacy", env = isolated(), cwd, handlers = {}, capabilities = {} } = {}) => {
  const client = new Client({ name: "test", version: "1" }, { capabilities, versionNegotiation: { mode } })
  for (const [method, handler] of Object.entries(handlers)) client.setRequestHandler(method, handler)
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, ...args], env, cwd }))
  onTestFinished(() => client.close())
  return caller(client)
}

/** The arguments of each server in the manual's examples. */
const documented = (root) =>
  examplesIn("mcp.md", "json")
    .flatMap((json) => Object.values(JSON.parse(json).mcpServers))
    .map(({ args }) => args.map((arg) => (arg === "/path/to/project" ? root : arg)))

const change = { file_path: "a.txt", old_string: "one", new_string: "two" }

describe.each(Object.entries(eras))("revision %s", (_, mode) => {
  it("finds a name, reads it and renames it in three files, and git sees only those lines", async () => {
    const { root } = folder({
      "src/sum.ts": "// Adds.\r\nexport const total = (a, b) => a + b\r\n",
      "src/use.ts": '\uFEFFimport * as sum from "./sum.ts"\n\nsum.total(1, 2)',
      "README.md": "# Sums\n\nCall `total`.\n",
    })
    const git = (...args) =>
      execFileSync("git", ["-c", "core.autocrlf=false", ...args], { cwd: root, encoding: "utf8" })
    git("init", "--quiet")
    git("add", ".")
    const call = await connect(documented(root)[0], { mode })

    const found = (await call("grep", { pattern: "total" })).text.match(/\S+\.(?:ts|md)/g)
    expect(found.toSorted()).toEqual(["README.md", "src/sum.ts", "src/use.ts"])
    expect((await call("read", { file_path: "src/sum.ts" })).text).toContain("2\texport const total")
    const edits = found.map((file_path) => ({ file_path, old_string: "total", new_string: "add" }))
    expect((await call("multi_edit", { edits })).ok).toBe(true)

    expect(
      git("diff")
        .split("\n")
        .filter((line) => /^[-+](?![-+])/.test(line)),
    ).toEqual([
      "-Call `total`.",
      "+Call `add`.",
      "-export const total = (a, b) => a + b\r",
      "+export const add = (a, b) => a + b\r",
      "-sum.total(1, 2)",
      "+sum.add(1, 2)",
    ])
    expect(git("ls-files", "--others")).toBe("")
  })

  it("works in the client's root, under its configuration, and asks by a form", async () => {
    const { root, text } = folder({ "a.txt": "one\n", "emend.json": '{ "confirm": true }' })
    const messages = []
    const handlers = {
      "roots/list": () => ({ roots: [{ uri: pathToFileURL(root).href }] }),
      "elicitation/create": ({ params }) => (messages.push(params.message), { action: "accept", content: {} }),
    }
    const call = await connect(["mcp"], { mode, cwd: "/", handlers, capabilities: { roots: {}, elicitation: {} } })
    await call("edit", change)
    expect(messages).toEqual([expect.stringContaining("-one\n+two")])
    expect(text("a.txt")).toBe("two\n")
  })
})

it("sends pictures and PDF pages as image blocks, and a whole PDF as text alone", async () => {
  const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 30 20] >>",
  ]
  const pdf = `%PDF-1.4\n${objects.map((body, n) => `${n + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer\n<< /Root 1 0 R >>\n%%EOF\n`
  const { root } = folder({ "dot.png": Buffer.from(png, "base64"), "a.pdf": pdf, "torn.pdf": pdf.slice(0, 30) })
  const call = await connect(["mcp", root])
  const blocks = async (input) => (await call("read", input)).content.slice(1)

  expect((await call("read", { file_path: "torn.pdf" })).ok).toBe(false)
  expect(await blocks({ file_path: "dot.png" })).toEqual([{ type: "image", mimeType: "image/png", data: png }])
  expect(await blocks({ file_path: "a.pdf", pages: "1" })).toMatchObject([{ type: "image" }])
  expect(await blocks({ file_path: "a.pdf" })).toEqual([])
})

it("stands in for the reference server, and a person can rewind what it did", async () => {
  const [{ root, text }, other] = [folder({ "a.txt": "one\n" }), folder()]
  const env = isolated()
  const call = await connect([...documented(root)[1], other.root], { env })
  expect((await call("list_allowed_directories", {})).text).toBe(`Allowed directories:\n${root}\n${other.root}`)
  await call("write_file", { path: join(root, "a.txt"), content: "two\n" })
  expect((await call("read_text_file", { path: "a.txt" })).text).toBe("two\n")
  execFileSync(process.execPath, [cli, "rewind", "--root", root], { env })
  expect(text("a.txt")).toBe("one\n")
})

it.each([
  [["--confirm"], false, "one\n"],
  [["--confirm", "--yes"], true, "two\n"],
  [["--dry-run"], true, "one\n"],
  [["--draft", "idea"], true, "one\n"],
])("honours %j", async (flags, ok, content) => {
  const { root, text } = folder({ "a.txt": "one\n" })
  const call = await connect(["mcp", root, ...flags])
  expect([(await call("edit", change)).ok, text("a.txt")]).toEqual([ok, content])
})

it("answers a piped call and then exits, with nothing but the protocol on stdout", () => {
  const { root } = folder()
  const input = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "a", version: "1" } },
    },
    { unreadable: true },
    { id: 2, method: "tools/call", params: { name: "write", arguments: { file_path: "a.txt", content: "" } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  const options = { input: input.join(""), env: isolated(), encoding: "utf8" }
  const { status, stdout } = spawnSync(process.execPath, [cli, "mcp", root], options)
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).id),
  ).toEqual([1, 2])
  expect([status, existsSync(join(root, "a.txt"))]).toEqual([0, true])
})

it("exits with 2 on a broken set-up", () => {
  const { root } = folder({ "emend.json": '{ "confrim": true }' })
  const run = spawnSync(process.execPath, [cli, "mcp", root], { env: isolated(), encoding: "utf8" })
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("confirm") })
})
