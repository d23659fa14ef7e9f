import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { openLocal } from "./harness.ts"

const sh = (w, script) => execFileSync("sh", ["-c", script], { cwd: w.root })
const tracked = async (w, work) => (await w.run(w.emend.tracking.begin()), await work(), w.run(w.emend.tracking.end()))
const shell = (script) => (w) => tracked(w, () => sh(w, script))
const edit =
  (file_path, old_string = "one", new_string = "two") =>
  async (w) => {
    await w.call("read", { file_path })
    await w.call("edit", { file_path, old_string, new_string })
  }
const append = (file_path) => (w) => w.call("write", { file_path, content: "more\n", append: true })
const remove = (path) => async (w) => (await w.call("read", { file_path: path }), w.call("delete", { path }))
const link = shell("ln f h")

const isStored = (w, text) =>
  fs
    .readdirSync(w.state, { recursive: true, encoding: "utf8" })
    .map((name) => join(w.state, name))
    .some(
      (path) => fs.statSync(path).isFile() && [text, btoa(text)].some((form) => fs.readFileSync(path).includes(form)),
    )

describe.skipIf(process.platform === "win32")("a write through a hard link is taken back under every name", () => {
  it.each([
    ["link, edit the new name", "true", [link, edit("h")]],
    ["link, edit the old name", "true", [link, edit("f")]],
    ["link, append", "true", [link, append("h")]],
    ["link, append to both", "true", [link, append("h"), append("f")]],
    ["edit, link, edit", "true", [edit("f"), link, edit("h", "two", "three")]],
    ["link, shell, edit", "true", [link, shell("echo more >> h"), edit("h")]],
    ["link, edit, move", "true", [link, edit("h"), shell("mv h g")]],
    ["write and link in one command", "true", [shell("echo more >> f; ln f a; ln f h")]],
    ["write and unlink in one command", "ln f h", [shell("rm h; echo more >> f")]],
    ["edit, delete", "ln f h", [edit("h"), remove("h")]],
    ["edit, delete the other", "ln f h", [edit("f"), remove("h")]],
    ["edit, rm", "ln f h", [edit("h"), shell("rm h")]],
    ["edit, rm the other", "ln f h", [edit("h"), shell("rm f")]],
    ["edit, replace the other", "ln f h", [edit("h"), shell("echo new > t; mv t f")]],
    ["edit, replace", "ln f h", [edit("h"), shell("echo new > t; mv t h")]],
  ])("%s", async (_, setup, steps) => {
    const w = await openLocal({ f: "one\n" })
    const { history } = w.emend
    sh(w, setup)
    const trees = [await w.tree()]
    for (const step of steps) trees.push((await step(w), await w.tree()))
    await w.run(history.rewind({ to: (await w.run(history.list())).at(-1)?.id }))
    expect(await w.tree()).toEqual(trees[0])
    await w.run(history.redo())
    expect(await w.tree()).toEqual(trees.at(-1))
    for (const tree of trees.toReversed().slice(1)) {
      await w.run(history.rewind({}))
      expect(await w.tree()).toEqual(tree)
    }
  })

  it.each([
    ["ln f h", "true"],
    ["true", "ln f h"],
  ])("is recorded once during a command: %s, then %s", async (setup, script) => {
    const w = await openLocal({ f: "one\n" })
    sh(w, setup)
    const before = await w.tree()
    const { paths } = await tracked(w, async () => {
      sh(w, script)
      await edit("h")(w)
      await edit("h", "two", "three")(w)
    })
    expect(paths).toEqual(script === "true" ? [] : ["h"])
    await w.run(w.emend.history.rewind({ to: (await w.run(w.emend.history.list())).at(-1)?.id }))
    expect(await w.tree()).toEqual(before)
  })

  it("keeps what someone has added since", async () => {
    const w = await openLocal({ f: "one\n2\n3\n4\n" })
    const { checkpoint: to } = await link(w)
    await edit("h")(w)
    sh(w, "rm h; echo mine >> f")
    await w.run(w.emend.history.rewind({ to, force: true }))
    expect(await w.tree()).toEqual({ f: "one\n2\n3\n4\nmine\n" })
  })
})

describe.skipIf(process.platform === "win32")("a secret that has its name from a link", () => {
  it.each([
    ["ln -s c .aws", "c/config", {}],
    ["ln -s c .ssh", "c/deep/down/key", {}],
    ["ln -s c .docker", "c/config.json", {}],
    ["mkdir d; ln -s d .kube; ln -s ../c d/more; ln -s . d/loop", "c/config", {}],
    ["ln -s c vault", "c/token", { permissions: { deny: [{ action: "read", path: "vault/token" }] } }],
  ])("is not stored: %s", async (script, path, settings) => {
    const w = await openLocal({ [path]: "hunter2\n", plain: "ordinary\n" }, settings)
    sh(w, script)
    for (const command of ["true", "echo x > other"]) await shell(command)(w)
    expect([isStored(w, "hunter2\n"), isStored(w, "ordinary\n")]).toEqual([false, true])
  })
})

describe.skipIf(process.platform === "win32")("an ignored secret", () => {
  const files = { ".gitignore": ".env\n", "a/.env": "hunter2\n", "b/f": "f\n" }

  it.each([
    ["cp a/.env b/backup.txt", ["b/backup.txt"]],
    ["ln a/.env b/backup.txt", ["b/backup.txt"]],
    ["mv a/.env b/backup.txt", []],
    ["mv a c; cp c/.env b/backup.txt", ["b/backup.txt"]],
  ])("is not stored under another name: %s", async (script, copies) => {
    const w = await openLocal(files)
    // Old enough for its folder to be passed over as unchanged.
    await new Promise((resolve) => setTimeout(resolve, 100))
    const { uncovered } = await shell(`${script}; echo hunter3 > alike`)(w)
    expect(uncovered).toEqual(copies.map((path) => ({ path, reason: "secretCopy" })))
    await shell("echo x > b/f")(w)
    expect([isStored(w, "hunter2\n"), isStored(w, "hunter3\n")]).toEqual([false, true])
  })

  it("does not make a secret of its template", async () => {
    const w = await openLocal({ ...files, "a/.env.example": "hunter2\n" })
    await shell("touch a/.env.example; cp a/.env.example b/copy")(w)
    expect(await shell("rm a/.env.example b/copy")(w)).toMatchObject({
      paths: ["a/.env.example", "b/copy"],
      warnings: [],
    })
    expect(isStored(w, "hunter2\n")).toBe(true)
  })
})
