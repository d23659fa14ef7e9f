import { describe, expect, it } from "vitest"
import { openMemory as open } from "./harness.ts"

const ini = "[net]\nhost = a\nport = 80\nmode = fast\n"
const patchOf = (...lines) => ({ patch: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") })
const lastLine = (text) => text.split("\n").at(-1)

async function afterReading(files, input = {}) {
  const w = await open(files)
  const [file_path] = Object.keys(files)
  const refuses = async (tool, given, words) => {
    expect((await w.refusal(tool, given)).message).toContain(words)
    expect(await w.tree()).toEqual(files)
  }
  return { ...w, refuses, file_path, read: await w.call("read", { file_path, ...input }) }
}

describe("what read adds is not written", () => {
  it.each(["a.ini", "a.txt"])("line numbers in %s, by any tool", async (name) => {
    const { refuses, file_path, read } = await afterReading({ [name]: ini })
    const refused = (tool, input) => refuses(tool, input, "line numbers")
    const numbered = read.text.split("\n\n")[0]
    await refused("write", { file_path, content: numbered.replace("80", "81").replace("4\t", "4\tnew = 1\n5\t") })
    await refused("write", { file_path: "copy", content: numbered })
    await refused("write", { file_path, content: numbered, append: true })
    await refused("edit", { file_path, old_string: "port = 80", new_string: "3\tport = 81" })
    const edits = [{ start: 2, end: 3, text: "2\thost = b\n3\tport = 80" }]
    await refused("edit_lines", { file_path, version: read.version, edits })
    await refused("apply_patch", patchOf(`*** Update File: ${name}`, "@@", "-port = 80", "+3\tport = 81"))
  })

  it("line numbers on new code, and on rows that have their own", async () => {
    const { refuses, file_path, read } = await afterReading({ "a.tsv": "1\tfig\n2\tpear\n" })
    await refuses("write", { file_path, content: read.text.split("\n\n")[0].replace("pear", "peas") }, "line numbers")
    await refuses("write", { file_path: "new.py", content: "1\timport os\n2\tprint(os)\n" }, "line numbers")
  })

  it("the closing line", async () => {
    const { refuses, file_path, read } = await afterReading({ "a.txt": ini }, { limit: 2 })
    const { version, content, text } = read
    for (const closing of [lastLine(text), "[Lines 1-2 of 4. Continue with offset=3.]"]) {
      await refuses("write", { file_path, version, content: `${content}\n\n${closing}\n` }, "only one page")
    }
    await refuses("write", { file_path: "copy", content: `${content}\n\n${lastLine(text)}` }, "only one page")
    await refuses("edit", { file_path, old_string: "host = a", new_string: `x\n${lastLine(text)}` }, "only one page")
  })

  it("a cut mark", async () => {
    const { refuses, file_path, read } = await afterReading({ "a.txt": `${"x".repeat(3000)}\n` })
    const content = read.text.split("\n")[0].slice(2).replace("x", "y")
    await refuses("write", { file_path, version: read.version, content }, "did not show whole")
    await refuses("write", { file_path: "copy", content }, "did not show whole")
  })

  it("a notebook's marks", async () => {
    const cells = [{ cell_type: "markdown", id: "c", metadata: {}, source: "x".repeat(40_000) }]
    const { refuses, read } = await afterReading({ "a.ipynb": JSON.stringify({ cells, metadata: {}, nbformat: 4 }) })
    const [heading, , cut] = read.text.split("\n")
    for (const new_source of [`${heading}\nx`, `x\n${cut}`, `x\n${lastLine(read.text)}`]) {
      await refuses("notebook_edit", { notebook_path: "a.ipynb", cell_id: "c", new_source }, "The new text has")
    }
  })
})

it.each([
  ["a new table", "a.txt", "TODO\n", "1\tfig\n2\tpear\n"],
  [
    "a changed row",
    "a.tsv",
    "1\tfig\tsweet and ripe\n2\tpear\tsweet and ripe\n",
    "1\tfig\tsweet and ripe\n2\tplum\tsweet and ripe\n",
  ],
  [
    "a row put between others",
    "a.tsv",
    "id\tname\n1\tfig\tripe fruit\n",
    "id\tname\n2\tyew\tripe fruit\n1\tfig\tripe fruit\n",
  ],
  ["a table of squares", "a.dat", "1\n2\n3\n", "1\t1\n2\t4\n3\t9\n"],
  ["rows in a dump", "a.sql", "COPY t FROM stdin;\n", "COPY t FROM stdin;\n1\tfig\n2\tpear\n"],
  [
    "rows that happen to reach their line's number",
    "a.sql",
    "COPY t FROM stdin;\n",
    "COPY t FROM stdin;\n1\tfig\n3\tpear\n7\tyew\n",
  ],
  [
    "a manual's example",
    "a.md",
    "# Read\n",
    "# Read\n\n2\ttwo [cut: columns 1-3 of 900]\n\n[Lines 2-3 of 4. Continue with offset=4. version c45d3a2722]\n",
  ],
])("writes %s, which only looks like read's", async (_, name, before, content) => {
  const w = await afterReading({ [name]: before })
  await w.call("write", { file_path: name, content })
  expect(await w.text(name)).toBe(content)
})

it("lets a manual quote a real read of another file, and base64 write anything", async () => {
  const w = await afterReading({ "a.ini": ini })
  await w.call("write", { file_path: "a.md", content: `It answers:\n\n~~~\n${w.read.text}\n~~~\n` })
  await w.call("write", { file_path: "a.ini", content: btoa(w.read.text), encoding: "base64" })
  await w.call("edit", { file_path: "a.ini", old_string: "[net]", new_string: "[net]\nmore" })
  expect(await w.text("a.ini")).toBe(w.read.text.replace("[net]", "[net]\nmore"))
})

it("leaves no file that could not be edited again", async () => {
  const filler = "filler\n".repeat(2000)
  const w = await afterReading({ "a.ts": "const a = ''\n", "late.ts": `${filler}'\0' + 1\n` })
  await w.refuses("edit", { file_path: "a.ts", old_string: "''", new_string: "'\0'" }, "binary")
  await w.refuses("write", { file_path: "a.ts", content: "'\0'\n", append: true }, "binary")
  await w.refuses("write", { file_path: "b.ts", content: "\x01\x02\n" }, "binary")
  await w.refuses("edit", { file_path: "late.ts", old_string: filler, new_string: "" }, "binary")
  await w.call("edit", { file_path: "late.ts", old_string: "+ 1", new_string: "+ 2" })
  expect((await w.call("grep", { pattern: "filler", output_mode: "count" })).text).toMatch(/NUL.*late\.ts/)
})

it("takes an index column below a header, however alike the rows are", async () => {
  const rows = ["2024-01-01\t5", "2024-01-02\t5", "2024-01-03\t5"]
  const w = await afterReading({ "a.tsv": `day\tcount\n${rows.join("\n")}\n` })
  const content = `id\tday\tcount\n${rows.map((row, at) => `${at + 1}\t${row}\n`).join("")}`
  await w.call("write", { file_path: "a.tsv", content })
  expect(await w.text("a.tsv")).toBe(content)
})

it("appends with CR only to a file that has no line feed", async () => {
  const w = await open({ cr: "a\r", log: `${"10%\r".repeat(5000)}done\n` })
  for (const file_path of ["cr", "log"]) await w.call("write", { file_path, content: "b\n", append: true })
  expect(await w.text("cr")).toBe("a\rb\r")
  expect(await w.text("log")).toMatch(/done\nb\n$/)
})

it("takes a quote or a diff that spells a CR file's endings as they are", async () => {
  const w = await open({ cr: "a\rb\r" })
  await w.call("edit", { file_path: "cr", old_string: "a\rb", new_string: "a\rc" })
  const openEnd = "\\ No newline at end of file\n"
  await w.call("apply_patch", { patch: `--- cr\n+++ cr\n@@ -1 +1 @@\n-a\rc\r\n${openEnd}+a\rc\rd\r\n${openEnd}` })
  expect(await w.text("cr")).toBe("a\rc\rd\r")
})
