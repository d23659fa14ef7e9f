// Installs emend in the three ways that users do, outside the checkout, and has each edit, search and read a picture.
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
import * as Feedback from "@emend/feedback/Feedback"
import "@emend/mcp-adapter/McpServer"
import { createEmend } from "@emend/tools/hosts/Promise"

const root = process.argv[2] ?? "."
const emend = await createEmend({ root, ports: Feedback.layer({ root }) })
const { files } = await emend.edit({ file_path: "a.js", old_string: "41", new_string: "42" })
// Kotlin's grammar is the one that the build copies.
const { warnings } = await emend.write({ file_path: "a.kt", content: "class A {\\n" })
const { total } = await emend.grep({ pattern: "42" })
const { attachments } = await emend.read({ file_path: "dot.gif" })
// @ts-expect-error The types must be there, and not fall back to any.
await emend.edit({ file_path: "a.js" }).catch(() => {})
await emend.close()
console.log(JSON.stringify([files[0]?.newContent, total, attachments?.[0]?.kind, warnings[0]?.slice(0, 7)]))
`

function checkLibraries() {
  const tarballs = folder("tarballs")
  pnpm(project, "build")
  pnpm(project, "--filter", "./packages/*", "pack", "--pack-destination", tarballs)
  const app = folder("app", { "package.json": '{ "type": "module" }', "host.ts": host })
  const others = ["effect", "typescript", "@types/node"].map((name) => `${name}@${manifest.devDependencies[name]}`)
  install(app, ...fs.readdirSync(tarballs).map((name) => join(tarballs, name)), ...others)
  run(app, "npx", "tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "host.ts")
  assert.deepEqual(JSON.parse(run(app, process.execPath, "host.js", workspace("app"))), [
    "let answer = 42\n",
    1,
    "image",
    "a.kt:1:",
  ])
  console.log("The libraries work from their tarballs, with types.")
}

try {
  pnpm(project, "pack", "--pack-destination", home)
  checkCli("tarball", join(home, `emend-${manifest.version}.tgz`))
  checkCli("git", `git+${pathToFileURL(project).href}`)
  checkLibraries()
} catch (error) {
  console.error(error.message, error.stdout ?? "")
  process.exitCode = 1
} finally {
  fs.rmSync(home, { recursive: true, force: true })
}
