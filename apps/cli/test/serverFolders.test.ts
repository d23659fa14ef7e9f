import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { symlinkSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { cli, onPosix, workspace } from "./harness.ts"

const connect = async ({ home, env }, args) => {
  const client = new Client({ name: "test", version: "1" })
  const server = { command: process.execPath, args: [cli, "mcp", ...args], cwd: home, env, stderr: "ignore" }
  await client.connect(new StdioClientTransport(server))
  onTestFinished(() => client.close())
  return (name, input) => client.callTool({ name, arguments: input })
}

const serve = async (place, args) => {
  const call = await connect(place, args)
  return async (name, input) => (await call(name, input)).content[0].text
}

it("adds typed results under --structured, without a large file's content", async () => {
  const place = workspace({ "a.txt": "one\n", "large.txt": `one\n${"line\n".repeat(50_000)}` })
  const call = await connect(place, ["project", "--structured"])
  const edit = (file_path) => call("edit", { file_path, old_string: "one", new_string: "two" })
  const small = await edit("a.txt")
  expect(small.structuredContent).toMatchObject({ text: small.content[0].text, files: [{ newContent: "two\n" }] })
  const large = await edit("large.txt")
  expect(large.structuredContent.files).toMatchObject([{ added: 1, diff: expect.stringContaining("+two") }])
  expect(JSON.stringify(large).length).toBeLessThan(5000)
  expect(await edit("gone.txt")).toMatchObject({ isError: true, structuredContent: { _tag: "NotFound" } })
})

it("serves several folders, in a session that is not the command line's", async () => {
  const place = workspace({ "a.txt": "one\n", "../lib/b.txt": "two\n" })
  await place.emend("read", "a.txt")
  const call = await serve(place, ["~/project", "lib"])
  expect(await call("write", { file_path: "a.txt", content: "" })).toContain("has not been read")
  expect(await call("read", { file_path: "../lib/b.txt" })).toContain("1\ttwo")
})

it("starts without a missing folder under --compat, as the reference server does", async () => {
  const place = workspace({ "a.txt": "one\n" })
  const call = await serve(place, ["gone", "project", "--compat", "filesystem"])
  await call("write_file", { path: place.path("a.txt"), content: "two\n" })
  expect(place.text("a.txt")).toBe("two\n")
})

it.runIf(onPosix)("takes .. after a symlink in a folder argument as the system does", async () => {
  const place = workspace({ "a.txt": "near\n", "deep/a.txt": "far\n", "deep/in/b.txt": "" })
  symlinkSync("deep/in", place.path("link"))
  const call = await serve(place, ["project/link/.."])
  expect(await call("read", { file_path: "a.txt" })).toContain("1\tfar")
  expect((await place.emend("read", "link/../a.txt")).stdout).toContain("1\tfar")
})
