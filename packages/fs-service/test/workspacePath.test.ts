import * as Effect from "effect/Effect"
import { homedir } from "node:os"
import * as Path from "node:path"
import { describe, expect, it } from "vitest"
import { flawOf, fromShell, riskOf } from "../src/internal/windowsPath.ts"
import * as WorkspacePath from "../src/WorkspacePath.ts"
import { failure, local, memory, run } from "./layers.ts"

const files = {
  "src/main.ts": "",
  "src/util/format.ts": "",
  "secret/main.ts": "",
  "menu d’e\u0301te\u0301/Memo 9\u202fPM.txt": "",
  "it’s": "",
  "it‘s": "",
  alias: { symlink: "src" },
  current: { symlink: "alias/main.ts" },
  dangling: { symlink: "alias/util/../later/new.ts" },
  escape: { symlink: "missing/../../outside" },
  deep: { symlink: "src/util" },
  loop: { symlink: "loop" },
}

describe.each(Object.entries({ local, memory }))("%s", (_, make) => {
  const setUp = async () => {
    const { fs, folder, at } = await make(files)
    const resolve = (input) => run(WorkspacePath.resolve(fs, folder, input))
    const visible = (path) => !path.includes("secret")
    const shown = (path) => path && WorkspacePath.display(folder, path)
    return {
      fs,
      folder,
      at,
      resolve,
      lookalike: async (input, sees = visible) =>
        shown(await run(WorkspacePath.lookalike(fs, await resolve(input), sees))),
      suggest: async (input) =>
        (await run(WorkspacePath.suggest(fs, folder, await resolve(input), visible))).map(shown),
    }
  }

  it.for([
    ["./src/x/../main.ts", "src/main.ts", "src/main.ts", "file"],
    ["alias/main.ts", "src/main.ts", "src/main.ts", "file"],
    ["deep/../main.ts", "src/main.ts", "src/main.ts", "file"],
    ["deep/missing/../../../secret/main.ts", "secret/main.ts", "secret/main.ts", "file"],
    ["alias/util/../main.ts", "src/main.ts", "src/main.ts", "file"],
    ["current", "current", "src/main.ts", "file"],
    ["alias/", "alias", "src", "folder"],
    ["alias/new/deep.ts", "src/new/deep.ts", "src/new/deep.ts", undefined],
    ["dangling", "dangling", "src/later/new.ts", undefined],
    ["escape", "escape", "../outside", undefined],
    ["current/below", "src/main.ts/below", "src/main.ts/below", undefined],
    ["loop", "loop", "loop", "symlink"],
    ["~name", "~name", "~name", undefined],
  ])("resolves %s", async ([input, entry, real, kind]) => {
    const { resolve, at } = await setUp()
    const path = await resolve(input)
    expect([path.entry, path.real, path.info?.kind]).toEqual([at(entry), at(real), kind])
  })

  it("refuses what cannot be a path", async () => {
    const { fs, folder } = await setUp()
    for (const input of ["", "a\0b", "a/".repeat(20_000)]) {
      expect((await failure(WorkspacePath.resolve(fs, folder, input)))._tag).toBe("InvalidPath")
    }
    expect((await failure(WorkspacePath.resolve(fs, folder, "loop/inner"))).reason).toBe("Loop")
  })

  it("finds the one visible name that looks the same", async () => {
    const { lookalike, at } = await setUp()
    expect(await lookalike("menu d'été/Memo 9 PM.txt")).toBe("menu d’e\u0301te\u0301/Memo 9\u202fPM.txt")
    expect(await lookalike(" src/main.ts ")).toBe("src/main.ts")
    expect(await lookalike(` ${at("src/main.ts")}`)).toBe("src/main.ts")
    for (const input of ["it's", "src/Main.ts", "secret/main.ts ", "dangling"]) {
      expect(await lookalike(input)).toBeUndefined()
    }
    expect(await lookalike("it's", (path) => !path.includes("‘"))).toBe("it’s")
  })

  it.for([
    ["src/mian.ts", ["src/main.ts"]],
    ["src/main.js", ["src/main.ts"]],
    ["scr/Main.ts", ["src/main.ts"]],
    ["lib/format.ts", ["src/util/format.ts"]],
    ["secret/mian.ts", []],
    ["unrelated.md", []],
  ])("suggests for %s", async ([input, expected]) => {
    expect(await (await setUp()).suggest(input)).toEqual(expected)
  })
})

it("expands ~ to the file system's own home folder", async () => {
  const { fs, folder } = await memory()
  const notesOn = async (layer) => (await run(WorkspacePath.resolve(layer, folder, "~/notes"))).given
  const thisMachine = { ...fs, capabilities: { ...fs.capabilities, shared: true } }
  expect(await notesOn(thisMachine)).toBe(Path.join(homedir(), "notes"))
  expect(await notesOn({ ...fs, home: folder })).toBe(Path.join(folder, "notes"))
  await expect(notesOn(fs)).rejects.toThrow(/no home folder/)
})

it("bounds the search for suggestions", async () => {
  const { fs, folder } = await memory(Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`d${n}/f`, ""])))
  let listed = 0
  const counting = { ...fs, list: (path) => Effect.tap(fs.list(path), () => Effect.sync(() => listed++)) }
  const path = await run(WorkspacePath.resolve(fs, folder, "f"))
  expect(await run(WorkspacePath.suggest(counting, folder, path, () => true))).toHaveLength(3)
  expect(listed).toBeLessThan(500)
})

it.skipIf(process.platform === "win32")("tells inside from outside, and shows paths that resolve back", () => {
  const shown = ["/app", "/app/a/b", "/app/..x", "/app/~/a", "/apple"].map((path) =>
    WorkspacePath.display("/app", path),
  )
  expect(shown).toEqual([".", "a/b", "..x", "./~/a", "/apple"])
  expect(WorkspacePath.display("/", "/etc")).toBe("etc")
})

describe("on Windows", () => {
  it("takes drives as shells write them", () => {
    const paths = ["/c/Users/a b", "/d", "/cygdrive/e/x", "/code/x", "c/x"]
    expect(paths.map(fromShell)).toEqual(["C:\\Users\\a b", "D:\\", "E:\\x", "/code/x", "c/x"])
  })

  it.for([
    ["\\\\server\\share\\a", "network"],
    ["\\\\.\\pipe\\x", "device"],
    ["\\\\?\\C:\\app\\a", "device"],
    ["C:\\app\\NUL", "device"],
    ["C:\\app\\com1.txt", "device"],
    ["C:\\app\\a.txt:hidden", "stream"],
    ["C:\\app\\.env.", "dot or a space"],
  ])("asks before %s", ([path, why]) => {
    expect(riskOf("C:\\app", path)).toContain(why)
  })

  it("does not ask about ordinary names, or the root's own share", () => {
    expect(riskOf("C:\\app", "D:\\console\\null.ts")).toBeUndefined()
    expect(riskOf("\\\\nas\\code\\app", "\\\\NAS\\code\\app\\a.ts")).toBeUndefined()
    expect(riskOf("\\\\nas\\code\\app", "\\\\nas\\cod\\a.ts")).toContain("network")
  })
})

it("names the character that Windows forbids in a name", () => {
  expect(flawOf("C:\\work\\a?b.txt")).toBe('Windows allows no "?" in a name')
  expect(flawOf("C:\\work\\new\tab\\a.txt")).toBe('Windows allows no "\\t" in a name')
  expect(flawOf("\\\\?\\C:\\work\\[a] (b).txt")).toBeUndefined()
})
