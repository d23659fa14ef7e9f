// Has a real agent run sed, rm and its own write tool under the hooks of `emend track settings`, and rewinds them.
// Bundle first. Usage: node scripts/check-hooks.mjs [claude] [gemini]
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { fileURLToPath } from "node:url"
import { isolate, runClaudeCode } from "./client/claudeCode.mjs"
import { installGemini, runGemini } from "./client/geminiCli.mjs"

const names = process.argv.length > 2 ? process.argv.slice(2) : ["claude", "gemini"]
if (names.includes("gemini") && process.env.GEMINI_CLI_JS === undefined) {
  const prefix = fs.mkdtempSync(join(tmpdir(), "emend-gemini-"))
  process.on("exit", () => fs.rmSync(prefix, { recursive: true, force: true }))
  process.env.GEMINI_CLI_JS = installGemini(prefix)
}
const scratch = isolate()
fs.symlinkSync(fileURLToPath(new URL("../dist/emend.js", import.meta.url)), join(scratch, "emend"))
const env = { PATH: scratch + delimiter + process.env.PATH, EMEND_STATE_DIR: join(scratch, "state") }

// The second fails, which is an event of its own in Claude Code.
const commands = ["sed -i s/80/0/ app.ini", "rm notes.txt; exit 3"]

const clients = {
  claude: (cwd, settings, write) =>
    runClaudeCode({ cwd, env, args: ["--settings", settings, "--allowedTools", "Bash,Write"] }, function* () {
      for (const command of commands) yield { name: "Bash", input: { command } }
      yield { name: "Write", input: write }
    }),
  gemini: (cwd, settings, write) =>
    runGemini({ cwd, env, settings: JSON.parse(settings) }, [
      ...commands.map((command) => ({ name: "run_shell_command", input: { command } })),
      { name: "write_file", input: write },
    ]),
}

for (const name of names) {
  const cwd = fs.mkdtempSync(join(scratch, `${name}-`))
  const emend = (...args) => execFileSync("emend", args, { cwd, env, encoding: "utf8" })
  const tree = () => Object.fromEntries(fs.readdirSync(cwd).map((f) => [f, fs.readFileSync(join(cwd, f), "utf8")]))
  const before = { "app.ini": "port = 80\n", "notes.txt": "todo\n" }
  for (const [file, text] of Object.entries(before)) fs.writeFileSync(join(cwd, file), text)

  await clients[name](cwd, emend("track", "settings", name), { file_path: join(cwd, "new.txt"), content: "new\n" })
  assert.deepEqual(tree(), { "app.ini": "port = 0\n", "new.txt": "new\n" })
  console.log(emend("history"))
  for (let step = 0; step < 3; step++) emend("rewind")
  assert.deepEqual(tree(), before)
  console.log(`${name}: three rewinds brought everything back.\n`)
}
