import { execFileSync, spawnSync } from "node:child_process"
import { once } from "node:events"
import { chmodSync, closeSync, existsSync, openSync, readdirSync } from "node:fs"
import { describe, expect, it, vi } from "vitest"
import { ending, onPosix, userFile, workspace } from "./harness.ts"

describe("bad input gets one error and changes nothing", () => {
  const files = {
    "a.txt": "one\n",
    "big.txt": "one\n".repeat(100),
    "data.bin": Buffer.from([0, 1, 2, 0]),
    "src/b.txt": "",
    "broken.json": '{ "confirm": tru }',
    "small.json": { limits: { file_bytes: 100 } },
  }
  const change = ["--old", "one", "--new", "two", "--replace-all"]

  it.each([
    ["malformed JSON", ["call", "edit", '{"file_path":'], 2, "not valid JSON"],
    ["an unknown key", ["call", "read", '{"file_path":"a.txt","limt":1}'], 1, "limt"],
    ["an unknown tool", ["call", "cat", "{}"], 2, "Use one of: read"],
    ["a missing file", ["edit", "a.tx", ...change], 1, "Did you mean a.txt?"],
    ["a folder for a file", ["edit", "src", ...change], 1, "is a folder"],
    ["a binary file", ["read", "data.bin"], 1, "binary file"],
    ["a bad regex", ["grep", "(one"], 2, "not a valid regular expression"],
    ["a broken configuration", ["edit", "a.txt", ...change, "--config", "broken.json"], 2, "broken.json:1: "],
    ["a missing configuration", ["edit", "a.txt", ...change, "--config", "no.json"], 2, "no such file"],
    ["a file past the limit", ["edit", "big.txt", ...change, "--config", "small.json"], 1, "the limit is 100 bytes"],
    ["a missing root", ["read", "a.txt", "--root", "nowhere"], 2, "Name an existing folder"],
    ...(onPosix
      ? [
          ["a FIFO to read", ["read", "fifo"], 1, /fifo is a/],
          ["a FIFO for a patch", ["apply-patch", "fifo"], 2, "not a regular file"],
        ]
      : []),
  ])("%s", async (_, args, code, message) => {
    const { run, root, text } = workspace(files)
    if (onPosix) execFileSync("mkfifo", ["fifo"], { cwd: root })
    const names = readdirSync(root)
    const outcome = await run(args)
    expect(outcome).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(/^error: [^\n]+\n$/) })
    expect(outcome.stderr).toMatch(message)
    expect([readdirSync(root), text("a.txt"), text("big.txt")]).toEqual([names, files["a.txt"], files["big.txt"]])
  })

  it("is JSON with --json, even when the arguments make no sense", async () => {
    const error = { _tag: "UsageError" }
    const text = expect.stringContaining("Did you mean read?")
    expect(await workspace().json("reed")).toMatchObject({ code: 2, ok: false, text, error, stderr: "" })
  })

  it("does not take the home folder as the root, even if it is a git work tree", async () => {
    const { run } = workspace({ "../.git/HEAD": "", "../a.txt": "" })
    expect(await run(["read", "a.txt"], { cwd: ".." })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching("--root"),
    })
    expect((await run(["read", "../a.txt"])).stderr).toContain("outside the workspace")
    expect(await run(["doctor"], { cwd: ".." })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^note +root/m),
    })
  })

  it("has doctor report a state folder that cannot be used", async () => {
    const { code, stdout } = await workspace({ "../state": "a file" }).emend("doctor")
    expect([code, stdout]).toEqual([2, expect.stringMatching(/^problem +state folder .* is not a folder/m)])
  })
})

describe("streams", () => {
  const content = "a line of a rather long file\n".repeat(100_000)

  it("delivers a large answer whole", async () => {
    const { run } = workspace()
    const { stdout } = await run(["write", "a.txt", "--dry-run", "--json"], { input: content })
    expect(JSON.parse(stdout).result.files[0].newContent).toBe(content)
  })

  it("ends quietly when the reader has gone", async () => {
    const child = workspace({ "a.txt": content }).start(["read", "a.txt"])
    child.stdout.destroy()
    expect(await ending(child)).toMatchObject({ code: 0, stderr: "" })
  })

  it.runIf(existsSync("/dev/full"))("fails if output is lost, unless the files have changed", async () => {
    const { run } = workspace({ "a.txt": "one" })
    const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"]
    const stderr = expect.stringContaining("Cannot write to stdout")
    expect(await run(["read", "a.txt"], { stdio })).toMatchObject({ code: 2, stderr })
    expect(await run(["delete", "a.txt"], { stdio })).toMatchObject({ code: 0, stderr })
    closeSync(stdio[1])
  })

  it.runIf(onPosix)("does not take a folder on stdin for empty content", async () => {
    const { run, root, exists } = workspace()
    const stdio = [openSync(root, "r"), "pipe", "pipe"]
    expect([(await run(["write", "a.txt"], { stdio })).code, exists("a.txt")]).toEqual([2, false])
    closeSync(stdio[0])
  })
})

describe.runIf(onPosix)("a signal", () => {
  /** Sends it while a hook of that kind is running. */
  const interrupt = async (hook, signal) => {
    const stalling =
      "require('fs').writeFileSync(process.env.HOME + '/pid', `${process.pid}`); setTimeout(() => {}, 50000)"
    const hooks = { [hook]: [{ command: [process.execPath, "-e", stalling], timeout_ms: 50_000 }] }
    const { start, text } = workspace({ "a.txt": "one", [userFile]: { hooks } })
    const child = start(["edit", "a.txt", "--old", "one", "--new", "two", "--json"])
    const ended = ending(child)
    await vi.waitFor(() => expect(text("../pid")).not.toBe(""), { timeout: 30_000 })
    child.kill(signal)
    const outcome = await ended
    expect(() => process.kill(Number(text("../pid")), 0)).toThrow("ESRCH")
    return { ...outcome, ...JSON.parse(outcome.stdout), content: text("a.txt") }
  }

  it("before the commit ends the child processes, and changes nothing", async () => {
    const expected = { signal: "SIGINT", ok: false, error: { _tag: "Interrupted" }, content: "one" }
    expect(await interrupt("before_change", "SIGINT")).toMatchObject(expected)
  })

  it("after the commit does not hide the change", async () => {
    expect(await interrupt("after_change", "SIGTERM")).toMatchObject({ code: 0, ok: true, content: "two" })
  })

  it.runIf(process.platform === "linux")("that cannot be caught still ends a long search", async () => {
    const rg = '#!/bin/sh\n[ "$1" = --version ] && exec echo ripgrep\nexec sleep 50\n'
    const { start, path } = workspace({ "../bin/rg": rg, [userFile]: { search: { backends: ["rg"] } } })
    chmodSync(path("../bin/rg"), 0o755)
    const child = start(["grep", "a"], { env: { PATH: `${path("../bin")}:${process.env.PATH}` } })
    const ps = (...args) => spawnSync("ps", args, { encoding: "utf8" }).stdout
    const children = () => ps("-o", "pid=,args=", "--ppid", String(child.pid))
    await expect.poll(children, { timeout: 30_000 }).toContain("emend-watchdog")
    const [, search] = /(\d+) sleep/.exec(children())
    child.kill("SIGKILL")
    await expect.poll(() => ps("-o", "stat=", "-p", search), { timeout: 30_000 }).toMatch(/^(Z|$)/)
  })

  it("ends a server that is waiting for input", async () => {
    const child = workspace().start(["mcp", "."])
    const ended = ending(child)
    child.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
    await once(child.stdout, "data")
    child.kill("SIGTERM")
    expect(await ended).toMatchObject({ signal: "SIGTERM", stderr: "" })
  })
})
