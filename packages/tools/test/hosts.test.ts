import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { generateText, stepCountIs } from "ai"
import { MockLanguageModelV3 } from "ai/test"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import * as Anthropic from "../src/hosts/Anthropic.ts"
import * as OpenAi from "../src/hosts/OpenAi.ts"
import { createEmend } from "../src/hosts/Promise.ts"
import * as Toolkit from "../src/hosts/Toolkit.ts"
import * as Vercel from "../src/hosts/Vercel.ts"
import { openMemory } from "./harness.ts"

const pixel = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64")
const edit = { file_path: "a.txt", old_string: "one", new_string: "1" }

const broken = () => {
  throw new Error("boom")
}

const mixed = [
  ["edit", { path: "a.txt", oldString: "one", newString: "1" }],
  ["read", { path: "p.gif" }],
  ["read", { file_path: "nope" }],
]

/** Each needs the one before it, and a failure in between stops none of them. */
const dependent = [
  ["write", { file_path: "n.txt", content: "first\n" }],
  ["read", { file_path: "n.txt" }],
  ["delete", { path: "nope" }],
  ["edit", { file_path: "n.txt", old_string: "first", new_string: "second" }],
  ["read", { file_path: "n.txt" }],
]
const inOrder = [/Created/, /1\tfirst/, /does not exist/, /Changed/, /1\tsecond/].map((words) =>
  expect.stringMatching(words),
)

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

  it.each([
    ["throws", () => broken()],
    ["rejects", async () => broken()],
  ])("logs to stderr, and goes on, when onEvent %s", async (_, onEvent) => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {})
    onTestFinished(() => logged.mockRestore())
    const { emend } = await open({ onEvent })
    await emend.edit(edit)
    await emend.rewind({})
    await expect.poll(() => logged.mock.calls.filter((parts) => parts.join().includes("boom"))).toHaveLength(2)
  })

  it("calls a hook as a method", async () => {
    const hook = {
      words: "mine",
      afterRead() {
        return this.words
      },
    }
    const { emend } = await open({ hooks: [hook] })
    expect((await emend.read({ file_path: "a.txt" })).text).toContain("mine")
  })

  it("refuses everything once it is closed", async () => {
    const { emend } = await open()
    expect(await emend.recover()).toMatchObject({ rolledBack: 0 })
    await emend.close()
    for (const method of ["session", "draft", "forget", "recover", "glob"]) {
      await expect(emend[method]()).rejects.toThrow("closed")
    }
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

describe("the Vercel AI SDK", () => {
  const step = (content, unified) => ({
    content,
    finishReason: { unified },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  })

  /** What the model is told of the calls that it makes in one step. */
  const outputsOf = async (emend, calls) => {
    const parts = calls.map(([toolName, input], n) => ({
      type: "tool-call",
      toolCallId: `c${n}`,
      toolName,
      input: JSON.stringify(input),
    }))
    const steps = [step(parts, "tool-calls"), step([{ type: "text", text: "done" }], "stop")]
    const model = new MockLanguageModelV3({ doGenerate: async () => steps.shift() })
    await generateText({ model, tools: Vercel.tools(emend), prompt: "go", stopWhen: stepCountIs(2) })
    return model.doGenerateCalls[1].prompt.at(-1).content.map(({ output }) => output)
  }

  it("gives the model text, pictures and refusals", async () => {
    const { emend, text } = await open()
    expect(await outputsOf(emend, mixed)).toMatchObject([
      { type: "text", value: expect.stringContaining("Changed a.txt") },
      { type: "content", value: [{ type: "text" }, { type: "image-data" }] },
      { type: "error-text", value: expect.stringContaining("nope does not exist") },
    ])
    expect(await text()).toBe("1\ntwo\n")
  })

  it("runs the calls of one step in order", async () => {
    const { emend } = await open()
    expect((await outputsOf(emend, dependent)).map(({ value }) => value)).toEqual(inOrder)
  })

  it("makes one checkpoint of each step", async () => {
    const { emend } = await open()
    const writes = (...names) => names.map((file_path) => ["write", { file_path, content: "" }])
    await outputsOf(emend, writes("b", "c"))
    await outputsOf(emend, writes("e"))
    expect((await emend.history.list()).map(({ files }) => files.length)).toEqual([1, 2])
  })

  it("runs reads side by side", async () => {
    const waiting = []
    const afterRead = () => new Promise((resolve) => waiting.push(resolve) === 2 && waiting.forEach((go) => go("met")))
    const { emend } = await open({ hooks: [{ afterRead }] })
    const read = ["read", { file_path: "a.txt" }]
    expect(await outputsOf(emend, [read, read])).toMatchObject(Array(2).fill({ value: expect.stringContaining("met") }))
  })
})

describe("the effect/ai Toolkit", () => {
  const resultsOf = async (w, calls) => {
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
    return toolResults.toSorted((a, b) => a.id.localeCompare(b.id))
  }

  it("gives the model text, pictures and refusals", async () => {
    const w = await openMemory({ "a.txt": "one\n", "p.gif": pixel })
    expect(await resultsOf(w, mixed)).toMatchObject([
      { isFailure: false, result: expect.stringContaining("Changed a.txt") },
      { modelOutput: [{ type: "text" }, { type: "file" }] },
      { isFailure: true, result: { _tag: "NotFound" } },
    ])
    expect(await w.text("a.txt")).toBe("1\n")
  })

  it("runs the calls of one response in order", async () => {
    const results = await resultsOf(await openMemory(), dependent)
    expect(results.map(({ result }) => result.message ?? result)).toEqual(inOrder)
  })
})

describe("Anthropic's text editor", () => {
  const openEditor = async (files, options) => {
    const opened = await open({ ...(files && { fileSystem: MemoryFileSystem.layer(files) }), ...options })
    const handle = Anthropic.textEditor(opened.emend)
    const use = (command, path, more) => handle({ id: "t", input: { command, path, ...more } })
    return { ...opened, use, say: async (...call) => (await use(...call)).content[0].text }
  }

  it("carries out each command", async () => {
    const { emend, text, use } = await openEditor()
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

  it("carries out blocks in order, though they are started together", async () => {
    const { use, say } = await openEditor()
    const blocks = [
      use("create", "n.txt", { file_text: "a\n" }),
      use("str_replace", "n.txt", { old_str: "a", new_str: "b" }),
    ]
    expect(await say("view", "n.txt")).toContain("1\tb")
    expect(await Promise.all(blocks)).toMatchObject([{ is_error: false }, { is_error: false }])
  })

  it("takes whatever its answers advise", async () => {
    const { say, text } = await openEditor({ "/app/a.txt": "x\nx\nlast\n" }, { limits: { read_lines: 2 } })
    const [, offset, version] = /offset=(\d+).*version (\w+)/.exec(await say("view", "a.txt"))
    expect(await say("create", "a.txt", { file_text: "" })).toContain("version")
    await say("create", "a.txt", { file_text: "y\ny\nend\n", version })
    expect(await say("view", "a.txt", { offset })).toContain("3\tend")
    expect(await say("str_replace", "a.txt", { old_str: "y", new_str: "z" })).toContain("replace_all")
    await say("str_replace", "a.txt", { old_str: "y", new_str: "z", replace_all: true })
    expect(await text()).toBe("z\nz\nend\n")
  })

  it.each([
    ["view", { view_range: ["0", "1"] }, "Lines 1-1 of 2"],
    ["view", { view_range: [2, 1] }, "view_range ends before it starts"],
    ["insert", { insert_line: 3, insert_text: "x" }, "insert_line 3 is past the end"],
  ])("answers %s %j in its own terms", async (command, more, words) => {
    const { say } = await openEditor()
    expect(await say(command, "a.txt", more)).toContain(words)
  })

  it("asks once for a view, and shows of a folder what it can", async () => {
    const approve = vi.fn(({ paths }) => (paths[0].includes("out") ? "once" : "no"))
    const files = { "/app/d/a.txt": "", "/app/private/b.txt": "", "/out/d/a.txt": "", "/out/e/b.txt": "" }
    const permissions = { ask: [{ action: "read", path: "private/" }] }
    const { say } = await openEditor(files, { approve, permissions })
    expect(await say("view", "/out")).toMatch(/^d\/\ne\/\n/)
    expect(await say("view", "/out/d/a.txt")).toContain("empty")
    expect(approve).toHaveBeenCalledTimes(2)
    expect(await say("view", ".")).toContain("d/a.txt")
  })

  it("attaches a PDF as a document", async () => {
    const objects = ["/Type /Catalog /Pages 2 0 R", "/Type /Pages /Count 1 /Kids [3 0 R]", "/Type /Page /Parent 2 0 R"]
    const body = objects.map((entries, n) => `${n + 1} 0 obj\n<< ${entries} >>\nendobj\n`).join("")
    const pdf = `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`
    const { use } = await openEditor({ "/app/a.pdf": pdf })
    expect((await use("view", "a.pdf")).content[1]).toMatchObject({ type: "document", source: { data: btoa(pdf) } })
  })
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
  expect(await status("delete_file", "a.txt ")).toBe("failed")
  const moved = async (operation) =>
    (await OpenAi.handleApplyPatch(emend, { call_id: "c", operation: { type: "update_file", ...operation } })).status
  expect(await moved({ path: "b.txt", move_to: "c.txt", diff: "@@\n-z\n+y\n" })).toBe("completed")
  expect(await text("c.txt")).toBe("x\ny\n")
  expect(await moved({ path: "c.txt", move_to: "d.txt\n*** Delete File: a.txt" })).toBe("failed")
  expect(await moved({ path: "c.txt", move_to: "b.txt" })).toBe("completed")
  expect(await status("delete_file", "b.txt")).toBe("completed")
  await expect(text("b.txt")).rejects.toMatchObject({ _tag: "NotFound" })
  expect(await text()).toBe("one\ntwo\n")
})

it("binds the providers' built-in tools by `tools`", async () => {
  const { emend, text } = await open({ tools: ["read"] })
  const editor = (input) => Anthropic.textEditor(emend)({ id: "1", input: { path: "a.txt", ...input } })
  const changes = [
    { command: "str_replace", old_str: "one", new_str: "1" },
    { command: "insert", insert_line: 0, insert_text: "0" },
    { command: "create", file_text: "" },
    { command: "undo_edit" },
  ]
  expect((await editor({ command: "view" })).is_error).toBe(false)
  for (const change of changes) expect((await editor(change)).content[0].text).toContain("is turned off")
  const operation = { type: "delete_file", path: "a.txt" }
  expect((await OpenAi.handleApplyPatch(emend, { call_id: "1", operation })).status).toBe("failed")
  expect(await text()).toBe("one\ntwo\n")
})
