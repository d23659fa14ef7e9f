import { symlinkSync } from "node:fs"
import { basename, join } from "node:path"
import { describe, expect, it } from "vitest"
import { pyright, typeScripts } from "./realProjects.ts"
import { isInstalled, open } from "./support.ts"

const places = (errors) => errors.map(({ absolutePath, line }) => `${basename(absolutePath)}:${line}`)
const summary = ({ diagnostics: { status, introduced, older }, warnings }) => ({
  status,
  introduced: places(introduced),
  older: places(older),
  warnings: warnings.filter((warning) => warning.includes("language server")),
})
const checked = (introduced, older) => ({ status: "checked", introduced, older, warnings: [] })

const projects = [
  ...Object.entries(typeScripts).map(([name, setUp]) => ({
    name,
    preset: "typescript",
    extension: "ts",
    setUp,
    library: "export const twice = (n: number) => n * 2\n",
    caller: 'import { twice } from "./library"\nexport const old: number = "wrong"\ntwice(1)\n',
    breaking: ["n: number", "n: number, m: number"],
    mistake: 'export const fresh: number = "wrong"\n',
    comment: "// note\n",
  })),
  {
    name: "pyright",
    preset: "pyright",
    extension: "py",
    setUp: pyright,
    library: "def twice(n: int):\n    return n * 2\n",
    caller: 'from library import twice\nold: int = "wrong"\ntwice(1)\n',
    breaking: ["n: int", "n: int, m: int"],
    mistake: 'fresh: int = "wrong"\n',
    comment: "# note\n",
  },
]

describe.each(projects)(
  "the real server of $name",
  ({ preset, extension, setUp, breaking, mistake, comment, ...texts }) => {
    const [library, caller] = [`library.${extension}`, `caller.${extension}`]
    const start = () =>
      open(
        { ...setUp, [library]: texts.library, [caller]: texts.caller },
        { language_servers: [{ preset, timeout_ms: 60_000 }] },
      )

    it("follows a session of changes", async () => {
      const w = start()

      const broken = await w.edit(library, breaking[0], breaking[1])
      expect(summary(broken)).toEqual(checked([`${caller}:3`], [`${caller}:2`]))
      expect(broken.text).toContain(`${caller}:3:1`)
      expect(summary(await w.edit(library, breaking[1], breaking[0]))).toEqual(checked([], [`${caller}:2`]))

      await w.read(caller)
      // The new mistake has the old one's message, and takes its line.
      const shifted = await w.write(caller, texts.caller.replace("\n", `\n${mistake}${comment}`))
      expect(summary(shifted)).toEqual(checked([`${caller}:2`], [`${caller}:4`]))

      // A mistake that someone else made is not this change's.
      w.put(caller, comment.repeat(5) + texts.caller)
      const appended = await w.call("write", { file_path: library, content: mistake, append: true })
      expect(summary(appended)).toEqual(checked([`${library}:${texts.library.split("\n").length}`], [`${caller}:7`]))

      const moved = summary(await w.call("move", { from: library, to: `moved.${extension}` }))
      expect(moved.introduced).toEqual(preset === "pyright" ? [`${caller}:6`] : [])
      expect(moved.older).toHaveLength(2)
      expect(summary(await w.call("rewind", {})).introduced).toEqual([])
      expect(summary(await w.call("delete", { path: library }))).toEqual(checked([`${caller}:6`], [`${caller}:7`]))
      expect(summary(await w.write(library, texts.library))).toEqual(checked([], [`${caller}:7`]))
    })

    it("hears of a change that another program makes to a file that is not open", async () => {
      const w = start()
      await w.edit(caller, "twice(1)", "twice(2)")
      w.put(library, texts.library.replace(breaking[0], breaking[1]))
      expect(summary(await w.edit(caller, "twice(2)", "twice(2, 3)"))).toEqual(checked([], [`${caller}:2`]))
    })

    it("blames a deletion for the import that it breaks, also as the first change", async () => {
      const w = start()
      expect(summary(await w.call("delete", { path: library }))).toEqual(checked([`${caller}:1`], [`${caller}:2`]))
    })
  },
)

it("follows an inferred type, and a name through a re-export, to files that do not import the change", async () => {
  const w = open(
    {
      ...typeScripts["TypeScript 7"],
      "a.ts": "export function count() {\n  return 1\n}\nexport const unit = 1\n",
      "b.ts": 'import { count } from "./a"\nexport * from "./a"\nexport const value = count()\n',
      "c.ts": 'import { value } from "./b"\nexport const c: number = value\n',
      "d.ts": 'import { unit } from "./b"\nexport const d = unit\n',
    },
    { language_servers: [{ preset: "typescript", timeout_ms: 60_000 }] },
  )
  expect(summary(await w.edit("a.ts", "return 1", 'return "1"'))).toEqual(checked(["c.ts:2"], []))
  expect(summary(await w.edit("a.ts", "const unit", "const one"))).toEqual(checked(["d.ts:1"], []))
})

it("finds an error at the end of a long chain of inferred types, and checks none of it for a new export", async () => {
  const link = (n) => [`m${n}.ts`, `import { v${n + 1} } from "./m${n + 1}"\nexport const v${n} = v${n + 1}\n`]
  const w = open(
    {
      ...typeScripts["TypeScript 7"],
      ...Object.fromEntries(Array.from({ length: 50 }, (_, n) => link(n))),
      "m50.ts": "export const v50 = 0\n// end\n",
      "last.ts": 'import { v0 } from "./m0"\nexport const last: number = v0\n',
    },
    { language_servers: [{ preset: "typescript", timeout_ms: 60_000 }] },
  )
  expect((await w.edit("m50.ts", "// end", "export const more = 1")).text).toContain("No new errors. Checked 1 file.")
  expect(summary(await w.edit("m50.ts", "= 0", '= ""'))).toEqual(checked(["last.ts:2"], []))
})

it("follows an added import into the other projects that have its file, and no further", async () => {
  const { "tsconfig.json": config, ...setUp } = typeScripts["TypeScript 7"]
  const w = open(
    {
      ...setUp,
      "lib/tsconfig.json": config,
      "lib/index.ts": 'import "./used"\n',
      "lib/used.ts": "export {}\n",
      "lib/unused.ts": "export {}\n",
      "lib/extra.ts": "declare global { interface Shape { extra: number } }\nexport const extra = 1\n",
      "app/tsconfig.json": config,
      "app/main.ts": 'import "../lib/index"\n',
      "app/shape.ts": "interface Shape { size: number }\nconst shape: Shape = { size: 1 }\n",
    },
    { language_servers: [{ preset: "typescript", timeout_ms: 60_000 }] },
  )
  const addTo = (path) => w.edit(path, "export {}", 'import { extra } from "./extra"\nexport {}')
  expect((await addTo("lib/unused.ts")).text).toContain("No new errors. Checked 1 file.")
  expect(summary(await addTo("lib/used.ts"))).toEqual(checked(["shape.ts:2"], []))
})

it("checks every file when a change also sets the project up anew", async () => {
  const w = open(
    { ...typeScripts["TypeScript 7"], "a.ts": "export const a = 1\n", "b.ts": "export const b = [1].includes(1)\n" },
    { language_servers: [{ preset: "typescript", timeout_ms: 60_000 }] },
  )
  const edits = [
    { file_path: "tsconfig.json", old_string: "es2020", new_string: "es5" },
    { file_path: "a.ts", old_string: "1", new_string: "2" },
  ]
  expect(places((await w.call("multi_edit", { edits })).diagnostics.introduced)).toEqual(["b.ts:1"])
})

it("does not know about a file that is also imported through a symlink", async () => {
  const w = open(
    { ...typeScripts["TypeScript 7"], "shared/a.ts": "export default 1\n", "b.ts": "export {}\n" },
    { language_servers: [{ preset: "typescript", timeout_ms: 60_000 }] },
  )
  symlinkSync(join(w.root, "shared"), join(w.root, "link"), "junction")
  expect(summary(await w.edit("shared/a.ts", "1", "2"))).toEqual(checked([], []))
  w.put("b.ts", 'import a from "./link/a"\nexport const b: number = a\n')
  expect(summary(await w.edit("shared/a.ts", "2", '""'))).toMatchObject({
    status: "unknown",
    warnings: [expect.stringContaining("through a symlink")],
  })
})

it("blames the deletion of a stub for what its module then breaks", async () => {
  const w = open(
    { ...pyright, "a.pyi": "unit: int\n", "a.py": 'unit = ""\n', "b.py": "from a import unit\nb: int = unit\n" },
    { language_servers: [{ preset: "pyright", timeout_ms: 60_000 }] },
  )
  expect(summary(await w.call("delete", { path: "a.pyi" })).introduced).toEqual(["b.py:2"])
})

it.each([
  ["a global name", "declare const unit: number\n", "export const b = unit\n"],
  ["a global type", "interface Array<T> { only(): T }\n", "export const b = [1].only()\n"],
])("blames a deletion for the loss of %s, which TypeScript 5 cannot be shown again", async (_, declared, used) => {
  const w = open(
    { ...typeScripts["TypeScript 5"], "a.d.ts": declared, "b.ts": used },
    { language_servers: [{ preset: "typescript", timeout_ms: 60_000 }] },
  )
  expect(summary(await w.call("delete", { path: "a.d.ts" })).introduced).toEqual(["b.ts:1"])
})

it.each([
  ["main.ts", "#db"],
  ["[id].ts", "./[id]"],
  ["index.ts", "."],
])("blames the deletion of %s for the import of %s", async (path, specifier) => {
  const w = open(
    {
      ...typeScripts["TypeScript 5"],
      "tsconfig.json": '{ "compilerOptions": { "types": [], "lib": ["es5"], "paths": { "#db": ["./main.ts"] } } }',
      [path]: "export default 1\n",
      "b.ts": `import a from "${specifier}"\nexport const old: number = "wrong"\n`,
    },
    { language_servers: [{ preset: "typescript", timeout_ms: 60_000 }] },
  )
  expect(summary(await w.call("delete", { path }))).toEqual(checked(["b.ts:1"], ["b.ts:2"]))
})

it("blames a new file for hiding a module in another folder", async () => {
  const w = open(
    {
      ...pyright,
      "pyrightconfig.json": '{ "extraPaths": ["lib"] }',
      "lib/a.py": "unit = 1\n",
      "b.py": "from a import unit\n",
    },
    { language_servers: [{ preset: "pyright", timeout_ms: 60_000 }] },
  )
  expect(summary(await w.write("a.py", "other = 1\n")).introduced).toEqual(["b.py:1"])
})

it.skipIf(!isInstalled("clangd", "--version"))("clangd blames a header for the caller that it breaks", async () => {
  const w = open(
    { "compile_flags.txt": "", "a.h": "int f(int);\n", "b.c": '#include "a.h"\nint g(void) { return f(1); }\n' },
    { language_servers: [{ preset: "clangd", timeout_ms: 60_000 }] },
  )
  expect(summary(await w.edit("a.h", "(int)", "(int, int)"))).toEqual(checked(["b.c:2"], []))
})

it.skipIf(!isInstalled("gopls", "version"))("gopls reports a caller in another package", async () => {
  const w = open(
    {
      "go.mod": "module sample\n\ngo 1.20\n",
      "library/library.go": "package library\n\nfunc Twice(n int) int { return n * 2 }\n",
      "main.go": 'package main\n\nimport "sample/library"\n\nfunc main() { library.Twice(1) }\n',
    },
    { language_servers: [{ preset: "gopls", timeout_ms: 20_000 }] },
  )
  expect(summary(await w.edit("library/library.go", "n int", "n, m int"))).toEqual(checked(["main.go:5"], []))
  expect(summary(await w.edit("library/library.go", "n, m int", "n int"))).toEqual(checked([], []))
})
