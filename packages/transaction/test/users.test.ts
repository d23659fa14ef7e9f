import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { StateStore } from "../src/StateStore.ts"
import { children } from "./support/processes.ts"
import { onLocalDisk } from "./support/workspace.ts"

const { run } = children()
const uid = 65_534

describe.runIf(process.geteuid?.() === 0)("root in a user's state folder", () => {
  const inHome = async () => {
    const made = await onLocalDisk({ a: "0", b: "0" })
    for (const path of [made.home, made.root, made.path("a"), made.path("b")]) Fs.chownSync(path, uid, uid)
    const state = join(made.home, ".local/state/emend")
    const asRoot = made.with({ store: StateStore.layer({ folder: state }) })
    return { asRoot, state, asUser: (times) => run("bundled", { root: made.root, state, uid }, "count", times) }
  }
  const filesIn = (state) =>
    Fs.readdirSync(state, { recursive: true, encoding: "utf8" })
      .map((name) => join(state, name))
      .filter((path) => Fs.statSync(path).isFile())

  it.each([0, 1])("stops nothing, and gives nothing away, after %i changes by the user", async (earlier) => {
    const { asRoot, asUser, state } = await inHome()
    expect(await asUser(earlier)).toBe("done")
    if (earlier > 0) Fs.writeFileSync(join(state, "swept.json"), '{"time":0}')
    await asRoot.change({ secret: { text: "root only", mode: 0o644 } })
    const copies = filesIn(state).filter((path) => Fs.readFileSync(path, "utf8").includes("secret"))
    expect(copies.map((path) => [Fs.statSync(path).uid, Fs.statSync(path).mode & 0o77])).toEqual([[0, 0]])

    await asRoot.use(() =>
      StateStore.use((store) => store.records({ root: asRoot.root, session: "s" }).write("a", Buffer.of(1))),
    )
    expect(new Set(Fs.readdirSync(state).map((name) => Fs.statSync(join(state, name)).uid))).toEqual(new Set([uid]))

    expect(await asUser(33)).toBe("done")
    expect(await asRoot.history()).toHaveLength(1)
    await asRoot.rewind()
    expect(await asRoot.tree()).toEqual({ a: String(33 + earlier), b: String(33 + earlier) })
  })

  it.each([
    ["all that is in it", ["..", ""]],
    ["the folder itself", [".."]],
  ])("stops nothing where an earlier version left %s as root's", async (_, owned) => {
    const { asRoot, asUser, state } = await inHome()
    Fs.mkdirSync(state, { recursive: true })
    await asRoot.change({ c: "1" })
    for (const name of owned) Fs.chownSync(join(state, name), uid, uid)
    expect(await asUser(2)).toBe("done")
    expect(await asRoot.history()).toHaveLength(1)
    await asRoot.rewind()
    expect(await asUser(1)).toBe("done")
    expect(await asRoot.tree()).toEqual({ a: "3", b: "3" })
  })

  it("stops nothing with the files that an earlier version left as root's, and keeps that history", async () => {
    const { asRoot, asUser, state } = await inHome()
    Fs.mkdirSync(state, { recursive: true })
    await asRoot.change({ c: "1" })
    for (const name of ["", "format.json", "lock", "journals", "workspaces"]) Fs.chownSync(join(state, name), uid, uid)
    expect(await asUser(2)).toBe("done")
    expect(await asRoot.history()).toHaveLength(1)
  })
})
