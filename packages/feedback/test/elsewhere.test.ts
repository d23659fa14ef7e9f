import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { createEmend } from "@emend/tools/hosts/Promise"
import { FileSystem } from "effect/FileSystem"
import * as Layer from "effect/Layer"
import { spawnSync } from "node:child_process"
import { resolve } from "node:path"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import * as Feedback from "../src/Feedback.ts"
import { folderWith, here, isInstalled, script } from "./support.ts"

const edit = (old_string, new_string) => ({ file_path: "a.ts", old_string, new_string })
const shout = { files: ["*.ts"], command: script("process.stdout.write(input.toUpperCase())") }

const open = async (root, fileSystem, options) => {
  const emend = await createEmend({ root, fileSystem, ports: Feedback.layer({ root, ...options }) })
  onTestFinished(() => emend.close())
  return emend
}

describe("files that this machine lacks", () => {
  const root = resolve("/no-such-workspace")
  const inMemory = (options) => open(root, MemoryFileSystem.layer({ [resolve(root, "a.ts")]: "let a = 1\n" }), options)

  it("are formatted and hooked from here, with the host's own prettier", async () => {
    const cwd = vi.spyOn(process, "cwd").mockReturnValue(here(".."))
    onTestFinished(() => cwd.mockRestore())
    const hooks = {
      after_change: [{ command: script("console.log(JSON.parse(input).files[0].path, 'was heard of')") }],
    }
    const { files, text, warnings } = await (await inMemory({ formatters: ["prettier"], hooks })).edit(edit("1", "2"))
    expect([files[0].newContent, warnings]).toEqual(["let a = 2;\n", []])
    expect(text).toContain("a.ts was heard of")
  })

  it("say once what cannot work", async () => {
    const emend = await inMemory({ formatters: "auto", language_servers: ["typescript"] })
    expect((await emend.edit(edit("1", "2"))).warnings).toEqual([
      expect.stringContaining("Formatters cannot be detected"),
      expect.stringContaining("Language servers are off"),
    ])
    expect((await emend.edit(edit("2", "3"))).warnings).toEqual([])
  })
})

describe("a layer that runs programs", () => {
  const beside = async (files, options) => {
    const { root } = folderWith({ "a.ts": "let a = 1\n", ...files })
    const ran = []
    const run = ({ program, args, cwd, env, input }) => {
      ran.push(program.replace(root, "."))
      const { status, stdout, stderr } = spawnSync(program, args, { cwd, input, env: { ...process.env, ...env } })
      return { exitCode: status ?? 127, stdout: stdout ?? "", stderr: stderr ?? "not found" }
    }
    const service = FileSystem.useSync((fs) => FileSystemService.fromFileSystem(fs, { run }))
    const layer = Layer.provide(Layer.effect(FileSystemService, service), NodeFileSystem.layer)
    return { ran, emend: await open(root, layer, options) }
  }

  it("runs the workspace's own formatter, in a draft too", async () => {
    const prettier = "#!/bin/sh\ntr a-z A-Z\n"
    const { emend, ran } = await beside({ "node_modules/.bin/prettier": prettier }, { formatters: ["prettier"] })
    expect((await (await emend.draft()).edit(edit("1", "2"))).files[0].newContent).toBe("LET A = 2\n")
    expect(ran).toEqual(["./node_modules/.bin/prettier"])
  })

  it("runs hooks, which can refuse", async () => {
    const hooks = { before_change: [{ command: script("console.log('not today'); process.exit(1)") }] }
    const { emend, ran } = await beside({}, { formatters: [shout], hooks })
    await expect(emend.edit(edit("1", "2"))).rejects.toThrow("not today")
    expect(ran).toHaveLength(2)
  })

  it("runs nothing from an untrusted workspace", async () => {
    const formatters = ["prettier", { files: ["*"], command: ["./format"] }]
    const { emend, ran } = await beside({ format: "#!/bin/sh\ncat\n" }, { formatters, trusted: false })
    expect((await emend.edit(edit("1", "2"))).warnings).toHaveLength(2)
    expect(ran).toEqual([])
  })

  it("searches with the ripgrep that is there, or else without", async () => {
    const { emend, ran } = await beside({})
    const backend = isInstalled("rg", "--version") ? "rg" : "javascript"
    expect(await emend.grep({ pattern: "a = \\d" })).toMatchObject({ total: 1, backend })
    expect(new Set(ran)).toEqual(new Set(["rg"]))
  })
})
