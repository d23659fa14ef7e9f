import iconv from "iconv-lite"
import { describe, expect, it } from "vitest"
import * as Encoding from "../src/Encoding.ts"
import * as TextFile from "../src/TextFile.ts"
import { errorOf, spliced, valueOf } from "./outcomes.ts"
import { seeded, seeds } from "./random.ts"

const bytes = (text) => Buffer.from(text, "latin1")
const saved = (outcome) => Buffer.from(TextFile.encode(valueOf(outcome))).toString("latin1")

function replace(content, old, text, encoding) {
  const file = TextFile.decode(bytes(content), encoding)
  const start = file.text.indexOf(old)
  expect(start).not.toBe(-1)
  return TextFile.splice(file, [{ start, end: start + old.length, text }])
}

describe("decoding", () => {
  it.each([
    ["a\r\nb\r\n", undefined, { text: "a\nb\n", encoding: "utf-8", bom: false, fits: true }],
    ["a\rb\r\r\n", undefined, { text: "a\rb\n" }],
    ["a\rb\r\rc", undefined, { text: "a\nb\n\nc", raw: "a\rb\r\rc" }],
    ["\xef\xbb\xbfa", "gbk", { text: "a", encoding: "utf-8", bom: true }],
    ["\xff\xfea\0\r\0\n\0", undefined, { text: "a\n", encoding: "utf-16le", bom: true, fits: true }],
    ["\xfe\xff\0a", undefined, { text: "a", encoding: "utf-16be" }],
    ["a\0", "UTF-16", { text: "a", encoding: "utf-16le", bom: false }],
    ["\xff\xfea\0b", undefined, { text: "a\uFFFD", fits: false }],
    ["caf\xc3\xa9 caf\xe9", undefined, { text: "café caf\uFFFD", fits: false }],
    ["\xef\xbf\xbd", undefined, { text: "\uFFFD", fits: true }],
    ["\xb4\xf2", "GBK", { text: "打", encoding: "gbk", fits: true }],
    ["a", "klingon", { text: "a", fits: false }],
  ])("reads %j as %s", (content, encoding, expected) => {
    expect(TextFile.decode(bytes(content), encoding)).toMatchObject(expected)
  })
})

describe("splicing", () => {
  it.each([
    ["gives new lines their neighbours' ending", "a\nb\r\nc\r\nd\n", "b\nc", "b\nx\nc", "a\nb\r\nx\r\nc\r\nd\n"],
    ["keeps the endings of altered lines", "a\r\nb\nc\r\n", "a\nb\nc\n", "A\nB\nC\n", "A\r\nB\nC\r\n"],
    ["keeps the ending above a removed line", "a\r\nb\nc\n", "a\nb", "a", "a\r\nc\n"],
    ["follows the line above at an open end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["keeps doubled carriage returns", "a\r\r\nb\r\r\n", "a\nb", "x\nb", "x\r\r\nb\r\r\n"],
    ["keeps CR as the only ending", "a\rb\rc", "a\nb", "a\nx\nB", "a\rx\rB\rc"],
    ["keeps CR in UTF-16", "\xff\xfea\0\r\0", "a", "b\nc", "\xff\xfeb\0\r\0c\0\r\0"],
    ["keeps CR among bytes that do not fit", "\xe9 a\r1\r", "1", "2\n3", "\xe9 a\r2\r3\r"],
    ["keeps the BOM first", "\xef\xbb\xbfa\n", "a", "é", "\xef\xbb\xbf\xc3\xa9\n"],
    ["writes UTF-16 in its byte order", "\xfe\xff\0a\0\r\0\n", "a", "ø\n", "\xfe\xff\0\xf8\0\r\0\n\0\r\0\n"],
    ["keeps a lone surrogate and an odd byte", "\xff\xfe\0\xd8 \0a\0\n\0!", "a", "b", "\xff\xfe\0\xd8 \0b\0\n\0!"],
    ["keeps bytes that do not fit", "\xe9\xe2\x82 a = 1 \xff", "1", "22", "\xe9\xe2\x82 a = 22 \xff"],
    ["keeps such bytes when they are quoted", "caf\xe9 = 1\n", "caf\uFFFD = 1", "caf\uFFFD = 2", "caf\xe9 = 2\n"],
    ["removes a line that holds such bytes", "a\ncaf\xe9\nb\n", "caf\uFFFD\n", "", "a\nb\n"],
  ])("%s", (_, content, old, text, expected) => {
    expect(saved(replace(content, old, text))).toBe(expected)
  })

  it("keeps the file's spelling of a character that its encoding has twice", () => {
    expect(iconv.encode("≒", "shift_jis")).not.toEqual(bytes("\x87\x90"))
    expect(saved(replace("\x87\x90a\x87\x90", "≒a", "≒あ", "shift_jis"))).toBe("\x87\x90\x82\xa0\x87\x90")
  })

  it.each([
    ["a lone surrogate", "a", "a", "\ud800", undefined, "unencodable", "U+D800"],
    ["text that the encoding lacks", "a", "a", "é打", "windows-1252", "unencodable", '"打"'],
    ["non-ASCII text in an unknown encoding", "\xe9 a", "a", "é", undefined, "unencodable", "encodings"],
    ["a match on a possible second byte", "\x95\\n", "\\n", "/n", undefined, "half-character", "encodings"],
    ["a change to a possible second byte", "a\x95\\", "a\uFFFD\\", "a\uFFFD/", undefined, "half-character", "in two"],
    ["half of a pair", "\xf0\x9f\x98\x80", "\ud83d", "a", undefined, "half-character", "whole"],
    ["an unknown encoding", "a", "a", "b", "klingon", "unknown-encoding", "klingon"],
  ])("refuses %s", (_, content, old, text, encoding, reason, message) => {
    expect(errorOf(replace(content, old, text, encoding))).toEqual({
      reason,
      message: expect.stringContaining(message),
    })
  })
})

describe("whole content", () => {
  const rewrite = (content, text) => saved(TextFile.rewrite(TextFile.decode(bytes(content)), text))

  it("keeps unchanged lines' endings and gives new lines the usual one", () => {
    expect(rewrite("a\r\nb\nc\r\n", "a\nb\nx\nc\n")).toBe("a\r\nb\nx\r\nc\r\n")
    expect(rewrite("a\n", "b\r\nc\r\n")).toBe("b\nc\n")
    for (const ending of ["\n", "\r\n", "\r"]) expect(rewrite("a\rb\r", `a${ending}c${ending}`)).toBe("a\rc\r")
    expect(rewrite("", "b\r\n")).toBe("b\r\n")
  })

  it("keeps one BOM, and bytes that do not fit on unchanged lines", () => {
    expect(rewrite("\xef\xbb\xbfa", "\uFEFFb")).toBe("\xef\xbb\xbfb")
    expect(rewrite("a\n\xe9\nb\n", "A\n\uFFFD\nB\n")).toBe("A\n\xe9\nB\n")
  })

  it("creates a file as given, or in a style", () => {
    expect(saved(TextFile.create("\uFEFFa\r\nb\n"))).toBe("\xef\xbb\xbfa\r\nb\n")
    expect(saved(TextFile.create("a\n", { encoding: "utf-16le", bom: true, ending: "\r\n" }))).toBe(
      "\xff\xfea\0\r\0\n\0",
    )
    expect(errorOf(TextFile.create("a", { encoding: "base64" })).reason).toBe("unknown-encoding")
  })

  it("encodes an addition like the start of the file", () => {
    const add = (head, text) => TextFile.encodeAddition(bytes(head), text)
    expect(valueOf(add("\xff\xfea\0\r\0\n\0", "b\n"))).toEqual(bytes("b\0\r\0\n\0"))
    expect(valueOf(add("a\r", "b\n"))).toEqual(bytes("b\r"))
    expect(valueOf(add("cut inside \xe2\x82", "é\n"))).toEqual(bytes("\xc3\xa9\n"))
    expect(errorOf(add("caf\xe9\n", "é")).reason).toBe("unencodable")
  })
})

describe("on any bytes", () => {
  const scraps = [
    "a",
    "b ",
    " ",
    "\n",
    "\r\n",
    "\r",
    "\0",
    "\n\0",
    "\xc3\xa9",
    "\xe9",
    "\xe2\x82",
    "\x87\x90",
    "\0\xd8",
  ]
  const encodings = [undefined, undefined, "shift_jis", "gb18030", "windows-1252", "utf-16be"]

  it("changes only the bytes of the splice, and nothing without one", () => {
    let written = 0
    for (const seed of seeds(4000)) {
      const random = seeded(seed)
      const content =
        random.pick(["", "", "\xef\xbb\xbf", "\xff\xfe"]) + random.list(20, () => random.pick(scraps)).join("")
      const file = TextFile.decode(bytes(content), random.pick(encodings))
      expect(saved(TextFile.splice(file, []))).toBe(content)
      expect(saved(TextFile.rewrite(file, file.text))).toBe(content)

      const start = random.below(file.text.length + 1)
      const splice = { start, end: start, text: "<new>" }
      const result = TextFile.splice(file, [splice])
      if (!result.ok) {
        expect(file.fits && !/[\ud800-\udbff]/.test(file.text), `seed ${seed}`).toBe(false)
        continue
      }
      written++
      expect(result.value.text, `seed ${seed}`).toBe(spliced(file.text, [splice]))
      expect(saved(result).replace(iconv.encode("<new>", file.encoding).toString("latin1"), "")).toBe(content)
    }
    expect(written).toBeGreaterThan(2500)
  })

  it("gives the spliced text under any mix of endings", () => {
    for (const seed of seeds(2000)) {
      const random = seeded(seed)
      const words = (endings) => random.list(12, () => random.pick(["a", "é", "b", ...endings])).join("")
      const file = TextFile.decode(Buffer.from(words(seed % 4 === 0 ? ["\r"] : ["\n", "\r\n", "\r\r\n"])))
      const cuts = seeds(4).map(() => random.below(file.text.length + 1))
      const [a, b, c, d] = cuts.sort((x, y) => x - y)
      const splices = [
        { start: a, end: b, text: words(["\n"]) },
        { start: c, end: d, text: words(["\n"]) },
      ]
      expect(valueOf(TextFile.splice(file, splices)).text, `seed ${seed}`).toBe(spliced(file.text, splices))
    }
  })

  it("streams to the same text, whatever the chunks", () => {
    for (const seed of seeds(500)) {
      const random = seeded(seed)
      const content = bytes(random.list(20, () => random.pick(scraps)).join(""))
      const { encoding } = Encoding.detect(content, random.pick(encodings))
      const decoder = Encoding.decoder(encoding)
      const cut = random.below(content.length + 1)
      const text = decoder.write(content.subarray(0, cut)) + decoder.write(content.subarray(cut)) + decoder.end()
      expect(text, `seed ${seed}`).toBe(TextFile.decode(content, encoding).raw)
    }
  })
})

describe("Encoding", () => {
  it("knows the encodings whose lines can be found", () => {
    expect(["UTF-8", "utf16be", "gbk", "cp1251", "latin1"].filter((name) => !Encoding.isKnown(name))).toEqual([])
    expect(["", "hex", "base64", "utf-7", "utf-32", "constructor"].filter(Encoding.isKnown)).toEqual([])
  })

  it("lets a BOM win", () => {
    expect(Encoding.detect(bytes("\xfe\xff"), "gbk")).toEqual({ encoding: "utf-16be", bomLength: 2 })
  })

  it("calls a file binary only if nothing names its encoding", () => {
    expect(Encoding.looksBinary(bytes("a\0"))).toBe(true)
    expect(Encoding.looksBinary(bytes("\x01\x02abcdefgh"))).toBe(true)
    expect(Encoding.looksBinary(bytes("\x1b[1ma\x1b[0m\r\n\t\f"))).toBe(false)
    expect(Encoding.looksBinary(bytes("a\0"), "utf-16le")).toBe(false)
    expect(Encoding.looksBinary(bytes("\xff\xfea\0"))).toBe(false)
    expect(Encoding.looksBinary(bytes(`${"a".repeat(8192)}\0`))).toBe(false)
  })
})
