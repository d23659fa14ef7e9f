import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { onEachLayer, openLocal } from "./harness.ts"

const deny = (...paths) => ({ permissions: { deny: paths.map((path) => ({ action: "read", path })) } })
const sorted = (result) => result.text.split("\n").sort()

onEachLayer("glob", (open) => {
  test("shows paths relative to the root, and folders with a slash", async () => {
    const { call, root } = await open({ "src/lib/a.ts": "" })
    const result = await call("glob", { pattern: "*", path: "src", kind: "all" })
    expect(result.text).toBe("src/lib/a.ts\nsrc/lib/")
    expect(result.entries[0]).toEqual({ path: "src/lib/a.ts", absolutePath: join(root, "src/lib/a.ts"), kind: "file" })
  })

  test("names the next offset, and says when one is past the end", async () => {
    const { call } = await open({ a: "", b: "", c: "" }, { limits: { glob_results: 2 } })
    const first = await call("glob", { pattern: "*" })
    expect(first.text).toMatch(/\n\nShowing 1-2 of 3 paths\. Continue with offset 2, or narrow the search\.$/)
    const second = await call("glob", { pattern: "*", offset: first.nextOffset })
    expect(
      first.entries
        .concat(second.entries)
        .map(({ path }) => path)
        .sort(),
    ).toEqual(["a", "b", "c"])
    expect(second.nextOffset).toBeUndefined()
    expect((await call("glob", { pattern: "*", offset: 9 })).text).toBe(
      "Offset 9 is past the end: the search found 3 paths.",
    )
    expect((await call("glob", { pattern: "*", limit: 0 })).entries).toHaveLength(3)
  })

  test("ends a page at the budget of a read, in bytes or in tokens", async () => {
    const files = { "1.extension": "", "2.extension": "", "3.extension": "" }
    for (const limits of [{ read_bytes: 24 }, { read_bytes: 1, read_tokens: 6 }]) {
      expect(await (await open(files, { limits })).call("glob", { pattern: "*" })).toMatchObject({ nextOffset: 2 })
    }
  })

  test("takes the folder from an absolute or climbing pattern, and authorises it", async () => {
    const { call, refusal, root } = await open({
      "[id]/a.ts": "",
      "[id]/deep/b.ts": "",
      "c/d": "",
      "../outside.ts": "",
    })
    expect((await call("glob", { pattern: `${root}/[id]/*.ts` })).text).toBe("[id]/a.ts")
    expect((await call("glob", { pattern: "../**/b.ts", path: "c" })).text).toBe("[id]/deep/b.ts")
    expect((await refusal("glob", { pattern: "../*.ts" }))._tag).toBe("NotApproved")
  })

  test("hides a denied folder and all in it", async () => {
    const { call, refusal } = await open({ "hr/sealed/pay.txt": "", "hr/leave.txt": "" }, deny("hr/sealed/"))
    const result = await call("glob", { pattern: "**/*", kind: "all", include_ignored: true })
    expect(result).toMatchObject({ text: "hr/leave.txt\nhr/", total: 2 })
    expect((await refusal("glob", { pattern: "*", path: "hr/sealed" }))._tag).toBe("Denied")
  })

  test("refuses a file or a missing path", async () => {
    const { refusal } = await open({ "source/a": "" })
    expect((await refusal("glob", { pattern: "*", path: "source/a" }))._tag).toBe("WrongKind")
    expect((await refusal("glob", { pattern: "*", path: "sorce" }))._tag).toBe("NotFound")
  })
})

onEachLayer("grep", (open) => {
  const files = { "a.ts": "one\nHit\nthree\nfour\nfive\nhit\n", "b.py": "hit\n" }

  test("lists files, lines or counts", async () => {
    const { call } = await open(files)
    expect(sorted(await call("grep", { pattern: "hit" }))).toEqual(["a.ts", "b.py"])
    expect((await call("grep", { pattern: "hit", output_mode: "content" })).text).toBe("a.ts:6:hit\nb.py:1:hit")
    expect((await call("grep", { pattern: "[Hh]it", output_mode: "count" })).text).toBe(
      "a.ts:2\nb.py:1\n\n3 matching lines in 2 files.",
    )
  })

  test("takes grep's flags, and marks gaps between groups", async () => {
    const { call } = await open(files)
    const result = await call("grep", { pattern: "hit", "-i": "true", "-C": "1", "-B": 0, "-n": false })
    expect(result.text).toBe("a.ts:Hit\na.ts-three\n--\na.ts:hit\n--\nb.py:hit")
  })

  test("says whether no match could be due to ignore files", async () => {
    const { call } = await open({ ".gitignore": "a\n", a: "hit" })
    expect((await call("grep", { pattern: "hit" })).text).toMatch(/^No matches\. Ignored files were left out/)
    expect((await call("grep", { pattern: "hit", include_ignored: true })).text).toBe("a")
    expect((await call("grep", { pattern: "none", include_ignored: true })).text).toBe("No matches.")
  })

  test("ends a page at the text budget, and loses nothing between pages", async () => {
    const { call } = await open({ a: `${"hit ".repeat(100)}\n`.repeat(300) })
    const lines = []
    for (let offset = 0; offset !== undefined;) {
      const page = await call("grep", { pattern: "hit", output_mode: "content", offset })
      expect(page.text.length).toBeLessThan(52_000)
      lines.push(...page.entries.map(({ match }) => match.line.number))
      offset = page.nextOffset
    }
    expect(lines).toEqual(Array.from({ length: 300 }, (_, index) => index + 1))
  })

  test("calls a total a lower bound when it is one", async () => {
    const { call } = await open({ a: "hit\n".repeat(5000) })
    expect((await call("grep", { pattern: "hit", output_mode: "content" })).text).toContain(
      "of at least 1,250 matching lines",
    )
  })

  test("hides a denied file by its real path and by the path given", async () => {
    const { call } = await open(
      { "app/a.ini": "hit", "app/b.ini": "hit", "app/c.ini": "hit", link: { symlink: "app" } },
      deny("app/a.ini", "link/b.ini"),
    )
    expect(await call("grep", { pattern: "hit", path: "link", glob: "*.ini" })).toMatchObject({
      text: "app/c.ini",
      total: 1,
    })
  })

  test("uses the configured encodings", async () => {
    const { call } = await open({ "a.csv": Buffer.from("café\r\n", "latin1") }, { encodings: { "*.csv": "latin1" } })
    expect((await call("grep", { pattern: "é$", output_mode: "content" })).text).toBe("a.csv:1:café")
  })

  test.skipIf(process.platform === "win32")("quotes a name that holds a line break", async () => {
    const { call } = await open({ "a\nb": "hit" })
    expect((await call("grep", { pattern: "hit" })).text).toBe(String.raw`"a\nb"`)
  })

  test("takes an absolute glob, and explains one that repeats the folder", async () => {
    const { call, root } = await open({ "src/a.ts": "hit", "b.ts": "hit" })
    expect((await call("grep", { pattern: "hit", glob: `${root}/*.ts` })).text).toBe("b.ts")
    expect((await call("grep", { pattern: "hit", path: "src", glob: "src/*.ts" })).text).toContain(
      "starts at that folder",
    )
  })

  test("explains a bad pattern", async () => {
    const { refusal } = await open(files)
    expect((await refusal("grep", { pattern: "call(" })).message).toMatch(/`call\(`.*not a valid.*literal/)
  })
})

test("the example in docs/search.md", async () => {
  const page = readFileSync(new URL("../../../docs/search.md", import.meta.url), "utf8")
  const [source, input, output] = [...page.matchAll(/^```\w*\n(.*?)^```$/gms)].map(([, block]) => block)
  const { call } = await openLocal({ "src/cart.js": source })
  expect(await call("grep", JSON.parse(input))).toMatchObject({ text: output.trimEnd(), backend: "bundled" })
})

test("a glob that names a folder searches the files in it", async () => {
  const { call } = await openLocal({ "app/a": "k", "src/app/b": "k", "src/c": "k" })
  expect(sorted(await call("grep", { pattern: "k", glob: "app/" }))).toEqual(["app/a", "src/app/b"])
  expect(sorted(await call("grep", { pattern: "k", glob: "src/app/" }))).toEqual(["src/app/b"])
})

test("a search for one name says what is never listed, and an error shows its path from the root", async () => {
  const { call, refusal } = await openLocal({ "app/a": "\0" })
  expect((await call("glob", { pattern: "app" })).text).toContain('folders only with kind "all"')
  expect((await refusal("grep", { pattern: "k", path: "app/a" })).value).toBe("app/a")
})

test("points to encodings when non-ASCII text is not found, and takes their globs as a search does", async () => {
  const files = { "app/(shop)/a.txt": Buffer.from("Caf\xe9\n", "latin1") }
  const plain = await openLocal(files)
  expect((await plain.call("grep", { pattern: "Café" })).text).toContain("`encodings`")
  expect((await plain.call("grep", { pattern: "Cafe" })).text).not.toContain("`encodings`")
  const named = await openLocal(files, { encodings: { "app/(shop)/": "latin1" } })
  expect((await named.call("grep", { pattern: "Café" })).text).toBe("app/(shop)/a.txt")
})

test("follows a link that a glob spells out to anywhere in the workspace, and no further", async () => {
  const w = await openLocal({
    "store/a.md": "",
    "../outside/b.md": "",
    "site/docs": { symlink: "../store" },
    "site/out": { symlink: "../../outside" },
  })
  expect((await w.call("glob", { path: "site", pattern: "{docs,out}/*.md" })).text).toBe("store/a.md")
  const denied = await w.start(deny("site/docs"))
  expect((await denied.call("glob", { pattern: "site/docs/*.md" })).total).toBe(0)
})
