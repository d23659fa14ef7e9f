import { chmodSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { backends } from "./harness.ts"

const each = (names, text = "hit\n") => Object.fromEntries(names.map((name) => [name, text]))
const numbered = (count, line) => Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("")
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le")

for (const { title, name, open, missing, memory, linewise } of backends) {
  describe.skipIf(missing)(`${title}: which files`, () => {
    /** Both tools must see the same files. */
    const expectSeen = async (search, expected, request = {}) => {
      expect(await search.files("hit", request)).toEqual(expected)
      expect((await search.names("*", request)).filter((name) => !name.endsWith("ignore"))).toEqual(expected)
    }

    test("names itself", async () => {
      const search = open({ a: "hit" })
      expect((await search.backend()).name).toBe(name)
      expect((await search.grep("hit")).backend).toBe(name)
      expect((await search.glob("a")).backend).toBe(name)
    })

    test("sees hidden files, but no version control, stage files or symlinks", async () => {
      const search = open({
        ...each([".env", ".ci/job", "a", ".git/x", "sub/.svn/x", ".hg/x", ".bzr/x", ".jj/x", ".sl/x"]),
        ...each([".emend-0a1b.tmp", "sub/.emend-0a1b-2.old.tmp"]),
        link: { symlink: "a" },
        loop: { symlink: "." },
      })
      await expectSeen(search, [".ci/job", ".env", "a"])
      await expectSeen(search, [".ci/job", ".env", "a"], { includeIgnored: true })
    })

    test("scopes nested ignore files, also outside a repository", async () => {
      const search = open({
        ".gitignore": "\ufeff*.log\r\n/top\r\nbuild/\r\n*.Upper\r\n",
        "api/.gitignore": "*.out\n!golden.out\n!kept.log\n!build/\n",
        ...each(["a.log", "top", "api/top", "api/junk.out", "api/golden.out", "api/kept.log", "web/page.out"]),
        ...each(["build/a", "web/build", "api/build/a", "api/build/b.log", "a.upper"]),
      })
      const kept = ["a.upper", "api/build/a", "api/golden.out", "api/kept.log", "api/top", "web/build", "web/page.out"]
      await expectSeen(search, kept)
      expect(await search.files("hit", { includeIgnored: true })).toHaveLength(12)
    })

    test("lets .ignore outrank a deeper .gitignore", async () => {
      const search = open({ ".ignore": "a\n!b\n", "sub/.gitignore": "!a\nb\n", ...each(["sub/a", "sub/b"]) })
      await expectSeen(search, ["sub/b"])
    })

    test("applies ignore files above the searched folder", async () => {
      const search = open({ ".gitignore": "/a/b/c/x\n*.log\n", ...each(["a/b/c/x", "a/b/c/y", "a/b/z.log"]) })
      await expectSeen(search, ["a/b/c/y"], { path: "a/b" })
    })

    test("keeps a .gitignore within its own repository", async () => {
      const search = open({
        ".gitignore": "*\n",
        "repo/.git/HEAD": "",
        "repo/.gitignore": "x\n",
        "repo/inner/.git": "gitdir: elsewhere\n",
        ...each(["repo/a", "repo/x", "repo/inner/x"]),
      })
      await expectSeen(search, ["repo/a", "repo/inner/x"], { path: "repo" })
    })

    test("searches an ignored folder or file that is named", async () => {
      const search = open({ ".gitignore": "deps/\n*.log\n", ...each(["deps/[x]/a", "deps/[x]/b.log"]) })
      await expectSeen(search, ["deps/[x]/a"], { path: "deps/[x]" })
      expect(await search.lines("hit", { path: "deps/[x]/b.log" })).toEqual(["deps/[x]/b.log:1:hit"])
    })

    test("says whether ignored files were left out, with a default from the layer", async () => {
      const files = { ".gitignore": "a\n", a: "hit" }
      expect(await open(files).grep("hit")).toMatchObject({ total: 0, ignoredLeftOut: true })
      const search = open(files, { include_ignored: true })
      expect(await search.grep("hit")).toMatchObject({ total: 1, ignoredLeftOut: false })
      expect(await search.glob("a", { includeIgnored: false })).toMatchObject({ total: 0, ignoredLeftOut: true })
    })

    test("never lets a filter bring back an ignored file", async () => {
      const search = open({ ".gitignore": "gen.ts\nout/\n", ...each(["a.ts", "gen.ts", "out/b.ts", ".git/c.ts"]) })
      for (const filter of [{ glob: "*.ts" }, { glob: "**/*" }, { type: "ts" }]) {
        expect(await search.files("hit", filter)).toEqual(["a.ts"])
      }
    })

    test("neither counts nor pages what is not visible", async () => {
      const search = open(each(["a-secret", "b", "c", "secret/d"]))
      const request = { visible: (path) => !path.includes("secret"), limit: 1 }
      for (const mode of ["content", "count"]) {
        const result = await search.grep("hit", { ...request, mode })
        expect([result.total, result.entries.map(search.name)]).toEqual([2, ["b"]])
      }
      expect((await search.grep("hit", request)).total).toBe(2)
      expect((await search.glob("*", { ...request, kind: "all" })).total).toBe(2)
    })

    test("filters by glob and type together", async () => {
      const search = open(each(["a.ts", "a.py", "src/b.ts", "src/b.tsx", "src/test/c.ts", "lib/src/d.ts"]))
      expect(await search.files("hit", { glob: "src/*.ts" })).toEqual(["src/b.ts"])
      expect(await search.files("hit", { glob: "*.py, *.tsx" })).toEqual(["a.py", "src/b.tsx"])
      expect(await search.files("hit", { glob: "!src" })).toEqual(["a.py", "a.ts"])
      expect(await search.files("hit", { glob: "src/** !test", type: "ts" })).toEqual(["src/b.ts", "src/b.tsx"])
      expect(await search.files("hit", { glob: "a.*", type: "python" })).toEqual(["a.py"])
      for (const type of ["tsx", ".TSX"]) expect(await search.files("hit", { type })).toEqual(["src/b.tsx"])
      expect(await search.files("hit", { glob: "test/" })).toEqual(["src/test/c.ts"])
      await expect(search.grep("hit", { type: "klingon" })).rejects.toThrow("no such file type")
    })

    test("searches a linked folder that a glob spells out, if it is inside and visible", async () => {
      const search = open({
        ...each(["top/store/guide/a.md", "top/store/guide/deep/b.md", "top/src/c.md", "elsewhere/d.md"]),
        "top/docs": { symlink: "store/guide" },
        "top/out": { symlink: "../elsewhere" },
      })
      const [a, b, c] = ["top/store/guide/a.md", "top/store/guide/deep/b.md", "top/src/c.md"]
      for (const [glob, expected] of Object.entries({
        "docs/*.md": [a],
        "docs/deep/b.md": [b],
        "./docs/** !deep": [a],
        "{docs,src}/*.md": [c, a],
        "{docs,store/guide}/*.md": [a],
        "*/*.md": [c],
        "out/*.md": [],
      })) {
        expect(await search.names(glob, { path: "top" }), glob).toEqual(expected)
        expect(await search.files("hit", { path: "top", glob }), glob).toEqual(expected)
      }
      expect(await search.names("out/*", { path: "top", roots: [search.root] })).toEqual(["elsewhere/d.md"])
      for (const hidden of ["docs", "guide"]) {
        expect(await search.names("docs/*", { path: "top", visible: (path) => !path.includes(hidden) })).toEqual([])
      }
    })

    test("reads globs", async () => {
      const search = open(each(["a.ts", "b.js", "src/c.ts", "src/x/d.ts", "app/(shop)/[sku]/+page.md", "my file.c"]))
      const page = "app/(shop)/[sku]/+page.md"
      for (const [pattern, expected] of Object.entries({
        "*.ts": ["a.ts", "src/c.ts", "src/x/d.ts"],
        "./*.ts": ["a.ts"],
        "src/*": ["src/c.ts"],
        "src/**/*.{js,ts}": ["src/c.ts", "src/x/d.ts"],
        "[!a-c].?s": ["src/x/d.ts"],
        "*.@(js|c)": ["b.js", "my file.c"],
        "my file.*": ["my file.c"],
        "app/(shop)/**": [page],
        "**/[sku]/*": [page],
        [page]: [page],
        "*.TS": [],
      })) {
        expect(await search.names(pattern), pattern).toEqual(expected)
      }
    })

    test("lists folders after files, empty ones too", async () => {
      const search = open({ ".gitignore": "ad/\n", ab: { folder: true }, "ac/az": "", ad: { folder: true } })
      const { entries } = await search.glob("a*", { kind: "all" })
      expect(entries.map(({ kind }) => kind)).toEqual(["file", "folder", "folder"])
      expect(await search.names("a*", { kind: "folders" })).toEqual(["ab", "ac"])
      expect(await search.names("a*/")).toEqual(["ab", "ac"])
    })

    test.skipIf(memory)("puts the newest of all matches first", async () => {
      const names = Array.from({ length: 300 }, (_, index) => `d${index % 7}/f${index}`)
      const search = open(each(names))
      names.forEach((name, index) => utimesSync(join(search.root, name), 1000 - index, 1000 - index))
      const first = await search.glob("f*")
      expect([first.total, first.entries.map(search.name)]).toEqual([300, names.slice(0, 100)])
      expect((await search.grep("hit", { offset: 40 })).entries.map(search.name)).toEqual(names.slice(40, 290))
    })

    test.skipIf(process.platform === "win32")("handles odd names", async () => {
      const names = ["-dash", "12:34", "a\nb", "né 文", "*"].sort()
      const search = open(each(names))
      await expectSeen(search, names)
      expect(await search.lines("hit")).toEqual(names.map((name) => `${name}:1:hit`))
      expect((await search.grep("hit", { mode: "count" })).entries.map(search.name)).toEqual(names)
    })

    test.skipIf(memory || process.platform !== "linux")("handles names that are not UTF-8", async () => {
      const search = open({})
      for (const name of ["/caf\xe8", "/caf\xe9"]) writeFileSync(Buffer.from(search.root + name, "latin1"), "hit\n")
      await expectSeen(search, ["caf\udce8", "caf\udce9"])
      expect(await search.lines("hit")).toEqual(["caf\udce8:1:hit", "caf\udce9:1:hit"])
      expect(await search.lines("hit", { path: "caf\udce9" })).toEqual(["caf\udce9:1:hit"])
    })

    test.skipIf(memory || !process.getuid?.())("names what it could not read", async () => {
      const search = open(each(["a", "locked: b", "secret"]))
      for (const name of ["locked: b", "secret"]) chmodSync(join(search.root, name), 0)
      const result = await search.grep("hit", { visible: (path) => !path.endsWith("secret") })
      expect(result).toMatchObject({ total: 1, unreadable: [join(search.root, "locked: b")] })
    })

    test("refuses a bad request", async () => {
      const search = open({ a: "hit" })
      for (const [field, call] of [
        ["path", () => search.grep("hit", { path: "missing" })],
        ["path", () => search.glob("*", { path: "missing" })],
        ["path", () => search.glob("*", { path: "a" })],
        ["pattern", () => search.glob("*.{ts")],
        ["pattern", () => search.glob("[a")],
        ["pattern", () => search.glob("")],
        ["glob", () => search.grep("hit", { glob: "../*" })],
        ["offset", () => search.grep("hit", { mode: "content", offset: 1e9 })],
        ...["", "EAGAIN(", "[a", "a\\", "*a(", "a\\nb", "a\0", "[z-a]", "\\y"].map((text) => [
          "pattern",
          () => search.grep(text),
        ]),
      ]) {
        await expect(call()).rejects.toMatchObject({ _tag: "InvalidSearch", field })
      }
    })
  })

  describe.skipIf(missing)(`${title}: which lines`, () => {
    test("takes a pattern as a pattern, or as plain text", async () => {
      const search = open({ a: "--files x\nf(a.b)[0]\nFaxb\n" })
      expect(await search.lines("--files")).toEqual(["a:1:--files x"])
      expect(await search.lines("f(a.b)[", { literal: true })).toEqual(["a:2:f(a.b)[0]"])
      expect(await search.lines("^f.?a.b", { ignoreCase: true })).toEqual(["a:2:f(a.b)[0]", "a:3:Faxb"])
    })

    test("counts lines, not matches", async () => {
      const result = await open({ b: "x x\nx\n", a: "x" }).grep("x", { mode: "count" })
      expect(result).toMatchObject({ entries: [{ count: 1 }, { count: 2 }], total: 2, matchingLines: 3 })
    })

    test("shows each line of context once", async () => {
      const search = open({ a: numbered(12, (n) => ([3, 5, 12].includes(n) ? "hit" : n === 4 ? "" : "-")) })
      const all = ["a:1--", "a:2--", "a:3:hit", "a:4-", "a:5:hit", "a:6--", "a:10--", "a:11--", "a:12:hit"]
      expect(await search.lines("hit", { before: 2, after: 1 })).toEqual(all)
      expect(await search.lines("hit", { before: 3, after: 1, offset: 1, limit: 1 })).toEqual(all.slice(3, 6))
    })

    test("pages through every line exactly once", async () => {
      const names = Array.from({ length: 30 }, (_, index) => `f${String(index).padStart(2, "0")}`)
      const search = open(each(names, "hit\nno\nhit\nhit\n"))
      const pages = await Promise.all([0, 20, 40, 60, 80].map((offset) => search.lines("hit", { offset, limit: 20 })))
      expect(pages.flat()).toEqual(names.flatMap((name) => [1, 3, 4].map((line) => `${name}:${line}:hit`)))
      expect(await search.grep("hit", { mode: "content", limit: 2 })).toMatchObject({ total: 90, exact: true })
    })

    test("stops counting a flood, and says so", async () => {
      const search = open({ a: "hit\n".repeat(100_000) })
      expect(await search.grep("hit", { mode: "content" })).toMatchObject({ total: 1250, exact: false })
      expect(await search.grep("hit", { mode: "count" })).toMatchObject({ matchingLines: 100_000, exact: true })
    })

    test.for([300, 5000, 9_000_000])("cuts a line around a match after %i characters", async (length) => {
      const search = open({ a: `${"y".repeat(3000)}\n${"é".repeat(length + 100)}needle${"😀".repeat(4000)}\r\n` })
      expect(await search.lines(".*ne+dle", { before: 1 })).toEqual([
        `a:1-${"y".repeat(500)}…`,
        `a:2:…${"é".repeat(150)}needle${"😀".repeat(172)}…`,
      ])
    })

    test("keeps the anchors of a very long line at its ends", async () => {
      const search = open({ a: `b${"a".repeat(9_000_000)}c\n` })
      expect(await search.files("^a|a$")).toEqual([])
      expect(await search.lines("ac$")).toEqual([`a:1:…${"a".repeat(499)}c`])
    })

    test("skips binary files", async () => {
      const search = open({ early: "hit\n\0", late: `hit\n${"filler\n".repeat(60_000)}\0`, text: "hit\n" })
      expect(await search.lines("hit")).toEqual(["text:1:hit"])
      expect((await search.grep("hit", { mode: "count" })).total).toBe(1)
      expect(await search.files("hit")).not.toContain("early")
      await expect(search.grep("hit", { path: "early" })).rejects.toThrow("binary")
      expect(await search.lines("hit", { path: "late" })).toEqual(["late:1:hit"])
    })

    test("names source that matches but holds a NUL", async () => {
      const search = open({
        "key.ts": "const hit = '\0'\n",
        "late.ts": `${"filler\n".repeat(60_000)}\0 hit\n`,
        "other.ts": "const miss = '\0'\n",
        "secret.ts": "const hit = '\0'\n",
        "video.ts": Buffer.from("G\xff\x01\0hit\n", "latin1"),
        "blob.bin": "hit\0",
        blob: "hit\0",
        script: "#!/bin/sh\nhit '\0'\n",
        "plain.ts": "hit\n",
      })
      const visible = (path) => !path.includes("secret")
      for (const request of [{}, { mode: "count" }, { mode: "content" }, { type: "ts" }]) {
        const { binary, total } = await search.grep("hit", { ...request, visible })
        expect([total, binary.map((path) => search.name({ path }))]).toEqual([
          1,
          ["key.ts", "late.ts", ...(request.type ? [] : ["script"])],
        ])
      }
    })

    test("counts and shows the lines of a large file that has only CR, but takes a CR among LFs for text", async () => {
      const search = open({ cr: `${"filler\r".repeat(60_000)}hit\rhit\r`, lf: `${"10%\r".repeat(80_000)}\nhit\rhit\n` })
      expect(await search.lines("hit")).toEqual(["cr:60001:hit", "cr:60002:hit", "lf:2:hit\rhit"])
      expect((await search.grep("hit", { mode: "count" })).matchingLines).toBe(3)
    })

    const text = "één\ntwo\n\nend"
    const crlf = text.replaceAll("\n", "\r\n")
    const saved = {
      bom: `\ufeff${text}`,
      cr: text.replaceAll("\n", "\r"),
      crlf,
      lf: text,
      u16be: utf16(crlf).swap16(),
      u16le: utf16(crlf),
    }
    const inEach = (...lines) => Object.keys(saved).flatMap((name) => lines.map((line) => `${name}:${line}`))

    test("finds the same lines however a file was saved", async () => {
      const search = open(saved)
      expect(await search.lines("^één$")).toEqual(inEach("1:één"))
      expect(await search.lines("^$")).toEqual(inEach("3:"))
      expect(await search.lines("^(two|end)$")).toEqual(inEach("2:two", "4:end"))
      for (const pattern of ["two.", "two\\s", "two[^x]"]) expect(await search.lines(pattern), pattern).toEqual([])
      expect(await search.files("\\r$")).toEqual(["crlf", "u16be", "u16le"])
      expect(await search.lines("two", { path: "u16be" })).toEqual(["u16be:2:two"])
    })

    test("cuts a long line in UTF-16", async () => {
      const search = open({ a: utf16(`${"文".repeat(9000)}needle`) })
      expect(await search.lines("needle")).toEqual([`a:1:…${"文".repeat(494)}needle`])
    })

    test("decodes a file in its configured encoding", async () => {
      const gbk = Buffer.from([0xd6, 0xd0, 0xce, 0xc4, 0x0a, 0x81, 0x41, 0x0a])
      const search = open({ "a.c": gbk, "b.c": "\ufeff中文\n", "c.txt": "中文\n", "d.txt": gbk })
      const encodingFor = (path) => (path.endsWith(".c") ? "gbk" : undefined)
      expect(await search.lines("中文", { encodingFor })).toEqual(["a.c:1:中文", "b.c:1:中文", "c.txt:1:中文"])
      expect(await search.files("A", { encodingFor })).toEqual(["d.txt"])
      expect(await search.lines("中", { encodingFor, path: "a.c" })).toEqual(["a.c:1:中文"])
    })

    test("finds ASCII among bytes that are not UTF-8", async () => {
      expect(await open({ a: Buffer.from("caf\xe9 hit\n", "latin1") }).lines("hit")).toEqual(["a:1:caf\ufffd hit"])
    })

    test.skipIf(linewise)("matches across lines", async () => {
      const search = open(saved)
      const multiline = true
      expect(await search.lines("n\\ntwo$", { multiline })).toEqual(inEach("1:één", "2:two"))
      expect(await search.lines("n\\stwo", { multiline })).toEqual(inEach("1:één", "2:two"))
      expect(await search.lines("two\n", { multiline, literal: true })).toEqual(inEach("2:two"))
      expect(await search.lines("^two.*?e", { multiline })).toEqual(inEach("2:two", "3:", "4:end"))
      expect((await search.grep("two\\s+end", { multiline, mode: "count" })).matchingLines).toBe(18)
      expect(await search.files("two\\n\\nend", { multiline })).toEqual(Object.keys(saved))
    })

    test.runIf(linewise)("refuses to match across lines", async () => {
      await expect(open(saved).grep("a", { multiline: true })).rejects.toMatchObject({ _tag: "UnsupportedSearch" })
    })
  })
}
