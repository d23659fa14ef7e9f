import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { generateText, stepCountIs } from "ai"
import { MockLanguageModelV3 } from "ai/test"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it, onTestFinished } from "vitest"
import * as Anthropic from "../src/hosts/Anthropic.ts"
import * as OpenAi from "../src/hosts/OpenAi.ts"
import { createEmend } from "../src/hosts/Promise.ts"
import * as Toolkit from "../src/hosts/Toolkit.ts"
import * as Vercel from "../src/hosts/Vercel.ts"
import { openMemory } from "./harness.ts"

const pixel = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64")
const edit = { file_path: "a.txt", old_string: "one", new_string: "1" }

const open = async (options = {}) => {
  const fileSystem = MemoryFileSystem.layer({ "/app/a.txt": "one\ntwo\n", "/app/d/e/f.txt": "", "/app/p.gif": pixel })
  const emend = await createEmend({ root: "/app", fileSystem, ...options })
  onTestFinished(() => emend.close())
  return { emend, text: async (path = "a.txt") => (await emend.files.readText(path)).text }
}

describe("the Promise facade", () => {
  it("resolves with results, rejects with tagged errors, and tells of events", async () => {
    const events = []
    const { emend, text } = await open({ onEvent: (event) => events.push(event.kind) })
    expect((await emend.edit(edit)).files[0].added).toBe(1)
    await expect(emend.edit(edit)).rejects.toMatchObject({ _tag: "NoMatch" })
    expect(await emend.history.list()).toHaveLength(1)
    await emend.call("rewind", {})
    expect(await text()).toBe("one\ntwo\n")
    await expect.poll(() => events).toEqual(["changed", "changed"])
  })

  it("takes approval and hooks as plain functions", async () => {
    const hooks = [
      {
        beforeChange: ({ files }) => {
          if (files[0].path === "no.txt") throw new Error("not that one")
        },
        afterChange: async () => "tests pass",
      },
    ]
    const { emend } = await open({ confirm: true, approve: () => "once", hooks })
    expect((await emend.edit(edit)).text).toContain("tests pass")
    await expect(emend.write({ file_path: "no.txt", content: "" })).rejects.toThrow("not that one")
  })

  it("rejects on an abort before the commit, and resolves on one after it", async () => {
    for (const hook of ["beforeChange", "afterChange"]) {
      const controller = new AbortController()
      const { emend, text } = await open({ hooks: [{ [hook]: () => new Promise(() => controller.abort()) }] })
      const outcome = await emend.edit(edit, { signal: controller.signal }).then(
        ({ files }) => files.length,
        ({ name }) => name,
      )
      expect([outcome, await text()]).toEqual(hook === "beforeChange" ? ["AbortError", "one\ntwo\n"] : [1, "1\ntwo\n"])
    }
  })

  it("closes drafts and sessions with their owner", async () => {
    const { emend, text } = await open()
    const session = await emend.session()
    const [accepted, left] = [await session.draft(), await session.draft()]
    await accepted.edit(edit)
    await left.delete({ path: "a.txt" })
    await accepted.accept()
    await session[Symbol.asyncDispose]()
    await expect(left.accept()).rejects.toThrow("closed")
    expect(await text()).toBe("1\ntwo\n")
  })
})

it("serves the Vercel AI SDK: text, pictures and refusals reach the model", async () => {
  const { emend, text } = await open()
  const calls = [
    ["edit", edit],
    ["read", { path: "p.gif" }],
    ["read", { file_path: "nope" }],
  ]
  const step = (content, unified) => ({
    content,
    finishReason: { unified },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  })
  const steps = [
    step(
      calls.map(([toolName, input], n) => ({
        type: "tool-call",
        toolCallId: `c${n}`,
        toolName,
        input: JSON.stringify(input),
      })),
      "tool-calls",
    ),
    step([{ type: "text", text: "done" }], "stop"),
  ]
  const model = new MockLanguageModelV3({ doGenerate: async () => steps.shift() })
  await generateText({ model, tools: Vercel.tools(emend), prompt: "go", stopWhen: stepCountIs(2) })
  expect(await text()).toBe("1\ntwo\n")
  expect(model.doGenerateCalls[1].prompt.at(-1).content.map(({ output }) => output)).toMatchObject([
    { type: "text", value: expect.stringContaining("Changed a.txt") },
    { type: "content", value: [{ type: "text" }, { type: "image-data" }] },
    { type: "error-text", value: expect.stringContaining("nope does not exist") },
  ])
})

it("serves effect/ai as a Toolkit", async () => {
  const w = await openMemory({ "a.txt": "one\n", "p.gif": pixel })
  const calls = [
    ["edit", { path: "a.txt", oldString: "one", newString: "1" }],
    ["read", { path: "p.gif" }],
    ["read", { file_path: "nope" }],
  ]
  const model = LanguageModel.make({
    generateText: () =>
      Effect.succeed(calls.map(([name, params], n) => ({ type: "tool-call", id: `c${n}`, name, params }))),
    streamText: () => Stream.empty,
  })
  const { toolResults } = await w.run(
    LanguageModel.generateText({ prompt: "go", toolkit: Toolkit.make(w.emend) }).pipe(
      Effect.provideServiceEffect(LanguageModel.LanguageModel, model),
    ),
  )
  expect(await w.text("a.txt")).toBe("1\n")
  expect(toolResults.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { isFailure: false, result: expect.stringContaining("Changed a.txt") },
    { modelOutput: [{ type: "text" }, { type: "file" }] },
    { isFailure: true, result: { _tag: "NotFound" } },
  ])
})

it("carries out Anthropic's text editor commands", async () => {
  const { emend, text } = await open()
  const handle = Anthropic.textEditor(emend)
  const use = (command, path, more) => handle({ id: "t", input: { command, path, ...more } })
  expect((await use("view", ".")).content[0].text).toBe("a.txt\nd/\nd/e/\np.gif")
  expect((await use("view", "p.gif")).content[1]).toMatchObject({ type: "image" })
  expect((await use("view", "a.txt", { view_range: [2, -1] })).content[0].text).toMatch(/^(?!.*one).*2\ttwo/s)
  await (await emend.session()).edit({ file_path: "a.txt", old_string: "one", new_string: "zero\none" })
  await use("insert", "a.txt", { insert_line: 1, insert_text: "half\n" })
  await use("insert", "a.txt", { insert_line: 0, new_str: "top" })
  expect(await text()).toBe("top\nzero\none\nhalf\ntwo\n")
  await use("str_replace", "a.txt", { old_str: "zero\n" })
  await use("create", "b.txt", { file_text: "new" })
  expect([await text(), await text("b.txt")]).toEqual(["top\none\nhalf\ntwo\n", "new"])
  await use("undo_edit", "a.txt")
  expect(await text()).toContain("zero")
  for (const refused of [use("create", "a.txt", { file_text: "" }), use("create", "c.txt"), use("paint", "a.txt")]) {
    expect(await refused).toMatchObject({ type: "tool_result", tool_use_id: "t", is_error: true })
  }
})

it("carries out OpenAI's apply_patch operations, each on its own file", async () => {
  const { emend, text } = await open()
  const status = async (type, path, diff) =>
    (await OpenAi.handleApplyPatch(emend, { call_id: "c", operation: { type, path, diff } })).status
  expect(await status("create_file", "b.txt", "+x\n+y")).toBe("completed")
  expect(await status("update_file", "b.txt", "@@\n x\n-y\n+z\n")).toBe("completed")
  expect(await text("b.txt")).toBe("x\nz\n")
  expect(await status("update_file", "b.txt", "@@\n-x\n+w\n*** Delete File: a.txt\n")).toBe("failed")
  expect(await status("create_file", "c.txt", "+x\n*** Delete File: a.txt\n")).toBe("failed")
  expect(await status("create_file", "a.txt", "+x")).toBe("failed")
  expect(await status("delete_file", "b.txt")).toBe("completed")
  await expect(text("b.txt")).rejects.toMatchObject({ _tag: "NotFound" })
  expect(await text()).toBe("one\ntwo\n")
})
