import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { symlinkSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { cli, onPosix, workspace } from "./harness.ts"

const serve = async ({ home, env }, args) => {
  const client = new Client({ name: "test", version: "1" })
  const server = { command: process.execPath, args: [cli, "mcp", ...args], cwd: home, env, stderr: "ignore" }
  await client.connect(new StdioClientTransport(server))
  onTestFinished(() => client.close())
  return async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text
}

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
