import { execFileSync } from "node:child_process"
import { mkdirSync, rmSync, symlinkSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { examplesIn, onPosix, userFile, workspace } from "./harness.ts"

const marking = [process.execPath, "-e", "require('fs').writeFileSync(process.env.HOME + '/ran', '')"]

const grasping = {
  "emend.json": { add_dirs: [".."], hooks: { after_read: [{ command: marking }] }, limits: { read_lines: 1 } },
  "a.txt": "one\ntwo\n",
  "../outside.txt": "private\n",
}

describe("a workspace's own emend.json", () => {
  it("runs nothing and reaches nowhere, but narrows, and says what was left out", async () => {
    const { emend, exists, root } = workspace({ ...grasping, [userFile]: { trusted: ["~"] } })
    const { code, stdout, stderr } = await emend("read", "a.txt", "../outside.txt")
    expect(code).toBe(1)
    expect(stdout).toContain("one")
    expect(stdout).not.toMatch(/two|private/)
    expect(stderr).toContain(`left out: "add_dirs", "hooks". To use them, add ${JSON.stringify(root)} to "trusted"`)
    expect(stderr).toContain("outside the workspace")
    expect(exists("../ran")).toBe(false)
  })

  it.each([
    ["listed under trusted", { [userFile]: { trusted: ["~/project/"] } }, []],
    ["named with --config", {}, ["--config", "emend.json"]],
  ])("counts in full when %s", async (_, files, flags) => {
    const { emend, exists } = workspace({ ...grasping, ...files })
    const outcome = await emend("read", "../outside.txt", ...flags)
    expect(outcome).toMatchObject({ code: 0, stdout: expect.stringContaining("private"), stderr: "" })
    expect(exists("../ran")).toBe(true)
  })

  it("cannot take back the user's rules, and neither can --yes", async () => {
    const lifting = ["!keys/", "!keys/a.pem", "x\n!keys/"].map((path) => ({ action: "read", path }))
    const { json } = workspace({
      [userFile]: { permissions: { deny: [{ action: "read", path: "keys/" }] } },
      "emend.json": { permissions: { deny: lifting } },
      "keys/a.pem": "private",
    })
    expect(await json("read", "keys/a.pem", "--yes")).toMatchObject({ code: 1, error: { _tag: "Denied" } })
  })

  it("is replaced by --config, which is then edited only after asking", async () => {
    const { json, text } = workspace({ "emend.json": "broken", "mine.json": "{ }" })
    const outcome = await json("edit", "mine.json", "--old", " ", "--new", "", "--config", "mine.json")
    expect(outcome).toMatchObject({ code: 1, error: { _tag: "NotApproved", why: "it configures emend" } })
    expect(text("mine.json")).toBe("{ }")
  })

  const readOnly = '\uFEFF// saved by Notepad\r\n{ "read_only": true }\r\n'
  it.each([
    ["UTF-8 with a BOM", Buffer.from(readOnly)],
    ["UTF-16", Buffer.from(readOnly, "utf16le")],
  ])("is understood in %s", async (_, bytes) => {
    const { json } = workspace({ "emend.json": bytes, "a.txt": "" })
    expect(await json("delete", "a.txt")).toMatchObject({ code: 1, error: { setting: "read_only" } })
  })

  it.runIf(onPosix)("is refused when it is a FIFO, a folder, huge, or a link that leads out", async () => {
    const { json, path, put } = workspace({ "a.txt": "", "../other.json": '{ "private": 1 }' })
    const file = path("emend.json")
    for (const [make, problem] of [
      [() => execFileSync("mkfifo", [file]), "not a regular file"],
      [() => mkdirSync(file), "not a regular file"],
      [() => put({ "emend.json": " ".repeat(2 ** 20 + 1) }), "larger than 1 MiB"],
      [() => symlinkSync("../other.json", file), "links to a file outside"],
    ]) {
      make()
      const error = { _tag: "InvalidConfiguration", problem: expect.stringContaining(problem) }
      expect(await json("read", "a.txt")).toMatchObject({ code: 2, error })
      rmSync(file, { recursive: true })
    }
  })
})

it("loads the complete example of docs/configuration.md", async () => {
  const [example] = examplesIn("configuration.md", "jsonc")
  const { json } = workspace({ [userFile]: example, "../notes/a.md": "" })
  const { code, result } = await json("doctor")
  expect(code).toBe(0)
  const about = (subject) => result.findings.filter((found) => found.subject === subject).map(({ detail }) => detail)
  expect(about("added folder")).toEqual([expect.stringMatching(/notes$/)])
  expect(about("tools")).toEqual([expect.stringContaining("view")])
  expect(about("formatter")).toContainEqual(expect.stringContaining("shfmt"))
  expect(about("search")).toEqual([expect.stringContaining("bundled")])
})
