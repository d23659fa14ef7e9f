import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { StateStore } from "../src/StateStore.ts"
import { localFs, onLocalDisk } from "./support/workspace.ts"

const ACCESS = "system.posix_acl_access"

/** As `setfacl -m u:UID:rw` leaves a file of mode 600, whose group bits then show the mask. */
const aclFor = (uid) => {
  const entries = [1, 6, -1, 2, 6, uid, 4, 0, -1, 16, 6, -1, 32, 0, -1]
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

describe.skipIf(process.platform !== "linux")(
  "where attributes cannot be read, a rewind gives the group nothing",
  () => {
    const another = { text: "another", mode: 0o600 }
    const setUpBare = async () => {
      const w = await setUp()
      return w.with({ fs: withoutAddon, store: StateStore.layerOn(withoutAddon, w.state) })
    }

    it("in a folder that is made anew", async () => {
      const w = await setUpBare()
      await Effect.runPromise(localFs.makeFolder(w.path("e"), 0o770, undefined, marked))
      await w.change({ e: null })
      await w.rewind()
      expect(await traitsOf(w.path("e"))).toEqual([{}, 0o700])
    })

    it.each([
      ["was deleted and written again", [{ "d/acl": null }, { "d/acl": another }]],
      ["was edited as it moved, and then deleted", [{ "d/acl": null, b: { from: "d/acl", ...another } }, { b: null }]],
    ])("in a file that %s", async (_, changes) => {
      const w = await setUpBare()
      for (const edits of changes) await w.change(edits, { message: "one" })
      await w.rewind()
      expect(Fs.readFileSync(w.path("d/acl"), "utf8")).toBe("one")
      expect(Fs.statSync(w.path("d/acl")).mode & 0o777).toBe(0o600)
    })
  },
)
