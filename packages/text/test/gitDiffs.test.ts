import { execFileSync } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { applyToTree } from "./applyPatch.ts"
import { seeded, seeds } from "./random.ts"

const paths = [
  "a",
  "a/b",
  "b/a",
  "b/c.txt",
  "b",
  "c.py",
  "with space",
  "x b/y",
  'q"uote\\',
  "tab\t",
  "é打.md",
  " pad ",
  "c.py.orig",
]
const oddLines = [
  "| |same|same|same|\tindented|é😀|lone\rreturn|EOF|```|```diff|- |-- x|++ y|--- a/a|+++ b/a|@@ -1 +1 @@",
  "diff --git a/a b/a|\\ No newline at end of file|Binary files a and b differ",
  "*** Begin Patch|*** Update File: a|*** End Patch|<<<<<<< SEARCH|=======|>>>>>>> REPLACE",
].flatMap((row) => row.split("|"))

function nextTree(random, tree) {
  const line = () => (random.chance(50) ? random.pick(oddLines) : `line ${random.below(1000)}`)
  const fresh = () => {
    if (random.chance(10)) return { content: random.pick(paths), mode: "link" }
    const endings = random.pick([["\n"], ["\n"], ["\r\n"], ["\n", "\r\n", "\r\r\n"]])
    return { content: random.list(30, () => line() + random.pick(endings)).join(""), mode: random.pick([0o644, 0o755]) }
  }
  const editLines = (text) =>
    text
      .split(/(?<=\n)/)
      .flatMap((each) => (random.chance(12) ? random.list(2, () => `${line()}\n`) : each))
      .join("")
  const changes = [
    editLines,
    editLines,
    (text) => (text.includes("\r\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\n", "\r\n")),
    (text) => (text.startsWith("\uFEFF") ? text.slice(1) : `\uFEFF${text}`),
    (text) => (text.endsWith("\n") ? text.slice(0, -1) : `${text}\n`),
    (text) => (random.chance(30) ? "" : text),
  ]
  const altered = (file) =>
    file.mode === "link" || random.chance(10)
      ? fresh()
      : { content: random.pick(changes)(file.content), mode: random.chance(20) ? file.mode ^ 0o111 : file.mode }

  const next = { ...tree }
  const put = (path, file) => {
    for (const other of Object.keys(next))
      if (other.startsWith(`${path}/`) || path.startsWith(`${other}/`)) delete next[other]
    next[path] = file
  }
  for (let steps = 2 + random.below(5); steps > 0; steps--) {
    const [path, other] = [random.pick(paths), random.pick(paths)]
    const file = next[path]
    const action = random.pick(["alter", "alter", "alter", "delete", "move", "copy", "swap"])
    if (file === undefined) put(path, fresh())
    else if (action === "alter") put(path, altered(file))
    else if (action === "swap" && next[other]) [next[path], next[other]] = [next[other], file]
    else {
      if (action !== "copy") delete next[path]
      if (action !== "delete" && !(other in tree)) put(other, random.chance(50) ? file : altered(file))
    }
  }
  // Git leaves out a commit that changes nothing.
  return { ...next, count: { content: `${Number(tree.count?.content ?? 0) + 1}\n`, mode: 0o644 } }
}

const folder = mkdtempSync(join(tmpdir(), "emend-diffs-"))
const env = { ...process.env, GIT_CONFIG_GLOBAL: join(folder, "none"), GIT_CONFIG_NOSYSTEM: "1" }
const git = (args, input) =>
  execFileSync("git", args, { cwd: folder, env, input, encoding: "utf8", maxBuffer: 1 << 28 })
const trees = [{}]

beforeAll(() => {
  for (const seed of seeds(300)) trees.push(nextTree(seeded(seed), trees.at(-1)))
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
  const message = "Change files\n\n- a list\n+ more\n--- a/a\n+++ b/a\n@@\n```\n*** Begin Patch\n"
  const commits = trees.slice(1).map((tree) => {
    const entries = Object.entries(tree).map(
      ([path, { content, mode }]) =>
        `M ${mode === "link" ? "120000" : `100${mode.toString(8)}`} inline ${JSON.stringify(path)}\n${data(content)}`,
    )
    return `commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\n${data(message)}deleteall\n${entries.join("")}`
  })
  git(["init", "--quiet", "--bare"])
  git(["fast-import", "--quiet"], commits.join(""))
})
afterAll(() => rmSync(folder, { recursive: true, force: true }))

const log = (...options) => git(["log", "--reverse", "--patch", "--root", ...options, "main"])
const bareDiffs = (...options) =>
  log("--format=%x00", ...options)
    .split("\0")
    .slice(1)

function expectTrees(patches) {
  expect(patches).toHaveLength(trees.length - 1)
  for (const [at, patch] of patches.entries()) {
    expect(applyToTree(trees[at], patch), patch).toEqual(trees[at + 1])
  }
}

it.each([
  ["--no-renames"],
  ["-M"],
  ["-C -C -U1"],
  ["-M -U0"],
  ["-M --no-prefix --full-index"],
  ["-M --src-prefix=i/ --dst-prefix=w/ -U10"],
])("git's diffs with %s give git's trees", (options) => {
  expectTrees(bareDiffs(...options.split(" ")))
})

it("takes diffs that were saved with CRLF and a BOM", () => {
  expectTrees(bareDiffs("-M").map((patch) => `\uFEFF${patch.replaceAll("\n", "\r\n")}`))
})

it("takes commits with their messages, one by one and all at once", () => {
  const mails = git(["format-patch", "--stdout", "--root", "-M", "-U0", "main"])
  expectTrees(mails.split(/^(?=From [0-9a-f]{40} )/m))
  expectTrees(log("--stat").split(/^(?=commit [0-9a-f]{40}$)/m))
  expect(applyToTree({}, mails)).toEqual(trees.at(-1))
})

it("refuses a diff that is cut off inside a hunk", () => {
  let tried = 0
  for (const [at, patch] of bareDiffs("-M").entries()) {
    const lines = patch.split(/(?<=\n)/)
    const cut = seeded(at).below(lines.length)
    const kept = lines.slice(0, cut).join("")
    const section = kept.slice(kept.lastIndexOf("\ndiff --git "))
    const changeIsLost = /^[+-]/.test(lines[cut]) && section.includes("\n@@") && !section.includes("\ndeleted file")
    if (!changeIsLost) continue
    tried++
    expect(() => applyToTree(trees[at], kept), kept).toThrow()
  }
  expect(tried).toBeGreaterThan(30)
})
