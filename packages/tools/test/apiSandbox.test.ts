import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Fs from "node:fs/promises"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { createEmend } from "../src/hosts/Promise.ts"

/**
 * A sandbox whose API can neither rename nor set a mode, unless it is given `more`. `gate` sees each change, and decides
 * whether it is made. A file may be given as its content and its mode.
 */
const openSandbox = async (files, more = () => ({})) => {
  const root = await Fs.realpath(await Fs.mkdtemp(join(tmpdir(), "emend-")))
  for (const [name, given] of Object.entries(files)) {
    const [content, mode] = Array.isArray(given) ? given : [given]
    await Fs.mkdir(dirname(join(root, name)), { recursive: true })
    await Fs.writeFile(join(root, name), content, { mode })
  }
  const sandbox = { root, gate: (_path, change) => change() }
  const gated = (change) => (path, other) => sandbox.gate(path, () => change(path, other))
  const fileSystem = FileSystemService.layer({
    stat: async (path) => {
      const info = await Fs.lstat(path)
      return {
        kind: info.isFile() ? "file" : info.isDirectory() ? "folder" : "symlink",
        size: info.size,
        mode: info.mode,
      }
    },
    readFile: (path) => Fs.readFile(path),
    readLink: (path) => Fs.readlink(path),
    list: (path) => Fs.readdir(path),
    writeFile: gated(Fs.writeFile),
    makeFolder: gated(Fs.mkdir),
    remove: gated((path) => Fs.rm(path, { recursive: true })),
    ...more(gated),
  })
  const emend = await createEmend({ root, fileSystem })
  onTestFinished(() => emend.close().then(() => Fs.rm(root, { recursive: true })))
  const tree = async () => {
    const names = (await Fs.readdir(root, { recursive: true })).toSorted()
    const contentOf = (name) => Fs.readFile(join(root, name)).catch(() => "a folder")
    return Promise.all(names.map(async (name) => [name, await contentOf(name)]))
  }
  const modeOf = async (name) => (await Fs.stat(join(root, name))).mode & 0o777
  /** Makes one request fail, whether or not it `isMade`. */
  const failing = (nth, isMade) => {
    let requests = 0
    sandbox.gate = async (_, change) => {
      const fails = ++requests === nth
      if (isMade || !fails) await change()
      if (fails) throw new Error("502 Bad Gateway")
    }
  }
  return Object.assign(sandbox, { emend, tree, modeOf, failing })
}

const renaming = (gated) => ({ rename: gated(Fs.rename) })
const settingModes = (gated) => ({ setMode: gated(Fs.chmod) })
const texts = { writeFile: undefined, writeText: Fs.writeFile }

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
    sandbox.failing(nth, isMade)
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
  const reset = Object.assign(new Error("reset"), { code: "ECONNRESET" })
  sandbox.gate = (path, change) => (path.endsWith(".pas") ? Promise.reject(reset) : change())
  const error = await sandbox.emend.applyPatch({ patch }).catch((refusal) => refusal)
  expect(error.message).toContain("Größe.pas is in an unknown state")
  expect(error.message).not.toContain("saved as")
})

it("a store of texts deletes no file that it could not write back", async () => {
  const sandbox = await openSandbox({ "a.ps1": Buffer.from("\uFEFFWrite-Host 'ä'\r\n", "utf16le") }, () => ({
    writeFile: undefined,
    writeText: Fs.writeFile,
  }))
  const before = await sandbox.tree()
  await expect(sandbox.emend.delete({ path: "a.ps1" })).rejects.toMatchObject({ _tag: "Unsupported" })
  expect(await sandbox.tree()).toEqual(before)
})

it("bytes that a host stores as text are taken back", async () => {
  const sandbox = await openSandbox({ a: "text" }, () => ({
    writeFile: (path, bytes) => Fs.writeFile(path, bytes.toString()),
  }))
  const writing = sandbox.emend.write({ file_path: "b", content: "/+7d", encoding: "base64" })
  await expect(writing).rejects.toMatchObject({ _tag: "Unsupported" })
  expect(await Fs.readdir(sandbox.root)).toEqual(["a"])
})

it.for([0, 4])("a write that fails after %i bytes, as on a full disk, is taken back", async (length) => {
  for (const nth of [1, 2]) {
    let writes = 0
    const writeFile = async (path, bytes) => {
      if (++writes !== nth) return Fs.writeFile(path, bytes)
      await Fs.writeFile(path, bytes.subarray(0, length))
      throw new Error("507 Insufficient Storage")
    }
    const { emend, tree } = await openSandbox(files, () => ({ writeFile }))
    const before = await tree()
    await expect(emend.applyPatch({ patch })).rejects.toMatchObject({ _tag: "FileSystemError" })
    expect(await tree()).toEqual(before)
  }
})

const project = {
  "a.ps1": Buffer.from("\uFEFFWrite-Host 'ä'\r\n", "utf16le"),
  "lib/__init__.py": "",
  "lib/deep/dot.gif": Buffer.of(0x47, 0, 0xff),
  "lib/deep/text": "one\n",
  plain: "plain\n",
}

const patchOf = (...lines) => ({ patch: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") })

const calls = {
  "an edit in UTF-16": ["edit", { file_path: "a.ps1", old_string: "ä", new_string: "ö" }, ["a.ps1"]],
  "a file in new folders": ["write", { file_path: "x/y/z", content: "" }, ["x", "x/y", "x/y/z"]],
  "a move of a folder": [
    "move",
    { from: "lib/deep", to: "x/y" },
    ["lib/deep", "lib/deep/dot.gif", "lib/deep/text", "x", "x/y", "x/y/dot.gif", "x/y/text"],
  ],
  "a delete of a folder": [
    "delete",
    { path: "lib", recursive: true },
    ["lib", "lib/__init__.py", "lib/deep", "lib/deep/dot.gif", "lib/deep/text"],
  ],
  "a move with an edit": [
    "apply_patch",
    patchOf("*** Update File: plain", "*** Move to: x/y", "@@", "-plain", "+other"),
    ["plain", "x", "x/y"],
  ],
  "a file that becomes a folder": [
    "apply_patch",
    patchOf("*** Delete File: plain", "*** Add File: plain/inner", "+new"),
    ["plain", "plain/inner"],
  ],
}

describe.each([
  ["neither", undefined],
  ["rename", renaming],
  ["setMode", settingModes],
])("with %s of rename and setMode", (_, more) => {
  it.for(Object.entries(calls))("%s lands, is rewound and is redone", async ([, [tool, input, touched]]) => {
    const { emend, tree } = await openSandbox(project, more)
    const before = await tree()
    expect((await emend.call(tool, input)).warnings).toEqual([])
    const after = await tree()
    const [old, now] = [before, after].map((entries) => new Set(entries.map((entry) => JSON.stringify(entry))))
    const differing = [...before, ...after].filter(
      (entry) => old.has(JSON.stringify(entry)) !== now.has(JSON.stringify(entry)),
    )
    expect(new Set(differing.map(([name]) => name))).toEqual(new Set(touched.map((name) => join(name))))
    expect((await emend.history.rewind()).warnings).toEqual([])
    expect(await tree()).toEqual(before)
    await emend.history.redo()
    expect(await tree()).toEqual(after)
  })

  it.for(Object.entries(calls))("%s leaves nothing, whichever request fails", async ([, [tool, input]]) => {
    for (const isMade of [false, true]) {
      const { emend, tree, failing } = await openSandbox(project, more)
      const before = await tree()
      let nth = 1
      for (; ; nth++) {
        failing(nth, isMade)
        const error = await emend.call(tool, input).then(
          () => undefined,
          (refusal) => refusal,
        )
        if (error === undefined) break
        expect(error).toMatchObject({ _tag: "FileSystemError", message: expect.stringContaining("502") })
        expect(await tree()).toEqual(before)
      }
      expect(nth).toBeGreaterThan(1)
    }
  })
})

it.skipIf(process.platform === "win32")(
  "a store of texts names the mode of a private file that comes back",
  async () => {
    const { emend } = await openSandbox({ notes: ["mine\n", 0o600] }, () => texts)
    await emend.delete({ path: "notes" })
    expect((await emend.history.rewind()).warnings).toEqual([expect.stringContaining("did not set 600 for notes")])
  },
)

describe.skipIf(process.platform === "win32")("an executable", () => {
  const scripts = { "bin/run.sh": ["echo\n", 0o700], "bin/z": "z\n" }
  const lost = (name) => [expect.stringContaining(`did not set 700 for ${name}. Use chmod`)]

  it("keeps its mode through an edit and its rewind", async () => {
    const { emend, modeOf } = await openSandbox(scripts)
    await emend.edit({ file_path: "bin/run.sh", old_string: "echo", new_string: "true" })
    expect([(await emend.history.rewind()).warnings, await modeOf("bin/run.sh")]).toEqual([[], 0o700])
  })

  it.for([renaming, settingModes])("keeps its mode through a move and its rewind, where it can", async (more) => {
    const { emend, modeOf } = await openSandbox(scripts, more)
    expect([(await emend.move({ from: "bin", to: "sh" })).warnings, await modeOf("sh/run.sh")]).toEqual([[], 0o700])
    expect([(await emend.history.rewind()).warnings, await modeOf("bin/run.sh")]).toEqual([[], 0o700])
  })

  it("comes back from a delete with its mode, where that can be set", async () => {
    const { emend, modeOf } = await openSandbox(scripts, settingModes)
    await emend.delete({ path: "bin", recursive: true })
    await emend.history.rewind()
    expect(await modeOf("bin/run.sh")).toBe(0o700)
  })

  it("is otherwise named by the move, the rewind or the rollback that loses its mode", async () => {
    const moved = await openSandbox(scripts)
    expect((await moved.emend.move({ from: "bin", to: "sh" })).warnings).toEqual(lost("sh/run.sh"))
    const deleted = await openSandbox(scripts)
    await deleted.emend.delete({ path: "bin/run.sh" })
    expect((await deleted.emend.history.rewind()).warnings).toEqual(lost("bin/run.sh"))
    const failed = await openSandbox(scripts)
    failed.failing(3, false)
    await expect(failed.emend.delete({ path: "bin", recursive: true })).rejects.toThrow(
      "bin/run.sh was restored, but not its mode",
    )
  })

  it("is named where the API resets its mode in writing", async () => {
    const writeFile = (path, bytes) => Fs.rm(path).then(() => Fs.writeFile(path, bytes))
    const edits = [
      ["edit", { old_string: "echo", new_string: "true" }],
      ["write", { content: "true", append: true }],
    ]
    for (const [tool, input] of edits) {
      const { emend } = await openSandbox(scripts, () => ({ writeFile }))
      expect((await emend.call(tool, { file_path: "bin/run.sh", ...input })).warnings).toEqual(lost("bin/run.sh"))
    }
  })

  it("does not bar the rewind of a command that changed its mode", async () => {
    const { emend, root } = await openSandbox(scripts)
    await emend.track(() => Promise.all([Fs.chmod(join(root, "bin/run.sh"), 0o600), Fs.rm(join(root, "bin/z"))]))
    expect((await emend.history.rewind()).warnings).toEqual(lost("bin/run.sh"))
    expect(await Fs.readFile(join(root, "bin/z"), "utf8")).toBe("z\n")
  })

  it("keeps its mode in a store of texts that can set it", async () => {
    const { emend, modeOf } = await openSandbox(scripts, (gated) => ({ ...texts, ...settingModes(gated) }))
    await emend.move({ from: "bin", to: "sh" })
    expect(await modeOf("sh/run.sh")).toBe(0o700)
    await emend.delete({ path: "sh/run.sh" })
    expect([(await emend.history.rewind()).warnings, await modeOf("sh/run.sh")]).toEqual([[], 0o700])
  })

  it("and a link to it give way to several new files", async () => {
    const { emend, root } = await openSandbox(scripts, (gated) => ({ ...renaming(gated), ...settingModes(gated) }))
    await Fs.symlink("bin/run.sh", join(root, "go"))
    await emend.applyPatch(patchOf("*** Add File: a", "+a", "*** Add File: b", "+b", "*** Delete File: go"))
    expect((await Fs.readdir(root)).toSorted()).toEqual(["a", "b", "bin"])
  })

  it("moves with a link to it, where there is a rename", async () => {
    const { emend, root } = await openSandbox(scripts, renaming)
    await Fs.symlink("run.sh", join(root, "bin/go"))
    await emend.move({ from: "bin", to: "sh" })
    expect(await Fs.readlink(join(root, "sh/go"))).toBe("run.sh")
    await emend.history.rewind()
    expect(await Fs.readlink(join(root, "bin/go"))).toBe("run.sh")
  })
})
