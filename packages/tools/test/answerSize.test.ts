import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { describe, expect, it } from "vitest"
import { shorten } from "../src/internal/read/answer.ts"
import * as Hooks from "../src/ports/Hooks.ts"
import * as Tool from "../src/Tool.ts"
import { HookRefused } from "../src/ToolError.ts"
import { definitions } from "../src/Tools.ts"
import { openMemory as open } from "./harness.ts"

const LIMIT = 36_000
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const long = times(3000, (n) => `line ${n} ${"of a long file ".repeat(30)}\n`).join("")
const notebook = (cells) => JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells })
const cell = (id, source, outputs = []) => ({ cell_type: "code", id, source, outputs, metadata: {} })
const picture = { output_type: "display_data", metadata: {}, data: { "image/png": "AAAA" } }
const talkative = Hooks.layer({
  afterRead: () => Effect.succeed({ text: long }),
  afterChange: () => Effect.succeed({ text: long, warnings: ["the last word"] }),
})

const files = {
  "long.txt": long,
  "a.txt": "one\n",
  "big.ipynb": notebook([cell("c", long, [{ output_type: "stream", name: "stdout", text: long }])]),
  "many.ipynb": notebook(times(2000, (n) => cell(`c${n}`, "", [picture]))),
  ...Object.fromEntries(times(400, (n) => [`wide/${n}${"n".repeat(200)}`, "one\n"])),
}

describe.each([
  ["alone", undefined],
  ["with hooks that say a lot", talkative],
])("no answer passes the limit, %s", (_, ports) => {
  it.each([
    ["read", { file_path: "long.txt" }],
    ["read", { file_path: "wide" }],
    ["read", { file_path: "big.ipynb" }],
    ["read", { file_path: "many.ipynb" }],
    ["glob", { pattern: "*", limit: 0 }],
    ["grep", { pattern: "line", output_mode: "content", head_limit: 0 }],
    ["grep", { pattern: "line 1000 ", path: "long.txt", context: 200 }],
    ["write", { file_path: "new.txt", content: long }],
    ["edit", { file_path: "long.txt", old_string: "long", new_string: "wide", replace_all: true }],
    ["multi_edit", { edits: [{ file_path: "a.txt", old_string: "one", new_string: long }] }],
    ["notebook_edit", { notebook_path: "big.ipynb", cell_id: "c", new_source: "" }],
    ["apply_patch", { patch: "*** Begin Patch\n*** Delete File: long.txt\n*** End Patch" }],
    ["move", { from: "wide", to: "narrow" }],
    ["delete", { path: "wide", recursive: true }],
  ])("%s, case %#", async (tool, input) => {
    const w = await open(files, { media: [] }, ports)
    const { text } = await w.call(tool, input)
    expect(text.length).toBeLessThanOrEqual(LIMIT)
    if (tool === "read") expect(text).toMatch(/^\[.*(Continue with offset=\d+\.|1 cell\.).*\]$/m)
    if (input.context) expect(text).toMatch(/long.txt:1001:[^]*Some context did not fit/)
    if (ports && tool === "write") expect(text).toMatch(/^Created[^]*Checkpoint[^]*left out[^]*the last word$/)
  })
})

it.each(definitions().map(({ name }) => name))("bounds what %s says of huge input", async (tool) => {
  const w = await open(files)
  const { properties } = definitions().find(({ name }) => name === tool).inputSchema
  const strings = Object.keys(properties).filter((name) => properties[name].type === "string" && !properties[name].enum)
  const { message } = await w.refusal(tool, Object.fromEntries(strings.map((name) => [name, "x".repeat(100_000)])))
  expect(message.length).toBeLessThanOrEqual(LIMIT)
})

it("bounds a hook's refusal, an unknown name and a host's tool, and keeps the error's data", async () => {
  const run = () => Effect.succeed({ text: long })
  const extra = Tool.make("extra", { description: "", kind: "read", parameters: Schema.Struct({}), run })
  const veto = Hooks.layer({ beforeChange: () => Effect.fail(new HookRefused({ reason: long })) })
  const w = await open(files, { extra_tools: [extra] }, veto)
  const refused = await w.refusal("delete", { path: "a.txt" })
  expect(refused.reason === long).toBe(true)
  for (const text of [refused.message, (await w.refusal(long, {})).message, (await w.call("extra", {})).text]) {
    expect([text.length <= LIMIT, text.length > LIMIT / 2]).toEqual([true, true])
  }
})

it("counts as seen only what the shortened pages showed", async () => {
  const content = long.slice(0, long.indexOf("line 60 "))
  const w = await open({ a: content }, {}, talkative)
  const first = await w.call("read", { file_path: "a" })
  expect(first.text).toContain(`${first.lineCount}\tline ${first.lineCount - 1} `)
  expect(await w.refusal("write", { file_path: "a", content: "" })).toMatchObject({ nextLine: first.nextOffset })
  const second = await w.call("read", { file_path: "a", offset: first.nextOffset })
  expect(`${first.content}\n${second.content}\n` === content).toBe(true)
  await w.call("write", { file_path: "a", content: "" })
})

it("counts nothing as seen of a page that cannot be made to fit", async () => {
  const w = await open({ "a.ipynb": notebook([cell("i".repeat(50_000), "x")]) })
  expect((await w.call("read", { file_path: "a.ipynb" })).text.length).toBeLessThanOrEqual(LIMIT)
  expect((await w.refusal("write", { file_path: "a.ipynb", content: notebook([]) }))._tag).toBe("NotRead")
})

it("lets an answer grow with the page", async () => {
  const w = await open(files, { limits: { read_bytes: 100_000 } })
  const { text } = await w.call("read", { file_path: "long.txt" })
  expect([text.length > 99_000, text.includes("left out")]).toEqual([true, false])
})

it("never parts a character", () => {
  for (const limit of [100, 101, 102, 103]) {
    const text = shorten("😀".repeat(200), limit)
    expect([text.isWellFormed(), text.length <= limit]).toEqual([true, true])
  }
})
