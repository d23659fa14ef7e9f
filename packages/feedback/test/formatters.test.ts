import { describe, expect, it } from "vitest"
import { isInstalled, open, script } from "./support.ts"

const prettier = { "node_modules/prettier": { package: "prettier" } }
const upper = script("process.stdout.write(input.toUpperCase())")

describe("formatters", () => {
  it("run real prettier with the project's settings, keep the file's endings, and show what they changed", async () => {
    const files = { ...prettier, ".prettierrc": '{ "semi": false }', "src/a.ts": "\uFEFFconst a = 1\r\n" }
    const w = open(files, { formatters: "auto" })
    const result = await w.edit("src/a.ts", "1", "{b:0XAB,c:'é',d:1.50,e:.5};")
    expect(w.text("src/a.ts")).toBe('\uFEFFconst a = { b: 0xab, c: "é", d: 1.5, e: 0.5 }\r\n')
    expect(result.warnings).toEqual([])
    expect(result.text).toContain("formatter")
  })

  it("let text land that prettier cannot parse, with its complaint", async () => {
    const w = open(prettier, { formatters: ["prettier"] })
    const { warnings } = await w.write("a.ts", "const = 1\n")
    expect(w.text("a.ts")).toBe("const = 1\n")
    expect(warnings).toEqual([
      expect.stringMatching(/a\.ts was not formatted by prettier.*SyntaxError/s),
      expect.stringContaining("does not parse"),
    ])
  })

  it("are detected by the folders above the file, and not otherwise", async () => {
    const w = open({ ...prettier, "web/.prettierrc": "{}" }, { formatters: "auto" })
    await w.write("a.js", "a( )\n")
    await w.write("web/new/a.js", "a( )\n")
    expect([w.text("a.js"), w.text("web/new/a.js")]).toEqual(["a( )\n", "a();\n"])
  })

  it("are chained in order, past one that fails, with the path and the environment", async () => {
    const name = "$& it's;.txt"
    const tag = script("console.log(input + process.env.TAG, require('path').basename(process.argv[1]))", "{file}")
    const formatters = [
      { files: ["*.txt"], command: upper },
      { files: ["*.txt"], command: script("process.exit(1)") },
      { files: ["*.txt"], command: tag, env: { TAG: "by" } },
    ]
    const w = open({}, { formatters })
    expect((await w.write(name, "one\n")).warnings).toHaveLength(1)
    expect(w.text(name)).toBe(`ONE\nby ${name}\n`)
  })

  it("cover what their globs say, inside the root", async () => {
    const formatters = [{ files: ["*.a", "src/*.b", "/c.c", "!vendor/"], command: upper }]
    const w = open({}, { formatters }, { add_dirs: [".."] })
    const expected = {
      ".x/f.a": "X",
      "src/f.b": "X",
      "c.c": "X",
      "d/c.c": "x",
      "d/src/f.b": "x",
      "d/vendor/f.a": "x",
      "../f.a": "x",
    }
    for (const name of Object.keys(expected)) await w.write(name, "x")
    expect(Object.fromEntries(Object.keys(expected).map((name) => [name, w.text(name)]))).toEqual(expected)
  })

  const content = Array.from({ length: 40 }, (_, index) => `line number ${index + 1} of the text\n`).join("")
  it.each([
    ["is missing", ["no-such-formatter"], "was not found"],
    ["has a NUL in its arguments", [process.execPath, "\0"], "could not be started"],
    ["fails", script("console.log(input); console.error('\\x1b[31mno\\x1b[0m'); process.exit(2)"), "code 2: no"],
    ["is killed", script("fs.writeSync(1, input); process.kill(process.pid, 'SIGKILL')"), "SIGKILL"],
    ["prints nothing", script("console.log()"), "printed nothing"],
    ["prints a report", script("console.log('1 file reformatted')"), "lacks part"],
    ["loses the last line", script("process.stdout.write(input.replace(/.*\\n$/, ''))"), "lacks part"],
    ["loses the middle", script("process.stdout.write(input.slice(0, 300) + input.slice(600))"), "lacks part"],
    ["repeats itself", script("process.stdout.write(input.repeat(4))"), "not in the file"],
    ["prints invalid UTF-8", script("fs.writeSync(1, Buffer.from(input + '\\xff', 'latin1'))"), "not UTF-8"],
    ["prints a NUL", script("console.log(input + '\\0')"), "control characters"],
    ["prints colours", script("console.log('\\x1b[1m' + input)"), "control characters"],
    ["prints without end", script("setInterval(() => process.stdout.write(input.repeat(500)))"), "printed more than"],
    ["hangs", script("setInterval(() => {}, 1000)"), "within 300 ms", 300],
  ])("cost a warning and not the content when one %s", async (_, command, warning, timeout_ms = 30_000) => {
    const w = open({}, { formatters: [{ files: ["*"], command, timeout_ms }] })
    expect((await w.write("a.txt", content)).warnings).toEqual([expect.stringContaining(warning)])
    expect(w.text("a.txt")).toBe(content)
  })

  const formats = async (files, name, text, formatted) => {
    const w = open(files, { formatters: "auto" })
    expect((await w.write(name, text)).warnings).toEqual([])
    expect(w.text(name)).toBe(formatted)
  }

  it.skipIf(!isInstalled("ruff", "--version"))("run real ruff", () =>
    formats({ "ruff.toml": "format.quote-style = 'single'" }, "a.py", 'a="b"\n', "a = 'b'\n"),
  )

  it.skipIf(!isInstalled("gofmt"))("run real gofmt", () =>
    formats({ "go.mod": "module a\n" }, "a.go", "package   a\n", "package a\n"),
  )

  it.skipIf(!isInstalled("rustfmt", "--version"))("run real rustfmt with the crate's edition and settings", () => {
    const files = { "c/Cargo.toml": 'edition = "2021"\n', "c/rustfmt.toml": "tab_spaces = 2\n" }
    return formats(files, "c/src/a.rs", "async fn a(){b();}\n", "async fn a() {\n  b();\n}\n")
  })
})
