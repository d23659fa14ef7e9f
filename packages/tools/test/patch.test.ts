import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { onEachLayer, openLocal } from "./harness.ts"

const codex = (...lines) => ({ patch: ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n") })

onEachLayer("apply_patch", (open) => {
  it("adds, changes, moves and deletes as one checkpoint", async () => {
    const files = { "a.txt": "one\n", "from.txt": "two\n", "gone.txt": "three\n" }
    const w = await open(files)
    const { files: changed } = await w.call(
      "apply_patch",
      codex(
        "*** Update File: a.txt\n@@\n-one\n+ONE",
        "*** Update File: from.txt\n*** Move to: d/to.txt\n@@\n-two\n+TWO",
        "*** Delete File: gone.txt",
        "*** Add File: new.txt\n+four",
        "*** Update File: new.txt\n@@\n-four\n+FOUR",
      ),
    )
    expect(changed.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
      "changed a.txt",
      "moved d/to.txt",
      "removed gone.txt",
      "added new.txt",
    ])
    expect(await w.tree()).toEqual({ "a.txt": "ONE\n", "d/to.txt": "TWO\n", "new.txt": "FOUR\n" })
    await w.call("rewind", {})
    expect(await w.tree()).toEqual(files)
  })

  it("keeps the mode and endings of a file that is deleted and added again", async () => {
    const w = await open({ "a.sh": { text: "old\r\n", mode: 0o755 } })
    await w.call("apply_patch", codex("*** Delete File: a.sh", "*** Add File: a.sh\n+new"))
    expect([await w.text("a.sh"), (await w.stat("a.sh")).mode]).toEqual(["new\r\n", 0o755])
  })

  it("never overwrites by an add or a move, nor deletes unquoted content", async () => {
    const files = { a: "1\n", b: "2\n" }
    const w = await open(files)
    const failed = await w.refusal(
      "apply_patch",
      codex("*** Add File: a\n+x", "*** Update File: a\n*** Move to: b\n@@\n-1\n+3"),
    )
    expect(failed.failures).toHaveLength(2)
    const deleting = { patch: "--- a/a\n+++ /dev/null\n@@ -1 +0,0 @@\n-other\n" }
    expect((await w.refusal("apply_patch", deleting))._tag).toBe("PatchFailed")
    expect(await w.tree()).toEqual(files)
  })

  it("takes SEARCH/REPLACE blocks", async () => {
    const w = await open({ "a.py": "x = 1\n" })
    const block = (name, from, to) => `${name}\n<<<<<<< SEARCH\n${from}=======\n${to}>>>>>>> REPLACE\n`
    await w.call("apply_patch", { patch: block("a.py", "x = 1\n", "x = 2\n") + block("b.py", "", "y = 1\n") })
    expect(await w.tree()).toEqual({ "a.py": "x = 2\n", "b.py": "y = 1\n" })
  })

  it("takes a section that quotes what an earlier one wrote, though the text was seen elsewhere", async () => {
    const w = await open({ a: "alpha\nmiddle\nbeta\n" })
    await w.call("read", { file_path: "a" })
    const update = (from, to) => `*** Update File: a\n@@\n-${from}\n+${to}`
    await w.call("apply_patch", codex(update("alpha", "gamma"), update("beta", "alpha"), update("alpha", "delta")))
    expect(await w.text("a")).toBe("gamma\nmiddle\ndelta\n")
  })

  it("does not write through a link that the same patch makes", async () => {
    const w = await open()
    const added = (name, mode, line) =>
      `diff --git a/${name} b/${name}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+${line}\n\\ No newline at end of file\n`
    const refusal = await w.refusal("apply_patch", {
      patch: added("out", "120000", "..") + added("out/x", "100644", "x"),
    })
    expect(refusal._tag).toBe("WrongKind")
    expect([await w.tree(), await w.stat("../x")]).toEqual([{}, undefined])
  })

  it("names the line of a malformed patch, and the limit of a large one", async () => {
    const w = await open({}, { limits: { patch_bytes: 100 } })
    expect(await w.refusal("apply_patch", codex("*** Mangle File: a"))).toMatchObject({ _tag: "InvalidPatch", line: 2 })
    expect(await w.refusal("apply_patch", codex("x".repeat(100)))).toMatchObject({ _tag: "TooLarge", limit: 100 })
  })
})

onEachLayer("multi_edit", (open) => {
  it("lets a name pass through another that an earlier edit gave up, and counts replacements", async () => {
    const w = await open({ a: "one\ntwo\nx x\n" })
    await w.call("read", { file_path: "a" })
    const pairs = [
      ["one", "spare"],
      ["spare", "uno"],
      ["two", "spare"],
      ["spare", "one"],
    ]
    const edits = pairs.map(([old_string, new_string]) => ({ old_string, new_string }))
    const all = { old_string: "x", new_string: "y", replace_all: true }
    const { text } = await w.call("multi_edit", { file_path: "a", edits: [...edits, all] })
    expect(text).toContain("Replaced 2 occurrences.")
    expect(await w.text("a")).toBe("uno\none\ny y\n")
  })

  it("counts each replace_all, and names the longer words that it changed", async () => {
    const w = await open({ a: "n = 3\nmax_n = 30\n", b: "n = 3\n" })
    const edits = ["a", "b"].map((file_path) => ({
      file_path,
      old_string: "n = 3",
      new_string: "n = 5",
      replace_all: true,
    }))
    expect((await w.call("multi_edit", { edits })).text).toContain(
      "Replaced 3 occurrences (2 and 1). That also changed part of max_n (a:2) and 30 (a:2).",
    )
  })

  it("skips an edit that only restates the file, if another changes something", async () => {
    const w = await open({ a: "one\ntwo\n" })
    const edits = (...pairs) => ({
      file_path: "a",
      edits: pairs.map(([old_string, new_string]) => ({ old_string, new_string })),
    })
    expect((await w.refusal("multi_edit", edits(["one", "one"]))).item).toBe(1)
    expect((await w.refusal("multi_edit", edits(["two", "2"], ["six", "six"]))).item).toBe(2)
    expect((await w.call("multi_edit", edits(["one", "one"], ["two", "2"]))).text).toContain("Skipped edit 1,")
    expect(await w.text("a")).toBe("one\n2\n")
  })

  it("reports later edits that would fail too, but none that may count on a failed one", async () => {
    const files = { a: "one\n", b: "two two\n", c: "three\n" }
    const w = await open(files)
    const edit = (file_path, old_string) => ({ file_path, old_string, new_string: "new" })
    const edits = [edit("a", "uno"), edit("a", "new"), edit("c", "three"), edit("b", "two"), edit("gone", "x")]
    const error = await w.refusal("multi_edit", { edits })
    expect([error._tag, error.item, error.alsoFailing.map(({ item }) => item)]).toEqual(["NoMatch", 1, [4]])
    expect(error.message).toContain("Edit 4 would fail too, in b: The text matches 2 places")
    expect(await w.tree()).toEqual(files)
  })
})

const seeded = (seed) => (bound) =>
  Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * bound)

/** Few names and few lines, so that trees collide: renames, swaps, and files that become folders or links. */
const layRandomTree = (root, below) => {
  const pick = (items) => items[below(items.length)]
  for (const name of fs.readdirSync(root)) fs.rmSync(join(root, name), { recursive: true })
  for (const top of ["a", "b c", "é", "d"]) {
    for (const name of pick([[], [top], [top], [`${top}/x`], [`${top}/x`, `${top}/y/z`]])) {
      const path = join(root, name)
      fs.mkdirSync(dirname(path), { recursive: true })
      const [theme, ending] = [below(3), pick(["\n", "\n", "\r\n"])]
      const lines = Array.from({ length: pick([0, 8, 9]) }, (_, n) =>
        below(6) ? `theme ${theme} line ${n}` : pick(["", "  }", "-- x"]),
      )
      if (below(8) === 0) fs.symlinkSync(pick(["missing", "a", "d"]), path)
      else
        fs.writeFileSync(path, lines.join(ending) + pick(["", ending, ending]), { mode: pick([0o644, 0o644, 0o755]) })
    }
  }
}

it.skipIf(process.platform === "win32")(
  "turns one random tree into another by git's diff, and back by rewind",
  async () => {
    const w = await openLocal()
    const env = { PATH: process.env.PATH, GIT_DIR: join(w.home, "git"), GIT_WORK_TREE: w.root }
    const git = (...args) => execFileSync("git", args, { env, cwd: w.root, encoding: "utf8", stdio: "pipe" })
    const snapshot = () => (git("add", "-A"), git("write-tree").trim())
    git("init", "-q")
    for (let seed = 1; seed <= 40; seed++) {
      layRandomTree(w.root, seeded(seed * 7919))
      const after = snapshot()
      layRandomTree(w.root, seeded(seed * 104729))
      const before = snapshot()
      const patch = git(
        "diff",
        ...[["-M"], ["-C", "--find-copies-harder"], ["--no-renames"], ["-U0"]][seed % 4],
        before,
        after,
      )
      await w.call("apply_patch", { patch }).catch((error) => expect.fail(`${error.message}\n${patch}`))
      expect(snapshot(), patch).toBe(after)
      await w.call("rewind", {})
      expect(snapshot(), patch).toBe(before)
    }
  },
)
