/** One table of what may happen to a file after it was seen, run through everything that follows lines. */
import { describe, expect, it } from "vitest"
import * as LineEdits from "../src/LineEdits.ts"
import * as Merge from "../src/Merge.ts"
import * as Patch from "../src/Patch.ts"
import * as TextFile from "../src/TextFile.ts"
import { limits } from "./applyPatch.ts"
import { edit, spliced } from "./editing.ts"
import { seeded, seeds } from "./random.ts"

/** The line that is meant is marked with », in the seen text and wherever it is now. */
const unmarked = (text) => text.replace("»", "")
const changed = (line) => line.replace("save", "store")
const resultOf = (text) => text.replace(/».*/, (line) => changed(unmarked(line)))

function meant(seen) {
  const lines = unmarked(seen).split("\n")
  const at = seen.split("\n").findIndex((line) => line.startsWith("»"))
  return { text: unmarked(seen), lines, at, line: lines[at] }
}

/** The fewest lines, ending in the one that is meant, that the seen text has only once. */
function contextOf({ text, lines, at }) {
  const quote = (top) => lines.slice(top, at + 1).join("\n")
  const top = [...lines.keys()].findLast(
    (top) => top <= at && text.indexOf(quote(top)) === text.lastIndexOf(quote(top)),
  )
  return lines.slice(top ?? 0, at)
}

function patched(path, now, header, hunk, { text, line }) {
  const patch = `--- ${path}\n+++ ${path}\n${header}\n${[...hunk, `-${line}`, `+${changed(line)}`].join("\n")}\n`
  const [{ hunks }] = Patch.parse(patch, limits).value.sections
  const outcome = Patch.applyHunks(TextFile.decode(Buffer.from(now)), hunks, { path, seen: () => [text] })
  return outcome.ok ? outcome.value.file.text : undefined
}

const made = (now, outcome) => (outcome.ok ? spliced(now, outcome.value) : undefined)

/** Each gives the new text, or nothing if it refuses. */
const ways = {
  edit(path, seen, now) {
    const quote = (line) => [...contextOf(seen), line].join("\n")
    const result = edit(path, now, quote(seen.line), quote(changed(seen.line)), { seen: [seen.text] })
    return result.reason === undefined ? result : undefined
  },
  "hunk with context": (path, seen, now) =>
    patched(
      path,
      now,
      "@@",
      contextOf(seen).map((line) => ` ${line}`),
      seen,
    ),
  "hunk with numbers": (path, seen, now) => patched(path, now, `@@ -${seen.at + 1} +${seen.at + 1} @@`, [], seen),
  "line edit": (path, { text, at, line }, now) =>
    made(now, LineEdits.plan(text, now, [{ start: at + 1, end: at + 1, text: changed(line) }], path)),
  merge: (path, { text, lines, at, line }, now) =>
    made(now, Merge.merge({ base: text, ours: lines.with(at, changed(line)).join("\n"), now }, path)),
}

const js = (name, ...body) =>
  `function ${name}() {\n${body.map((line) => line.replace(/^»?/, "$&  ")).join("\n")}\n}\n\n`
const py = (name, ...body) => `def ${name}():\n${body.map((line) => line.replace(/^»?/, "$&    ")).join("\n")}\n\n`
const [a, b, c] = [js("a", "load()", "»save(1)"), js("b", "load()", "save(1)"), js("c", "other()")]

/** Without a mark in `now`, every way has to refuse. Otherwise only those in `refusedBy` do. */
const scenarios = [
  { name: "lines were added above", seen: b + a, now: c + b + a },
  { name: "lines were removed above", seen: c + b + a, now: b + a },
  { name: "its twin was changed", seen: a + b, now: a + b.replace("1", "9") },
  { name: "its twin was removed", seen: b + a, now: a },
  { name: "it changed places with its twin", seen: a + b + c, now: b + a + c },
  { name: "its function was moved", seen: a + c + js("d", "more()"), now: c + js("d", "more()") + a },
  { name: "a twin was added above", seen: a + c, now: b + a + c, refusedBy: ["edit"] },
  { name: "its function was renamed", seen: a + c, now: a.replace("a()", "z()") + c },
  {
    name: "a line was added above it, and it has a twin",
    seen: a + b,
    now: js("a", "begin()", "load()", "»save(1)") + b,
    refusedBy: ["edit", "hunk with context"],
  },
  {
    name: "a formatter rewrote it",
    seen: js("b", "save('x')") + js("a", "»save('x')"),
    now: js("b", 'save("x");') + js("a", '»save("x");'),
    refusedBy: ["merge"],
  },
  {
    name: "a formatter indented it anew",
    path: "a.py",
    seen: "def b():\n  save(1)\n\ndef a():\n»  save(1)\n\n",
    now: py("b", "save(1)") + py("a", "»save(1)"),
    refusedBy: ["merge"],
  },
  {
    name: "a formatter indented it under its heading",
    seen: js("a", "if (ready) {", "»save(1)", "}"),
    now: js("a", "if (ready) {", "»  save(1)", "}"),
    refusedBy: ["merge"],
  },
  {
    name: "a formatter moved its function to the margin",
    seen: `${c}  function a() {\n»    save(1)\n  }\n`,
    now: `${c}function a() {\n»  save(1)\n}\n`,
    refusedBy: ["merge"],
  },
  {
    name: "tables changed places",
    path: "a.toml",
    seen: "[a]\n»save = 1\n\n[b]\nsave = 1\n\n",
    now: "[b]\nsave = 1\n\n[a]\n»save = 1\n\n",
  },
  {
    name: "a list item with a twin of it was added above",
    path: "a.yaml",
    seen: "- name: a\n  save: 1\n- name: b\n»  save: 1\n  end: 1\n",
    now: "- name: a\n  save: 1\n- name: c\n  save: 1\n- name: b\n»  save: 1\n  end: 1\n",
  },
  {
    name: "its table was copied, and a line was added above",
    path: "a.toml",
    seen: "[a]\nkey = 1\n»save = 1\n\n",
    now: "top = 1\n\n[a]\nkey = 1\n»save = 1\n\n[b]\nkey = 1\nsave = 1\n\n",
    refusedBy: ["edit"],
  },
  {
    name: "it is a decorator, and a function with the same one was added above",
    path: "a.py",
    seen: `${py("z", "go()")}»@save\n${py("a", "one()")}`,
    now: `${py("z", "go()")}@save\n${py("b", "two()")}»@save\n${py("a", "one()")}`,
    refusedBy: ["edit"],
  },
  {
    name: "it was the decorator of a function that is gone",
    path: "a.py",
    seen: `${py("z", "go()")}@save\n${py("y", "go()")}»@save\n${py("a", "one()")}@save\n${py("b", "two()")}`,
    now: `${py("z", "go()")}@save\n${py("y", "go()")}@save\n${py("b", "two()")}`,
    // Their context is the function above, which is still there.
    only: ["hunk with numbers", "line edit", "merge"],
  },
  { name: "it was changed", seen: a + c, now: unmarked(a).replace("1", "9") + c },
  { name: "it was changed, and its twin was not", seen: a + b, now: unmarked(a).replace("1", "9") + b },
  { name: "its function was removed, and its twin was not", seen: a + b, now: b },
  { name: "its function gave way to one like it", seen: b + a + c, now: c + b + b.replace("b()", "d()") },
  { name: "it was changed after being copied", seen: a, now: b + unmarked(a).replace("1", "9") },
  {
    name: "it was removed from above its twin in one function",
    seen: js("a", "// one", "»save(1)", "// two", "save(1)"),
    now: js("a", "// two", "save(1)", "// three", "save(1)"),
  },
  { name: "one of a run of equal lines was removed", seen: js("a", "save(1)", "»save(1)"), now: js("a", "save(1)") },
  { name: "it was doubled", seen: js("a", "»save(1)"), now: js("a", "save(1)", "save(1)") },
  { name: "its function was removed, and another took over its body", seen: a + c, now: b.replace("b()", "c()") },
  {
    name: "its paragraph was copied above it, and changed below the line",
    seen: "start()\n\n»save(1)\nload(1)\n\nend()\n",
    now: "start()\n\nsave(1)\nload(2)\n\n»save(1)\nload(1)\n\nend()\n",
    refusedBy: ["edit"],
  },
  {
    name: "its paragraph was copied elsewhere, and the first line of the original changed",
    seen: "one()\n\nopen()\nload()\n»save(1)\n\ntwo()\n\nthree()\n",
    now: "one()\n\nopen(2)\nload()\nsave(1)\n\ntwo()\n\nopen()\nload()\nsave(1)\n\nthree()\n",
  },
  {
    name: "its paragraph stands elsewhere, and one like it in its place",
    seen: js("a", "one()", "", "// Why.", "»save(1)", "", "two()") + c,
    now: js("a", "one()", "", "// How.", "save(1)", "", "two()") + js("c", "other()", "", "// Why.", "save(1)"),
  },
  { name: "the file was emptied", seen: a, now: "" },
]

describe.each(Object.keys(ways))("%s", (way) => {
  it.each(scenarios.filter(({ only }) => only?.includes(way) ?? true))(
    "when $name",
    ({ path = "a.js", seen, now, refusedBy = [] }) => {
      const lands = now.includes("»") && !refusedBy.includes(way)
      expect(ways[way](path, meant(seen), unmarked(now))).toBe(lands ? resultOf(now) : undefined)
    },
  )

  it("changes the line that was meant or none, whatever happens to functions with like bodies", () => {
    let landed = 0
    for (const seed of seeds(300)) {
      const { below, pick, list } = seeded(seed)
      const [path, define] = pick([
        ["a.js", js],
        ["a.py", py],
      ])
      const body = () => [...list(2, () => pick(["load()", "check()"])), "save(1)", ...list(1, () => "close()")]
      const blocks = ["a", "b", "c", "d", "e"].map((name) => [name, ...body()])
      const target = below(blocks.length)
      blocks[target] = blocks[target].map((line) => line.replace("save", "»save"))
      const textOf = () => blocks.map((block) => define(...block)).join("")
      const seen = textOf()
      for (let step = 0; step <= below(3); step++) {
        const at = below(blocks.length)
        pick([
          () => blocks.splice(at, 1),
          () => blocks.splice(at, 0, [`fresh${step}`, ...body()]),
          () => blocks.splice(below(blocks.length), 0, ...blocks.splice(at, 1)),
          () => blocks[at].splice(1, 0, `begin(${step})`),
          () => (blocks[at] = blocks[at].map((line) => line.replace(/»?save\(1/, "save(9"))),
        ])()
      }
      const now = textOf()
      // A function that gives way to a new one in its place may as well have been renamed.
      if (!now.includes(` ${"abcde"[target]}()`) && now.includes("fresh")) continue
      const result = ways[way](path, meant(seen), unmarked(now))
      if (result === undefined) continue
      expect(result, `seed ${seed}`).toBe(resultOf(now))
      landed++
    }
    expect(landed).toBeGreaterThan(150)
  })
})
