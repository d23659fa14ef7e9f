import { expect, it } from "vitest"
import { definitions } from "../src/Tools.ts"
import { openLocal, openMemory as open } from "./harness.ts"

it("takes input as models really send it", async () => {
  const w = await open({ "a.txt": "one\nONE\ntwo\n" })
  expect((await w.call("read", { path: "a.txt", offset: "3", limit: null })).text).not.toContain("one")
  const found = await w.call("grep", { pattern: "^one", "-i": "True", "-A": "1", outputMode: "content" })
  expect(found.text).toMatch(/one[^]*ONE[^]*two/)
  const edits = JSON.stringify([{ oldString: "two", newString: 2, replaceAll: "false" }])
  await w.call("multi_edit", { filePath: "a.txt", edits })
  await w.call("edit", JSON.stringify({ file_path: "a.txt", old_string: "ONE", new_string: "null" }))
  expect(await w.text("a.txt")).toBe("one\nnull\n2\n")
})

it("takes other names for the two texts, and a client's own key", async () => {
  const w = await open({ a: "1 2 3\n" })
  await w.call("edit", { path: "a", old_text: "1", new_text: "x", wait_for_previous: true })
  const edits = [
    { oldText: "2", newText: "y" },
    { old_str: "3", new_str: "z" },
  ]
  await w.call("multi_edit", { path: "a", edits })
  expect(await w.text("a")).toBe("x y z\n")
})

it("takes an empty string for an absent option, but not where it is a value", async () => {
  const cell = { cell_type: "markdown", id: "c", metadata: {}, source: "old" }
  const w = await open({ "n.ipynb": JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 5 }) })
  await w.call("write", { file_path: "a", content: "x y\n", version: "", encoding: "", append: "" })
  await w.call("multi_edit", { file_path: "a", edits: [{ file_path: "", old_string: " y", new_string: "" }] })
  expect((await w.call("read", { file_path: "a", offset: "", limit: "", pages: "" })).content).toBe("x")
  expect((await w.call("grep", { pattern: "x", path: "", glob: "", type: "", output_mode: "" })).total).toBe(1)
  await w.call("rewind", { to: "", paths: "" })
  expect(await w.text("a")).toBe("x y\n")
  await w.call("notebook_edit", { notebook_path: "n.ipynb", cell_id: "c", new_source: "", edit_mode: "" })
  expect((await w.call("read", { file_path: "n.ipynb" })).cells).toMatchObject([{ source: "" }])
})

it("writes a value as the content of a JSON file", async () => {
  const w = await open()
  await w.call("write", { path: "a.json", content: [{ price: 19.99, id: 9007199254740991 }] })
  expect(await w.text("a.json")).toBe('[\n  {\n    "price": 19.99,\n    "id": 9007199254740991\n  }\n]\n')
})

it("makes no name out of a line break around a path, but finds one that has it", async () => {
  const w = await open({ "Icon\r": "" })
  await w.call("write", { file_path: "\nplan.md \r\n", content: "x\n" })
  await w.call("move", { from: "plan.md\n", to: "docs/plan.md\n" })
  await w.call("delete", { path: "Icon\r" })
  expect(await w.tree()).toEqual({ "docs/plan.md": "x\n" })
})

it.each([
  ["edit", { file_path: "a", old_string: "a", new_body: "b" }, /"new_body" is not a parameter.*new_string is missing/],
  ["edit", { file_path: "a", path: "b", old_string: "a", new_string: "b" }, /file_path is given twice/],
  ["multi_edit", { edits: [{ old_string: "a", new_string: "b", all: true }] }, /"all" is not a parameter/],
  ["multi_edit", { edits: [{ old_string: "a", new_string: "b" }] }, /edit 1 has no file_path/],
  ["read", { file_path: "a", limit: "many" }, /limit: /],
  ["read", { file_path: "a", constructor: 1 }, /"constructor" is not a parameter/],
  ["edit", { file_path: "a", old_string: "a", old_text: "b", new_string: "c" }, /old_string is given twice/],
  ["edit", { file_path: "a", old_string: "1.9", new_string: 1.1 }, /new_string: /],
  ["write", { file_path: "a.txt", content: { a: 1 } }, /content: /],
  ["write", { file_path: "a.json", content: { a: 1 }, append: true }, /content: /],
  ...["9007199254740993", "0.12345678901234567891", "1e999", "-0"].map((number) => [
    "write",
    `{ "file_path": "a.json", "content": { "deep": [${number}] } }`,
    /may have lost digits/,
  ]),
  ["read", [], /the input: /],
])("names what is wrong with %s %j", async (tool, input, message) => {
  const refusal = await (await open()).refusal(tool, input)
  expect([refusal._tag, refusal.message]).toEqual(["InvalidInput", expect.stringMatching(message)])
})

it("offers the chosen tools under the host's names", async () => {
  const w = await open(
    { a: "x" },
    { tools: ["read", "grep"], tool_overrides: { read: { name: "View", description: "Look" } } },
  )
  expect(w.emend.definitions()).toMatchObject([{ name: "View", tool: "read", description: "Look" }, { name: "grep" }])
  expect((await w.call("View", { file_path: "a" })).text).toContain("x")
  expect(await w.refusal("read", {})).toMatchObject({ _tag: "UnknownTool", available: ["View", "grep"] })
})

it.each([
  [{ tools: ["raed"] }],
  [{ require_read: "often" }],
  [{ limts: {} }],
  [{ permissions: { deny: [{ action: "read", path: "*.{pem,key}" }] } }],
  [{ add_dirs: ["missing"] }],
  [{ encodings: { "*": "x" } }],
])("refuses to start with %j", async (settings) => {
  await expect(open({}, settings)).rejects.toMatchObject({ _tag: "InvalidSettings" })
})

it("keeps every schema flat enough for every provider", () => {
  for (const { inputSchema } of definitions()) {
    expect(JSON.stringify(inputSchema)).not.toMatch(/"(\$ref|anyOf|oneOf|allOf|propertyNames|exclusiveM\w+)"/)
    expect(inputSchema.additionalProperties).toBe(false)
    for (const [name, { description }] of Object.entries(inputSchema.properties)) {
      expect([name, description]).toEqual([expect.stringMatching(/^[a-z_]+$/), expect.any(String)])
    }
  }
})

it("has a method for every tool", async () => {
  const { emend } = await open()
  const methods = definitions().map(({ name }) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()))
  expect(methods.filter((name) => typeof emend[name === "diff" ? "sessionDiff" : name] !== "function")).toEqual([])
})

it("refuses to start inside its own state folder", async () => {
  const w = await openLocal({ a: "" })
  await w.call("delete", { path: "a" })
  await expect(w.start({ root: w.state })).rejects.toThrow("EMEND_STATE_DIR")
})
