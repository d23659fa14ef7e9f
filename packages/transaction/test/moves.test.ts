import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { Disk, seeded } from "./support/disk.ts"
import { scenarios } from "./support/scenarios.ts"
import { thorough } from "./support/sweep.ts"
import { complete, lay } from "./support/tree.ts"
import { failure, onDisk, onLocalDisk, ROOT } from "./support/workspace.ts"

const simulated = (tree, options) => {
  const disk = new Disk(options)
  disk.outside((fs) => lay(fs, ROOT, tree))
  return onDisk(disk)
}

it.each(Object.entries(scenarios))("rewinds and redoes %s, twice", async (_, { before, edits, after, disk }) => {
  const w = simulated(before, disk)
  const first = await w.tree()
  await w.change(edits)
  for (const _ of [1, 2]) {
    expect(await w.tree()).toEqual(complete(after))
    await w.rewind()
    expect(await w.tree()).toEqual(first)
    await w.redo()
  }
})

it("takes back any run of renames, deletes and writes, at once or one by one", async () => {
  const names = ["a", "b", "c", "a/a", "a/b", "b/a", "c/a", "a/a/b", "b/a/a"]
  for (const seed of [745, ...Array.from({ length: thorough ? 200 : 30 }, (_, n) => n + 1)]) {
    const random = seeded(seed)
    const pick = (list) => list[Math.floor(random() * list.length)]
    const w = simulated({ "a/a": "one", "a/b/c": "two", b: "three" }, { hiddenAttributes: seed % 5 === 0 })
    const [trees, checkpoints, done] = [[await w.tree()], [], []]
    while (checkpoints.length < 6) {
      const tree = trees.at(-1)
      const [old, name] = [pick(Object.keys(tree)), pick(names)]
      const blocked = Object.keys(tree).some((each) => name.startsWith(`${each}/`) && !tree[each].folder)
      const isFree = !(name in tree) && !blocked
      const edits = pick([
        old && isFree && !name.startsWith(`${old}/`) && { [name]: { renamed: old } },
        old && isFree && !name.startsWith(`${old}/`) && { [name]: { renamed: old } },
        old && { [old]: { kept: true } },
        old && !tree[old].folder && { [old]: pick([null, `edit ${trees.length}`]) },
        isFree && { [name]: `new ${trees.length}` },
      ])
      if (!edits) continue
      done.push(edits)
      checkpoints.push((await w.change(edits)).checkpoint)
      trees.push(await w.tree())
    }
    const about = JSON.stringify({ seed, done })
    const attempt = (promise) => promise.then(w.tree, (error) => error.message)
    for (const [index, to] of checkpoints.entries()) {
      expect(await attempt(w.rewind({ to })), `${about} back to ${index}`).toEqual(trees[index])
      expect(await attempt(w.redo()), `${about} forward from ${index}`).toEqual(trees.at(-1))
    }
    for (const tree of trees.slice(0, -1).reverse()) expect(await attempt(w.rewind()), about).toEqual(tree)
  }
})

it("does not move to another disk what a program writes to meanwhile", async () => {
  const disk = new Disk({ mounts: ["/work/far"] })
  disk.outside((fs) => lay(fs, ROOT, { "d/log": "1", far: { folder: 0o755 } }))
  disk.onCall = ({ name, path }) => {
    if (name !== "setMode" || !path.endsWith("/log")) return
    const parked = disk.outside((fs) => fs.list(ROOT)).find((entry) => entry.name.endsWith(".moved.tmp"))
    disk.outside((fs) => lay(fs, ROOT, { [`${parked.name}/log`]: "12" }))
  }
  expect((await failure(onDisk(disk).change({ "far/d": { renamed: "d" } }))).message).toContain("wrote to it")
  expect(await onDisk(disk).tree()).toEqual(complete({ "d/log": "12", far: { folder: 0o755 } }))
})

describe("a rewind of a rename", () => {
  const renamed = async () => {
    const w = await onLocalDisk({ "d/a": "one", "d/e/b": "two" })
    await w.change({ z: { renamed: "d" } })
    return w
  }

  it("takes along what someone has written or added since", async () => {
    const w = await renamed()
    await w.lay({ "z/a": "mine", "z/new": "mine too" })
    await w.rewind()
    expect(await w.tree()).toEqual(complete({ "d/a": "mine", "d/new": "mine too", "d/e/b": "two" }))
  })

  it("joins a folder that someone has made under the old name", async () => {
    const w = await renamed()
    await w.lay({ "d/e/mine": "mine" })
    await w.rewind()
    expect(await w.tree()).toEqual(complete({ "d/a": "one", "d/e/b": "two", "d/e/mine": "mine" }))
  })

  it("replaces a file there only by force, and a redo brings that back", async () => {
    const w = await renamed()
    await w.lay({ "d/a": "mine" })
    const theirs = await w.tree()
    expect(await failure(w.rewind())).toMatchObject({ _tag: "RewindConflict", paths: [w.path("d/a")], forcible: true })
    await w.rewind({ force: true })
    expect(await w.tree()).toEqual(complete({ "d/a": "one", "d/e/b": "two" }))
    await w.redo()
    expect(await w.tree()).toEqual(theirs)
  })

  it("says so if what was moved is gone", async () => {
    const w = await renamed()
    Fs.renameSync(w.path("z"), w.path("elsewhere"))
    expect(await failure(w.rewind())).toMatchObject({ _tag: "RewindConflict", paths: [w.path("z")] })
  })

  it.each(["z/e/b", "d/e/b"])("can be limited to %s, and then finished", async (name) => {
    const w = await renamed()
    await w.rewind({ paths: [w.path(name)] })
    expect(await w.tree()).toEqual(complete({ "z/a": "one", "z/e": { folder: 0o755 }, "d/e/b": "two" }))
    await w.rewind()
    expect(await w.tree()).toEqual(complete({ "d/a": "one", "d/e/b": "two" }))
  })

  it("that is limited to the folder reaches what was done inside it under its old name", async () => {
    const w = await onLocalDisk({ "d/a": "one", other: "x" })
    const { checkpoint } = await w.change({ "d/a": "two", other: "y" })
    await w.change({ z: { renamed: "d" } })
    await w.rewind({ to: checkpoint, paths: [w.path("z")] })
    expect(await w.tree()).toEqual(complete({ "d/a": "one", other: "y" }))
  })
})

describe.skipIf(process.platform === "win32").each([
  ["moved", { z: { renamed: "d" } }],
  ["deleted", { d: { kept: true } }],
])("one file of a folder that was %s", (_, change) => {
  it("comes back into folders with the modes that they had", async () => {
    const w = await onLocalDisk({ "d/a": "one", "d/e/b": "two" })
    const modes = () => ["d", "d/e"].map((name) => Fs.statSync(w.path(name)).mode & 0o777)
    Fs.chmodSync(w.path("d"), 0o750)
    Fs.chmodSync(w.path("d/e"), 0o711)
    await w.change(change)
    const gone = await w.tree()
    expect((await w.rewind({ paths: [w.path("d/e/b")] })).warnings).toEqual([])
    expect(modes()).toEqual([0o750, 0o711])
    await w.redo()
    expect(await w.tree()).toEqual(gone)
    await w.rewind({ paths: [w.path("d/e/b")] })
    await w.rewind()
    expect(modes()).toEqual([0o750, 0o711])
  })
})

describe("a delete by renaming", () => {
  const deleted = async (options) => {
    const w = await onLocalDisk({ "d/a": "one", "d/b": "two" }, options)
    const { ino } = Fs.statSync(w.path("d/a"))
    await w.change({ d: { kept: true } })
    return { ...w, ino }
  }

  it("brings back the very files, and is not redone over someone's work", async () => {
    const w = await deleted()
    await w.rewind()
    expect(Fs.statSync(w.path("d/a")).ino).toBe(w.ino)
    await w.lay({ "d/a": "ONE" })
    expect(await failure(w.redo())).toMatchObject({ _tag: "RewindConflict", paths: [w.path("d")], forcible: true })
  })

  it("gives back one file alone, and then the rest", async () => {
    const w = await deleted()
    await w.rewind({ paths: [w.path("d/b")] })
    expect(await w.tree()).toEqual(complete({ "d/b": "two" }))
    await w.rewind()
    expect(await w.tree()).toEqual(complete({ "d/a": "one", "d/b": "two" }))
  })

  const keptIn = ({ state }) => Fs.readdirSync(state, { recursive: true }).filter((path) => /deleted.\w+$/.test(path))

  it("keeps nothing without a checkpoint", async () => {
    const w = await deleted({ checkpoints: "off" })
    expect([await w.tree(), keptIn(w)]).toEqual([{}, []])
  })

  it("goes when its checkpoint is pruned", async () => {
    const w = await deleted({ checkpointBytes: 1 })
    expect(keptIn(w)).toHaveLength(1)
    await w.change({ x: "new" })
    expect(keptIn(w)).toEqual([])
  })
})
