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

it.each([
  ["edit", { file_path: "a", old_string: "a", new_text: "b" }, /"new_text" is not a parameter.*new_string is missing/],
  ["edit", { file_path: "a", path: "b", old_string: "a", new_string: "b" }, /file_path is given twice/],
  ["multi_edit", { edits: [{ old_string: "a", new_string: "b", all: true }] }, /"all" is not a parameter/],
  ["multi_edit", { edits: [{ old_string: "a", new_string: "b" }] }, /edit 1 has no file_path/],
  ["read", { file_path: "a", limit: "many" }, /limit: /],
  ["read", { file_path: "a", constructor: 1 }, /"constructor" is not a parameter/],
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
    expect(JSON.stringify(inputSchema)).not.toMatch(/"(\$ref|anyOf|oneOf|allOf|propertyNames)"/)
    expect(inputSchema.additionalProperties).toBe(false)
    for (const [name, { description }] of Object.entries(inputSchema.properties)) {
      expect([name, description]).toEqual([expect.stringMatching(/^[a-z_]+$/), expect.any(String)])
    }
  }
})

it("has a method for every tool", async () => {
  const { emend } = await open()
  const methods = definitions().map(({ name }) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()))
  expect(methods.filter((name) => typeof emend[name] !== "function")).toEqual([])
})

it("refuses to start inside its own state folder", async () => {
  const w = await openLocal({ a: "" })
  await w.call("delete", { path: "a" })
  await expect(w.start({ root: w.state })).rejects.toThrow("EMEND_STATE_DIR")
})
