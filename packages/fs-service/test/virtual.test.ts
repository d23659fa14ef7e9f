import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { describe, expect, it } from "vitest"
import * as FileState from "../src/FileState.ts"
import * as MemoryFileSystem from "../src/MemoryFileSystem.ts"
import { local, memory, overlay, run, text, textOnly } from "./layers.ts"

const bytes = (content) => Buffer.from(content)
const describeState = (state) => (state.kind === "file" ? state.bytes.toString() : (state.target ?? state.kind))
const summary = async (draft) =>
  (await draft.changes()).map(
    ({ path, before, after }) =>
      `${Path.relative(draft.folder, path)}: ${describeState(before)} > ${describeState(after)}`,
  )

const snapshot = async (fs, root, folder = root) => {
  const states = {}
  for (const { name, kind } of await run(fs.list(folder))) {
    const path = Path.join(folder, name)
    states[Path.relative(root, path)] = describeState(await run(FileState.load(fs, path)))
    if (kind === "folder") Object.assign(states, await snapshot(fs, root, path))
  }
  return states
}

it.runIf(process.platform === "linux").for([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  "memory and overlay do what the disk does under random operations, seed %i",
  async (seed) => {
    const pick = (items) => items[(seed = (seed * 48271 + 11) % 2147483647) % items.length]
    const files = { a: "A", "d/a": "DA", "d/d/b": "DDB", l: { symlink: "d" } }
    const base = await local(files)
    const [disk, draft] = [await local(files), await overlay(base, { copyLimit: 1 })]
    const others = [await memory(files), draft]
    const names = ["a", "b", "d", "l", "d/a", "d/b", "d/d", "l/a", "l/d", "b/a", "d/d/b", "a/a"]
    const operations = [
      (fs, x, _, step) => fs.writeFile(x, bytes(`w${step}`)),
      (fs, x, _, step) => fs.writeFile(x, bytes(`c${step}`), { how: "create" }),
      (fs, x, _, step) => fs.writeFile(x, bytes(`+${step}`), { how: "append" }),
      (fs, x) => fs.truncate(x, 2),
      (fs, x) => fs.makeFolder(x),
      (fs, x) => fs.remove(x),
      (fs, x) => fs.removeFolder(x),
      (fs, x, y) => fs.rename(x, y),
      (fs, x, y) => fs.link(x, y),
      (fs, x, y) => fs.symlink(Path.basename(y), x),
      (fs, x) => Effect.map(fs.readFile(x), String),
      (fs, x) => Effect.map(fs.stat(x), (info) => (info?.kind === "file" ? [info.size, info.links] : info?.kind)),
    ]
    for (let step = 0; step < 200; step++) {
      const [operation, x, y] = [pick(operations), pick(names), pick(names)]
      const on = ({ fs, at }) => run(Effect.orElseSucceed(operation(fs, at(x), at(y), step), () => "failed"))
      const expected = await on(disk)
      for (const other of others) expect(await on(other), `${String(operation)} ${x} ${y}`).toEqual(expected)
    }
    const expected = await snapshot(disk.fs, disk.folder)
    for (const other of others) expect(await snapshot(other.fs, other.folder)).toEqual(expected)

    const published = await snapshot(base.fs, base.folder)
    expect(published).toEqual({ a: "A", d: "folder", "d/a": "DA", "d/d": "folder", "d/d/b": "DDB", l: "d" })
    for (const change of await draft.changes()) {
      const name = Path.relative(base.folder, change.path)
      if (change.kind === "append") published[name] += change.bytes.toString()
      else if (change.after.kind === "absent") delete published[name]
      else published[name] = describeState(change.after)
    }
    expect(published).toEqual(expected)
  },
)

describe("memory", () => {
  it("can ignore case and keep a name's spelling", async () => {
    const { fs, at, folder } = await memory({ "Src/Main.ts": "x" }, { caseInsensitive: true })
    expect(await run(fs.realPath(at("src/main.TS")))).toBe(at("Src/Main.ts"))
    await run(fs.rename(at("Src"), at("SRC")))
    expect(await snapshot(fs, folder)).toEqual({ SRC: "folder", "SRC/Main.ts": "x" })
  })

  it("rejects starting files that contradict each other", async () => {
    await expect(run(MemoryFileSystem.make({ "/a": "", "/a/b": "" }))).rejects.toThrow("is not a folder")
  })
})

describe("overlay", () => {
  it("reports only the net change of a staged publish", async () => {
    const draft = await overlay(await local({ a: "old", same: "same" }))
    const { fs, at } = draft
    await run(fs.writeFile(at("stage"), bytes("new"), { how: "create" }))
    await run(fs.link(at("a"), at("backup")))
    await run(fs.rename(at("stage"), at("a")))
    await run(fs.remove(at("backup")))
    await run(fs.writeFile(at("same"), bytes("same")))
    expect(await summary(draft)).toEqual(["a: old > new"])
    expect(Fs.readdirSync(draft.folder)).toEqual(["a", "same"])
  })

  it("remembers the base as it was when first touched, and shows the rest live", async () => {
    const draft = await overlay(await local({ a: "one", b: "one" }))
    await run(draft.fs.writeFile(draft.at("a"), bytes("draft")))
    for (const name of ["a", "b"]) Fs.writeFileSync(draft.at(name), "two")
    expect(await summary(draft)).toEqual(["a: one > draft"])
    expect(await text(draft.fs, draft.at("b"))).toBe("two")
  })

  it("leaves a new file's mode to the umask, and reports a changed mode", async () => {
    const { fs, at, changes } = await overlay(await memory({ a: "" }))
    await run(fs.setMode(at("a"), 0o755))
    await run(fs.writeFile(at("b"), bytes("")))
    expect((await changes()).map((change) => change.after.mode)).toEqual([0o755, undefined])
  })

  it("appends to a huge file without reading it", async () => {
    const base = await local({ log: "" })
    const size = 3 * 2 ** 30
    Fs.truncateSync(base.at("log"), size)
    const { fs, at, changes } = await overlay(base)
    await run(fs.writeFile(at("log"), bytes("end, undone"), { how: "append" }))
    await run(fs.truncate(at("log"), size + 3))
    expect((await run(fs.stat(at("log")))).size).toBe(size + 3)
    const tail = await run(Stream.runCollect(fs.stream(at("log"), { start: size - 1 })))
    expect(Buffer.concat(tail).toString()).toBe("\0end")
    expect(await changes()).toEqual([{ kind: "append", path: at("log"), bytes: bytes("end") }])
  })

  it("shows a write under every hard link of the base", async () => {
    const base = await local({ a: "old" })
    Fs.linkSync(base.at("a"), base.at("twin"))
    const { fs, at } = await overlay(base)
    await run(fs.writeFile(at("a"), bytes("new")))
    expect(await text(fs, at("twin"))).toBe("new")
  })

  it("knows the spellings of one name on a base that ignores case", async () => {
    const draft = await overlay(await memory({ "Src/a": "old" }, { caseInsensitive: true }))
    await run(draft.fs.writeFile(draft.at("src/A"), bytes("new")))
    expect(await text(draft.fs, draft.at("SRC/a"))).toBe("new")
    await run(draft.fs.rename(draft.at("Src/a"), draft.at("Src/A")))
    expect(await summary(draft)).toEqual(["Src/A: absent > new", "Src/a: old > absent"])
  })

  it("works on a base that knows no folders", async () => {
    const draft = await overlay(await textOnly({ "src/a": "old", "src/b": "kept" }))
    await run(draft.fs.writeFile(draft.at("src/a"), bytes("new")))
    expect(await summary(draft)).toEqual(["src/a: old > new"])
    await run(draft.fs.makeFolder(draft.at("src")))
    expect(await text(draft.fs, draft.at("src/b"))).toBe("kept")
  })
})
