import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { Changes } from "../src/Changes.ts"
import { Planner } from "../src/Planner.ts"
import * as Tool from "../src/Tool.ts"
import { onEachLayer, opener, openLocal } from "./harness.ts"

const inodeOf = (w, name) => Fs.lstatSync(join(w.root, name)).ino
const patch = (...lines) => ({ patch: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") })
const many = Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`d/${n}.txt`, `${n}\n`]))

/** A tool that calls the planner's verbs as its input lists them. */
const plan = Tool.make("plan", {
  description: "Runs verbs.",
  kind: "edit",
  needs: ["write"],
  parameters: Schema.Struct({ verbs: Schema.Array(Schema.Array(Schema.String)) }),
  run: ({ verbs }) =>
    Changes.apply(
      Planner.use((planner) => Effect.forEach(verbs, ([verb, ...rest]) => planner[verb](...rest), { discard: true })),
    ),
})

it.skipIf(process.platform === "win32")("renames what could not be loaded, and stores none of it", async () => {
  const w = await openLocal({ "d/big": "x".repeat(2_000_000) }, { limits: { transaction_bytes: 1000 } })
  execFileSync("mkfifo", ["d/pipe"], { cwd: w.root })
  const inodes = [inodeOf(w, "d"), inodeOf(w, "d/big")]
  await w.call("move", { from: "d/big", to: "d/huge" })
  await w.call("apply_patch", patch("*** Update File: d/huge", "*** Move to: d/vast"))
  const { files } = await w.call("move", { from: "d", to: "z" })
  expect(files.map(({ type, path, from }) => [type, from.path, path].join(" ")).sort()).toEqual([
    "file d/pipe z/pipe",
    "file d/vast z/vast",
    "folder d z",
  ])
  expect([inodeOf(w, "z"), inodeOf(w, "z/vast")]).toEqual(inodes)
  expect((await w.run(w.emend.history.diff())).text).toContain("Moved folder d to z")
  for (const _ of [1, 2, 3]) await w.call("rewind", {})
  expect([inodeOf(w, "d"), inodeOf(w, "d/big")]).toEqual(inodes)
})

it("applies policy to all that a rename would take, there and back", async () => {
  const w = await openLocal(
    { "d/a": "x" },
    {
      permissions: {
        deny: [
          { action: "edit", path: "/z/a" },
          { action: "read", path: "*.key" },
        ],
      },
    },
  )
  expect((await w.refusal("move", { from: "d", to: "z" }))._tag).toBe("Denied")
  await w.call("move", { from: "d", to: "y" })
  await w.put({ "y/new.key": "secret" })
  expect((await w.refusal("rewind", {})).message).toContain("holds something that may not be read")
})

onEachLayer("a folder", (open) => {
  it("carries what was seen inside it, there and back", async () => {
    const w = await open({ "d/a": "x\n", "d/b": "y\n" })
    await w.call("read", { file_path: "d/a" })
    await w.call("move", { from: "d", to: "z" })
    await w.call("read", { file_path: "z/b" })
    expect((await w.call("write", { file_path: "z/a", content: "X\n" }, { dryRun: true })).files).toHaveLength(1)
    await w.call("rewind", {})
    await w.call("write", { file_path: "d/b", content: "Y\n" })
    expect(await w.tree()).toEqual({ "d/a": "x\n", "d/b": "Y\n" })
  })

  it("is not deleted with a read-only file inside", async () => {
    const w = await open({ "d/e/a": { text: "x", mode: 0o444 } })
    expect(await w.refusal("delete", { path: "d", recursive: true })).toMatchObject({
      _tag: "ReadOnlyFile",
      path: "d/e/a",
    })
  })

  const before = { "d/a": "one", "d/e/b": "two", main: "d" }
  it.each([
    ["write d/a ONE, write main z, move d z", { "z/a": "ONE", "z/e/b": "two", main: "z" }],
    ["move d z, write z/a ONE, write z/e/c new", { "z/a": "ONE", "z/e/b": "two", "z/e/c": "new", main: "d" }],
    ["move d z, remove z/a, move z/e/b b", { b: "two", main: "d" }],
    ["move d z, write d/a shim", { "z/a": "one", "z/e/b": "two", "d/a": "shim", main: "d" }],
    ["move d z, write d/new shim, text z/a", { "z/a": "one", "z/e/b": "two", "d/new": "shim", main: "d" }],
    ["move d/e d/f, move main d/main, move d z", { "z/a": "one", "z/f/b": "two", "z/main": "d" }],
    ["remove main, move d main", { "main/a": "one", "main/e/b": "two" }],
  ])("is moved in the plan %s", async (verbs, after) => {
    const w = await open(before, { extra_tools: [plan] })
    await w.call("plan", { verbs: verbs.split(", ").map((verb) => verb.split(" ")) })
    expect(await w.tree()).toEqual(after)
    await w.call("rewind", {})
    expect(await w.tree()).toEqual(before)
    await w.run(w.emend.history.redo())
    expect(await w.tree()).toEqual(after)
  })
})

it("keeps a large delete by renaming, and reports its progress", async () => {
  const w = await openLocal(many, { limits: { transaction_bytes: 1000 } })
  const [inode, reports] = [inodeOf(w, "d"), []]
  const { text } = await w.call(
    "delete",
    { path: "d", recursive: true },
    { onProgress: ({ done }) => reports.push(done) },
  )
  expect(text).toContain("Deleted folder d (1,001 files inside).")
  expect(reports).toEqual([250, 500, 750, 1000])
  expect((await w.call("rewind", {})).text).toContain("Created folder d (1,001 files inside).")
  expect(inodeOf(w, "d")).toBe(inode)
})

it("exports renames, with the edits and deletes around them, as a patch that git applies", async () => {
  const files = { "d/a": "one\n", "d/e/b": "two\n", "d/gone": "three\n", f: "four\n", "big/x": "x".repeat(9_000_000) }
  const [w, copy] = [await openLocal(files), await openLocal(files)]
  const { checkpoint: since } = await w.call("edit", { file_path: "d/a", old_string: "one", new_string: "ONE" })
  await w.call("write", { file_path: "d/new", content: "new\n" })
  await w.call("move", { from: "d", to: "y" })
  await w.call("delete", { path: "y/gone" })
  await w.call("move", { from: "f", to: "y/f" })
  await w.call("move", { from: "y", to: "z" })
  await w.call("edit", { file_path: "z/f", old_string: "four", new_string: "FOUR" })
  await w.call("delete", { path: "big", recursive: true })
  const input = await w.run(w.emend.history.patch({ since }))
  execFileSync("git", ["apply"], { cwd: copy.root, input, stdio: "pipe" })
  expect(await copy.tree()).toEqual(await w.tree())
})

describe("a hard link", () => {
  const linked = async (name) => {
    const w = await openLocal({ [name]: "one\n", other: "x\n" })
    Fs.linkSync(join(w.root, name), join(w.root, "twin"))
    return w
  }

  it.each(["node_modules/p/a", "lib/site-packages/a"])(
    "under %s is cut, so that the store stays as it is",
    async (file_path) => {
      const w = await linked(file_path)
      expect((await w.call("edit", { file_path, old_string: "one", new_string: "two" })).warnings).toEqual([])
      expect([await w.text(file_path), await w.text("twin")]).toEqual(["two\n", "one\n"])
    },
  )

  it("elsewhere is kept through an edit with a move, and the result says so", async () => {
    const w = await linked("a")
    const { text } = await w.call("apply_patch", patch("*** Update File: a", "*** Move to: b", "@@", "-one", "+two"))
    expect(text).toContain("changes 1 other name too")
    expect([inodeOf(w, "b"), await w.text("twin")]).toEqual([inodeOf(w, "twin"), "two\n"])
    await w.call("rewind", {})
    expect([inodeOf(w, "a"), await w.text("twin")]).toEqual([inodeOf(w, "twin"), "one\n"])
  })

  it("is not cut by an edit with a move onto a name that was taken", async () => {
    const w = await linked("a")
    const input = patch("*** Delete File: other", "*** Update File: a", "*** Move to: other", "@@", "-one", "+two")
    for (const dryRun of [true, false])
      expect((await w.refusal("apply_patch", input, { dryRun })).message).toContain("hard links")
  })

  it("is not given two contents, as a dry run foresees", async () => {
    const w = await linked("a")
    const input = patch("*** Update File: a", "@@", "-one", "+two", "*** Update File: twin", "@@", "-one", "+three")
    expect((await w.refusal("apply_patch", input, { dryRun: true })).message).toContain("two hard links")
  })
})

it.skipIf(process.platform === "win32")("keeps a shared folder itself if its ACL cannot be read", async () => {
  const attributes = () => Effect.succeed({ values: {}, complete: false })
  const bare = Effect.map(LocalFileSystem.make, (fs) => ({ ...fs, attributes }))
  const w = await opener(() => ({ layer: Layer.effect(FileSystemService, bare) }))({ "d/shared/a": "1" })
  const shared = join(w.root, "d/shared")
  Fs.chmodSync(shared, 0o770)
  await w.call("delete", { path: "d", recursive: true })
  await w.call("rewind", {})
  expect([Fs.statSync(shared).mode & 0o777, Fs.readdirSync(shared)]).toEqual([0o770, ["a"]])
})

it.skipIf(process.platform === "win32")("a rewind tells of writes to what was deleted by renaming", async () => {
  const w = await openLocal(many)
  const held = Fs.openSync(join(w.root, "d/7.txt"), "a")
  const rewound = async () => JSON.stringify(await w.call("rewind", {}))
  await w.call("delete", { path: "d", recursive: true })
  expect(await rewound()).not.toContain("Check")
  await w.call("delete", { path: "d", recursive: true })
  Fs.writeSync(held, "late")
  Fs.closeSync(held)
  expect(await rewound()).toContain("Check d: what was deleted has been written to since")
})
