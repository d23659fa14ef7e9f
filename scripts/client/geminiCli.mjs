// Runs Gemini CLI from npm against a scripted model on loopback. Call `isolate` first, and install before that.
import { execFile, execFileSync } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { json } from "node:stream/consumers"
import { promisify } from "node:util"

export const version = "0.72.0"

/** Gives the path of its script. */
export function installGemini(prefix) {
  const flags = ["--no-audit", "--no-fund", "--ignore-scripts", "--omit=optional"]
  execFileSync("npm", ["install", "--prefix", prefix, ...flags, `@google/gemini-cli@${version}`])
  return join(prefix, "node_modules/@google/gemini-cli/bundle/gemini.js")
}

/** One unattended run in `cwd`, with these user `settings`, in which the model makes `calls` one after the other. */
export async function runGemini({ cwd, settings, env }, calls) {
  const waiting = [...calls]
  async function serve(request, response) {
    const { tools = [] } = await json(request)
    const call = tools.length > 0 && waiting.shift()
    const parts = [call ? { functionCall: { name: call.name, args: call.input } } : { text: "Done." }]
    const reply = JSON.stringify({ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] })
    const isStream = request.url.includes("streamGenerateContent")
    response.writeHead(200, { "content-type": isStream ? "text/event-stream" : "application/json" })
    response.end(isStream ? `data: ${reply}\n\n` : reply)
  }
  const server = createServer((request, response) => void serve(request, response)).listen(0, "127.0.0.1")
  await once(server, "listening")

  const HOME = mkdtempSync(join(process.env.EMEND_CLIENT_SCRATCH, "home-"))
  const quiet = {
    security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
    privacy: { usageStatisticsEnabled: false },
    general: { enableAutoUpdate: false },
  }
  mkdirSync(join(HOME, ".gemini"))
  writeFileSync(join(HOME, ".gemini/settings.json"), JSON.stringify({ ...quiet, ...settings }))
  const args = [process.env.GEMINI_CLI_JS, "--yolo", "--model", "gemini-2.5-pro", "--prompt", "Follow the script."]
  const running = promisify(execFile)(process.execPath, args, {
    cwd,
    timeout: 180_000,
    env: { HOME, GEMINI_API_KEY: "none", GOOGLE_GEMINI_BASE_URL: `http://127.0.0.1:${server.address().port}`, ...env },
  })
  running.child.stdin.end()
  await running.finally(() => server.close())
}
