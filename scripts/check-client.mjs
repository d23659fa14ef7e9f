// Has Claude Code read a large source file through `emend mcp`, page by page, and change it. Bundle first.
// Usage: node scripts/check-client.mjs [EMEND_JS]
import assert from "node:assert/strict"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { isolate, runClaudeCode } from "./client/claudeCode.mjs"

const scratch = isolate()
const project = fileURLToPath(new URL("..", import.meta.url))
const emend = resolve(process.argv[2] ?? join(project, "dist/emend.js"))
const original = readFileSync(join(project, "node_modules/effect/src/PubSub.ts"), "utf8")
assert.ok(original.length >= 100_000)

const cwd = join(scratch, "workspace")
const file_path = "large.ts"
mkdirSync(cwd)
writeFileSync(join(cwd, file_path), original)
const onDisk = () => readFileSync(join(cwd, file_path), "utf8")
const call = (tool, input) => ({ name: `mcp__emend__${tool}`, input })

/** Puts the file together from what reaches the model, and nothing else. */
function* readWhole() {
  const lines = []
  for (let offset = 1; offset > 0;) {
    const { text, isError } = yield call("read", { file_path, offset })
    const closing = /^\[Lines \d+-\d+ of \d+\.(?: Continue with offset=(\d+)\.)?.* version \w+\]$/m.exec(text)
    assert.ok(!isError && closing, `The page lost its last line:\n${text.slice(0, 500)}`)
    console.log(`read: ${closing.index + closing[0].length} characters, ${closing[0]}`)
    for (const [, line] of text.slice(0, closing.index).matchAll(/^\d+\t(.*)$/gm)) lines.push(line)
    offset = Number(closing[1] ?? 0)
  }
  return `${lines.join("\n")}\n`
}

function* script() {
  const early = yield call("write", { file_path, content: "" })
  assert.ok(early.isError, "An unread file was replaced.")

  const seen = yield* readWhole()
  assert.ok(seen === original, "The model was not shown the whole file.")

  const old_string = seen.split("\n").findLast((line) => line.startsWith("export ") && seen.split(line).length === 2)
  const new_string = `// Edited.\n${old_string}`
  const edited = seen.replace(old_string, () => new_string)
  const edit = yield call("edit", { file_path, old_string, new_string })
  assert.ok(!edit.isError && onDisk() === edited, edit.text)
  console.log(`edit: ${edit.text.split("\n")[0]}`)

  const content = `// Rewritten.\n${edited}`
  const write = yield call("write", { file_path, content })
  assert.ok(!write.isError && onDisk() === content, write.text)
  console.log(`write: ${write.text.split("\n")[0]}`)

  // Unattended, the client cancels the form that asks about this file.
  const asked = yield call("write", { file_path: ".env", content: "A=1\n" })
  assert.match(asked.text, /The user can allow it/)
  console.log(`cancelled form: ${asked.text.split("\n")[0]}`)
}

const mcpServers = { emend: { command: process.execPath, args: [emend, "mcp", cwd] } }
const args = ["--mcp-config", JSON.stringify({ mcpServers }), "--strict-mcp-config", "--allowedTools", "mcp__emend"]
await runClaudeCode({ cwd, args }, script)
console.log(`Claude Code read all ${Buffer.byteLength(original)} bytes and changed the file.`)
