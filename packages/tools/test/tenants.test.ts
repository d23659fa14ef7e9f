import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { StateStore } from "@emend/transaction/StateStore"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { readdirSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest"
import { createEmend } from "../src/hosts/Promise.ts"
import { scratch } from "./harness.ts"

let state

beforeEach(() => {
  vi.stubEnv("EMEND_STATE_DIR", (state = scratch()))
  return () => vi.unstubAllEnvs()
})

/** Files that outlive the process, and are not this machine's. */
const sandbox = (files, fields = {}) => {
  const fs = Effect.runSync(MemoryFileSystem.make({ "/box/a.txt": "a\n", ...files }))
  return Layer.succeed(FileSystemService, { ...fs, capabilities: { ...fs.capabilities, persistent: true }, ...fields })
}

const open = async (fileSystem, options = {}) => {
  const emend = await createEmend({ root: "/box", session: "s", fileSystem, ...options })
  onTestFinished(() => emend.close())
  return emend
}

const overwrite = { file_path: "a.txt", content: "new\n" }

describe("two sandboxes with the same paths", () => {
  it.each([
    ["that name no identity", {}, {}],
    ["that each name one", { identity: "first" }, { identity: "second" }],
  ])("%s share no history, reads or drafts", async (_, one, other) => {
    const [first, second] = [await open(sandbox({}, one)), await open(sandbox({}, other))]
    await first.read({ file_path: "a.txt" })
    await first.write({ file_path: "b.txt", content: "b\n" })
    await (await first.draft({ name: "idea" })).write({ file_path: "c.txt", content: "c\n" })

    expect(await second.history.list({ allSessions: true })).toEqual([])
    await expect(second.write(overwrite)).rejects.toMatchObject({ _tag: "NotRead" })
    await expect((await second.draft({ name: "idea" })).read({ file_path: "c.txt" })).rejects.toThrow()
    await first.write(overwrite)
    expect(readdirSync(state).length > 0).toBe("identity" in one)
  })
})

it.each([
  ["an identity", { identity: "first" }, () => ({})],
  ["a state store", {}, () => ({ ports: StateStore.layer() })],
])("with %s, a sandbox finds its state again", async (_, fields, options) => {
  const files = sandbox({}, fields)
  await (await open(files, options())).delete({ path: "a.txt" })
  const later = await open(files, options())
  await later.history.rewind()
  expect((await later.read({ file_path: "a.txt" })).text).toContain("a")
})

describe.skipIf(process.platform === "win32")("~ in a sandbox", () => {
  const files = { [join(homedir(), "notes/n")]: "host", "/home/guest/notes/n": "guest", "/box/keys/k": "key" }
  const allow = [{ action: "read", path: "~/notes/" }]

  it("is its own home, in paths and in rules", async () => {
    const emend = await open(sandbox(files, { home: "/home/guest" }), { permissions: { allow } })
    expect((await emend.read({ file_path: "~/notes/n" })).text).toContain("guest")
    expect((await (await emend.draft()).read({ file_path: "~/notes/n" })).text).toContain("guest")
    await expect(emend.read({ file_path: join(homedir(), "notes/n") })).rejects.toThrow(/outside/)
  })

  it("without a home is no path, allows nothing, and restricts in every folder", async () => {
    const emend = await open(sandbox(files), { permissions: { allow, deny: [{ action: "read", path: "~/keys/" }] } })
    await expect(emend.read({ file_path: "~/notes/n" })).rejects.toThrow(/no home folder/)
    await expect(emend.read({ file_path: join(homedir(), "notes/n") })).rejects.toThrow(/outside/)
    await expect(emend.read({ file_path: "keys/k" })).rejects.toMatchObject({ _tag: "Denied" })
  })
})
