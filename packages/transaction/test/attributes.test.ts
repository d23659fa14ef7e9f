import { FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { StateStore } from "../src/StateStore.ts"
import { localFs, onLocalDisk } from "./support/workspace.ts"

const ACCESS = "system.posix_acl_access"

/** As `setfacl -m u:UID:rw` leaves a file of mode 600, whose group bits then show the mask. */
const aclFor = (uid, rights = 6) => {
  const entries = [1, 6, -1, 2, rights, uid, 4, 0, -1, 16, 6, -1, 32, 0, -1]
  const bytes = Buffer.alloc(44)
  bytes.writeUInt32LE(2)
  for (let at = 0; at < 5; at++) {
    bytes.writeUInt16LE(entries[at * 3], 4 + at * 8)
    bytes.writeUInt16LE(entries[at * 3 + 1], 6 + at * 8)
    bytes.writeInt32LE(entries[at * 3 + 2], 8 + at * 8)
  }
  return bytes.toString("base64")
}

const marked = { "user.tag": btoa("x"), [ACCESS]: aclFor(1234) }
const inherited = { "system.posix_acl_default": aclFor(4321) }
const traitsOf = async (path) => [
  (await Effect.runPromise(localFs.attributes(path))).values,
  Fs.statSync(path).mode & 0o777,
]

const setUp = async () => {
  const w = await onLocalDisk()
  await Effect.runPromise(localFs.makeFolder(w.path("d"), 0o755, undefined, inherited))
  const write = (name, mode, attributes) =>
    localFs.writeFile(w.path(name), Buffer.from("one"), { how: "create", mode, attributes })
  await Effect.runPromise(Effect.all([write("d/acl", 0o660, marked), write("d/plain", 0o640, {})]))
  return w
}

const withoutAddon = { ...localFs, attributes: () => Effect.succeed({ values: {}, complete: false }) }

describe.skipIf(process.platform !== "linux").each([
  ["can", localFs],
  ["cannot", withoutAddon],
])("where attributes %s be read, a file keeps its own and gains none from its folder", (_, fs) => {
  const kinds = [
    { name: "acl", traits: [marked, 0o660] },
    { name: "plain", traits: [{}, 0o640] },
  ]

  it.each(kinds)("through an edit, a move and a delete of $name, and their rewinds", async ({ name, traits }) => {
    const w = (await setUp()).with({ fs })
    const [from, to, mode] = [`d/${name}`, "d/moved", traits[1]]
    const steps = [
      [() => w.change({ [from]: { text: "two", mode } }), from],
      [() => w.change({ [from]: null, [to]: { from, text: "three", mode } }), to],
      [() => w.change({ [to]: null }).then(() => w.rewind()), to],
      [w.rewind, from],
      [w.rewind, from],
    ]
    for (const [step, at] of steps) {
      await step()
      expect(await traitsOf(w.path(at))).toEqual(traits)
    }
    expect(Fs.readFileSync(w.path(from), "utf8")).toBe("one")
  })
})

describe.skipIf(process.platform === "win32").each([
  ["renaming", localFs],
  ["compensation", { ...localFs, capabilities: { ...localFs.capabilities, rename: false, link: false } }],
])("a folder that someone else has removed, where changes land by %s,", (_, fs) => {
  const modesOf = (w, ...names) => names.map((name) => Fs.statSync(w.path(name)).mode & 0o777)

  it("is private once a rewind has brought a file back into it", async () => {
    const w = (await onLocalDisk()).with({ fs })
    await w.lay({ "private/inner/f": { text: "one", mode: 0o644 } })
    Fs.chmodSync(w.path("private"), 0o700)
    await w.change({ "private/inner/f": null })
    Fs.rmSync(w.path("private"), { recursive: true })
    expect((await w.rewind()).warnings).toEqual([expect.stringMatching(/is private since.*private\/inner/)])
    expect(modesOf(w, "private", "private/inner", "private/inner/f")).toEqual([0o700, 0o700, 0o644])
  })

  it("is not confused with one that a redo makes again", async () => {
    const w = (await onLocalDisk()).with({ fs })
    await w.change({ "new/f": "one" })
    const made = modesOf(w, "new")
    await w.rewind()
    expect((await w.redo()).warnings).toEqual([])
    expect(modesOf(w, "new")).toEqual(made)
  })
})

describe.skipIf(process.platform !== "linux")("a deleted folder", () => {
  it("comes back with the ACL that its new files get", async () => {
    const w = await setUp()
    await w.change({ d: null, "d/acl": null, "d/plain": null })
    await w.rewind()
    expect(await traitsOf(w.path("d"))).toEqual([inherited, 0o755])
    expect(await traitsOf(w.path("d/plain"))).toEqual([{}, 0o640])
  })

  it("gives its group nothing if a file must be written anew without its ACL", async () => {
    const state = await setUp()
    await state.change({ d: { kept: true } })
    const [kept] = Fs.readdirSync(state.state, { recursive: true, encoding: "utf8" }).filter((path) =>
      path.endsWith("/acl"),
    )
    expect(await traitsOf(`${state.state}/${kept}`)).toEqual([marked, 0o660])
    const w = state.with({ fs: withoutAddon, store: StateStore.layerOn(withoutAddon, state.state) })
    await w.rewind({ paths: [w.path("d/acl")] })
    expect(await traitsOf(w.path("d/acl"))).toEqual([{}, 0o600])
  })
})

describe.skipIf(process.platform !== "linux").each([
  ["`ls` shows which files have an ACL", withoutAddon, 0o644],
  ["nothing shows which files have an ACL", { ...withoutAddon, lackingAcl: undefined }, 0o600],
])("where attributes cannot be read, and %s", (_, bare, plainMode) => {
  const another = { text: "another", mode: 0o600 }
  const setUpBare = async (fs = bare) => {
    const w = await setUp()
    await w.lay({ plain: "one" })
    // Everyone may read it, but for one user.
    const options = { how: "create", mode: 0o644, attributes: { [ACCESS]: aclFor(1234, 0) } } as const
    await Effect.runPromise(localFs.writeFile(w.path("barred"), Buffer.from("one"), options))
    return { ...w.with({ fs, store: StateStore.layerOn(fs, w.state) }), withAddon: w }
  }
  const modesOf = (w, ...names) => names.map((name) => Fs.statSync(w.path(name)).mode & 0o777)

  it("a deleted folder comes back itself, with all that it held", async () => {
    const w = await setUpBare()
    await w.change({ d: null, "d/acl": null, "d/plain": null })
    expect((await w.rewind()).warnings).toEqual([])
    expect(await traitsOf(w.path("d"))).toEqual([inherited, 0o755])
    expect(await traitsOf(w.path("d/acl"))).toEqual([marked, 0o660])
  })

  it("a redo gives a new folder and its file the modes that they had", async () => {
    const w = await setUpBare()
    await w.change({ n: { folder: 0o775 }, "n/f": { text: "new", mode: 0o664 } })
    await w.rewind()
    await w.redo()
    expect(modesOf(w, "n", "n/f")).toEqual([0o775, 0o664])
  })

  it.each([
    ["deleted and written again", (name) => [{ [name]: null }, { [name]: another }]],
    ["edited and deleted", (name) => [{ [name]: "two" }, { [name]: null }]],
    ["edited as it moved, and deleted", (name) => [{ [name]: null, b: { from: name, text: "two" } }, { b: null }]],
  ])("a file that was %s comes back private, unless it is known to have had no ACL", async (_, changesTo) => {
    const w = await setUpBare()
    for (const edits of ["barred", "plain"].flatMap(changesTo)) await w.change(edits, { message: "one" })
    expect((await w.rewind()).warnings).toEqual([expect.stringContaining("barred from 644 to 600")])
    expect(Fs.readFileSync(w.path("barred"), "utf8")).toBe("one")
    expect(modesOf(w, "barred", "plain")).toEqual([0o600, plainMode])
  })

  it("so does a copy between disks, whose making can still be rewound", async () => {
    const crossing = (from, to) => from.includes("/state/") !== to.includes("/state/")
    const refusal = (path) => Effect.fail(new FileSystemError({ reason: "CrossDevice", operation: "rename", path }))
    const w = await setUpBare({
      ...bare,
      rename: (from, to) => (crossing(from, to) ? refusal(to) : bare.rename(from, to)),
    })
    await w.change({ made: "new" })
    const { warnings } = await w.change({ barred: null, plain: null, made: null })
    expect(warnings).toEqual([expect.stringContaining("barred from 644 to 600")])
    await w.rewind()
    expect(modesOf(w, "barred", "plain")).toEqual([0o600, plainMode])
    await w.rewind()
    expect(Fs.existsSync(w.path("made"))).toBe(false)
  })

  it("a private copy stays so when its move is rewound", async () => {
    const refusal = (path) => Effect.fail(new FileSystemError({ reason: "CrossDevice", operation: "rename", path }))
    const within = (call) => (from, to) =>
      to.includes("/far/") && !from.includes("/far/") ? refusal(to) : bare[call](from, to)
    const w = await setUpBare({ ...bare, rename: within("rename"), link: within("link") })
    await w.lay({ "far/other": "x" })
    await w.change({ barred: null, "far/b": { from: "barred", text: "two" } })
    await w.rewind()
    expect(await traitsOf(w.path("barred"))).toEqual([{}, 0o600])
  })

  it("a folder that a layered disk will not rename is made anew as a copy is", async () => {
    const refusal = (path) => Effect.fail(new FileSystemError({ reason: "CrossDevice", operation: "rename", path }))
    const w = await setUpBare({
      ...bare,
      rename: (from, to) => (from.endsWith("/d") ? refusal(to) : bare.rename(from, to)),
    })
    expect((await w.change({ d: { kept: true } })).warnings).toEqual([expect.stringContaining("d from 755 to 700")])
    await w.rewind()
    expect(modesOf(w, "d")).toEqual([0o700])
  })

  it("a file that is made anew gives nothing to those in its folder's ACL", async () => {
    const w = await setUpBare()
    await w.withAddon.change({ "d/plain": null })
    await w.rewind()
    expect(modesOf(w, "d/plain")).toEqual([0o600])
  })
})

describe.skipIf(process.platform !== "linux")("a delete whose checkpoint has no attributes, as in version 1", () => {
  it("is rewound without the rights that its group may only have seemed to have", async () => {
    const w = await setUp()
    await w.lay({ plain: "one" })
    await w.with({ fs: { ...localFs, attributes: undefined } }).change({ "d/acl": null, plain: null })
    expect((await w.rewind()).warnings).toEqual([expect.stringContaining("narrowed: d/acl from 660 to 600.")])
    expect(await w.tree()).toMatchObject({ "d/acl": { text: "one", mode: 0o600 }, plain: "one" })
  })
})

describe.skipIf(process.platform === "win32")("a small delete is rewound", () => {
  it("with the time of each file", async () => {
    const w = await onLocalDisk({ a: "one" })
    Fs.utimesSync(w.path("a"), 1000, 1000)
    await w.change({ a: null })
    await w.rewind()
    expect(Fs.statSync(w.path("a")).mtimeMs).toBe(1_000_000)
  })

  it.each([
    ["one name", { a: null }],
    ["all names", { a: null, "d/b": null }],
  ])("with the hard links of a file that lost %s", async (_, edits) => {
    const w = await onLocalDisk({ a: "one", "d/b": { hardlink: "a" } })
    await w.change(edits)
    await w.rewind()
    expect(Fs.statSync(w.path("a"))).toMatchObject({ ino: Fs.statSync(w.path("d/b")).ino, nlink: 2 })
  })

  it("as a file of its own, if the other name has changed since", async () => {
    const w = await onLocalDisk({ a: "one", b: { hardlink: "a" } })
    await w.change({ a: null })
    await w.lay({ b: "two" })
    await w.rewind()
    expect(await w.tree()).toEqual({ a: "one", b: "two" })
  })
})

it.skipIf(process.platform === "win32")("a forced rewind does not open a file that someone has closed", async () => {
  const w = await onLocalDisk({ a: "one" })
  await w.change({ a: "two" })
  await w.lay({ a: { text: "theirs", mode: 0o600 } })
  await w.rewind({ force: true })
  expect(await w.tree()).toEqual({ a: { text: "one", mode: 0o600 } })
})
