/** Which version of a file a quote is taken from, once a formatter or someone else has changed it too. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { describe, expect, it } from "vitest"
import { Formatter } from "../src/ports/Formatter.ts"
import { openLocal as open } from "./harness.ts"

const file_path = "a.js"
const change = (old_string, new_string) => ({ file_path, old_string, new_string })
const wide = "top(1)\n\nrun(\n  a,\n  b\n)\n\nend(1)\n"
const joinCalls = (text) => text.replace(/\(\n {2}(\w),\n {2}(\w)\n\)/g, "($1, $2)")

describe.each([{}, { session: "kept" }])("with the settings %j", (settings) => {
  it("keeps a quote's meaning after someone's formatter and the session's own edits", async () => {
    const w = await open({ [file_path]: wide }, settings)
    await w.call("read", { file_path })
    await w.put({ [file_path]: joinCalls(wide) })
    await w.call("edit", change("top(1)", "top(2)"))
    await w.call("edit", change("end(1)", "end(2)"))
    await w.call("edit", change("a,", "a, // why"))
    expect(await w.text(file_path)).toBe("top(2)\n\nrun(a, // why\n  b)\n\nend(2)\n")
  })

  it("takes what the model wrote as seen, however many edits later its own formatter's work is met", async () => {
    const formatter = Layer.succeed(Formatter, (_, text) => Effect.succeed({ text: joinCalls(text), warnings: [] }))
    const w = await open({}, settings, formatter)
    await w.call("write", { file_path, content: wide })
    for (let step = 1; step < 9; step++) await w.call("edit", change(`top(${step})`, `top(${step + 1})`))
    await w.call("edit", change("run(\n  a,\n  b\n)", "run(\n  a,\n  c\n)"))
    await w.call("edit", change("a,", "a, // why"))
    expect(await w.text(file_path)).toBe("top(9)\n\nrun(a, // why\n  c)\n\nend(1)\n")
  })
})

describe("a quote that stood twice", () => {
  const twins = "top(1)\n\none()\nsave(1)\n\ntwo()\nsave(1)\n"
  const afterRead = async (now) => {
    const w = await open({ [file_path]: twins })
    await w.call("read", { file_path })
    await w.put({ [file_path]: now })
    return w
  }
  const edits = [change("two()\nsave(1)", "two()\nsave(2)"), change("save(1)", "save(3)")]

  it("stays ambiguous if someone else changed one, past the session's own edit and until a read", async () => {
    const w = await afterRead(twins.replace(/1\)\n$/, "9)\n"))
    await w.call("edit", change("top(1)", "top(2)"))
    expect((await w.refusal("edit", edits[1])).message).toContain("stood in several places")
    await w.call("read", { file_path })
    await w.call("edit", edits[1])
    expect(await w.text(file_path)).toContain("one()\nsave(3)")
  })

  const oneByOne = async (w) => {
    for (const edit of edits) await w.call("edit", edit)
  }

  it.each([
    ["in two calls", oneByOne],
    ["in one", (w) => w.call("multi_edit", { edits })],
  ])("means the other if the session changed one, %s", async (_, send) => {
    const w = await afterRead(`// Theirs.\n${twins}`)
    await send(w)
    expect(await w.text(file_path)).toBe("// Theirs.\ntop(1)\n\none()\nsave(3)\n\ntwo()\nsave(2)\n")
  })
})

it("knows a deletion that is sent twice to a file that was never read", async () => {
  const w = await open({ [file_path]: "one()\nsave(1)\ntwo()\nsave(1)\n" })
  const patch = "--- a/a.js\n+++ b/a.js\n@@ -2 +1,0 @@\n-save(1)\n"
  await w.call("apply_patch", { patch })
  expect((await w.refusal("apply_patch", { patch })).message).toMatch(/already applied|changed since/)
})
