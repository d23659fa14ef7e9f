import * as Effect from "effect/Effect"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { openLocal, openMemory } from "./harness.ts"

const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join("")
const edit = (w, file_path, old_string, new_string) => w.call("edit", { file_path, old_string, new_string })

/** All that git can tell of a tree. */
const treeAt = (root, folder = "") =>
  Fs.readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = join(folder, entry.name)
    const path = join(root, name)
    if (entry.isDirectory()) return treeAt(root, name)
    if (entry.isSymbolicLink()) return [[name, Fs.readlinkSync(path)]]
    return [[name, Fs.readFileSync(path, "latin1"), Fs.statSync(path).mode & 0o100]]
  })

/** Makes calls, and gives the copy of the first tree to which git has applied their patch. */
const applied = async (w, calls) => {
  const copy = join(w.home, "copy")
  Fs.cpSync(w.root, copy, { recursive: true, verbatimSymlinks: true })
  const checkpoints = []
  for (const call of calls) checkpoints.push((await (Array.isArray(call) ? w.call(...call) : call()))?.checkpoint)
  const input = await w.run(w.emend.history.patch({ since: checkpoints.find(Boolean) }))
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CEILING_DIRECTORIES: w.home }
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: copy, input, env, stdio: "pipe" })
  return copy
}

describe.skipIf(process.platform === "win32")("git applies the patch byte for byte", () => {
  const change = (file_path) => ["edit", { file_path, old_string: "two", new_string: "2\nand a half" }]
  const write = (file_path, content, more) => ["write", { file_path, content, ...more }]
  const append = (file_path, content) => write(file_path, content, { append: true })
  const remove = (path) => ["delete", { path, recursive: true }]
  const move = (from, to) => ["move", { from, to }]
  const patch = (text) => ["apply_patch", { patch: text }]
  const styled = {
    crlf: "one\r\ntwo\r\nthree\r\n",
    cr: "one\rtwo\rthree\r",
    mixed: "one\ntwo\r\nthree\n",
    bom: "\uFEFFtwo\n",
    open: "one\ntwo",
    latin1: Buffer.from("café\ntwo\n", "latin1"),
    utf16: Buffer.from("\uFEFFone\r\ntwo\r\n", "utf16le"),
  }
  const odd = ["a b", "tab\there", 'quo"te', "back\\slash", "é 中", "-dash", "b/a b/c"]
  const noise = Buffer.from(Array.from({ length: 3000 }, (_, at) => (at * at) % 251))
  const script = { text: "two\n", mode: 0o755 }

  it.runIf(process.platform === "linux")("names and link targets that are not UTF-8", async () => {
    const w = await openLocal({ f: "x" })
    const sh = (cwd, line) => execFileSync("sh", ["-c", line], { cwd, encoding: "latin1" })
    const work = Effect.sync(() => sh(w.root, `n=$(printf 'caf\\351'); echo x > "$n"; ln -s "$n" link`))
    const tracked = () => new Promise((onTracked) => w.run(w.emend.track(work, { onTracked })))
    expect(sh(await applied(w, [tracked]), "readlink link; cat link")).toBe("café\nx\n")
  })

  it.each([
    ["endings and encodings", styled, Object.keys(styled).map(change)],
    ["their deletion", styled, Object.keys(styled).map(remove)],
    ["appends", { ...styled, empty: "" }, [...Object.keys(styled), "empty"].map((name) => append(name, "more\n"))],
    ["appends among edits", { f: "two\n" }, [append("f", "a\n"), change("f"), append("f", "b\n"), append("f", "c")]],
    ["a folder named ~", { "~/f": "two\n" }, [change("./~/f")]],
    ["odd names", Object.fromEntries(odd.map((name) => [name, "two\n"])), odd.map(change)],
    [
      "moves to odd names",
      Object.fromEntries(odd.map((_, at) => [at, "x\n"])),
      odd.map((name, at) => move(`${at}`, name)),
    ],
    [
      "empty files",
      { gone: "", filled: "", emptied: "x\n" },
      [
        remove("gone"),
        write("new one", ""),
        write("filled", "x"),
        ["read", { file_path: "emptied" }],
        write("emptied", ""),
      ],
    ],
    ["binary files", { gone: noise, moved: noise.subarray(1) }, [remove("gone"), move("moved", "there")]],
    [
      "links",
      { f: "x", gone: { symlink: "f" }, moved: { symlink: "f" }, solid: { symlink: "f" } },
      [remove("gone"), move("moved", "there"), remove("solid"), write("solid", "x\n")],
    ],
    [
      "modes",
      { run: script, gone: script, f: "x\n" },
      [change("run"), remove("gone"), patch("diff --git a/f b/f\nold mode 100644\nnew mode 100755\n")],
    ],
    [
      "a move between edits",
      { f: "one\ntwo\n" },
      [
        write("f", "x\n", { append: true }),
        change("f"),
        move("f", "d/g"),
        ["edit", { file_path: "d/g", old_string: "one", new_string: "1" }],
      ],
    ],
    ["a swap", { a: "a\n", b: "b\n" }, [move("a", "t"), move("b", "a"), move("t", "b")]],
    [
      "a moved folder",
      { "d/a": "two\n", "d/e/b": script, "d/gone": "x\n" },
      [change("d/a"), move("d", "z/d"), change("z/d/e/b"), remove("z/d/gone"), write("z/d/new", "x\n")],
    ],
    [
      "a folder that becomes a file",
      { "d/a": "x\n", "d/e/b": noise, f: "x\n" },
      [remove("d"), write("d", "x\n"), remove("f"), write("f/g", "y\n")],
    ],
    [
      "folders that swap",
      { "a/f": "a\n", "b/f": "b\n", "b/g": "two\n" },
      [move("a", "t"), move("b", "a"), move("t", "b"), change("a/g")],
    ],
    [
      "a folder whose name is used again",
      { "d/a": "two\n", "d/l": { symlink: "a" } },
      [append("d/a", "x\n"), move("d", "e"), write("d/a", "new\n"), move("e", "f")],
    ],
    ["a large file that moves", { big: `two\n${numbered(120_000)}` }, [move("big", "there"), change("there")]],
    [
      "a large delete",
      Object.fromEntries(Array.from({ length: 1001 }, (_, at) => [`d/${at}`, "two\n"])),
      [change("d/7"), move("d", "e"), remove("e")],
    ],
    ["what was rewound", { f: "two\n", g: "two\n" }, [change("f"), change("g"), ["rewind", {}]]],
  ])("with %s", async (_, files, calls) => {
    const w = await openLocal(files)
    expect(treeAt(await applied(w, calls))).toEqual(treeAt(w.root))
  })

  it.each([10, 29, 37, 39, 55, 89, 105])("after a random run of changes (seed %i)", async (seed) => {
    const upTo = (limit) => (seed = (seed * 48271) % 2147483647) % limit
    const name = () => Array.from({ length: 1 + upTo(2) }, () => "abc"[upTo(3)]).join("/")
    const w = await openLocal({
      "a/a": "two\n",
      "a/b": script,
      "a/c": noise,
      b: "two\r\n",
      "c/a": { symlink: "nowhere" },
    })
    const kinds = [
      () => move(name(), name()),
      () => move(name(), name()),
      () => remove(name()),
      () => change(name()),
      () => write(name(), `two\n${upTo(100)}\n`),
      () => append(name(), `${upTo(100)}\n`),
      () => (upTo(3) === 0 ? ["rewind", {}] : move(name()[0], name()[0])),
    ]
    // Many are refused, which changes nothing.
    const calls = Array.from({ length: 40 }, () => () => w.call(...kinds[upTo(kinds.length)]()).catch(() => undefined))
    const copy = await applied(w, [...calls, write("last", "x")])
    expect(treeAt(copy)).toEqual(treeAt(w.root))
  })

  it("without what someone else changed in between", async () => {
    const w = await openLocal({ f: numbered(5) })
    const mine = async () => w.put({ f: (await w.text("f")).replace("line 3", "mine") })
    const copy = await applied(w, [() => edit(w, "f", "line 1", "first"), mine, () => edit(w, "f", "line 5", "last")])
    expect(Fs.readFileSync(join(copy, "f"), "utf8")).toBe("first\nline 2\nline 3\nline 4\nlast\n")
  })

  it("with an append to a log that has been emptied since", async () => {
    const w = await openLocal({ log: "1\n" })
    const copy = await applied(w, [append("log", "2\n"), () => w.put({ log: "" })])
    expect(Fs.readFileSync(join(copy, "log"), "utf8")).toBe("1\n2\n")
  })
})

describe("the diff tool", () => {
  it("shows what its own session has in effect, in the path that is asked for", async () => {
    const w = await openLocal({ a: "one\n", "d/b": "two\n", c: "three\n", e: "four\n" }, { session: "s" })
    expect((await w.call("diff", {})).text).toContain("No changes")
    await edit(w, "a", "one", "1")
    await edit(w, "a", "1", "ONE")
    await edit(w, "d/b", "two", "TWO")
    await edit(w, "c", "three", "THREE")
    await w.call("rewind", {})
    await edit(await w.start({ session: "other" }), "e", "four", "FOUR")
    const { text, files } = await w.call("diff", {})
    expect(text).toContain("-one\n+ONE\n")
    expect(files.map(({ path }) => path)).toEqual(["a", "d/b"])
    expect((await w.call("diff", { path: "d" })).files.map(({ path }) => path)).toEqual(["d/b"])
  })

  it("tells a folder's move in one line, with the edits inside it", async () => {
    const w = await openLocal({ "d/a": "one\n", "d/e/b": "two\n" })
    await edit(w, "d/a", "one", "ONE")
    await w.call("move", { from: "d", to: "z" })
    const { text } = await w.call("diff", {})
    expect(text.match(/^Moved.*? to \S+\b/gm).sort()).toEqual(["Moved d/a to z/a", "Moved folder d to z"])
    expect((await w.call("diff", { path: "z/a" })).text).toContain("-one\n+ONE\n")
  })

  it("pages, and leaves no line out", async () => {
    const w = await openMemory({ f: numbered(9000) })
    await w.call("delete", { path: "f" })
    const lines = []
    for (let offset = 0; offset !== undefined;) {
      const page = await w.call("diff", { offset })
      lines.push(...page.text.split("\n").filter((line) => line.startsWith("-line")))
      expect(page.text).not.toContain("left out")
      offset = page.nextOffset
    }
    expect(lines.map((line) => `${line.slice(1)}\n`).join("")).toBe(numbered(9000))
    expect(await w.refusal("diff", { offset: 10_000 })).toMatchObject({ _tag: "InvalidInput" })
  })

  it("leaves out what may not be read, as the patch and the counts do", async () => {
    const w = await openLocal({ secret: "a\n" }, { session: "s" })
    await edit(w, "secret", "a", "hunter2")
    const { call, run, emend } = await w.start({ permissions: { deny: [{ action: "read", path: "secret" }] } })
    expect((await call("diff", {})).files).toEqual([])
    expect(await run(emend.history.patch())).toHaveLength(0)
    expect(await run(emend.history.list({ lines: true }))).toMatchObject([{ lines: { added: 0, removed: 0 } }])
  })
})
