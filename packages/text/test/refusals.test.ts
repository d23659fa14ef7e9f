import { describe, expect, it } from "vitest"
import * as Edit from "../src/Edit.ts"
import { edit } from "./editing.ts"

const lines = (count, make) => Array.from({ length: count }, (_, at) => `${make(at + 1)}\n`).join("")

describe("an ambiguous quote", () => {
  it("shows each place under its heading, from the nearest line that tells it apart", () => {
    const body = (name) => `func ${name}() {\n\tstart()\n\tgate := ${name}Gate()\n\twait()\n\tgate.Close()\n}\n`
    expect(edit("a.go", body("east") + body("west"), "gate.Close()", "x").message)
      .toBe(`The text matches 2 places, at lines 5, 11:
1	func east() {
…
3		gate := eastGate()
4		wait()
5		gate.Close()
--
7	func west() {
…
9		gate := westGate()
10		wait()
11		gate.Close()
Quote more of the text around the one you mean, or set replace_all.`)
  })

  it("shows the lines below where those above are alike", () => {
    const block = (name) => `${lines(9, () => "same()")}go()\n${name}()\n`
    const { message } = edit("a.js", block("one") + block("two"), "go()", "x")
    expect(message).toContain("10\tgo()\n11\tone()\n--\n21\tgo()\n22\ttwo()")
  })

  it("shows the name below a place among records that open alike", () => {
    const record = (name) =>
      `  <dep>\n    <version>1</version>\n    <scope>test</scope>\n    <id>${name}</id>\n  </dep>\n`
    const { message } = edit(
      "pom.xml",
      `<deps>\n${record("one")}${record("two")}</deps>\n`,
      "<version>1<",
      "<version>2<",
    )
    expect(message).toMatch(/<id>one[^]*\n--\n[^]*<id>two/)
  })

  it("shows the surroundings of places in one long line", () => {
    const pad = "pad(); ".repeat(500)
    const { message } = edit("a.js", `${pad}left(go);${pad}right(go);${pad}`, "go", "x")
    expect(message).toMatch(/left\(go\)[^]*right\(go\)/)
    expect(message.length).toBeLessThan(500)
  })

  it("stays bounded", () => {
    const text = lines(500, (at) => `name${at}(${"a, ".repeat(200)})\n${lines(6, () => "b, ".repeat(200))}go()`)
    expect(edit("a.js", text, "go()", "x").message.length).toBeLessThan(5000)
  })
})

describe("a miss", () => {
  const text = lines(300, (at) => `stop${at} = ${at}`)

  it("shows each line that differs, is left out or is made up, and little else", () => {
    const quote = text
      .replace("stop2 = 2\n", "stop2 = 0\n")
      .replace("stop100 = 100\n", "")
      .replace("stop200 =", "invented()\nstop200 =")
      .replace("stop299 = 299", "stop299 = 1")
    const { message } = edit("a.py", text, quote, "")
    expect(message.match(/^\d+(?=\t)/gm).join()).toBe("1,2,3,4,98,99,100,101,102,197,198,199,200,201,297,298,299,300")
    expect(message).toContain("First difference, in line 2:\n  sent: stop2 = 0\n  file: stop2 = 2\n                ^")
    expect(message).toContain("Also in line 100: the text sent leaves it out.")
    expect(message).toContain("Also near line 199: the file has no line invented()")
    expect(message).toContain("Also in line 299:\n  sent: stop299 = 1")
  })

  it("shows each difference in a long line", () => {
    const line = lines(600, (at) => `word${at}`).replaceAll("\n", " ")
    const quote = line.replace("word20 ", "a ").replace("word300 ", "").replace("word580 ", "b c ")
    const shown = edit("a.md", line, quote, "").message.match(/^ {2}file: .*/gm)
    expect(shown).toEqual(["word20 ", "word300 ", "word580 "].map((word) => expect.stringContaining(word)))
  })

  it("stays bounded, and says what it leaves out", () => {
    const long = lines(3000, (at) => `stop${at} = ${at}`)
    const { message } = edit("a.py", long, long.replaceAll(/0\n/g, "0 + 1\n"), "")
    expect(message).toMatch(/\d+ more lines differ, from line \d+ to line 3000/)
    expect(message.length).toBeLessThan(10_000)
  })
})

it("names the longer words and numbers that replace_all changed too", () => {
  const replaced = (text, oldString) =>
    Edit.apply(text, { oldString, newString: "x", replaceAll: true }, { path: "a.ts" }).value.longerWords
  expect(replaced("Foo\nFooOptions, isFoo\nFooOptions", "Foo")).toEqual([
    { word: "FooOptions", line: 2 },
    { word: "isFoo", line: 2 },
  ])
  expect(replaced("a = 3\nb = 3.5", "3")).toEqual([{ word: "3.5", line: 2 }])
  expect(replaced("Foo.a(Foo)", "Foo")).toEqual([])
})
