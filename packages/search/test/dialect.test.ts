import { rgPath } from "@vscode/ripgrep"
import { execFileSync } from "node:child_process"
import { describe, expect, test } from "vitest"
import { slashed } from "../src/internal/dialect.ts"
import { commonTypes } from "../src/internal/fileTypes.ts"
import { backends, inMemory, onDisk } from "./harness.ts"

const lines = ["foo bar", "foobar", "Foo_1", "naïve café", "ΑΒΓ δ", "٣ 42", "a-b]c", "x{y}", "tab\there", "aa bb", ""]
const files = { lf: `${lines.join("\n")}\na#b &~ <t> "q" \\ /\n`, crlf: `${lines.join("\r\n")}\r\n` }

const patterns = String.raw`
  \bfoo\b  \Bbar  \<bar  foo\>  \b{start}bar  caf\b  ^\w+\s\w+$  ^\d\s  \D\d  \W\w$  \S\t\S  \Afoob
  (?i)FOO_  (?i)αβγ  (?i:FOO)_1  (?x)foo\x20bar  (?s)b.r  (?U)fo+b  (?P<x>o)b  (?<x>o)b  (a)\1  (?<=foo)bar  foo(?!b)
  \p{Greek}  \pL_\pN  \p{Lu}{3}  \P{L}\d  \x{e9}  \x66oo  \u00ef  [[:upper:]]  [[:^alpha:]]$  [^[:alpha:]\s]  [^\x00-\x7f]  [a-z&&[^a-w]]
  [\w--[a-z]]  [a-c~~b-f]oo  []]  [^]a-z\s]  [a-]b  [-x]b  [\w-]+\]  [{}()]  [&~]  [^a-z]+$  ^[^o]*$  x{y}  o{2}  o{2,}b  a{1,2}?\s
  \#b  \-b  \"q  \\\s\/  bar(?!\s)  o(?=\W)  r(?![^x])  o(?=(?:[[:space:]]|\D)+b)  (?<!x)r\s|^aa  r(?!\s)\W|^aa  (b)\1[^x]|^foob  ^(?!.)  a|^$  .*bar  ^.{5}$`
  .trim()
  .split(/\s+/)

for (const { title, name, open, missing } of backends.filter(({ name }) => name !== "bundled" && name !== "rg")) {
  describe.skipIf(missing)(title, () => {
    test("reads patterns as ripgrep does", async () => {
      const [reference, search] = [onDisk("bundled")(files), open(files)]
      for (const pattern of patterns) {
        const expected = await reference.lines(pattern)
        expect(expected.length > 0 || pattern === String.raw`caf\b`, pattern).toBe(true)
        expect.soft(await search.lines(pattern), pattern).toEqual(expected)
      }
    })

    test.runIf(name === "javascript")("refuses what it cannot translate", async () => {
      for (const pattern of ["a(?i)b", "(?-u)a", "(?>a)", "a++", String.raw`a\Kb`]) {
        await expect(open(files).grep(pattern), pattern).rejects.toMatchObject({ _tag: "UnsupportedSearch" })
      }
    })
  })
}

for (const { title, open, missing } of backends) {
  test.skipIf(missing)(`${title}: a wildcard runs across bytes that are not UTF-8`, async () => {
    const search = open({ "latin.csv": Buffer.from("Zo\xeb;K\xf6ln;12\r\n", "latin1"), "plain.csv": "Zoë;Köln;12{\n" })
    for (const pattern of ["Zo.*ln", "^Z.+?;K.+;12"]) {
      expect((await search.files(pattern)).sort(), pattern).toEqual(["latin.csv", "plain.csv"])
    }
    expect(await search.files("(?<=Zoë).*12")).toEqual(["plain.csv"])
  })
}

test("random patterns match the same lines in ripgrep and in the walker", async () => {
  let seed = 7
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length]
  const atoms = String.raw`a b é A \x20 . \w \W \s \S \d [ab] [^a] [^\w] [a-c1] (a|b1) (?:ab)`.split(" ")
  const piece = () => pick(atoms) + pick(["", "", "*", "+", "?", "{2}", "+?"]) + pick(["", "", "", "", "\\b", "|b"])
  const line = () => Array.from({ length: pick([0, 2, 4, 7]) }, () => pick("aabbéA1 -".split(""))).join("")
  const text = Array.from({ length: 60 }, () => line() + pick(["\n", "\r\n"])).join("")
  const [reference, search] = [onDisk("bundled")({ text }), inMemory({ text })]
  for (let round = 0; round < 60; round++) {
    const pattern = pick(["", "^"]) + piece() + piece() + pick(["", "$"])
    const request = { ignoreCase: pick([true, false]), before: pick([0, 1]), after: pick([0, 2]) }
    expect.soft(await search.lines(pattern, request), pattern).toEqual(await reference.lines(pattern, request))
  }
})

test("the common file types are ripgrep's", () => {
  const listed = execFileSync(rgPath, ["--no-config", "--type-list"], { encoding: "utf8" }).split(/\r?\n/)
  for (const [name, globs] of commonTypes) expect(listed).toContain(`${name}: ${globs.join(", ")}`)
})

test("ripgrep supplies the rarer file types, which the walker refuses", async () => {
  const files = { "a.adb": "hit", "b.txt": "hit" }
  expect(await onDisk("bundled")(files).files("hit", { type: "ada" })).toEqual(["a.adb"])
  await expect(inMemory(files).grep("hit", { type: "ada" })).rejects.toMatchObject({ field: "type" })
})

test.each([
  [String.raw`src\**\*.ts`, "src/**/*.ts"],
  [String.raw`src\{a,b}\[xy].ts`, "src/{a,b}/[xy].ts"],
  [String.raw`app\\[id\]\*`, String.raw`app/\[id\]/*`],
])("on Windows alone, the glob %s means %s", (written, meant) => {
  expect([slashed(written, "\\"), slashed(written, "/")]).toEqual([meant, written])
})
