import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, symlinkSync } from "node:fs"
import { delimiter, dirname } from "node:path"
import { describe, expect, it } from "vitest"
import { launchOnWindows } from "../src/tracking/windows.ts"
import { cli, ending, examplesIn, onPosix, workspace } from "./harness.ts"

const node = (script) => ["track", "--", process.execPath, "-e", script]

it("passes on the streams and the exit code, and records the change", async () => {
  const w = workspace({ f: "old" })
  const script = "fs.writeFileSync('f', fs.readFileSync(0)); console.log('out'); console.error('err'); process.exit(3)"
  expect(await w.run(node(script), { input: "new" })).toMatchObject({ code: 3, stdout: "out\n", stderr: "err\n" })
  expect(w.text("f")).toBe("new")
  await w.emend("rewind")
  expect(w.text("f")).toBe("old")
})

it.each([
  ["the configuration is broken", { "emend.json": "{" }],
  ["the state folder is a file", { "../state": "" }],
])("runs the command although %s", async (_, files) => {
  const ended = await workspace(files).run(node("console.log('ran')"))
  expect(ended).toMatchObject({ code: 0, stdout: "ran\n", stderr: expect.stringContaining("not tracked") })
})

it("takes what follows -- for a program, and says if there is none", async () => {
  expect(await workspace().emend("track", "--", "begin")).toMatchObject({ code: 127, stdout: "" })
})

describe("a command on Windows", () => {
  const files = [
    "C:\\my tools\\npm",
    "C:\\my tools\\npm.CMD",
    "C:\\bin\\npm.EXE",
    "C:\\bin\\git.EXE",
    "C:\\w\\s\\b.BAT",
  ]
  const host = { cwd: "C:\\w", env: { PATH: '"C:\\my tools";C:\\bin' }, isFile: (path) => files.includes(path) }
  const lineOf = (program, ...args) => launchOnWindows(program, args, host).args.at(-1)

  it("is found as the shell finds it, and only a batch file gets a shell", () => {
    expect(launchOnWindows("git", ["a b"], host)).toEqual({
      program: "C:\\bin\\git.EXE",
      args: ["a b"],
      verbatim: false,
    })
    expect(lineOf("npm", "test")).toBe('""C:\\my tools\\npm.CMD" test"')
    expect(lineOf("s/b")).toBe('"C:\\w\\s\\b.BAT"')
  })

  it.each([
    ["", '""'],
    ["a&b", '"a&b"'],
    ['say "x" > y', '"say ""x"" > y"'],
    ["a b\\", '"a b\\\\"'],
  ])("gives a batch file %j as text", (word, expected) => {
    expect(lineOf("s/b", word)).toBe(`"C:\\w\\s\\b.BAT ${expected}"`)
  })

  it.each(["a\nb", "%PATH%"])("refuses %j, which the shell would alter", (word) => {
    expect(() => lineOf("npm", word)).toThrow("would alter")
  })
})

describe.runIf(onPosix)("on POSIX", () => {
  it.each([
    ["SIGTERM", "dies of it", { signal: "SIGTERM" }],
    ["SIGTERM", "handles it", { code: 7 }],
    ["SIGUSR1", "handles it", { code: 7 }],
    ["SIGALRM", "handles it", { code: 7 }],
  ])("passes %s to a command that %s, and still records", async (signal, _, expected) => {
    const handler = "code" in expected ? `process.on('${signal}', () => process.exit(7));` : ""
    const w = workspace({ f: "old" })
    const child = w.start(node(`${handler} fs.rmSync('f'); console.log('ready'); setTimeout(() => {}, 60000)`))
    const ended = ending(child)
    await once(child.stdout, "data")
    child.kill(signal)
    expect(await ended).toMatchObject(expected)
    await w.emend("rewind")
    expect(w.text("f")).toBe("old")
  })

  it("runs the example of docs/undo.md", async () => {
    const { env, path, root } = workspace()
    mkdirSync(path("../bin"))
    symlinkSync(cli, path("../bin/emend"))
    const PATH = [path("../bin"), dirname(process.execPath), env.PATH].join(delimiter)
    const [script] = examplesIn("undo.md", "sh")
    const { code, stdout } = await ending(spawn("sh", ["-ec", script], { cwd: root, env: { ...env, PATH } }))
    expect([code, stdout.split("\n").slice(-3)]).toEqual([0, ["port = 80", "todo", ""]])
  })
})

describe("track hook", () => {
  const env = { CLAUDE_PROJECT_DIR: undefined, GEMINI_PROJECT_DIR: undefined }

  it.each([
    ["claude", { tool_name: "Bash", tool_use_id: "toolu_1" }],
    ["gemini", { tool_name: "run_shell_command" }],
  ])("tracks a call between the events that the settings for %s name", async (client, call) => {
    const w = workspace({ f: "old", ".env": "A=1" })
    const { hooks } = JSON.parse((await w.emend("track", "settings", client)).stdout)
    const fire = (hook_event_name) => {
      const [{ matcher, hooks: commands }] = hooks[hook_event_name]
      expect(call.tool_name).toMatch(new RegExp(matcher))
      const input = { ...call, hook_event_name, session_id: "s", cwd: w.root, tool_input: { command: "make" } }
      return w.run(commands[0].command.split(" ").slice(1), { input: JSON.stringify(input), env })
    }
    expect(await fire(Object.keys(hooks)[0])).toMatchObject({ code: 0, stdout: "{}\n" })
    w.put({ f: "new", ".env": "A=2" })
    expect(JSON.parse((await fire(Object.keys(hooks).at(-1))).stdout).systemMessage).toContain(".env")
    expect((await w.emend("history")).stdout).toMatch(/\$ make .* session s\n {2}changed f\n$/)
  })

  it.each(["", "[]", '{"hook_event_name": "Stop"}'])("does not block the tool on the input %j", async (input) => {
    const ended = await workspace().run(["track", "hook"], { input, env })
    expect(ended).toMatchObject({ code: 0, stdout: expect.stringContaining("not tracked") })
  })
})
