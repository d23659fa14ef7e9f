import { RequestError } from "@agentclientprotocol/sdk"
import { once } from "node:events"
import { describe, expect, it, vi } from "vitest"
import { filesIn, makeEditor } from "./editor.ts"
import { start } from "./start.ts"

const names = ["a.js", "b.js", "c.js"]
const each = (text) => Object.fromEntries(names.map((name) => [name, text]))
const [before, after] = [each("let n = 'old'\n"), each("let n = 'new'\n")]
const rename = { edits: names.map((file_path) => ({ file_path, old_string: "old", new_string: "new" })) }
const format = (text) => text.replaceAll("'", '"').replace(/;?\n/g, ";\n")
const never = () => new Promise(() => {})
const refuse = () => Promise.reject(new Error("disk full"))

const withResolvers = () => {
  let resolve
  return { promise: new Promise((settle) => (resolve = settle)), resolve }
}

/** Cancels the turn, and saves once the agent has seen that: it handles messages in order. */
const cancelThenSave = async (session, { save }) => {
  await session.cancel()
  await session.agent.request("_unknown", {}).catch(() => {})
  save()
}

/** Saves as usual, but for the writes that `plan` numbers. */
const except = (plan) => (write) => (plan[write.number] ?? (() => write.save()))(write)

describe.each([1, 2, 3])("write %i of three", (nth) => {
  it.each([
    ["is refused", refuse, "disk full"],
    ["lands and is then reported as failed", ({ save }) => (save(), refuse()), "disk full"],
    ["is acknowledged and dropped", () => {}, "reads back unchanged"],
  ])("%s: every file is restored, and there is no checkpoint", async (_, fault, words) => {
    const { call, editor } = await start(before, { onWrite: except({ [nth]: fault }) })
    const result = await call("multi_edit", rename)
    expect(result).toMatchObject({ status: "failed", diffs: [], text: expect.stringContaining(words) })
    expect(result.text).not.toContain("not fully taken back")
    expect(editor.texts()).toEqual(before)
    expect((await call("rewind")).status).toBe("failed")
    await call("multi_edit", rename)
    expect(editor.texts()).toEqual(after)
  })

  it("is never answered: the others are restored, and its fate is reported as unknown", async () => {
    const { call, editor } = await start(before, { timeoutMs: 1000, onWrite: except({ [nth]: never }) })
    const { status, text } = await call("multi_edit", rename)
    expect(status).toBe("failed")
    expect(text).toMatch(new RegExp(`not fully taken back.*${names[nth - 1]}[^\\n]*(unknown|not known)`, "s"))
    expect(editor.texts()).toEqual(before)
  })

  it("is under way at a cancel: it is awaited, and the report says what became of the files", async () => {
    const slow = (write) => cancelThenSave(session, write)
    const session = await start(before, { onWrite: except({ [nth]: slow }) })
    const { stopReason, status } = await session.call("multi_edit", rename)
    expect(stopReason).toBe("cancelled")
    expect([status, session.editor.texts()]).toEqual(nth === 3 ? ["completed", after] : ["failed", before])
  })

  it("lands as the editor disconnects: the originals are kept, and the next session restores them", async () => {
    const { promise, resolve } = withResolvers()
    const leave = ({ save }) => (save(), resolve(first.disconnect()), never())
    const first = await start(before, { onWrite: except({ [nth]: leave }) })
    void first.call("multi_edit", rename).catch(() => {})
    await promise
    expect(Object.values(filesIn(first.state))).toContain(before["a.js"])

    const { call, editor } = await first.connect(makeEditor(first.root, first.editor.texts()))
    expect((await call("read", { file_path: "a.js" })).text).toContain("old")
    expect(editor.texts()).toEqual(before)
  })
})

it("restores in reverse order", async () => {
  const { call, editor } = await start(before, { onWrite: except({ 3: refuse }) })
  await call("multi_edit", rename)
  expect(editor.writes).toEqual(["a.js", "b.js", "c.js", "b.js", "a.js"])
})

it("names the file that it could not restore, and restores it before the next change", async () => {
  const { call, editor } = await start(before, { onWrite: except({ 3: refuse, 4: refuse }) })
  const { text } = await call("multi_edit", rename)
  expect(text).toMatch(/not fully taken back.*b\.js/s)
  expect(editor.texts()).toEqual({ ...before, "b.js": after["b.js"] })
  await call("write", { file_path: "d.js", content: "d\n" })
  expect(editor.texts()).toEqual({ ...before, "d.js": "d\n" })
})

it("reports a failed restore even if the turn was cancelled", async () => {
  const slow = (write) => cancelThenSave(session, write)
  const session = await start(before, { onWrite: except({ 1: slow, 2: refuse }) })
  const { stopReason, status, content } = await session.call("multi_edit", rename)
  expect([stopReason, status]).toEqual(["cancelled", "failed"])
  expect(content[0].content.text).toMatch(/not fully taken back.*a\.js/s)
})

it("keeps what a person typed into a file that it had written", async () => {
  const typeAndRefuse = () => (editor.buffers.set("a.js", "typed\n"), refuse())
  const { call, editor } = await start(before, { onWrite: except({ 2: typeAndRefuse }) })
  expect((await call("multi_edit", rename)).text).toMatch(/not fully taken back.*a\.js/s)
  expect(editor.texts()).toEqual({ ...before, "a.js": "typed\n" })
})

it("keeps what a person typed into a file that it had yet to write", async () => {
  const saveAndType = ({ save }) => (save(), editor.buffers.set("c.js", "typed\n"))
  const { call, editor } = await start(before, { onWrite: except({ 1: saveAndType }) })
  expect((await call("multi_edit", rename)).status).toBe("failed")
  expect(editor.texts()).toEqual({ ...before, "c.js": "typed\n" })
})

describe("after a write without an answer", () => {
  it("sends no other to that file until the first has settled", async () => {
    const late = withResolvers()
    const { call, editor } = await start(before, { timeoutMs: 1000, onWrite: except({ 1: () => late.promise }) })
    await call("edit", rename.edits[0])
    expect((await call("edit", rename.edits[0])).text).toContain("has not answered an earlier write")
    expect(editor.writes).toHaveLength(1)
    late.resolve()
    await vi.waitUntil(async () => (await call("edit", rename.edits[0])).status === "completed", 20_000)
  })

  it("asks the editor to drop it", async () => {
    const dropped = ({ signal }) => once(signal, "abort").then(() => Promise.reject(RequestError.requestCancelled()))
    const { call, editor } = await start(before, { timeoutMs: 1000, onWrite: except({ 2: dropped }) })
    await call("multi_edit", rename)
    await call("multi_edit", rename)
    expect(editor.texts()).toEqual(after)
  })
})

describe("an editor that formats on save", () => {
  const formatting = ({ save, content }) => save(format(content))

  it("decides the result, which the model has then seen", async () => {
    const { call, editor } = await start(before, { onWrite: formatting })
    await call("read", { file_path: "a.js" })
    const { text, diffs } = await call("multi_edit", rename)
    expect(text).toContain("The editor then formatted a.js")
    expect(diffs.map(({ newText }) => newText)).toEqual(Array(3).fill('let n = "new";\n'))
    expect((await call("rewind")).status).toBe("completed")
    expect(editor.texts()).toEqual(each('let n = "old";\n'))
    expect((await call("write", { file_path: "a.js", content: "let m\n" })).text).not.toContain("someone else")
  })

  it("is said to have reformatted a restored file", async () => {
    const { call, editor } = await start(before, {
      onWrite: (write) => (write.number === 2 ? refuse() : formatting(write)),
    })
    expect((await call("multi_edit", rename)).text).toMatch(/disk full.*a\.js.*format/s)
    expect(editor.texts()).toEqual({ ...before, "a.js": 'let n = "old";\n' })
  })

  it("is not believed if the meaning changed", async () => {
    const { call, editor } = await start(before, { onWrite: except({ 2: ({ save }) => save("let n = 'other'\n") }) })
    expect(await call("multi_edit", rename)).toMatchObject({ status: "failed", text: expect.stringContaining("b.js") })
    expect(editor.texts()).toEqual({ ...before, "b.js": "let n = 'other'\n" })
  })
})
