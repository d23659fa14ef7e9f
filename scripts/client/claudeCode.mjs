// Runs Claude Code from npm against a scripted model, where it can reach nothing else. Linux only.
import assert from "node:assert/strict"
import { execFile, execFileSync, spawnSync } from "node:child_process"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { networkInterfaces, tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { scriptedModel } from "./scriptedModel.mjs"

export const version = "2.1.358"

const isOffline = () => Object.values(networkInterfaces()).every((list) => list.every(({ internal }) => internal))

/**
 * Call this first. It installs the client, unless CLAUDE_CODE names its binary, and starts the calling script again in
 * a network namespace that has only loopback. It returns only there, with a scratch folder that is removed afterwards.
 */
export function isolate() {
  if (process.env.EMEND_CLIENT_SCRATCH !== undefined) {
    execFileSync("ip", ["link", "set", "lo", "up"])
    return process.env.EMEND_CLIENT_SCRATCH
  }
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "emend-client-")))
  try {
    const env = {
      ...process.env,
      CLAUDE_CODE: process.env.CLAUDE_CODE ?? install(scratch),
      EMEND_CLIENT_SCRATCH: scratch,
    }
    const again = [process.execPath, ...process.argv.slice(1)]
    const { status, error } = spawnSync("unshare", ["--map-root-user", "--net", ...again], { env, stdio: "inherit" })
    if (error) throw error
    process.exitCode = status ?? 1
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
  process.exit()
}

function install(prefix) {
  const name = `@anthropic-ai/claude-code-linux-${process.arch}`
  execFileSync("npm", [
    "install",
    "--prefix",
    prefix,
    "--no-audit",
    "--no-fund",
    "--ignore-scripts",
    `${name}@${version}`,
  ])
  return join(prefix, "node_modules", name, "claude")
}

/** One unattended run in `cwd`, with a home of its own. Gives what `script` returned; see `scriptedModel`. */
export async function runClaudeCode({ cwd, args = [], env = {} }, script) {
  assert.ok(isOffline(), "Call isolate() first.")
  const model = await scriptedModel(script)
  const running = promisify(execFile)(process.env.CLAUDE_CODE, ["--print", "Follow the script.", ...args], {
    cwd,
    timeout: 180_000,
    env: {
      PATH: process.env.PATH,
      HOME: mkdtempSync(join(process.env.EMEND_CLIENT_SCRATCH, "home-")),
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
      ...env,
    },
  })
  running.child.stdin.end()
  await running.finally(model.close)
  return model.outcome()
}
