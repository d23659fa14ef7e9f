import { expect, it } from "vitest"

const versionIn = ({ text }) => /version (\w+)/.exec(text)?.[1]

/** Changes to the text of files that exist, which every layer can make. */
export const editing = (open) => {
  it("replaces an exact match as given, and reports it", async () => {
    const w = await open({ "a.ts": "let a = 1\nlet b = 2\n" })
    const result = await w.run(w.emend.edit({ file_path: "a.ts", old_string: "= 1", new_string: "= '$&\\n'" }))
    expect(await w.text("a.ts")).toBe("let a = '$&\\n'\nlet b = 2\n")
    expect(result.files).toMatchObject([
      {
        kind: "changed",
        path: "a.ts",
        added: 1,
        removed: 1,
        matchers: ["exact"],
        oldContent: "let a = 1\nlet b = 2\n",
      },
    ])
    expect(result.files[0].diff).toContain("-let a = 1\n+let a = '$&\\n'\n")
  })

  it("names what it forgave, and shows the lines as they stand", async () => {
    const w = await open({ "a.go": "func f() {\n\tif ok {\n\t\tgo1()\n\t}\n}\n" })
    const edit = { old_string: "    if ok {\n        go1()", new_string: "    if ok {\n        go2()" }
    const { text } = await w.call("edit", { file_path: "a.go", ...edit })
    expect(await w.text("a.go")).toBe("func f() {\n\tif ok {\n\t\tgo2()\n\t}\n}\n")
    expect(text).toContain("indentation")
    expect(text).toContain("\t\tgo2()")
  })

  it("lists the lines of an ambiguous match, and replaces all on request", async () => {
    const w = await open({ "a.txt": "x\ny\nx\n" })
    const edit = { file_path: "a.txt", old_string: "x", new_string: "z" }
    expect(await w.refusal("edit", edit)).toMatchObject({ _tag: "AmbiguousMatch", lines: [1, 3] })
    expect((await w.call("edit", { ...edit, replace_all: true })).text).toContain("2 occurrences")
    expect(await w.text("a.txt")).toBe("z\ny\nz\n")
  })

  it("says when the text belongs to another file that was read", async () => {
    const w = await open({ "a.ts": "export const alpha = 1\n", "b.ts": "function beta() {}\n" })
    await w.call("read", { file_path: "b.ts" })
    const miss = await w.refusal("edit", {
      file_path: "a.ts",
      old_string: "function beta()",
      new_string: "function g()",
    })
    expect(miss).toMatchObject({ _tag: "NoMatch", foundIn: "b.ts" })
  })

  it("fills an empty file, but no other, from an empty old_string", async () => {
    const w = await open({ "empty.txt": "", "full.txt": "x\n" })
    await w.call("edit", { file_path: "empty.txt", old_string: "", new_string: "a\n" })
    expect((await w.refusal("edit", { file_path: "full.txt", old_string: "", new_string: "a" }))._tag).toBe(
      "EditRefused",
    )
    expect(await w.tree()).toEqual({ "empty.txt": "a\n", "full.txt": "x\n" })
  })

  it("applies a multi_edit in order and across files, or not at all", async () => {
    const files = { "a.txt": "one\n", "b.txt": "two\n" }
    const w = await open(files)
    const edits = [
      { old_string: "one", new_string: "uno" },
      { old_string: "uno", new_string: "eins" },
      { file_path: "b.txt", old_string: "two", new_string: "zwei" },
    ]
    const miss = await w.refusal("multi_edit", { file_path: "a.txt", edits: [...edits, edits[0]] })
    expect(miss).toMatchObject({ _tag: "NoMatch", item: 4 })
    expect(await w.tree()).toEqual(files)
    await w.call("multi_edit", { file_path: "a.txt", edits })
    expect(await w.tree()).toEqual({ "a.txt": "eins\n", "b.txt": "zwei\n" })
  })

  it("refuses an item that only undoes an earlier one, but not a swap", async () => {
    const w = await open({ "a.txt": "top\nleft\nright\n" })
    const edits = (...pairs) => ({
      file_path: "a.txt",
      edits: pairs.map(([old_string, new_string]) => ({ old_string, new_string })),
    })
    for (const undoing of [
      edits(["top", "TOP"], ["left", "port"], ["port", "left"]),
      edits(["top", "TOP"], ["left", "port"], ["port\nright", "left\nright"]),
    ]) {
      expect(await w.refusal("multi_edit", undoing)).toMatchObject({ _tag: "EditRefused", item: 3 })
    }
    await w.call("multi_edit", edits(["left", "held"], ["right", "left"], ["held", "right"]))
    expect(await w.text("a.txt")).toBe("top\nright\nleft\n")
  })

  it("lands parallel edits to one file", async () => {
    const slots = ["a", "b", "c", "d", "e", "f"]
    const w = await open({ "a.txt": slots.map((slot) => `${slot}=no\n`).join("") })
    await Promise.all(
      slots.map((slot) => w.call("edit", { file_path: "a.txt", old_string: `${slot}=no`, new_string: `${slot}=yes` })),
    )
    expect(await w.text("a.txt")).toBe(slots.map((slot) => `${slot}=yes\n`).join(""))
  })

  it("gives only the extent of a very large change by someone else", async () => {
    const w = await open({ "a.txt": "a = 1\n" })
    await w.call("read", { file_path: "a.txt" })
    await w.put({ "a.txt": `a = 1\n${"generated line\n".repeat(10_000)}` })
    const { text } = await w.call("edit", { file_path: "a.txt", old_string: "a = 1", new_string: "a = 2" })
    expect(text).toContain("someone else took it from 1 to 10,001 lines")
    expect(text).not.toContain("generated")
  })

  it("keeps someone else's change, and shows it once", async () => {
    const w = await open({ "a.py": "a = 1\nb = 2\n" })
    await w.call("read", { file_path: "a.py" })
    await w.put({ "a.py": "# theirs\na = 1\nb = 2\n" })
    expect((await w.call("edit", { file_path: "a.py", old_string: "b = 2", new_string: "b = 3" })).text).toContain(
      "# theirs",
    )
    expect((await w.call("edit", { file_path: "a.py", old_string: "b = 3", new_string: "b = 4" })).text).not.toContain(
      "theirs",
    )
    expect(await w.text("a.py")).toBe("# theirs\na = 1\nb = 4\n")
  })

  it("carries an edit over a formatter's rewrite of the file that was read", async () => {
    const w = await open({ "a.js": "send('mail', [first, second])\n" })
    await w.call("read", { file_path: "a.js" })
    await w.put({ "a.js": 'send("mail", [\n  first,\n  second,\n]);\n' })
    const edit = { old_string: "send('mail', [first, second])", new_string: "send('mail', [first, third])" }
    await w.call("edit", { file_path: "a.js", ...edit })
    expect(await w.text("a.js")).toBe('send("mail", [\n  first,\n  third,\n]);\n')
  })

  it("follows the lines of an earlier version while they are intact", async () => {
    const w = await open({ "a.txt": "one\ntwo\nthree\n" })
    const version = versionIn(await w.call("read", { file_path: "a.txt" }))
    await w.put({ "a.txt": "zero\none\ntwo\nTHREE\n" })
    const lines = (...edits) => ({ file_path: "a.txt", version, edits })
    expect((await w.refusal("edit_lines", lines({ start: 3, end: 3, text: "3" })))._tag).toBe("Stale")
    await w.call("edit_lines", lines({ start: 1, end: 1, text: "1" }))
    expect(await w.text("a.txt")).toBe("zero\n1\ntwo\nTHREE\n")
    const unknown = { ...lines({ start: 1, end: 1, text: "x" }), version: "0123456789" }
    expect((await w.refusal("edit_lines", unknown))._tag).toBe("Stale")
  })

  it("refuses to replace a line that was shown cut", async () => {
    const w = await open({ "a.txt": `short\n${"x".repeat(50)}\n` }, { limits: { line_length: 20 } })
    const version = versionIn(await w.call("read", { file_path: "a.txt" }))
    const refusal = await w.refusal("edit_lines", {
      file_path: "a.txt",
      version,
      edits: [{ start: 1, end: 2, text: "y" }],
    })
    expect(refusal.message).toContain("Line 2 was shown cut")
  })

  it("reports every failing hunk of a patch, and changes nothing", async () => {
    const files = { "a.txt": "one\n", "b.txt": "two\n", "c.txt": "three\n" }
    const w = await open(files)
    const section = (name, from) => `*** Update File: ${name}\n@@\n-${from}\n+new\n`
    const patch = (...sections) => ({ patch: `*** Begin Patch\n${sections.join("")}*** End Patch\n` })
    const failed = await w.refusal(
      "apply_patch",
      patch(section("a.txt", "one"), section("b.txt", "2"), section("c.txt", "3")),
    )
    expect(failed.failures.map(({ path }) => path)).toEqual(["b.txt", "c.txt"])
    expect(await w.tree()).toEqual(files)
    await w.call("apply_patch", patch(section("a.txt", "one"), section("b.txt", "two")))
    expect(await w.tree()).toEqual({ ...files, "a.txt": "new\n", "b.txt": "new\n" })
  })

  it("edits a notebook by cell, and only so", async () => {
    const cell = { cell_type: "code", execution_count: 2, id: "c", metadata: {}, outputs: [], source: ["x = 1"] }
    const notebook = (...cells) =>
      `${JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`
    const w = await open({ "n.ipynb": notebook(cell) })
    const sent = await w.refusal("edit", { file_path: "n.ipynb", old_string: "x = 1", new_string: "x = 2" })
    expect(sent.message).toContain("notebook_edit")
    await w.call("notebook_edit", { notebook_path: "n.ipynb", cell_id: 0, new_source: "x = 2" })
    expect(await w.text("n.ipynb")).toBe(notebook({ ...cell, execution_count: null, source: ["x = 2"] }))
    expect((await w.refusal("notebook_edit", { notebook_path: "n.ipynb", cell_id: "no", new_source: "" }))._tag).toBe(
      "InvalidInput",
    )
  })

  it("refuses a placeholder that replaces code, or warns if so set", async () => {
    const body = Array.from({ length: 12 }, (_, n) => `def f${n}():\n    return ${n}\n`).join("")
    const edit = {
      file_path: "a.py",
      old_string: body,
      new_string: "def f0():\n    return 0\n# ... rest of the code unchanged ...\n",
    }
    expect((await (await open({ "a.py": body })).refusal("edit", edit))._tag).toBe("GuardRefused")
    const lenient = await open({ "a.py": body }, { guards: { placeholders: "warn" } })
    expect((await lenient.call("edit", edit)).warnings).toHaveLength(1)
  })

  it("shows a dry run, and changes nothing", async () => {
    const w = await open({ "a.txt": "one\n" })
    const result = await w.call("edit", { file_path: "a.txt", old_string: "one", new_string: "two" }, { dryRun: true })
    expect(result).toMatchObject({ dryRun: true, files: [{ newContent: "two\n" }] })
    expect(await w.text("a.txt")).toBe("one\n")
  })

  it("rewinds edits one by one, unless someone else has changed the file", async () => {
    const w = await open({ "a.txt": "one\n" })
    await w.call("edit", { file_path: "a.txt", old_string: "one", new_string: "two" })
    await w.call("edit", { file_path: "a.txt", old_string: "two", new_string: "three" })
    await w.call("rewind", {})
    expect(await w.text("a.txt")).toBe("two\n")
    await w.put({ "a.txt": "mine\n" })
    expect((await w.refusal("rewind", {}))._tag).toBe("RewindConflict")
    expect(await w.text("a.txt")).toBe("mine\n")
  })
}
