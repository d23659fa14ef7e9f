import * as Effect from "effect/Effect"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { join, relative, sep } from "node:path"
import { describe, expect, it } from "vitest"
import { openLocal } from "./harness.ts"

const NAMES = ["a/f", "a/x.log", "a/b/f", "a/b/x.log", "a/b/c/f", "b/f", "b/x.log", "b/a/y.log", "c/f", "c/a/f", "f"]

const pathsIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => join(folder, name))
const isFolder = (path) => fs.existsSync(path) && fs.lstatSync(path).isDirectory()
const isInside = (outer, path) => (path + sep).startsWith(outer + sep)
const snapshot = (root) => pathsIn(root).map((path) => [path, isFolder(path) || fs.readFileSync(path, "utf8")])

/** Moves, swaps and replaces folders, and edits files. It deletes no ignored file, as nothing could bring that back. */
const shuffle = (root, seed) => {
  const done = []
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length]
  const note = (verb, ...paths) => done.push([verb, ...paths.map((path) => relative(root, path))].join(" "))
  const move = (from, to) => (note("mv", from, to), fs.renameSync(from, to))
  const make = (path) => (note("mkdir", path), fs.mkdirSync(path))
  for (let step = 0; step < 4; step++) {
    const folders = pathsIn(root).filter(isFolder)
    const from = pick(folders)
    const other = pick([root, ...folders.filter((path) => !isInside(from, path))])
    const to = join(other, pick(["a", "b", "c", "f"]))
    const file = pick(pathsIn(root).filter((path) => !isFolder(path) && !/(log|ignore)$/.test(path)))
    const action = pick(["swap", "make", "edit", "move and remake", "move", "move"])
    if (action === "swap" && !isInside(other, from)) {
      move(from, join(root, "t"))
      move(other, from)
      move(join(root, "t"), other)
    } else if (action === "make" && !fs.existsSync(to)) make(to)
    else if (action === "edit" && file) {
      note("edit", file)
      fs.appendFileSync(file, "more\n")
    } else if (!isInside(to, from) && !(isFolder(to) && pathsIn(to).some((path) => path.endsWith(".log")))) {
      note("rm -rf", to)
      fs.rmSync(to, { recursive: true, force: true })
      move(from, to)
      if (action === "move and remake") make(from)
    }
  }
  return done.join("; ")
}

it.skipIf(process.platform === "win32").each(Array.from({ length: 30 }, (_, n) => (n + 1) * 7919))(
  "takes back and redoes any moves of folders, with their ignored files (seed %i)",
  async (seed) => {
    const w = await openLocal({ ".gitignore": "*.log\n", ...Object.fromEntries(NAMES.map((name) => [name, name])) })
    const { tracking, history } = w.emend
    const before = snapshot(w.root)
    // Old enough for folders to be passed over as unchanged.
    await new Promise((resolve) => setTimeout(resolve, 60))
    await w.run(tracking.begin())
    const script = shuffle(w.root, seed)
    const { checkpoint, warnings } = await w.run(tracking.end())
    const after = snapshot(w.root)
    expect(warnings, script).toEqual([])
    if (checkpoint !== undefined) await w.run(history.rewind({}))
    expect(snapshot(w.root), script).toEqual(before)
    if (checkpoint !== undefined) await w.run(history.redo())
    expect(snapshot(w.root), script).toEqual(after)
  },
)

describe.skipIf(process.platform === "win32")("what is in the way of a tangled move", () => {
  const sh = (w, script) => execFileSync("sh", ["-c", script], { cwd: w.root })
  const shell = async (w, script) => {
    await w.run(w.emend.tracking.begin())
    sh(w, script)
    return (await w.run(w.emend.tracking.end())).checkpoint
  }

  it("is named if it has the old name of a file that was moved and deleted, and gives way to force", async () => {
    const w = await openLocal({ f: "old\n" })
    const { checkpoint: to } = await w.call("move", { from: "f", to: "g" })
    await shell(w, "rm g")
    await w.put({ f: "mine\n" })
    const refusal = await w.run(Effect.flip(w.emend.history.rewind({ to })))
    expect(refusal).toMatchObject({ _tag: "RewindConflict", paths: ["f"], forcible: true })
    await w.run(w.emend.history.rewind({ to, force: true }))
    expect(await w.tree()).toEqual({ f: "old\n" })
    await w.run(w.emend.history.redo())
    expect(await w.tree()).toEqual({ f: "mine\n" })
  })

  it("is named if it is a file where a folder is needed", async () => {
    const w = await openLocal({ "d/f": "f\n" })
    const { checkpoint: to } = await w.call("move", { from: "d/f", to: "g" })
    sh(w, "rm -rf d; echo mine > d")
    const refusal = await w.run(Effect.flip(w.emend.history.rewind({ to })))
    expect(refusal).toMatchObject({ _tag: "RewindConflict", paths: ["d"], forcible: false })
  })
})
