import { describe, expect, it } from "vitest"
import { complete } from "./support/tree.ts"
import { failure, onLocalDisk } from "./support/workspace.ts"

const [a, b] = [{ session: "a" }, { session: "b" }]

describe.each([
  { what: "an edit", edits: (at) => ({ [`${at}/f`]: "two" }), left: { f: "two" } },
  { what: "an append", edits: (at) => ({ [`${at}/f`]: { append: "!" } }), left: { f: "one!" } },
  { what: "a new file", edits: (at) => ({ [`${at}/new`]: "new" }), left: { f: "one", new: "new" } },
  { what: "a delete", edits: (at) => ({ [`${at}/f`]: null }), left: {} },
  { what: "a move", edits: (at) => ({ [`${at}/g`]: { renamed: `${at}/f` } }), left: { g: "one" } },
])("$what is rewound and redone where its folder is now", ({ edits, left }) => {
  const under = (folder, files) =>
    complete(
      Object.fromEntries(Object.entries({ ...files, other: "x" }).map(([name, text]) => [`${folder}/${name}`, text])),
    )

  it("after another session has moved that", async () => {
    const w = await onLocalDisk(under("d", { f: "one" }))
    await w.change(edits("d"), b)
    await w.change({ y: { renamed: "d" } }, a)
    await w.rewind(b)
    expect(await w.tree()).toEqual(under("y", { f: "one" }))
    await w.change({ z: { renamed: "y" } }, a)
    await w.redo(b)
    expect(await w.tree()).toEqual(under("z", left))
  })

  it("after another session has rewound its move", async () => {
    const w = await onLocalDisk(under("d", { f: "one" }))
    await w.change({ z: { renamed: "d" } }, a)
    await w.change(edits("z"), b)
    await w.rewind(a)
    await w.rewind(b)
    expect(await w.tree()).toEqual(under("d", { f: "one" }))
    await w.redo(a)
    await w.redo(b)
    expect(await w.tree()).toEqual(under("z", left))
  })
})

describe("where another session has moved the file itself", () => {
  const moved = async (edits) => {
    const w = await onLocalDisk({ f: "one" })
    await w.change(edits, b)
    await w.change({ z: { renamed: Object.keys(edits)[0] } }, a)
    return w
  }

  it("an edit is rewound under the new name", async () => {
    const w = await moved({ f: "two" })
    await w.rewind(b)
    expect(await w.tree()).toEqual({ z: "one" })
  })

  it("or under the old one, if a copy has taken that", async () => {
    const w = await moved({ f: "two" })
    await w.lay({ f: "two" })
    await w.rewind(b)
    expect(await w.tree()).toEqual({ f: "one", z: "two" })
  })

  it("an earlier move is not rewound, as that would undo theirs", async () => {
    const w = await moved({ g: { renamed: "f" } })
    expect(await failure(w.rewind(b))).toMatchObject({ _tag: "RewindConflict" })
    expect(await w.tree()).toEqual({ z: "one" })
  })
})
