// Installs emend in the three ways that users do, outside the checkout, and has each edit, search and read a picture.
// The libraries also run on Node 24 and Bun, and in bundles.
// The install from git takes the last commit.
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"

const project = fileURLToPath(new URL("..", import.meta.url))
const manifest = JSON.parse(fs.readFileSync(join(project, "package.json"), "utf8"))
const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "emend-install-")))
const env = { ...process.env, EMEND_STATE_DIR: join(home, "state"), XDG_CONFIG_HOME: join(home, "config") }
/** The oldest `effect` and the newest `ai` that the peer ranges admit, and the other runtimes and bundlers. */
const NEIGHBOURS = ["effect@4.2.0", "ai@7"]
const TOOLS = ["bun@1", "esbuild@0"]
const PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64")

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" })
const pnpm = (cwd, ...args) => run(cwd, "npx", "-y", manifest.packageManager, ...args)
const install = (cwd, ...args) => run(cwd, "npm", "install", "--no-audit", "--no-fund", ...args)

function folder(name, files = {}) {
  const path = join(home, name)
  fs.mkdirSync(path)
  for (const [file, content] of Object.entries(files)) fs.writeFileSync(join(path, file), content)
  return path
}

const workspace = (name) =>
  folder(`${name}-workspace`, { "a.js": "let answer = 41\n", "b.kt": "class B {}\n", "dot.gif": PIXEL })

function checkCli(name, source) {
  const prefix = folder(name)
  install(home, "--global", "--install-links", "--prefix", prefix, source)
  const root = workspace(name)
  const emend = (...args) => JSON.parse(run(root, join(prefix, "bin", "emend"), ...args, "--json")).result
  // The warning shows that the syntax guard found its parser.
  assert.match(emend("edit", "a.js", "--old", "41", "--new", "(42").warnings.join(), /^a\.js:/)
  assert.match(emend("edit", "b.kt", "--old", "}", "--new", "{").warnings.join(), /^b\.kt:1:/)
  assert.equal(emend("grep", "42").backend, "bundled")
  assert.equal(fs.readFileSync(join(root, "a.js"), "utf8"), "let answer = (42\n")
  assert.equal(emend("read", "dot.gif").kind, "image")
  console.log(`The CLI works from ${name}.`)
}

const host = `
import "@emend/acp-adapter/AcpFileSystem"
import * as Configuration from "@emend/config/Configuration"
import "@emend/mcp-adapter/McpServer"
import { connectEmend } from "@emend/remote/Promise"
import { createEmend } from "@emend/tools/hosts/Promise"
import * as Vercel from "@emend/tools/hosts/Vercel"
import { generateText, type ToolSet } from "ai"
import { MockLanguageModelV4 } from "ai/test"

const [root = ".", cli = "emend"] = process.argv.slice(2)
const { options, ports } = await Configuration.loadPromise({ root })
const emend = await createEmend({ ...options, ports })
const { files } = await emend.edit({ file_path: "a.js", old_string: "41", new_string: "42" })
// Kotlin's grammar is the one that the build copies.
const { warnings } = await emend.write({ file_path: "a.kt", content: "class A {\\n" })
const { total } = await emend.grep({ pattern: "42" })
const { attachments } = await emend.read({ file_path: "dot.gif" })
// @ts-expect-error The types must be there, and not fall back to any.
await emend.edit({ file_path: "a.js" }).catch(() => {})
const tools: ToolSet = Vercel.tools(emend)
// The SDK warns of a form of picture that it has deprecated.
globalThis.AI_SDK_LOG_WARNINGS = ({ warnings }) => console.log(warnings)
const call = { toolCallId: "1", toolName: "read", input: {} }
const output = await tools.read.toModelOutput!({ ...call, output: { text: "", attachments } })
const answer = { content: [], finishReason: { unified: "stop" }, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] }
await generateText({
  model: new MockLanguageModelV4({ doGenerate: answer as never }),
  messages: [
    { role: "assistant", content: [{ type: "tool-call", ...call }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output }] },
  ],
})
await emend.close()
const remote = await connectEmend({ command: [cli, "serve", "--root", root] })
const far = await remote.grep({ pattern: "42" })
await remote.close()
console.log(JSON.stringify([files[0]?.newContent, total, attachments?.[0]?.kind, warnings[0]?.slice(0, 7), "edit" in tools, far.total]))
`

const bundledHost = `
import * as Configuration from "@emend/config/Configuration"
import * as Feedback from "@emend/feedback/Feedback"
import { createEmend } from "@emend/tools/hosts/Promise"

const { options } = await Configuration.loadPromise({ root: "." })
const formatters = [{ files: ["*.js"], command: ["tr", "a-z", "A-Z"] }]
const emend = await createEmend({ ...options, ports: Feedback.layer({ root: ".", formatters }) })
await emend.edit({ file_path: "a.js", old_string: "41", new_string: "42" })
const { total } = await emend.grep({ pattern: "ANSWER = 42" })
const { message } = await emend.read({ file_path: "dot.gif" }).catch((error) => error)
await emend.close()
console.log(total, message)
`

function installLibraries() {
  const tarballs = folder("tarballs")
  pnpm(project, "build")
  pnpm(project, "--filter", "./packages/*", "pack", "--pack-destination", tarballs)
  const app = folder("app", { "package.json": '{ "type": "module" }', "host.ts": host, "bundled.js": bundledHost })
  const types = ["typescript", "@types/node"].map((name) => `${name}@${manifest.devDependencies[name]}`)
  install(app, ...fs.readdirSync(tarballs).map((name) => join(tarballs, name)), ...NEIGHBOURS, ...types)
  run(app, "npx", "tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "host.ts")
  return app
}

/** Node's makers publish no build on npm, so this one is conda-forge's. */
function installNode24() {
  const prefix = join(home, "node24")
  try {
    run(home, "micromamba", "create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", "nodejs=24")
    return { "Node 24": join(prefix, "bin", "node") }
  } catch (error) {
    if (error.code !== "ENOENT") throw error
    console.log("Node 24 is skipped: install micromamba to check it.")
    return {}
  }
}

function checkLibraries(cli) {
  const app = installLibraries()
  const tools = folder("tools", { "package.json": "{}" })
  install(tools, ...TOOLS)
  const [bun, esbuild] = ["bun", "esbuild"].map((name) => join(tools, "node_modules", ".bin", name))

  for (const [name, runtime] of Object.entries({ "this Node": process.execPath, ...installNode24(), Bun: bun })) {
    const printed = run(app, runtime, "host.js", workspace(name), cli)
    assert.deepEqual(JSON.parse(printed), ["let answer = 42\n", 1, "image", "a.kt:1:", true, 1])
    console.log(`The libraries work from their tarballs on ${name}.`)
  }

  // Outside the app, a bundle finds no node_modules.
  const bundle = join(home, "bundle.mjs")
  const bundlers = {
    esbuild: [esbuild, "--bundle", "--platform=node", "--format=esm"],
    "bun build": [bun, "build", "--target=node"],
  }
  for (const [name, command] of Object.entries(bundlers)) {
    run(app, ...command, "bundled.js", `--outfile=${bundle}`)
    assert.match(run(workspace(name), process.execPath, bundle), /^1 .*need the package `sharp`/)
    console.log(`A host works when bundled by ${name}.`)
  }
}

try {
  pnpm(project, "pack", "--pack-destination", home)
  checkCli("tarball", join(home, `emend-${manifest.version}.tgz`))
  checkCli("git", `git+${pathToFileURL(project).href}`)
  checkLibraries(join(home, "tarball", "bin", "emend"))
} catch (error) {
  console.error(error.message, error.stdout ?? "")
  process.exitCode = 1
} finally {
  fs.rmSync(home, { recursive: true, force: true })
}
