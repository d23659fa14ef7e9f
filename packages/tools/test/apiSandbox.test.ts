import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Fs from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { createEmend } from "../src/hosts/Promise.ts"

/** A sandbox whose API can neither rename nor set a mode. `gate` sees each change, and decides whether it is made. */
const openSandbox = async (files) => {
  const root = await Fs.realpath(await Fs.mkdtemp(join(tmpdir(), "emend-")))
  for (const [name, content] of Object.entries(files)) await Fs.writeFile(join(root, name), content)
  const sandbox = { root, gate: (_path, change) => change() }
  const fileSystem = FileSystemService.layer({
    stat: async (path) => {
      const info = await Fs.stat(path)
      return { kind: info.isFile() ? "file" : "folder", size: info.size, mode: info.mode }
    },
    readFile: (path) => Fs.readFile(path),
    list: (path) => Fs.readdir(path),
    writeFile: (path, bytes) => sandbox.gate(path, () => Fs.writeFile(path, bytes)),
    makeFolder: (path) => sandbox.gate(path, () => Fs.mkdir(path)),
    remove: (path) => sandbox.gate(path, () => Fs.rm(path, { recursive: true })),
  })
  const emend = await createEmend({ root, fileSystem })
  onTestFinished(() => emend.close().then(() => Fs.rm(root, { recursive: true })))
  const tree = async () => {
    const names = (await Fs.readdir(root, { recursive: true })).toSorted()
    const contentOf = (name) => Fs.readFile(join(root, name)).catch(() => "a folder")
    return Promise.all(names.map(async (name) => [name, await contentOf(name)]))
  }
  return Object.assign(sandbox, { emend, tree })
}

const files = { "Größe.pas": "\uFEFFbegin\r\n\tx := 1;\r\nend.\r\n", "old.erl": "-module(old).\n" }
const patch = `*** Begin Patch
*** Update File: Größe.pas
@@
-\tx := 1;
+\tx := 2;
*** Add File: new/deep/é.nim
+echo 1
*** Delete File: old.erl
*** End Patch`

it.for([1, 2, 3, 4, 5].flatMap((nth) => [false, true].map((isMade) => ({ nth, isMade }))))(
  "a patch leaves nothing, and names the cause, if request $nth fails (carried out: $isMade)",
  async ({ nth, isMade }) => {
    const sandbox = await openSandbox(files)
    const before = await sandbox.tree()
    let requests = 0
    sandbox.gate = async (_, change) => {
      const fails = ++requests === nth
      if (isMade || !fails) await change()
      if (fails) throw new Error("502 Bad Gateway")
    }
    await expect(sandbox.emend.applyPatch({ patch })).rejects.toThrow("502 Bad Gateway")
    expect(await sandbox.tree()).toEqual(before)
  },
)

it("a rollback leaves a new folder in which someone else has put a file", async () => {
  const sandbox = await openSandbox(files)
  sandbox.gate = async (path, change) => {
    if (!path.endsWith("old.erl")) return change()
    await Fs.writeFile(join(sandbox.root, "new", "theirs"), "work")
    throw new Error("502 Bad Gateway")
  }
  await expect(sandbox.emend.applyPatch({ patch })).rejects.toThrow("502 Bad Gateway")
  expect(await Fs.readdir(join(sandbox.root, "new"))).toEqual(["theirs"])
})

it("a failed rollback points to no copy, where the state is in memory", async () => {
  const sandbox = await openSandbox(files)
  sandbox.gate = () => Promise.reject(Object.assign(new Error("reset"), { code: "ECONNRESET" }))
  const error = await sandbox.emend.applyPatch({ patch }).catch((refusal) => refusal)
  expect(error.message).toContain("Größe.pas is in an unknown state")
  expect(error.message).not.toContain("saved as")
})

it("a file that could not be written back is not deleted", async () => {
  const sandbox = await openSandbox({ "a.ps1": Buffer.from("\uFEFFWrite-Host 'ä'\r\n", "utf16le") })
  const before = await sandbox.tree()
  await expect(sandbox.emend.delete({ path: "a.ps1" })).rejects.toMatchObject({ _tag: "Unsupported" })
  expect(await sandbox.tree()).toEqual(before)
})

it.skipIf(process.platform === "win32")("a file is moved or deleted, unless it is executable", async () => {
  const { emend, root } = await openSandbox({ "run.sh": "echo\n", "a.txt": "text\n" })
  await Fs.chmod(join(root, "run.sh"), 0o755)
  await emend.move({ from: "a.txt", to: "b.txt" })
  await expect(emend.move({ from: "run.sh", to: "go.sh" })).rejects.toThrow("the executable file run.sh")
  await expect(emend.delete({ path: "run.sh" })).rejects.toThrow("the executable file run.sh")
  expect((await Fs.readdir(root)).toSorted()).toEqual(["b.txt", "run.sh"])
})
