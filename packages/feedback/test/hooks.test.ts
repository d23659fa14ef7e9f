import { symlinkSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { isRunning, open, script } from "./support.ts"

describe("command hooks", () => {
  it("get the change as JSON, before it lands and after", async () => {
    const record = script(
      "const e = JSON.parse(input); fs.writeFileSync(e.event, JSON.stringify([e, fs.readFileSync('a.txt', 'utf8')]))",
    )
    const w = open(
      { "a.txt": "one\n" },
      { hooks: { before_change: [{ command: record }], after_change: [{ command: record }] } },
    )
    await w.edit("a.txt", "one", "two")
    const file = {
      kind: "changed",
      type: "text",
      path: "a.txt",
      absolute_path: join(w.root, "a.txt"),
      old_content: "one\n",
      new_content: "two\n",
      diff: expect.stringContaining("+two"),
    }
    const event = { version: 1, root: w.root, tool: "edit", session: expect.any(String), files: [file] }
    expect(JSON.parse(w.text("before_change"))).toEqual([{ ...event, event: "before_change" }, "one\n"])
    expect(JSON.parse(w.text("after_change"))).toEqual([{ ...event, event: "after_change" }, "two\n"])
  })

  it("are matched on a path as it was given, and as it really is", async () => {
    for (const files of [["generated/"], ["real/"]]) {
      const say = (word, code) => [{ files, command: script(`console.log('${word}'); process.exit(${code})`) }]
      const opened = (hooks) => {
        const w = open({ "real/g.txt": "a" }, { hooks })
        symlinkSync(join(w.root, "real"), join(w.root, "generated"), "junction")
        return w
      }
      const edit = { file_path: "generated/g.txt", old_string: "a", new_string: "b" }
      const vetoing = opened({ before_change: say("no", 1), after_read: say("heard", 0) })
      expect((await vetoing.call("read", { file_path: edit.file_path })).text).toContain("heard")
      for (const [tool, input] of [
        ["edit", edit],
        ["delete", { path: edit.file_path }],
        ["move", { from: edit.file_path, to: "out.txt" }],
      ]) {
        expect(await vetoing.refusal(tool, input)).toMatchObject({ _tag: "HookRefused" })
      }
      expect((await opened({ after_change: say("heard", 0) }).call("edit", edit)).text).toContain("heard")
    }
  })

  it("are matched on both ends of a move, and on what a folder holds", async () => {
    const veto = { files: ["*.lock"], command: script("console.error('generated file'); process.exit(1)") }
    const w = open({ "a.lock": "a", "b.txt": "b", "d/c.lock": "c" }, { hooks: { before_change: [veto] } })
    for (const [tool, input] of [
      ["move", { from: "a.lock", to: "a.txt" }],
      ["move", { from: "b.txt", to: "b.lock" }],
      ["delete", { path: "d", recursive: true }],
    ]) {
      expect(await w.refusal(tool, input)).toMatchObject({
        _tag: "HookRefused",
        reason: expect.stringContaining("generated file"),
      })
    }
    await w.call("move", { from: "b.txt", to: "c.txt" })
    expect(["a.lock", "c.txt", "d/c.lock"].map(w.text)).toEqual(["a", "b", "c"])
  })

  it.each([
    ["is missing", { command: ["no-such-hook"] }, "was not found"],
    ["is killed", { command: script("process.kill(process.pid, 'SIGKILL')") }, "SIGKILL"],
    ["hangs", { command: script("setInterval(() => {}, 1000)"), timeout_ms: 200 }, "within 200 ms"],
    ["prints without end", { command: script("setInterval(() => console.log('y'.repeat(1e6)))") }, "printed more"],
  ])("refuse before a change, and only warn otherwise, when one %s", async (_, hook, problem) => {
    const before = open({}, { hooks: { before_change: [hook] } })
    expect((await before.refusal("write", { file_path: "a.txt", content: "a" })).message).toContain(problem)
    expect(before.has("a.txt")).toBe(false)

    const after = open({}, { hooks: { after_change: [hook], after_read: [hook] } })
    expect((await after.write("a.txt", "kept")).warnings).toEqual([expect.stringContaining(problem)])
    expect((await after.read("a.txt")).text).toMatch(new RegExp(`kept.*${problem}`, "s"))
  })

  it("add what they print to the result, bounded", async () => {
    const after_read = [{ files: ["api/"], command: script("console.log('Rules for', JSON.parse(input).path)") }]
    const after_change = [{ command: script("console.log('z'.repeat(50000))") }]
    const w = open({ "api/a.txt": "a", "b.txt": "b" }, { hooks: { after_read, after_change } })
    expect((await w.read("api/a.txt")).text).toContain("Rules for api/a.txt")
    expect((await w.read("b.txt")).text).not.toContain("Rules")
    expect(/z+…/.exec((await w.write("c.txt", "c")).text)[0]).toHaveLength(10_001)
  })

  it("cost a warning if what they print is not text", async () => {
    const hook = { command: script("process.stdout.write(Buffer.of(0xff, 0xfe))") }
    const w = open({}, { hooks: { before_change: [hook], after_change: [hook] } })
    const { text, warnings } = await w.write("a.txt", "a")
    expect(warnings).toEqual([expect.stringContaining("not UTF-8")])
    expect(text).not.toContain("\ufffd")
  })

  it("need not read their input", async () => {
    const w = open({}, { hooks: { before_change: [{ command: [process.execPath, "-e", ""] }] } })
    await w.write("a.txt", "line\n".repeat(100_000))
    expect(w.has("a.txt")).toBe(true)
  })

  const leaveChild = `const child = require("child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" })
    fs.writeFileSync("pids.tmp", JSON.stringify([process.pid, child.pid])); fs.renameSync("pids.tmp", "pids");`

  it("leave nothing running, and do not wait for what they started", async () => {
    const w = open({}, { hooks: { after_change: [{ command: script(`${leaveChild} child.unref()`) }] } })
    expect((await w.write("a.txt", "a")).warnings).toEqual([])
    expect(JSON.parse(w.text("pids")).map(isRunning)).toEqual([false, false])
  })

  it("end when the call is cancelled", async () => {
    const w = open({}, { hooks: { before_change: [{ command: script(leaveChild), timeout_ms: 50_000 }] } })
    const cancel = new AbortController()
    const call = w.call("write", { file_path: "a.txt", content: "a" }, { signal: cancel.signal })
    await expect.poll(() => w.has("pids"), { timeout: 20_000 }).toBe(true)
    cancel.abort()
    await expect(call).rejects.toThrow()
    expect(JSON.parse(w.text("pids")).map(isRunning)).toEqual([false, false])
    expect(w.has("a.txt")).toBe(false)
  })
})
