import { client, methods, PROTOCOL_VERSION } from "@agentclientprotocol/sdk"
import * as Feedback from "@emend/feedback/Feedback"
import * as ContractKit from "@emend/fs-service/ContractKit"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Emend } from "@emend/tools/Emend"
import { createEmend } from "@emend/tools/hosts/Promise"
import { Bash } from "just-bash"
import * as Effect from "effect/Effect"
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest"
import { scratch } from "../../packages/tools/test/harness.ts"
import { makeAgent } from "../src/acp-agent.ts"
import { runAgent } from "../src/agent-loop.ts"
import { textStore } from "../src/custom-file-system.ts"
import { justBash } from "../src/just-bash.ts"
import { EmendLive, rename } from "../src/effect-host.ts"
import * as OwnTool from "../src/own-tool.ts"

beforeEach(() => void vi.stubEnv("EMEND_STATE_DIR", scratch()))
afterEach(() => vi.unstubAllEnvs())

const project = (files) => {
  const root = scratch()
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text)
  return { root, texts: () => readdirSync(root).map((name) => readFileSync(join(root, name), "utf8")) }
}

it("the Effect host renames across files", async () => {
  const { root, texts } = project({ "a.ts": "export const sum = 1\n", "b.ts": "log(sum, sum)\n" })
  await Effect.runPromise(Effect.provide(rename("sum", "total"), EmendLive(root)))
  expect(texts()).toEqual(["export const total = 1\n", "log(total, total)\n"])
})

it("the host's own tool changes both files, or neither", async () => {
  const release = (root) =>
    Effect.provide(
      Emend.use((emend) => emend.call("release", { version: "1.1.0" })),
      OwnTool.EmendLive(root),
    )
  const manifest = '{ "version": "1.0.0" }\n'
  const ready = project({ "CHANGELOG.md": "## Unreleased\r\n\r\n- More\r\n", "package.json": manifest })
  await Effect.runPromise(release(ready.root))
  expect(ready.texts()).toEqual(["## Unreleased\r\n\r\n## 1.1.0\r\n\r\n- More\r\n", '{ "version": "1.1.0" }\n'])
  const unready = project({ "CHANGELOG.md": "", "package.json": manifest })
  await expect(Effect.runPromise(release(unready.root))).rejects.toMatchObject({ _tag: "ToolFailed" })
  expect(unready.texts()).toEqual(["", manifest])
})

it("the agent loop hands a refusal back to the model, which mends its call", async () => {
  const { root, texts } = project({ "a.ini": "retries = 30\n" })
  const edit = (old_string) => [{ name: "edit", input: { file_path: "a.ini", old_string, new_string: "retries = 5" } }]
  const turns = [edit("retries = 20"), edit("retries = 30"), []]
  const transcript = await runAgent(root, "Retry less.", async () => turns.shift())
  expect(transcript).toEqual([
    "Retry less.",
    expect.stringContaining("retries = 30"),
    expect.stringContaining("Changed"),
  ])
  expect(texts()).toEqual(["retries = 5\n"])
})

it.each([
  ["edits an unsaved buffer", "notes.md", { stopReason: "end_turn", buffer: "DONE: unsaved\n", shown: "diff" }],
  ["stops on a cancel", ".env", { stopReason: "cancelled", buffer: "TODO: unsaved\n", shown: "content" }],
])("the ACP agent %s, and leaves the disk alone", async (_, name, expected) => {
  const { root, texts } = project({ [name]: "saved\n" })
  let buffer = "TODO: unsaved\n"
  let shown
  const cancel = ({ params: { sessionId }, agent }) =>
    new Promise(() => void agent.notify(methods.agent.session.cancel, { sessionId }))
  const { stopReason } = await client({ name: "editor" })
    .onRequest(methods.client.fs.readTextFile, () => ({ content: buffer }))
    .onRequest(methods.client.fs.writeTextFile, ({ params }) => void (buffer = params.content))
    .onRequest(methods.client.session.requestPermission, cancel)
    .onNotification(methods.client.session.update, ({ params }) => void (shown = params.update.content?.[0].type))
    .connectWith(makeAgent(), async (agent) => {
      const clientCapabilities = { fs: { readTextFile: true, writeTextFile: true } }
      await agent.request(methods.agent.initialize, { protocolVersion: PROTOCOL_VERSION, clientCapabilities })
      const { sessionId } = await agent.request(methods.agent.session.new, { cwd: root, mcpServers: [] })
      return agent.request(methods.agent.session.prompt, { sessionId, prompt: [{ type: "text", text: name }] })
    })
  expect({ stopReason, buffer, shown }).toEqual(expected)
  expect(texts()).toEqual(["saved\n"])
})

describe("the custom file system", () => {
  const root = resolve("/app")
  const store = (files) => new Map(Object.entries(files).map(([name, text]) => [join(root, name), text]))

  it("keeps the contract", async () => {
    for (const check of ContractKit.checks) {
      const checking = FileSystemService.use((fs) => check.run(fs, root))
      await expect(
        Effect.runPromise(Effect.provide(checking, textStore(store(ContractKit.files)))),
      ).resolves.toBeUndefined()
    }
  })

  it("serves the tools, and refuses what it cannot do", async () => {
    const texts = store({ "a.txt": "one\n" })
    const emend = await createEmend({ root, fileSystem: textStore(texts) })
    await emend.edit({ file_path: "a.txt", old_string: "one", new_string: "two" })
    await expect(emend.delete({ path: "a.txt" })).rejects.toMatchObject({ _tag: "Unsupported" })
    await emend.close()
    expect([...texts.values()]).toEqual(["two\n"])
  })
})

describe("just-bash", () => {
  const shell = (files) =>
    new Bash({ files: Object.fromEntries(Object.entries(files).map(([name, text]) => [`/app/${name}`, text])) })

  it.for(ContractKit.checks)("keeps the contract: $name", async (check) => {
    const checking = FileSystemService.use((fs) => check.run(fs, "/app"))
    await expect(
      Effect.runPromise(Effect.provide(checking, justBash(shell(ContractKit.files)))),
    ).resolves.toBeUndefined()
  })

  it("edits, formats, moves, searches and rewinds in the shell's files", async () => {
    const bash = shell({ "bin/a.sh": "echo thé\n", "b.txt": "b\n" })
    await bash.exec("chmod 755 /app/bin/a.sh")
    const ports = Feedback.layer({ root: "/app", formatters: [{ files: ["*.sh"], command: ["sed", "s/  */ /g"] }] })
    const emend = await createEmend({ root: "/app", fileSystem: justBash(bash), ports })
    const turn = { messageId: "turn" }
    await emend.edit({ file_path: "bin/a.sh", old_string: "thé", new_string: "  café" }, turn)
    await emend.move({ from: "bin", to: "tools/bin" }, turn)
    await emend.delete({ path: "b.txt" }, turn)
    expect((await bash.exec("cat /app/tools/bin/a.sh")).stdout).toBe("echo café\n")
    expect((await emend.grep({ pattern: "café" })).total).toBe(1)
    await emend.history.rewind()
    await emend.close()
    expect((await bash.exec("cd /app; bin/a.sh; find . -type f | sort")).stdout).toBe("thé\n./b.txt\n./bin/a.sh\n")
  })
})
