import { spawn } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { build } from "rolldown"
import { afterAll, beforeAll, expect, it } from "vitest"
import { folderWith, here, isRunning, script } from "./support.ts"

const folder = mkdtempSync(join(tmpdir(), "emend-test-"))
const host = join(folder, "host.mjs")

beforeAll(() =>
  build({
    input: here("fixtures/host.ts"),
    platform: "node",
    logLevel: "silent",
    output: { dir: folder, entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" },
  }),
)
afterAll(() => rmSync(folder, { recursive: true }))

it("leaves no child or grandchild when its host is killed", async () => {
  const w = folderWith({})
  const command = script(`
    process.on("SIGTERM", () => {})
    const child = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 50000)"])
    fs.writeFileSync("pids.tmp", JSON.stringify([process.pid, child.pid]))
    fs.renameSync("pids.tmp", "pids")`)
  const options = { root: w.root, formatters: [{ files: ["*"], command, timeout_ms: 50_000 }] }
  const emend = spawn(process.execPath, [host, JSON.stringify(options), "b\n"], { stdio: "ignore" })
  await expect.poll(() => w.has("pids"), { timeout: 20_000 }).toBe(true)
  const running = () => JSON.parse(w.text("pids")).map(isRunning)
  expect(running()).toEqual([true, true])
  emend.kill("SIGKILL")
  await expect.poll(running, { timeout: 10_000 }).toEqual([false, false])
})
