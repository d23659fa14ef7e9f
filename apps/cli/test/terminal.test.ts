import * as Diff from "@emend/text/Diff"
import { spawn, spawnSync } from "node:child_process"
import { describe, expect, it } from "vitest"
import { drawChanges, drawStart, withoutRepeats } from "../src/terminal/diff.ts"
import { answerFrom } from "../src/terminal/prompt.ts"
import { escapeControls, plain, safeJson } from "../src/terminal/style.ts"
import { cli, ending, workspace } from "./harness.ts"

const bracketing = (style, text) => (style === "inverse" ? `[${text}]` : text)

const changed = (before, after) => {
  return { kind: "changed", type: "text", path: "a", forgiven: [], hunks: Diff.hunks(before, after) }
}

const drawn = (before, after) =>
  drawChanges([changed(before, after)], bracketing)
    .split("\n")
    .slice(2)

describe("a diff", () => {
  it("marks the changed words where equally many lines go and come", () => {
    expect(drawn("let a = 1\nlet b = 2\nend\n", "let x = 1\nlet b =  2\nend\n")).toEqual([
      "-let [a] = 1",
      "-let b =[ ]2",
      "+let [x] = 1",
      "+let b =[  ]2",
      " end",
    ])
  })

  it("marks nothing where they are not, or share nothing", () => {
    expect(drawn("a 1\n", "a 2\na 3\n")).toEqual(["-a 1", "+a 2", "+a 3"])
    expect(drawn("one two\n", "three four\n")).toEqual(["-one two", "+three four"])
  })

  it("pairs lines across a missing final newline", () => {
    const mark = "\\ No newline at end of file"
    expect(drawn("a 1", "a 2")).toEqual(["-a [1]", mark, "+a [2]", mark])
  })

  it("is cut short after a large change, and says so", () => {
    const small = [changed("a\n", "b\n")]
    expect(drawStart(small, plain)).toBe(drawChanges(small, plain))
    for (const files of [[changed("line\n".repeat(5000), "")], Array(5000).fill(changed("", ""))]) {
      const lines = drawStart(files, plain).split("\n")
      expect(lines.length).toBeLessThan(700)
      expect(lines.at(-1)).toContain("not shown")
    }
  })

  it("is not repeated by the excerpt of a loose match, though other excerpts stay", () => {
    const file = { ...changed("a\nb\n", "a\nc\n"), forgiven: ["indentation"] }
    const formatted = "The formatter then changed a:\n-\tc \n+2\tc\nCheckpoint 1."
    const text = `Changed a.\nWhat changed:\n 1\ta\n-\tb\n+2\tc\n${formatted}`
    expect(withoutRepeats(text, [file])).toBe(`Changed a.\n${formatted}`)
  })

  it("escapes controls in kept, marked and unmarked lines, and in names", () => {
    expect(drawn("\x07\na \x1b\n\b\n", "\x07\na \r\x9b\n\b\n\u202e\n").join("\n")).toMatch(/^[ -~\n]+$/)
    const moved = { kind: "moved", type: "folder", path: "b\n\x1b", from: { path: "a" }, forgiven: [], hunks: [] }
    expect(drawChanges([moved], plain)).toBe("a → b\\n\\x1b (moved, folder)")
  })
})

it("escapes controls and reordering marks, and leaves other text alone", () => {
  expect(escapeControls("\té 日本 👩‍💻\n\x1b[2J\r\x7f\u2066")).toBe("\té 日本 👩‍💻\n\\x1b[2J\\x0d\\x7f\\u2066")
  expect(safeJson(["\x9b\u202e\x1b"])).toBe('["\\u009b\\u202e\\u001b"]')
})

it.each([
  ["y", "once"],
  [" YES ", "once"],
  ["a", "always"],
  ["", "no"],
  ["no", "no"],
  ["n, use the other file", { answer: "no", reason: "use the other file" }],
  ["yes but later", undefined],
  ["abort", undefined],
])("takes the reply %j as %j", (reply, answer) => {
  expect(answerFrom(reply)).toEqual(answer)
})

const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux")

describe.runIf(hasScript)("on a real terminal", () => {
  /** Runs a shell line under a pseudo-terminal, and types one reply at each prompt. */
  const type = ({ root, env }, line, ...replies) => {
    const command = `emend() { "$NODE" "$CLI" "$@"; }; ${line}`
    const options = { cwd: root, env: { ...env, SHELL: "/bin/sh", NODE: process.execPath, CLI: cli } }
    const child = spawn("script", ["-qec", command, "/dev/null"], options)
    let [screen, answered] = ["", 0]
    child.stdout.on("data", (chunk) => {
      screen += chunk
      if (screen.split("REASON): ").length - 1 > answered) child.stdin.write(replies[answered++] ?? "\x03")
    })
    return ending(child)
  }

  it("asks with the coloured diff while stdin carries the content", async () => {
    const place = workspace({ "a.txt": "n = 1\n" })
    const line = "emend read a.txt; echo 'n = 2' | emend write a.txt --confirm"
    const { code, stdout } = await type(place, line, "what?\n", "y\n")
    expect(stdout).toMatch(/\x1b\[32m\+n = \x1b\[7m2\x1b\[27m[^]*write is about to change a\.txt/)
    expect(stdout.match(/@@ -/g)).toHaveLength(1)
    expect([code, place.text("a.txt")]).toEqual([0, "n = 2\n"])
  })

  it.each([
    ["n not today\n", "Their reason: not today"],
    ["\x04", "declined"],
  ])("takes %j for a no", async (reply, message) => {
    const place = workspace({ ".env": "A=1\n" })
    expect(await type(place, "emend delete .env", reply)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(message),
    })
    expect(place.exists(".env")).toBe(true)
  })

  it("lets no escape from a file through, and none of its own with NO_COLOR", async () => {
    const place = workspace({ "a\x1b.txt": "the title \x1b]0;owned\x07 of a window\n" })
    const line = [
      "export NO_COLOR=1",
      "emend read a*",
      "emend grep title",
      "emend edit a* --old 'the titel' --new x",
      "emend edit a* --old title --new name --confirm",
    ].join("; ")
    const { stdout } = await type(place, line, "y\n")
    expect(stdout).not.toMatch(/[\x1b\x07]/)
    expect(stdout.match(/\\x1b\]0;owned/g).length).toBeGreaterThanOrEqual(5)
  })
})
