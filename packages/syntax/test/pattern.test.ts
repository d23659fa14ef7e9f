import * as Effect from "effect/Effect"
import { readFileSync } from "node:fs"
import { describe, expect, test } from "vitest"
import * as Pattern from "../src/Pattern.ts"

const run = (path, text, pattern, replacement) =>
  Effect.runPromise(
    Pattern.make(pattern, replacement).pipe(
      Effect.flatMap((made) => made.run(path, text)),
      Effect.catch(Effect.succeed),
    ),
  )

const spliced = (text, splices) =>
  splices.reduceRight((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), text)

describe("rewrites", () => {
  // Each is `=== FILE: title`, `PATTERN ==> REPLACEMENT`, the text, `---`, and the result or "refused".
  const fixtures = readFileSync(new URL("fixtures/rewrites.txt", import.meta.url), "utf8").split(/^=== /m)
  for (const fixture of fixtures.slice(1)) {
    const [, title, rule, before, after] = /^(.*)\n(.*)\n([^]*?)^---\n([^]*)/m.exec(fixture)
    test(title, async () => {
      const found = await run(title.split(":")[0], before, ...rule.replaceAll("\\n", "\n").split(/ ==> ?/))
      if (after === "refused\n") expect(found._tag).toBe("UnsafeRewrite")
      else expect(found.message ?? spliced(before, found.splices)).toBe(after)
    })
  }
})

test.each(["pair($A,", "a(); b()", "foo$A(1)", "pair($A))"])("%s is not a pattern", async (code) => {
  const suits = Effect.flatMap(Pattern.make(code), (pattern) => pattern.suits("a.ts"))
  expect(await Effect.runPromise(suits)).toBe(false)
})

test("a replacement may use only what the pattern captures", async () => {
  expect((await run("a.ts", "f(1)", "f($A)", "g($B)")).message).toContain("$B")
})

test("says where matches may be missed", async () => {
  expect(await run("a.ts", "f(1)\nlet = = (", "f($A)")).toMatchObject({ isPartial: true, matches: [{ start: 0 }] })
  expect((await run("a.kt", "val a = !b.f(1)", "!$A")).isPartial).toBe(true)
  expect(await run("a.kt", "val a = !b.f(1)", "b.f($A)")).toMatchObject({ isPartial: false, matches: [{ start: 9 }] })
  expect((await run("a.rs", "fn g() { assert!(f(1)); }", "f($A)")).isPartial).toBe(true)
  expect((await run("a.rs", 'fn g() { println!("f"); f(1); }', "f($A)")).isPartial).toBe(false)
})

test("refuses a pattern that backtracks without end, and a rewrite that doubles at each level", async () => {
  const long = `f(${"1, ".repeat(400)}2)`
  expect((await run("a.ts", long, "f($$$A, 1, $$$B, 1, $$$C, 1, $$$D, 3)"))._tag).toBe("BadPattern")
  const deep = `${"f(".repeat(40)}"${"x".repeat(1000)}"${")".repeat(40)}`
  expect((await run("a.ts", deep, "f($A)", "g($A, $A)")).message).toContain("4 MiB")
  const short = `${"f(".repeat(40)}1${")".repeat(40)}`
  expect((await run("a.ts", short, "f($A)", "g($A, $A)")).message).toContain("too many times")
})
