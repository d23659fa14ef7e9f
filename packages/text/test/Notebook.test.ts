import { describe, expect, it } from "vitest"
import * as Notebook from "../src/Notebook.ts"
import { errorOf, spliced, valueOf } from "./outcomes.ts"
import { seeded, seeds } from "./random.ts"

const code = (id, source, more) => ({
  cell_type: "code",
  execution_count: null,
  id,
  metadata: {},
  outputs: [],
  source,
  ...more,
})
const markdown = (id, source) => ({ cell_type: "markdown", id, metadata: {}, source })
const ran = { execution_count: 3, outputs: [{ name: "stdout", output_type: "stream", text: ["4", "2\n"] }] }
const notebook = (cells, indent = 1, minor = 5) =>
  `${JSON.stringify({ cells, metadata: { language_info: { name: "python" } }, nbformat: 4, nbformat_minor: minor }, null, indent)}\n`

const attempt = (text, request) => Notebook.edit(text, { mode: "replace", freshId: () => "new", ...request })
const edited = (text, request) => spliced(text, valueOf(attempt(text, request)).splices)

describe.each([1, 4, "\t", 0])("indented by %j", (indent) => {
  const [a, b] = [markdown("a", ["# A"]), code("b", ["x"], ran)]
  const fresh = code("new", ["y\n", "z"])
  const add = { mode: "insert", cellType: "code", source: "y\r\nz" }

  it.each([
    ["replaces a cell and clears its outputs", [a, b], { cellId: "b", source: "y\nz" }, [a, code("b", ["y\n", "z"])]],
    ["turns code into markdown", [b], { cellId: "0", source: "", cellType: "markdown" }, [markdown("b", [])]],
    [
      "turns markdown into code",
      [{ attachments: {}, ...a }],
      { cellId: "a", source: "x", cellType: "code" },
      [code("a", ["x"])],
    ],
    ["inserts first", [a, b], add, [fresh, a, b]],
    ["inserts after a cell", [a, b], { ...add, cellId: "a" }, [a, fresh, b]],
    ["inserts into an empty notebook", [], add, [fresh]],
    ["appends by replacing one past the last", [a], { cellId: "1", source: "y\nz" }, [a, fresh]],
    ["deletes the first cell", [a, b], { mode: "delete", cellId: "a" }, [b]],
    ["deletes the last cell", [a, b], { mode: "delete", cellId: "cell-1" }, [a]],
    ["deletes the only cell", [a], { mode: "delete", cellId: "a" }, []],
    ["prefers an id to an index", [a, markdown("0", [])], { mode: "delete", cellId: "0" }, [a]],
    ["never repeats an id", [fresh], add, [{ ...fresh, id: "new-2" }, fresh]],
    ["keeps sources as strings", [code("b", "x")], add, [code("new", "y\nz"), code("b", "x")]],
  ])("%s", (_, before, request, after) => {
    expect(edited(notebook(before, indent), request)).toBe(notebook(after, indent))
  })
})

it("gives no id before nbformat 4.5", () => {
  const after = edited(notebook([], 1, 4), { mode: "insert", cellType: "markdown", source: "a" })
  expect(after).toBe(notebook([markdown(undefined, ["a"])], 1, 4))
})

it("keeps numbers, escapes and key order that JavaScript would change", () => {
  const text = (source) =>
    `{"cells": [{"source": [${source}], "metadata": {"2": NaN,  "1": [1.0, 1e-07, -Infinity, 9007199254740993]}, ` +
    '"cell_type": "raw"}], "metadata": {"by": "\\u00e9"}, "nbformat": 4, "nbformat_minor": 2}'
  expect(edited(text('"a"'), { cellId: "0", source: "é\fb" })).toBe(text('"\\u00e9\\f", "b"'))
})

it("reads cells and their outputs", () => {
  const outputs = [
    ...ran.outputs,
    { output_type: "display_data", data: { "image/png": "QU\nJD\n", "text/plain": ["<Figure>"] } },
    { output_type: "display_data", data: { "application/json": {} } },
    { output_type: "error", ename: "E", evalue: "bad", traceback: ["\x1b[31mline 1\x1b[0m"] },
  ]
  const text = (content) => ({ kind: "text", text: content })
  const image = { kind: "image", mimeType: "image/png", base64: "QUJD" }
  expect(valueOf(Notebook.parse(notebook([code("a", ["x\n", "y"], { ...ran, outputs })])))).toEqual({
    language: "python",
    cells: [
      {
        index: 0,
        id: "a",
        type: "code",
        source: "x\ny",
        executionCount: 3,
        outputs: [text("42\n"), text("<Figure>"), image, text("[application/json]"), text("E: bad\nline 1")],
      },
    ],
  })
})

it.each([
  [{ source: "x" }, "cell_id"],
  [{ cellId: "a" }, "new_source"],
  [{ mode: "insert", source: "x" }, "cell_type"],
  [{ cellId: "nope", source: "x" }, "from 0 to 2, or an id: a, b, b"],
  [{ mode: "delete", cellId: "3" }, "no cell"],
  [{ mode: "delete", cellId: "b" }, "Cells 1 and 2 share"],
])("refuses %j", (request, message) => {
  const error = errorOf(attempt(notebook(["a", "b", "b"].map((id) => code(id, []))), request))
  expect(error).toEqual({ reason: "invalid", message: expect.stringContaining(message) })
})

it.each([
  ['{\n"cells": [1,]}', "line 2"],
  ["[".repeat(100_000), "line 1"],
  ['{"worksheets": [], "nbformat": 3}', "nbformat 3"],
  ["[]", '"cells"'],
  ['{"cells": [{}]}', "cell 0"],
  ['{"cells": ["a\u2028<<<<<<< b",]}', "line 1"],
])("says what is wrong with a malformed notebook (%#)", (text, message) => {
  expect(errorOf(Notebook.parse(text))).toEqual({ reason: "malformed", message: expect.stringContaining(message) })
})

it.each([
  ['{"cells": [\n<<<<<<< HEAD\n{}\n=======\n>>>>>>> other\n]}', 2],
  ['{"cells": [,\n\n<<<<<<<\n{}\n=======\n>>>>>>>\n]}', 3],
  ["<<<<<<< HEAD\n{}\n=======\n>>>>>>> other\n", 1],
])("tells a merge conflict from other damage (%#)", (text, line) => {
  const message = expect.stringContaining(`merge conflict at line ${line}`)
  expect(errorOf(Notebook.parse(text))).toEqual({ reason: "conflict", message })
})

it("accepts only what is JSON, however a notebook is damaged", () => {
  const whole = notebook([markdown("a", ['"é\n']), code("b", ["x"], ran)])
  let accepted = 0
  for (const seed of seeds(2000)) {
    const random = seeded(seed)
    const at = random.below(whole.length)
    const text =
      whole.slice(0, at) +
      random.pick(["", "{", "}", "[", "]", ",", ":", '"', "\\", " ", "0"]) +
      whole.slice(at + random.below(3))
    const result = attempt(text, { cellId: "cell-0", source: "s" })
    if (!result.ok) continue
    accepted++
    expect(JSON.parse(spliced(text, result.value.splices)).cells[0].source, `seed ${seed}`).toEqual(["s"])
  }
  expect(accepted).toBeGreaterThan(100)
})
