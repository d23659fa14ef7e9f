import { Emend } from "@emend/tools/Emend"
import * as Effect from "effect/Effect"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { pyright, typeScripts } from "./realProjects.ts"
import { open } from "./support.ts"

const start = (preset, files, settings) => open(files, { language_servers: [{ preset, timeout_ms: 40_000 }] }, settings)
const places = (entries) => entries.map(({ path, line }) => `${path}:${line}`)
const size = { file_path: "lib/a.ts", symbol: "size" }

const project = {
  "lib/a.ts": "export const size = 1\nexport const other = 2\n",
  "lib/index.ts": 'export { size } from "./a"\n',
  "b.ts": [
    'import { size } from "./lib"',
    "export const box = { size }",
    "export class Cart {",
    "  total() {",
    "    const inner = 1",
    "    return inner + size",
    "  }",
    "}",
    "",
  ].join("\n"),
  "c.ts": 'import { size } from "./lib/a"\n// The size.\nexport const c = isNaN(size)\n',
}

describe.each(Object.entries(typeScripts))("with %s", (_, setUp) => {
  const withTypeScript = (files = {}, settings = {}) =>
    start("typescript", { ...setUp, ...project, ...files }, settings)

  it("lists references, and renames through a re-export as one checkpoint", async () => {
    const w = withTypeScript()
    const found = await w.call("references", { file_path: "c.ts", symbol: "size" })
    expect(places(found.entries)).toEqual([
      "lib/a.ts:1",
      "b.ts:1",
      "b.ts:2",
      "b.ts:6",
      "c.ts:1",
      "c.ts:3",
      "lib/index.ts:1",
    ])
    expect(found.text).toContain("lib/a.ts:1 (definition): export const size = 1")
    expect(found.text).toContain("b.ts:6 (in Cart.total): return inner + size")

    const dry = await w.call("rename", { ...size, new_name: "width", dry_run: true })
    expect([dry.dryRun, dry.files.length, w.text("c.ts")]).toEqual([true, 4, project["c.ts"]])

    const renamed = await w.call("rename", { file_path: "c.ts", symbol: "size", line: 3, new_name: "width" })
    expect(w.text("lib/a.ts")).toContain("const width")
    expect(w.text("lib/index.ts")).toBe('export { width } from "./a"\n')
    expect(w.text("b.ts")).toBe(project["b.ts"].replaceAll("size", "width").replace("= { width", "= { size: width"))
    expect(places(renamed.left)).toEqual(["b.ts:2", "c.ts:2"])
    expect(renamed.text).toContain("c.ts:2: // The size.")
    expect(renamed.left[0].text).toBe(w.text("b.ts").split(/\r?\n/)[1])
    expect(renamed.diagnostics).toMatchObject({ status: "checked", introduced: [], older: [] })

    await w.call("rewind", {})
    for (const [name, text] of Object.entries(project)) expect(w.text(name)).toBe(text)
  })

  it("refuses a name that is invalid, taken or hidden, and a symbol of a library", async () => {
    const w = withTypeScript({
      "node_modules/dep/index.d.ts": "export const dep: { part: number }\n",
      "d.ts": 'import { dep } from "dep"\nexport const d = dep.part\n',
    })
    const refusal = async (new_name, symbol = size) => (await w.refusal("rename", { ...symbol, new_name })).message
    expect(await refusal("1 bad")).toContain("not a valid name")
    expect(await refusal("class")).toContain("would cause the error")
    expect(await refusal("other")).toContain("Cannot redeclare")
    expect(await refusal("inner")).toContain("another inner would hide it (b.ts:6)")
    expect(await refusal("isNaN")).toContain("c.ts:3")
    expect(await refusal("piece", { file_path: "d.ts", symbol: "part" })).toContain("Cannot rename part")
    for (const [name, text] of Object.entries(project)) expect(w.text(name)).toBe(text)
  })

  it("keeps endings, marks and encodings, and counts columns past wide characters", async () => {
    const line = (name) =>
      `import { ${name} } from "./lib/a"; export const s = "😀é\u2028" + ${name}\r\nexport const t = ${name}\r\n`
    const w = withTypeScript({ "marked.ts": `\uFEFF${line("size")}` })
    const wide = join(w.root, "wide.ts")
    writeFileSync(wide, `\uFEFF${line("size")}`, "utf16le")
    await w.call("rename", { ...size, new_name: "größe" })
    expect(w.text("marked.ts")).toBe(`\uFEFF${line("größe")}`)
    expect(readFileSync(wide, "utf16le")).toBe(`\uFEFF${line("größe")}`)
  })

  it("checks every user behind a chain of re-exports", async () => {
    const user = 'import { make } from "./api"\nexport const id: number = make()\n'
    const w = withTypeScript({
      "deep/make.ts": "export function make() {\n  return 1\n}\n",
      "deep/index.ts": 'export * from "./make"\n',
      "api.ts": 'export * from "./deep"\n',
      ...Object.fromEntries(Array.from({ length: 42 }, (_, index) => [`u${index}.ts`, user])),
    })
    expect((await w.edit("deep/make.ts", "1", '"1"')).diagnostics.introduced).toHaveLength(42)
    expect((await w.edit("deep/index.ts", '* from "./make"', "{}")).diagnostics.checked).toBeGreaterThan(42)
  })

  it("moves a file and a folder with their importers", async () => {
    const w = withTypeScript({ "style.css": '@import "./lib/a";\n' })
    const moved = await w.call("move", { from: "c.ts", to: "lib/deep/c.ts" })
    expect(w.text("lib/deep/c.ts")).toContain('from "../a"')
    expect(moved.diagnostics).toMatchObject({ status: "checked", introduced: [] })

    const folder = await w.call("move", { from: "lib", to: "src/core" })
    expect(w.text("b.ts")).toContain('from "./src/core"')
    expect(folder.text).toMatch(/^Moved folder lib to src\/core .*\nUpdated imports in b\.ts\.\n/m)
    expect(folder.text).toContain("Check 1 file that may still import the old path: style.css.")
    expect(folder.diagnostics).toMatchObject({ status: "checked", introduced: [] })
    await w.call("rewind", {})
    expect([w.text("b.ts"), w.has("lib/a.ts")]).toEqual([project["b.ts"], true])
  })

  it("works on a draft's files, and leaves no trace of them in the server", async () => {
    const w = withTypeScript()
    const drafted = await w.run(
      Effect.gen(function* () {
        const draft = yield* (yield* Emend).draft()
        yield* draft.write({ file_path: "new.ts", content: 'import { size } from "./lib/a"\nexport const n = size\n' })
        yield* draft.edit({
          file_path: "lib/a.ts",
          old_string: "export const size",
          new_string: "\n\nexport const size",
        })
        yield* draft.delete({ path: "c.ts" })
        return yield* draft.rename({ ...size, new_name: "width" })
      }).pipe(Effect.scoped),
    )
    expect(drafted.files.map(({ path }) => path).toSorted()).toEqual(["b.ts", "lib/a.ts", "lib/index.ts", "new.ts"])
    expect(w.text("b.ts")).toBe(project["b.ts"])
    const found = places((await w.call("references", size)).entries)
    expect([found.includes("c.ts:3"), found.includes("new.ts:2")]).toEqual([true, false])
  })
})

describe("with any server", () => {
  const withTypeScript = (files, settings) =>
    start("typescript", { ...typeScripts["TypeScript 7"], ...project, ...files }, settings)

  it("asks for a line only if the name means several things", async () => {
    const w = withTypeScript({
      "two.ts": "export function f(n: number) {\n  return n\n}\nexport function g(n: string) {\n  return n\n}\n",
    })
    const input = { file_path: "two.ts", symbol: "n" }
    expect((await w.refusal("references", input)).message).toContain("on line 1 and 4. Give `line`.")
    expect(places((await w.call("references", { ...input, line: 5 })).entries)).toEqual(["two.ts:4", "two.ts:5"])
    expect((await w.refusal("references", { ...input, line: 3 })).message).toContain("is not on line 3")
    expect((await w.refusal("references", { file_path: "b.ts", symbol: "Box.total" })).message).toContain(
      "is not in b.ts",
    )
    expect(places((await w.call("references", { file_path: "b.ts", symbol: "inner" })).entries)).toEqual([
      "b.ts:5",
      "b.ts:6",
    ])
  })

  it("reaches a sibling project that nothing refers to", async () => {
    const w = withTypeScript({
      "tsconfig.json": '{ "include": ["lib"] }',
      "app/tsconfig.json": "{}",
      "app/main.ts": 'import { size } from "../lib/a"\nexport const main = size\n',
    })
    await w.call("rename", { ...size, new_name: "width" })
    expect(w.text("app/main.ts")).not.toContain("size")
  })

  it("neither shows nor changes a file that may not be read", async () => {
    const w = withTypeScript({}, { permissions: { deny: [{ action: "read", path: "c.ts" }] } })
    const answers = [
      (await w.call("references", size)).text,
      (await w.refusal("rename", { ...size, new_name: "width" })).message,
      (await w.call("move", { from: "lib/a.ts", to: "a.ts" })).text,
    ]
    expect(answers.join("\n")).not.toContain("c.ts")
    expect(w.text("c.ts")).toBe(project["c.ts"])
  })

  it("renames nothing, and moves without it, when a user may not be changed", async () => {
    const w = withTypeScript({}, { permissions: { deny: [{ action: "edit", path: "c.ts" }] } })
    expect((await w.refusal("rename", { ...size, new_name: "width" }))._tag).toBe("Denied")
    expect(w.text("b.ts")).toBe(project["b.ts"])
    const moved = await w.call("move", { from: "lib/a.ts", to: "a.ts" })
    expect(moved.text).toContain("may still import the old path: c.ts.")
    expect([w.text("lib/index.ts"), w.text("c.ts")]).toEqual(['export { size } from "../a"\n', project["c.ts"]])
  })

  it("is not offered without one, and names the plain way when it is missing", async () => {
    const offered = async (w) =>
      (await w.run(Emend.useSync((emend) => emend.definitions()))).some(({ name }) => name === "rename")
    const missing = open(project, { language_servers: [{ files: ["*.ts"], command: ["no-such-language-server"] }] })
    expect([await offered(open(project)), await offered(missing)]).toEqual([false, true])
    expect((await missing.refusal("references", size)).message).toMatch(/was not found.*grep/)
    const moved = await missing.call("move", { from: "lib/a.ts", to: "a.ts" })
    expect(moved.text).toMatch(/No imports were updated.*\n.*c\.ts and lib\/index\.ts/)
  })
})

it("renames in every file with a cold pyright, and lists the importers of a move", async () => {
  const users = Array.from({ length: 30 }, (_, index) => [`app/u${index}.py`, "from lib.a import size\n\nsize()\n"])
  const w = start("pyright", {
    ...pyright,
    "lib/__init__.py": "",
    "lib/a.py": "def size():\n    return 1\n\n\ndef other():\n    return 2\n",
    ...Object.fromEntries(users),
  })
  const input = { file_path: "lib/a.py", symbol: "size" }
  const renamed = await w.call("rename", { ...input, new_name: "width" })
  expect([renamed.files.length, renamed.left, renamed.diagnostics.introduced]).toEqual([31, [], []])
  expect((await w.refusal("rename", { ...input, symbol: "width", new_name: "other" })).message).toContain("other")

  const moved = await w.call("move", { from: "lib/a.py", to: "lib/b.py" })
  expect(moved.text).toContain("Check 30 files that may still import the old path: app/u0.py")
  expect(moved.diagnostics.introduced).toHaveLength(30)
})
