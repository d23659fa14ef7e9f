import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import * as Diff from "../src/Diff.ts"
import * as Patch from "../src/Patch.ts"
import * as TextFile from "../src/TextFile.ts"
import { applyToFiles, limits } from "./applyPatch.ts"
import { errorOf, valueOf } from "./outcomes.ts"
import { seeded, seeds } from "./random.ts"

const envelope = (body) => `*** Begin Patch\n${body}*** End Patch\n`
const codex = (hunks) => envelope(`*** Update File: f.py\n${hunks}`)
const unified = (hunks) => `--- a/f.py\n+++ b/f.py\n${hunks}`
const block = (search, replace) => `<<<<<<< SEARCH\n${search}=======\n${replace}>>>>>>> REPLACE\n`
const blocks = (...pairs) => `f.py\n${pairs.map((pair) => block(...pair)).join("")}`
const patched = (content, patch) => applyToFiles({ "f.py": content }, patch)["f.py"]
const noNewline = "\\ No newline at end of file\n"

describe("hunks", () => {
  it.each([
    ["a first hunk without @@", "a\n\nb\n", codex(" a\n\n-b\n+B\n\n"), "a\n\nB\n"],
    ["the first fit after an anchor", "x\nf\nx\nx\n", codex("@@ f\n-x\n+y\n"), "x\nf\ny\nx\n"],
    ["the first fit after the previous hunk", "x\na\nx\nx\n", codex("@@\n-a\n+A\n@@\n-x\n+y\n"), "x\nA\ny\nx\n"],
    ["a hunk that only shows the way", "x\na\nx\n", codex("@@\n a\n@@\n-x\n+y\n"), "x\na\ny\n"],
    [
      "stacked anchors",
      "A\n  f\n  x\nB\n  f\n  x\nf\n  x\n",
      codex("@@ B\n@@ f\n-  x\n+  y\n"),
      "A\n  f\n  x\nB\n  f\n  y\nf\n  x\n",
    ],
    ["an anchor that is quoted again", "x\nf\nx\n", codex("@@ f\n f\n-x\n+y\n"), "x\nf\ny\n"],
    ["one anchor for two hunks", "f\nx\nx\n", codex("@@ f\n-x\n+y\n@@ f\n-x\n+z\n"), "f\ny\nz\n"],
    ["hunks out of order", "a\nb\n", codex("@@\n-b\n+B\n@@\n-a\n+A\n"), "A\nB\n"],
    ["hunks that share context", "a\nb\nc\n", codex("@@\n-a\n+A\n b\n@@\n b\n-c\n+C\n"), "A\nb\nC\n"],
    ["additions after an anchor, else at the end", "a\nb\n", codex("@@\n+z\n@@ a\n+x\n"), "a\nx\nb\nz\n"],
    ["the end of the file", "x\nx\n", codex("@@\n-x\n+y\n*** End of File\n"), "x\ny\n"],
    ["a final newline that stays missing", "a\nb", codex("@@\n-b\n+B\n@@\n+c\n"), "a\nB\nc"],
    ["a file that holds a patch", "*** End Patch\nx\n", codex("@@\n *** End Patch\n-x\n+y\n"), "*** End Patch\ny\n"],
    ["padded markers", "a\n", " *** Begin Patch \n  *** Update File: f.py\n@@\n-a\n+b\n *** End Patch \n", "b\n"],
    ["a file twice", "a\n", codex("-a\n+b\n*** Update File: f.py\n-b\n+c\n"), "c\n"],
    [
      "a file deleted and added",
      "a\n",
      envelope("*** Delete File: f.py\n*** Add File: f.py\n+b\n\n+c\n\n"),
      "b\n\nc\n",
    ],
    ["CRLF and a BOM in the file", "\uFEFFa\r\nb\r\n", codex("-a\n+A\n+x\n b\n"), "\uFEFFA\r\nx\r\nb\r\n"],

    ["counts that are too low", "a\nb\nc\n", unified("@@ -1 +1 @@\n-a\n+A\n b\n-c\n+C\n"), "A\nb\nC\n"],
    ["counts that are too high", "a\nb\n", unified("@@ -7,9 +7,8 @@\n a\n-b\n+B\n"), "a\nB\n"],
    ["bare headers", "a\nb\nc\n", unified("@@\n-a\n+A\n@@ ... @@\n-c\n+C\n"), "A\nb\nC\n"],
    ["the fit nearest the line number", "x\na\nb\nx\nc\n", unified("@@ -5 +5 @@\n-x\n+y\n"), "x\na\nb\ny\nc\n"],
    ["numbered hunks out of order", "x\na\nx\n", unified("@@ -2 +2 @@\n-a\n+A\n@@ -1 +1 @@\n-x\n+y\n"), "y\nA\nx\n"],
    [
      "an insertion by number, in a file that grew",
      "new\na\nb\n",
      unified("@@ -1 +1 @@\n-a\n+A\n@@ -2,0 +3 @@\n+c\n"),
      "new\nA\nb\nc\n",
    ],
    ["an insertion into a CRLF file", "a\r\nb\r\n", unified("@@ -1,0 +2 @@\n+x\n"), "a\r\nx\r\nb\r\n"],
    ["a final newline added", "a", unified(`@@ -1 +1 @@\n-a\n${noNewline}+a\n`), "a\n"],
    ["a final newline removed", "a\r\nb\r\n", unified(`@@ -2 +2 @@\n-b\n+b\n${noNewline}`), "a\r\nb"],
    ["an open last line removed", "a\nb", unified(`@@ -1,2 +1 @@\n a\n-b\n${noNewline}`), "a\n"],
    ["a change of endings that has moved", "new\na\r\n", unified("@@ -1 +1 @@\n-a\r\n+a\n"), "new\na\n"],
    ["a diff of CRLF lines on an LF file", "a\nb\n", unified("@@ -1,2 +1,2 @@\n a\r\n-b\r\n+B\r\n"), "a\nB\n"],
    ["the name of a backup", "a\n", "--- f.py.orig\t2026-01-01\n+++ f.py\t2026-01-02\n@@ -1 +1 @@\n-a\n+b\n", "b\n"],
    ["compared folders", "a\n", "diff -ru old/f.py new/f.py\n--- old/f.py\n+++ new/f.py\n@@ -1 +1 @@\n-a\n+b\n", "b\n"],
    [
      "counts that reach into the next header",
      "a\n",
      unified("@@ -1,2 +1,2 @@\n-a\n+b\n") + unified("@@\n-b\n+c\n"),
      "c\n",
    ],

    ["blocks in any order", "a\nb\n", blocks(["b\n", "B\n"], ["a\n", ""]), "B\n"],
    ["a block that builds on another", "a\nb\n", blocks(["a\n", "x\n"], ["x\nb\n", "x\ny\n"]), "x\ny\n"],
    ["a block that another made unique", "a\nx\nx\n", blocks(["a\nx\n", "a\n"], ["x\n", "y\n"]), "a\ny\n"],
    ["a prefix on one name only", "a\n", "--- f.py\n+++ b/f.py\n@@\n-a\n+b\n", "b\n"],
    ["a missing newline claimed on both sides", "a\nb\n", unified(`@@\n-a\n+A\n b\n${noNewline}`), "A\nb\n"],
    ["an empty search", "a\n", blocks(["", "b\n"]), "a\nb\n"],
    [
      "a conflict in a block",
      "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n",
      blocks(["<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n", "c\n"]),
      "c\n",
    ],
    ["an underline in a block", "Title\n=====\n", blocks(["Title\n=====\n", "Other\n=====\n"]), "Other\n=====\n"],
    [
      "a decorated name, and prose",
      "a\nb\n",
      `**f.py**\n\`\`\`\n${block("a\n", "A\n")}\`\`\`\nAnd then:\n${block("b\n", "B\n")}`,
      "A\nB\n",
    ],
  ])("applies %s", (_, content, patch, expected) => {
    expect(patched(content, patch)).toBe(expected)
  })

  it.each([
    ["two fits and nothing to choose by", "x\nx\n", codex("-x\n+y\n"), "hunk 1, line 3"],
    ["two fits for a block", "a\nx\nx\n", blocks(["a\n", "b\n"], ["x\n", "y\n"]), "hunk 2, line 7"],
    ["a second fit that an earlier block wrote", "a\nx\n", blocks(["a\n", "x\n"], ["x\n", "y\n"]), "hunk 2"],
    ["part of a line", "max = 1\n", blocks(["x = 1\n", "x = 2\n"]), "hunk 1"],
    ["a missing anchor", "x\n", codex("@@ f\n-x\n+y\n"), 'anchor "f"'],
    ["a fit only above the anchor", "x\nf\n", codex("@@ f\n-x\n+y\n"), "hunk 1"],
    ["a false end of file", "x\nb\n", codex("-x\n+y\n*** End of File\n"), "hunk 1"],
    ["hunks that overlap", "a\n", codex("-a\n+b\n@@\n-a\n+c\n"), "same lines as hunk 1"],
    ["an insertion past the end", "a\n", unified("@@ -5,0 +6 @@\n+x\n"), "the file has 1"],
    ["deleting other content", "a\nmore\n", "--- a/f.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n", "something else"],
  ])("refuses %s", (_, content, patch, message) => {
    expect(() => patched(content, patch)).toThrow(message)
  })

  const apply = (bytes, patch) =>
    Patch.applyHunks(TextFile.decode(bytes), valueOf(Patch.parse(patch, limits)).sections[0].hunks, { path: "f.py" })

  it("applies any diff without git's header, to LF and CRLF files alike", () => {
    for (const seed of seeds(1500)) {
      const random = seeded(seed)
      const line = () => random.pick(["a\n", "a\n", "\n", "  b\n", "ab\n", "😀\n", "😁\n", `${random.below(50)}\n`])
      const lines = ["top\n", ...random.list(20, line)]
      const changed = lines.flatMap((each) => (random.chance(30) ? random.list(2, line) : each))
      const [before, after] = [lines, changed].map((each) => each.join("") + random.pick(["", "", "a", "z"]))
      if (before === after) continue
      const patch = Diff.unified(Diff.hunks(before, after, { context: random.below(4) }), { from: "f.py", to: "f.py" })
      const ending = random.pick(["\n", "\r\n"])
      expect(patched(before.replaceAll("\n", ending), patch), `seed ${seed}`).toBe(after.replaceAll("\n", ending))
    }
  })

  it("reports every failing hunk", () => {
    const failures = errorOf(apply(Buffer.from("a\nb\n"), codex("@@\n-one\n@@\n-b\n@@\n-two\n")))
    expect(failures).toMatchObject([
      { hunk: 1, line: 3 },
      { hunk: 3, line: 7 },
    ])
  })

  it("names the hunk that the encoding cannot take", () => {
    const failures = errorOf(apply(Buffer.from("\xe9\na\nb\nc\n", "latin1"), codex("-a\n+A\n@@\n-b\n+é\n@@\n-c\n+C\n")))
    expect(failures).toMatchObject([{ hunk: 2, message: expect.stringContaining("only ASCII") }])
  })

  it.each([
    ["Codex", (all) => codex(all.map((at) => `@@ def f${at}():\n-  x = 0\n+  x = ${at + 1}\n`).join(""))],
    ["unified", (all) => unified(all.map((at) => `@@ -${2 * at + 2} +1 @@\n-  x = 0\n+  x = ${at + 1}\n`).join(""))],
    [
      "SEARCH/REPLACE",
      (all) =>
        `f.py\n${all.map((at) => block(`def f${at}():\n  x = 0\n`, `def f${at}():\n  x = ${at + 1}\n`)).join("")}`,
    ],
  ])("applies thousands of %s hunks to one file", (_, write) => {
    const all = seeds(3000)
    const file = (value) => all.map((at) => `def f${at}():\n  x = ${value(at)}\n`).join("")
    expect(
      patched(
        file(() => 0),
        write(all),
      ) === file((at) => at + 1),
    ).toBe(true)
  })
})

describe("files", () => {
  const rename = (from, to) =>
    `diff --git a/${from} b/${to}\nsimilarity index 100%\nrename from ${from}\nrename to ${to}\n`

  it("lets two files swap names", () => {
    expect(applyToFiles({ a: "1", b: "2" }, rename("a", "b") + rename("b", "a"))).toEqual({ a: "2", b: "1" })
  })

  it("moves, creates and deletes in each format's way", () => {
    expect(applyToFiles({ a: "1" }, envelope("*** Update File: a\n*** Move to: b\n*** Add File: c\n"))).toEqual({
      b: "1",
      c: "",
    })
    expect(applyToFiles({}, `new.txt\n${block("", "a\n")}`)).toEqual({ "new.txt": "a\n" })
    const gone = "--- a/x\t2026-01-01 10:00:00 +0100\n+++ b/x\t1970-01-01 01:00:00.000000000 +0100\n@@ -1 +0,0 @@\n-a\n"
    expect(applyToFiles({ x: "a\n" }, gone)).toEqual({})
  })

  it("reads OpenAI's operations", () => {
    expect(valueOf(Patch.parseOperation("create", "a", "+x\n+y"))).toMatchObject({ kind: "add", content: "x\ny\n" })
    expect(valueOf(Patch.parseOperation("update", "a", "@@ f\n-x\n")).hunks).toMatchObject([{ anchors: ["f"] }])
    expect(errorOf(Patch.parseOperation("update", "a", "@@\n x\ny\n")).line).toBe(3)
    expect(errorOf(Patch.parseOperation("update", "a", "@@\n x\n")).message).toContain("changes nothing")
  })
})

describe("parsing", () => {
  const samples = [
    codex("@@\n-a\n+b\n"),
    unified("@@ -1 +1 @@\n-a\n+b\n"),
    unified("@@\n-a\n+b\n"),
    blocks(["a\n", "b\n"]),
  ]

  it.each([
    ["a fence and prose", (patch) => `Here it is:\n\n\`\`\`diff\n${patch}\`\`\`\n\n- changed a\n`],
    ["a here-document", (patch) => `apply_patch <<'EOF'\n${patch}EOF\n`],
    ["CRLF and a BOM", (patch) => `\uFEFF${patch.replaceAll("\n", "\r\n")}`],
    ["no last line break", (patch) => patch.trimEnd()],
  ])("sees through %s", (_, wrap) => {
    for (const patch of samples) expect(patched("a\n", wrap(patch)), patch).toBe("b\n")
  })

  it.each([
    ["", 1, "no patch"],
    ["--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n\n+ it is now b\n", 6, "counts end here"],
    ["\n@@\n-a\n+b\n", 2, "no patch"],
    [envelope(""), undefined, "changes nothing"],
    [codex(" a\n"), undefined, "changes nothing"],
    [codex(""), 2, "no hunks"],
    [codex("@@\n-a\nb\n"), 5, '"b"'],
    [envelope("*** Rename File: a\n"), 2, "expected"],
    [envelope("*** Add File: a\nb\n"), 3, 'starts with "+"'],
    [envelope("*** Add File:\n"), 2, "path is missing"],
    [`${samples[0]}*** Delete File: b\n`, 7, "cut off"],
    [unified(""), 1, "no hunks"],
    [unified("@@ -1 +1 @@\n"), 3, "empty"],
    [unified("@@ -1 +1 @@\n-a\n"), 3, "partway"],
    [unified("@@\n-a\nb\n+c\n"), 5, '"b"'],
    [unified("@@ -1 +1 @@\n-a\n+b\nc\n-d\n"), 7, "in no hunk"],
    [`\`\`\`\n${samples[2]}`, 1, "never closed"],
    ["diff --git a/a b/a\nindex 1234567..89abcde 100644\nBinary files a/a and b/a differ\n", 3, "binary"],
    ["diff --git a/a b/a\nindex 1234567..89abcde 100644\nGIT binary patch\nliteral 1\n", 3, "binary"],
    ["diff --git a/a b/a\nindex 1234567..89abcde 160000\n", 1, "submodule"],
    ["diff --git a/a b/a\nnew file mode 100644\nindex 0000000..89abcde\n", 1, "no hunks"],
    ["diff --cc a\n", 1, "merge"],
    [block("a\n", "b\n"), 1, "names no file"],
    [`Now create \`a.py\`:\n${block("", "b\n")}`, 2, "a sentence"],
    [`Create a.py\n${block("", "b\n")}`, 2, "a sentence"],
    [`${blocks(["a\n", "b\n"])}A new file g.py with the helper:\n${block("", "b\n")}`, 8, "a sentence"],
    [`${blocks(["a\n", "b\n"])}### g.py\nChange it:\n${block("c\n", "d\n")}`, 9, "names no file"],
    [`${blocks(["a\n", "b\n"])}The same in the Makefile:\n${block("c\n", "d\n")}`, 8, "names no file"],
    ...[
      "Now x.R:\nThe same.",
      "Now the justfile:",
      "Update BUILD too:",
      "In `deploy`:",
      "```py g.py",
      '```py title="g.py"',
    ].map((lead) => [
      `${blocks(["a\n", "b\n"])}${lead}\n${block("c\n", "d\n")}`,
      7 + lead.split("\n").length,
      "names no file",
    ]),
    [`${blocks(["a\n", "b\n"])}\`\`\`py:g.py\n${block("", "d\n")}`, 8, "names no file"],
    [`${blocks(["a\n", "b\n"])}And a new helper:\n${block("", "d\n")}`, 8, "names no file"],
    ["f\n<<<<<<< SEARCH\na\n=======\nb\n", 2, "cut off"],
    [blocks(["a\n=======\n", "b\n"]), 5, "second"],
    [`${samples[3]}<<< SEARCH\na\n`, 7, "exactly"],
  ])("gives the line of what is wrong with %j", (patch, line, message) => {
    const error = errorOf(Patch.parse(patch, limits))
    expect([error.reason, error.line]).toEqual(["malformed", line])
    expect(error.message).toContain(message)
  })

  it.each(["Then in `main`, with LIMIT:", "```makefile", "Make the profile JSON:", "Handle `null` too:"])(
    "stays with the previous file after %j",
    (lead) => {
      const patch = `${blocks(["a\n", "b\n"])}${lead}\n${block("main()\n", "main(LIMIT)\n")}`
      expect(Patch.parse(patch, limits).value.sections.map(({ hunks }) => hunks.length)).toEqual([2])
    },
  )

  it("refuses a Codex patch that is cut off anywhere", () => {
    const patch = codex("@@\n-a\n+b\n*** Add File: c\n+d\n").trimEnd()
    for (const length of seeds(patch.length)) expect(Patch.parse(patch.slice(0, length), limits).ok).toBe(false)
  })

  it("names the limit that a patch is over", () => {
    const patch = codex("-a\n@@\n-b\n*** Delete File: g\n")
    expect(errorOf(Patch.parse(patch, { files: 1, hunks: 2 }))).toEqual({
      reason: "limit",
      message: expect.stringContaining("2 files"),
    })
    expect(errorOf(Patch.parse(patch, { files: 2, hunks: 1 })).message).toContain("2 hunks")
  })

  it("never throws, whatever the text", () => {
    const scraps = [
      ...samples,
      ` a\n+\n-- \n\`\`\`\n\r\n${noNewline}@@ a\n@@ -0,0 +99999999999999999999 @@\n*** End of File\n+\ud800`,
      'diff --git "a/\\303" "b/\\\nrename from a\nrename to b\nnew file mode 9\n+++ /dev/null',
    ].flatMap((text) => text.split("\n"))
    let applied = 0
    for (const seed of seeds(5000)) {
      const random = seeded(seed)
      const lines = random.pick(samples).split("\n")
      const text = lines
        .flatMap((line) => (random.chance(20) ? random.list(3, () => random.pick(scraps)) : line))
        .join("\n")
      const parsed = Patch.parse(text, limits)
      if (!parsed.ok) expect(parsed.error.line ?? 1, text).toBeLessThanOrEqual(text.split("\n").length)
      for (const { hunks = [] } of parsed.value?.sections ?? []) {
        const file = TextFile.decode(Buffer.from(random.pick(["a\n", "a", "a\r\nb\na", ""])))
        if (Patch.applyHunks(file, hunks, { path: "f.py" }).ok) applied++
      }
    }
    expect(applied).toBeGreaterThan(500)
  })
})

it("does what docs/patches.md shows", () => {
  const page = readFileSync(new URL("../../../docs/patches.md", import.meta.url), "utf8")
  const fenced = (language) =>
    [...page.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, "gm"))].map((match) => match[1])
  const [before, after] = fenced("python")
  const patches = fenced("(?:diff|text)")
  expect(patches.map((patch) => valueOf(Patch.parse(patch, limits)).format)).toEqual([
    "codex",
    "unified",
    "search-replace",
  ])
  for (const patch of patches) expect(applyToFiles({ "shop.py": before }, patch)).toEqual({ "shop.py": after })
})

it.each(["my notes.md", "`Create a.py`", "File: docs/my notes.md"])("takes %s above a block for a path", (line) => {
  const [{ path }] = Patch.parse(`${line}\n${block("a\n", "b\n")}`, limits).value.sections
  expect(path).toBe(line.replace(/`|File: /g, ""))
})

it("names the line that a missing anchor is part of", () => {
  const [section] = Patch.parse(codex("@@ class B\n-  x\n+  y\n"), limits).value.sections
  const file = TextFile.decode(Buffer.from("a\nclass B:\n  x\n"))
  expect(errorOf(Patch.applyHunks(file, section.hunks, { path: "a.py" }))[0].message).toContain("part of line 2")
})
