import * as Fs from "node:fs"
import { basename, relative } from "node:path"
import { describe, expect, it } from "vitest"
import { Disk, seeded } from "./support/disk.ts"
import { folder, text } from "./support/tree.ts"
import { failure, onDisk, onLocalDisk } from "./support/workspace.ts"

const filesOf = (work, { files }) => files.map(({ path, kind }) => `${kind} ${relative(work.root, path)}`)
const shown = ({ changes }) =>
  changes.map(({ path, before, after }) => [basename(path), ...[before, after].map((s) => s.bytes && text(s.bytes))])

describe("checkpoints", () => {
  it("are shared by the changes of one message, and show their net effect", async () => {
    const work = await onLocalDisk({ a: "1", b: "b", c: "c" })
    const first = await work.change({ a: "2", tmp: "t" }, { message: "m", tool: "write" })
    await work.change({ b: null, "x/b": { from: "b" } }, { message: "m", tool: "move" })
    await work.change({ "x/b": null, y: { from: "x/b" } }, { message: "m", tool: "move" })
    const last = await work.change({ a: "3", tmp: null, c: null, d: "d" }, { message: "m" })
    const [checkpoint, ...others] = await work.history()
    expect(others).toEqual([])
    expect([first.checkpoint, last.checkpoint]).toEqual([checkpoint.id, checkpoint.id])
    expect(checkpoint).toMatchObject({ session: "s", message: "m", tools: ["write", "move", "edit"], undone: false })
    expect(filesOf(work, checkpoint)).toEqual(["changed a", "moved y", "removed c", "added d"])
    expect(shown(await work.changesOf(undefined))[0]).toEqual(["a", "1", "3"])
    await work.rewind()
    expect(await work.tree()).toEqual({ a: "1", b: "b", c: "c" })
  })

  it("name a folder that was moved or removed, and not all that it held", async () => {
    const work = await onLocalDisk({ "d/a": "a", "d/b": "b", "x/y/z": "z" })
    await work.change({ d: null, "d/a": null, "d/b": null, e: { from: "d" }, "e/a": { from: "d/a" } }, { message: "m" })
    await work.change({ x: null, "x/y": null, "x/y/z": null }, { message: "m" })
    expect((await work.history())[0].files).toEqual([
      { kind: "removed", path: work.path("d/b") },
      { kind: "moved", path: work.path("e"), from: work.path("d") },
      { kind: "removed", path: work.path("x") },
    ])
  })

  it("are separate without a message id, and between sessions with the same one", async () => {
    const work = await onLocalDisk()
    for (const [name, about] of Object.entries({
      a: {},
      b: {},
      c: { message: "m" },
      d: { session: "t", message: "m" },
    })) {
      await work.change({ [name]: name }, about)
    }
    const names = async (filter) => (await work.history(filter)).flatMap((each) => filesOf(work, each))
    expect(await names()).toEqual(["added d", "added c", "added b", "added a"])
    expect(await names({ session: "s", limit: 2 })).toEqual(["added c", "added b"])
  })

  it("are found by id, by its start and by message, and an unknown one names the newest", async () => {
    const work = await onLocalDisk({ a: "1" })
    const { checkpoint } = await work.change({ a: "2" }, { message: "first" })
    await work.change({ a: "3" })
    for (const id of [checkpoint, checkpoint.slice(0, 7), "first"]) {
      expect(shown(await work.changesOf(id))).toEqual([["a", "1", "2"]])
    }
    expect((await failure(work.changesOf("nope"))).message).toContain(checkpoint)
    expect(await failure(work.rewind({ to: checkpoint, session: "t" }))).toMatchObject({ _tag: "NoCheckpoint" })
  })

  it("show what emend wrote and nothing that others did, then or since", async () => {
    const work = await onLocalDisk({ a: "1" })
    const long = "x".repeat(5000)
    await work.change({ a: "2" }, { message: "m" })
    await work.lay({ a: "mine" })
    await work.change({ a: long }, { message: "m" })
    Fs.rmSync(work.path("a"))
    expect(shown(await work.changesOf("m"))).toEqual([
      ["a", "1", "2"],
      ["a", "mine", long],
    ])
  })
})

describe("rewind", () => {
  it("goes further back each time, and redo comes forward again", async () => {
    const work = await onLocalDisk({ a: "0" })
    for (const a of ["1", "2", "3"]) await work.change({ a })
    const seen = []
    for (const step of ["rewind", "rewind", "redo", "rewind", "rewind", "redo", "redo", "redo"]) {
      await work[step]()
      seen.push((await work.tree()).a)
    }
    expect(seen.join("")).toBe("21210123")
    expect((await failure(work.redo())).message).toMatch(/nothing to redo/)
    expect((await work.history()).map(({ undone }) => undone)).toEqual([false, false, false])
  })

  it("takes what was just redone for the latest, also if that was part of a checkpoint", async () => {
    const work = await onLocalDisk({ a: "0", b: "0" })
    const first = await work.change({ a: "1", b: "1" })
    await work.rewind({ paths: [work.path("b")] })
    await work.change({ a: "2" })
    await work.redo()
    expect((await work.changesOf(undefined)).checkpoint.id).toBe(first.checkpoint)
    const seen = []
    for (const step of ["rewind", "rewind", "rewind", "redo", "redo", "redo"]) {
      await work[step]()
      seen.push(Object.values(await work.tree()).join(""))
    }
    expect(seen).toEqual(["20", "10", "00", "10", "20", "21"])
  })

  it("goes back to `to` through a redo in the order in which things happened", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1" })
    await work.rewind()
    const { checkpoint: to } = await work.change({ a: "2" })
    await work.change({ a: "0" })
    await work.redo()
    await work.rewind({ to })
    expect(await work.tree()).toEqual({ a: "0" })
    expect((await work.history()).map(({ undone }) => undone)).toEqual([true, true, true])
  })

  it("peels interleaved messages apart where one built on the other, and takes them whole where not", async () => {
    const work = await onLocalDisk({ a: "0" })
    for (const [a, message] of Object.entries({ 1: "m", 2: "n", 3: "m" })) await work.change({ a }, { message })
    expect(await work.use((it) => it.planRewind({}))).toMatchObject({ partial: true })
    for (const a of ["2", "1", "0"]) expect(await work.rewind().then(work.tree)).toEqual({ a })
    await work.change({ x: "1" }, { message: "o" })
    await work.change({ y: "1" }, { message: "p" })
    await work.change({ x: "2" }, { message: "o" })
    expect(await work.use((it) => it.planRewind({}))).toMatchObject({ partial: false })
    expect(await work.rewind().then(work.tree)).toEqual({ a: "0", y: "1" })
  })

  it.runIf(process.getuid?.() === 0)("gives what was moved or deleted back to its owner", async () => {
    const work = await onLocalDisk({ "d/a": "a", "d/l": { symlink: "a" } })
    const owners = (top) => ["", "/a", "/l"].map((name) => Fs.lstatSync(work.path(top + name)).uid)
    for (const [index, name] of ["d", "d/a", "d/l"].entries()) Fs.lchownSync(work.path(name), index + 1, 0)
    const gone = { d: null, "d/a": null, "d/l": null }
    await work.change({ ...gone, e: { from: "d" }, "e/a": { from: "d/a" }, "e/l": { from: "d/l" } })
    expect(owners("e")).toEqual([1, 2, 3])
    await work.rewind()
    await work.change({ "d/a": "edited" }, { message: "m" })
    await work.change(gone, { message: "m" })
    await work.rewind()
    expect(owners("d")).toEqual([1, 2, 3])
  })

  it.runIf(process.getuid?.() === 0)("gives a file back to its owner although another has taken its name", async () => {
    const theirs = { text: "a", mode: 0o4755, uid: 7 }
    const work = await onLocalDisk({ a: theirs, b: theirs, c: theirs })
    const owners = () => ["a", "b", "c"].map((name) => Fs.lstatSync(work.path(name)).uid)
    await work.change({ a: null, b: null, c: { text: "edited", mode: 0o4755 } }, { message: "m" })
    await work.change({ a: "new" }, { message: "m" })
    Fs.rmSync(work.path("c"))
    await work.lay({ b: "a", c: "by hand" })
    await work.rewind({ force: true })
    expect(owners()).toEqual([7, 7, 7])
    await work.redo()
    expect(owners()).toEqual([0, 0, 0])
  })

  it.each([
    ["ends in the same bytes", "start\nperson: all ok\n"],
    ["has them at the same offset", "it is ok\n"],
    ["was rewritten", "rewritten by a person\n"],
  ])("never cuts into a line of an appended file that %s", async (_, log) => {
    for (const first of [{}, { other: "x" }]) {
      const work = await onLocalDisk({ log: "start\n" })
      await work.change({ ...first, log: { append: "ok\n" } })
      await work.lay({ log })
      expect(await failure(work.rewind({ force: true }))).toMatchObject({ _tag: "RewindConflict", forcible: false })
      expect((await work.tree()).log).toBe(log)
    }
  })

  it.each([
    ["one after the other", [{ a: "y" }, { twin: "z" }]],
    ["at once", [{ a: "y", twin: "y" }]],
    ["by appending", [{ a: { append: "1\n" } }, { twin: { append: "2\n" } }]],
    ["in both ways", [{ a: "y" }, { twin: { append: "2\n" } }]],
  ])("undoes changes made through two hard links %s", async (_, steps) => {
    const work = await onLocalDisk({ a: "x", twin: { hardlink: "a" } })
    for (const edits of steps) await work.change(edits, { message: "m" })
    const changed = await work.tree()
    expect(await work.rewind().then(work.tree)).toEqual({ a: "x", twin: "x" })
    expect(await work.redo().then(work.tree)).toEqual(changed)
  })

  it("leaves alone the hard links of a file that only held a name for a while", async () => {
    const work = await onLocalDisk({ a: "A", b: "B", twin: { hardlink: "b" } })
    await work.change({ a: null }, { message: "m" })
    await work.change({ b: null, a: { from: "b" } }, { message: "m" })
    expect(await work.rewind().then(work.tree)).toEqual({ a: "A", b: "B", twin: "B" })
    Fs.linkSync(work.path("a"), work.path("other"))
    expect(await work.redo().then(work.tree)).toEqual({ a: "B", other: "A", twin: "B" })
  })

  it.each([null, "edited"])("follows a path through a move to what was done with it since: %s", async (b) => {
    const work = await onLocalDisk({ a: "1", other: "1" })
    await work.change({ a: null, b: { from: "a" } })
    await work.change({ b, other: "2" })
    expect(await work.rewind({ paths: [work.path("a")] }).then(work.tree)).toEqual({ a: "1", other: "2" })
    expect(await work.rewind().then(work.tree)).toEqual({ a: "1", other: "1" })
  })

  it("undoes everything back to `to`, and one redo reverses that", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1" })
    const { checkpoint } = await work.change({ a: "2" })
    await work.change({ a: "3", b: "new" })
    await work.rewind({ to: checkpoint })
    expect(await work.tree()).toEqual({ a: "1" })
    expect((await work.history()).map(({ undone }) => undone)).toEqual([true, true, false])
    expect((await failure(work.rewind({ to: checkpoint }))).message).toMatch(/nothing to rewind/)
    await work.redo()
    expect(await work.tree()).toEqual({ a: "3", b: "new" })
  })

  it("is narrowed by `paths`, and the rest can follow later", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1", "new/b": "1", "new/c": "1" })
    await work.change({ z: "1" })
    await work.rewind({ paths: [work.path("new/b")] })
    expect(await work.tree()).toEqual({ a: "1", new: folder, "new/c": "1", z: "1" })
    await work.rewind({ paths: [work.path("new")] })
    expect(await work.tree()).toEqual({ a: "1", z: "1" })
    expect(await work.history()).toMatchObject([{ partlyUndone: false }, { undone: false, partlyUndone: true }])
    expect(await failure(work.rewind({ paths: [work.path("new")] }))).toMatchObject({ reason: "elsewhere" })
    await work.rewind()
    await work.rewind()
    expect(await work.tree()).toEqual({ a: "0" })
  })

  it("takes both ends of a move, and the folder that a file was in, when one path is named", async () => {
    const work = await onLocalDisk({ d: { folder: 0o700 }, "d/a": "a", "d/b": "b" })
    const moves = { e: { from: "d" }, "e/a": { from: "d/a" }, "e/b": { from: "d/b" } }
    await work.change({ d: null, "d/a": null, "d/b": null, ...moves })
    await work.rewind({ paths: [work.path("e/a")] })
    expect(await work.tree()).toEqual({ d: { folder: 0o700 }, "d/a": "a", e: { folder: 0o700 }, "e/b": "b" })
    await work.rewind()
    expect(await work.tree()).toEqual({ d: { folder: 0o700 }, "d/a": "a", "d/b": "b" })
  })

  it("keeps to one session if asked, and otherwise covers them all", async () => {
    const work = await onLocalDisk()
    const { checkpoint } = await work.change({ a: "1" })
    await work.change({ b: "1" }, { session: "t" })
    await work.change({ c: "1" })
    await work.rewind({ session: "s", to: checkpoint })
    expect(await work.tree()).toEqual({ b: "1" })
    expect(await failure(work.redo({ session: "t" }))).toMatchObject({ _tag: "NoCheckpoint" })
    await work.redo()
    await work.rewind({ to: checkpoint })
    expect(await work.tree()).toEqual({})
  })

  it("leaves a folder that it made if someone has put something in it", async () => {
    const work = await onLocalDisk()
    await work.change({ "x/y/a": "1" })
    await work.lay({ "x/mine": "mine" })
    await work.rewind()
    expect(await work.tree()).toEqual({ x: folder, "x/mine": "mine" })
  })

  it("is recorded even if the changes cancel out", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1" })
    for (const a of ["2", "1"]) await work.change({ a }, { message: "m" })
    await work.rewind()
    await work.rewind()
    expect(await work.tree()).toEqual({ a: "0" })
  })

  it("must be planned again if the history has moved on", async () => {
    const work = await onLocalDisk()
    await work.change({ a: "1" })
    const { changes, effect } = await work.use((it) => it.planRewind({}))
    await work.change({ b: "1" })
    expect(await failure(work.publish(changes, { effect }))).toMatchObject({ _tag: "Conflict" })
  })

  it("leads back to the start after any mix of interleaved messages, narrowed rewinds and redos", async () => {
    const start = { a: "0", b: "0", c: "0" }
    for (let seed = 1; seed <= 8; seed++) {
      const random = seeded(seed)
      const pick = (items) => items[Math.floor(random() * items.length)]
      const name = () => pick(["a", "b", "c"])
      const work = onDisk(new Disk())
      await work.lay(start)
      const attempt = (step) =>
        step.catch((error) => (error._tag === "NoCheckpoint" ? undefined : Promise.reject(error)))
      for (let n = 1; n <= 16; n++) {
        const change = () => work.change({ [name()]: `${n}`, [name()]: `${n}` }, { message: pick(["m", "n", "o"]) })
        const narrowed = () => work.rewind({ paths: [work.path(name())] })
        await attempt(pick([change, change, work.rewind, narrowed, () => work.redo({ force: true })])())
      }
      while (await attempt(work.rewind()));
      expect(await work.tree(), `seed ${seed}`).toEqual(start)
    }
  })

  it("gives every earlier tree of a random run of changes, and redo every later one", async () => {
    for (const seed of [1, 2, 3]) {
      const random = seeded(seed)
      const pick = (items) => items[Math.floor(random() * items.length)]
      const work = onDisk(new Disk())
      await work.lay({})
      const trees = [await work.tree()]
      const ids = []
      for (let n = 0; n < 20; n++) {
        const now = trees.at(-1)
        const [name, other] = [0, 1].map(() => pick(["", "d/", "d/e/"]) + pick(["a", "b"]))
        const choices = [{ [name]: null }, { [name]: { append: `+${n}` } }, { [name]: { text: `v${n}`, mode: 0o755 } }]
        if (now[other] === undefined) choices.push({ [name]: null, [other]: { from: name } })
        ids.push((await work.change(now[name] === undefined ? { [name]: `n${n}` } : pick(choices))).checkpoint)
        trees.push(await work.tree())
      }
      for (const n of [0, 5, 11]) {
        await work.rewind({ to: ids[n] })
        expect(await work.tree()).toEqual(trees[n])
        await work.redo()
      }
      for (const tree of trees.toReversed().slice(1)) expect(await work.rewind().then(work.tree)).toEqual(tree)
      for (const tree of trees.slice(1)) expect(await work.redo().then(work.tree)).toEqual(tree)
    }
  })
})

describe("someone else's work", () => {
  it("since the change stops the whole rewind, and is named", async () => {
    const work = await onLocalDisk({ a: "0", b: "0", gone: "0" })
    await work.change({ a: "1", b: "1", gone: null })
    await work.lay({ b: "mine", gone: "mine" })
    const paths = [work.path("b"), work.path("gone")]
    expect(await failure(work.rewind())).toMatchObject({ _tag: "RewindConflict", paths, forcible: true })
    expect(await work.tree()).toEqual({ a: "1", b: "mine", gone: "mine" })
  })

  it("between two changes stops it too, also if another session did it", async () => {
    const work = await onLocalDisk({ a: "0" })
    const { checkpoint: to } = await work.change({ a: "1" })
    await work.change({ a: "theirs" }, { session: "t" })
    await work.change({ a: "2" })
    expect(await failure(work.rewind({ to, session: "s" }))).toMatchObject({ _tag: "RewindConflict" })
  })

  it("stops a redo", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1" })
    await work.rewind()
    await work.lay({ a: "mine" })
    expect(await failure(work.redo())).toMatchObject({ _tag: "RewindConflict" })
    const { checkpoint } = await work.redo({ force: true })
    expect(await work.tree()).toEqual({ a: "1" })
    await work.rewind({ to: checkpoint })
    expect(await work.tree()).toEqual({ a: "mine" })
  })

  it("comes back by a plain rewind after a forced redo", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1" })
    await work.rewind()
    await work.lay({ a: "mine" })
    await work.redo({ force: true })
    expect(await failure(work.redo())).toMatchObject({ _tag: "NoCheckpoint" })
    expect(await work.rewind().then(work.tree)).toEqual({ a: "mine" })
    expect(await work.redo().then(work.tree)).toEqual({ a: "1" })
  })

  it("is checkpointed when force replaces it", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1" })
    await work.lay({ a: "mine" })
    const { checkpoint } = await work.rewind({ force: true })
    expect(await work.tree()).toEqual({ a: "0" })
    expect((await work.history())[0]).toMatchObject({ id: checkpoint, tools: ["rewind"] })
    expect(shown(await work.changesOf(checkpoint))).toEqual([["a", "mine", "0"]])
    expect(await work.rewind({ to: checkpoint }).then(work.tree)).toEqual({ a: "mine" })
    await work.redo()
    expect(await work.redo().then(work.tree)).toEqual({ a: "mine" })
  })

  it("is no obstacle if it already undid the change", async () => {
    const work = await onLocalDisk({ a: "0", b: "0" })
    await work.change({ a: "1", b: "1" })
    await work.lay({ a: "0" })
    await work.rewind()
    expect(await work.tree()).toEqual({ a: "0", b: "0" })
  })

  it("in a folder that must become a file again cannot be forced", async () => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: folder })
    await work.lay({ "a/mine": "mine" })
    expect(await failure(work.rewind({ force: true }))).toMatchObject({ paths: [work.path("a/mine")], forcible: false })
  })

  it("cannot be forced if it is a link where a folder was", async () => {
    const work = await onLocalDisk({ "d/e/x": "0" })
    await work.change({ "d/e/x": "1" })
    Fs.renameSync(work.path("d"), work.path("out"))
    Fs.symlinkSync("out", work.path("d"))
    expect(await failure(work.rewind({ force: true }))).toMatchObject({ paths: [work.path("d")], forcible: false })
  })
})

describe("an append", () => {
  it("to a file of any size is rewound and redone without reading the file", async () => {
    const work = await onLocalDisk({ log: "" })
    const size = 5 * 1024 ** 3
    Fs.truncateSync(work.path("log"), size)
    for (const line of ["1\n", "2\n"]) {
      await work.publish([{ kind: "append", path: work.path("log"), bytes: Buffer.from(line) }], { message: "m" })
    }
    await work.rewind()
    expect(Fs.statSync(work.path("log")).size).toBe(size)
    await work.redo()
    expect(Fs.statSync(work.path("log")).size).toBe(size + 4)
  })

  it("is not rewound over a logger's later lines, and by force they are checkpointed", async () => {
    const work = await onLocalDisk({ log: "1\n" })
    await work.change({ log: { append: "ours\n" } })
    Fs.appendFileSync(work.path("log"), "logged\nours\n")
    expect(await failure(work.rewind())).toMatchObject({ _tag: "RewindConflict" })
    await work.rewind({ force: true })
    await work.redo()
    expect(await work.tree()).toEqual({ log: "1\nours\nlogged\nours\n" })
  })

  it("is not rewound over a line that came after the plan", async () => {
    const work = await onLocalDisk({ log: "1\n" })
    await work.change({ log: { append: "ours\n" } })
    const { changes, effect } = await work.use((it) => it.planRewind({}))
    Fs.appendFileSync(work.path("log"), "logged\n")
    expect(await failure(work.publish(changes, { effect }))).toMatchObject({ _tag: "Conflict" })
    expect(await work.tree()).toEqual({ log: "1\nours\nlogged\n" })
  })

  it("is rewound without touching a line that got in just before it", async () => {
    const disk = new Disk()
    const work = onDisk(disk)
    await work.lay({ log: "1\n" })
    const logs = (fs) => fs.writeFile("/work/log", Buffer.from("logged\n"), { how: "append" })
    disk.onCall = ({ name, path }) => {
      if (name === "write" && path === "/work/log") disk.outside(logs)
    }
    await work.change({ log: { append: "ours\n" } })
    disk.onCall = () => undefined
    await work.rewind()
    expect(await work.tree()).toEqual({ log: "1\nlogged\n" })
  })

  it("to a log that has been rotated since cannot be forced", async () => {
    const work = await onLocalDisk({ log: "a long first line\n" })
    await work.change({ log: { append: "ours\n" } })
    await work.lay({ log: "new\n" })
    expect(await failure(work.rewind({ force: true }))).toMatchObject({ _tag: "RewindConflict", forcible: false })
  })
})
