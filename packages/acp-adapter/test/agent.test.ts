import { methods } from "@agentclientprotocol/sdk"
import { Hooks } from "@emend/tools/ports/Hooks"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { describe, expect, it } from "vitest"
import { start } from "./start.ts"

const files = { "a.txt": "zero\none\n", "b.txt": "one\n" }
const edit = (file_path) => ({ file_path, old_string: "one", new_string: "two" })
const wordsOf = ({ content }) => content.flatMap((part) => part.content?.text ?? []).join("\n")

describe("reports", () => {
  it("give one diff for each file, and the first changed line", async () => {
    const { call, at, editor } = await start(files)
    expect(await call("multi_edit", { edits: [edit("a.txt"), edit("b.txt")] })).toMatchObject({
      stopReason: "end_turn",
      status: "completed",
      kind: "edit",
      diffs: [
        { path: at("a.txt"), oldText: "zero\none\n", newText: "zero\ntwo\n" },
        { path: at("b.txt"), oldText: "one\n", newText: "two\n" },
      ],
      locations: [
        { path: at("a.txt"), line: 2 },
        { path: at("b.txt"), line: 1 },
      ],
    })
    const [opening, closing] = editor.updates.filter(({ toolCallId }) => toolCallId)
    expect([opening.sessionUpdate, closing.sessionUpdate]).toEqual(["tool_call", "tool_call_update"])
    expect(closing.toolCallId).toBe(opening.toolCallId)
  })

  it("know a renamed tool's kind", async () => {
    const { call, at } = await start(files, { settings: { tool_overrides: { read: { name: "view" } } } })
    const expected = { title: "view a.txt", kind: "read", locations: [{ path: at("a.txt") }] }
    expect(await call("view", { file_path: "a.txt" })).toMatchObject(expected)
  })

  it("say in words what a diff cannot", async () => {
    const { call } = await start({}, { capabilities: {}, disk: files })
    const moved = await call("move", { from: "a.txt", to: "c.txt" })
    expect([moved.kind, moved.diffs]).toEqual(["move", []])
    const deleted = await call("delete", { path: "b.txt" })
    expect(deleted).toMatchObject({ kind: "delete", diffs: [{ oldText: "one\n", newText: "" }] })
    expect(wordsOf(deleted)).toContain("Deletes b.txt")
  })

  it("show only the changed lines of a very large file", async () => {
    const { call } = await start({ "a.txt": `${"a fairly long line of text\n".repeat(200_000)}one\n` })
    const [{ oldText, newText }] = (await call("edit", edit("a.txt"))).diffs
    const context = "a fairly long line of text\n".repeat(3)
    expect([oldText, newText]).toEqual([`${context}one\n`, `${context}two\n`])
  })

  it("count a call that is cancelled after its commit as completed", async () => {
    const afterChange = () => Effect.andThen(Effect.promise(session.cancel), Effect.never)
    const session = await start(files, { ports: Layer.succeed(Hooks, [{ afterChange }]) })
    const expected = { stopReason: "cancelled", status: "completed", diffs: [{ newText: "two\n" }] }
    expect(await session.call("edit", edit("b.txt"))).toMatchObject(expected)
  })
})

describe("approval", () => {
  const confirming = (onQuestion) => start(files, { settings: { confirm: true }, onQuestion })

  it.each([
    ["allow_once", 2],
    ["allow_always", 1],
  ])("shows the diff on the call's own report, and honours %s", async (kind, asked) => {
    const { call, editor } = await confirming(() => kind)
    const { toolCallId, diffs } = await call("edit", edit("a.txt"))
    expect(editor.questions[0].toolCall).toMatchObject({ toolCallId, content: expect.arrayContaining(diffs) })
    await call("edit", edit("b.txt"))
    expect(editor.questions).toHaveLength(asked)
    expect(editor.texts()).toEqual({ "a.txt": "zero\ntwo\n", "b.txt": "two\n" })
  })

  it.each([
    ["a rejection", () => "reject_once"],
    ["a dismissed question", () => undefined],
    ["an error", () => Promise.reject(new Error("no window"))],
  ])("takes %s for a no", async (_, onQuestion) => {
    const { call, editor } = await confirming(onQuestion)
    expect(await call("edit", edit("a.txt"))).toMatchObject({
      status: "failed",
      text: expect.stringContaining("declined"),
    })
    expect(editor.writes).toEqual([])
  })

  it("leaves a read's location in place", async () => {
    const { call, editor } = await start({ "../out.txt": "one\n" }, { disk: {}, onQuestion: () => "allow_once" })
    expect((await call("read", { file_path: "../out.txt" })).status).toBe("completed")
    expect(editor.questions[0].toolCall).not.toHaveProperty("locations")
  })

  it("does not overwrite what was typed while the person decided", async () => {
    const { call, editor } = await confirming(() => (editor.buffers.set("b.txt", "one more\n"), "allow_once"))
    expect((await call("edit", edit("b.txt"))).status).toBe("failed")
    expect(editor.writes).toEqual([])
  })

  it("is abandoned on a cancel, and the session goes on", async () => {
    const session = await confirming(async () => (await session.cancel(), "allow_once"))
    const cancelled = await session.call("edit", edit("a.txt"))
    expect([cancelled.stopReason, cancelled.status, wordsOf(cancelled)]).toEqual([
      "cancelled",
      "failed",
      "Cancelled. Nothing was changed.",
    ])
    expect(await session.call("read", { file_path: "a.txt" })).toMatchObject({
      stopReason: "end_turn",
      status: "completed",
    })
    expect(session.editor.writes).toEqual([])
  })
})

describe("the agent", () => {
  it("offers its tools as commands", async () => {
    const { prompt, editor } = await start(files, { settings: { tools: ["read", "edit"] } })
    expect((await prompt("hello")).text).toContain("Tools: read, edit.")
    expect(editor.updates[0].availableCommands.map(({ name }) => name)).toEqual(["read", "edit"])
  })

  it.each([
    ["/read {", "not JSON"],
    ["/read [1]", "Invalid input for read"],
    ['/read {"file_path": "a.txt", "lines": 1}', "lines"],
    ["/open {}", 'No tool named "open"'],
  ])("explains what is wrong with %s", async (text, words) => {
    const { prompt } = await start(files)
    expect(await prompt(text)).toMatchObject({ stopReason: "end_turn", text: expect.stringContaining(words) })
  })

  it("says why a workspace cannot open", async () => {
    const { prompt } = await start(files, { settings: { tools: ["open"] } })
    expect((await prompt("/read")).text).toContain('there is no tool "open"')
  })

  it("refuses a relative folder, and a session that is closed", async () => {
    const { agent, sessionId, prompt } = await start(files)
    await expect(agent.request(methods.agent.session.new, { cwd: ".", mcpServers: [] })).rejects.toThrow("absolute")
    await agent.request(methods.agent.session.close, { sessionId })
    await expect(prompt("hello")).rejects.toThrow("no such session")
  })
})
