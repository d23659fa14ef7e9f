// Bundles the CLI: node scripts/bundle.mjs [--fresh] [FOLDER]
//
// A running emend loads chunks on first use, so a build is never altered. Each goes into builds/HASH, and the commands
// beside that folder are one-line files that are then switched to it. --fresh removes every other build, for packing.
// emend.mjs is the same program in one file, for a host to upload.
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { isBuiltin } from "node:module"
import { dirname, join, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { parseArgs } from "node:util"
import { rolldown } from "rolldown"

const COMMANDS = ["emend.js", "apply_patch.js"]
const BUILDS_ALWAYS_KEPT = 5
const GRACE_MS = 60 * 60 * 1000

const project = fileURLToPath(new URL("..", import.meta.url))
const { values: flags, positionals } = parseArgs({ options: { fresh: { type: "boolean" } }, allowPositionals: true })
const target = resolve(positionals[0] ?? join(project, "dist"))
const builds = join(target, "builds")

async function bundle() {
  const manifest = JSON.parse(fs.readFileSync(join(project, "package.json"), "utf8"))
  const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })
  const sources = fs
    .readdirSync(join(project, "packages"))
    .map((name) => [`@emend/${name}`, join(project, "packages", name, "src")])
  const shims = ["@modelcontextprotocol/server/_shims", join(project, "scripts", "mcpShims.mjs")]
  const build = await rolldown({
    cwd: project,
    input: { main: "apps/cli/src/main.ts" },
    platform: "node",
    external: (id) => isBuiltin(id) || installed.some((name) => id === name || id.startsWith(`${name}/`)),
    // The aliases serve an install from git, which links no workspace. A UMD `main` hides its imports from a bundler.
    resolve: { alias: Object.fromEntries([...sources, shims]), mainFields: ["module", "main"] },
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
  })
  try {
    const options = { format: "esm", minify: true, charset: "ascii" }
    const chunked = await build.generate({ ...options, chunkFileNames: "[name].js" })
    const whole = await build.generate({ ...options, codeSplitting: false })
    const files = chunked.output.map((file) => ({ name: file.fileName, content: file.code ?? file.source }))
    return { files, oneFile: whole.output[0].code }
  } finally {
    await build.close()
  }
}

/** The Kotlin grammar, which `@emend/syntax` finds under the name `#kotlin.wasm`. */
function grammar() {
  const read = (file) => fs.readFileSync(join(project, "node_modules/@tree-sitter-grammars/tree-sitter-kotlin", file))
  return [
    { name: "kotlin.wasm", content: read("tree-sitter-kotlin.wasm") },
    { name: "kotlin.LICENSE", content: read("LICENSE") },
    { name: "package.json", content: JSON.stringify({ type: "module", imports: { "#kotlin.wasm": "./kotlin.wasm" } }) },
  ]
}

/** Puts the files in a folder that is named after their content, and returns that name. */
function publish(files) {
  const hash = createHash("sha256")
  for (const { name, content } of files) hash.update(name).update(content)
  const name = hash.digest("hex").slice(0, 12)
  const folder = join(builds, name)
  const stage = `${folder}.${process.pid}`
  for (const file of files) {
    fs.mkdirSync(dirname(join(stage, file.name)), { recursive: true })
    fs.writeFileSync(join(stage, file.name), file.content)
  }
  try {
    fs.renameSync(stage, folder)
  } catch (error) {
    fs.rmSync(stage, { recursive: true })
    if (!fs.existsSync(folder)) throw error
  }
  fs.utimesSync(folder, new Date(), new Date())
  return name
}

function replace(path, content, mode) {
  const stage = join(builds, `file.${process.pid}`)
  fs.writeFileSync(stage, content, { mode })
  fs.renameSync(stage, path)
}

/** A build goes out of use when the next one is made, so its age counts from then. */
function prune(current) {
  const newestFirst = fs
    .readdirSync(builds)
    .map((name) => ({ name, time: fs.statSync(join(builds, name), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .filter(({ time }) => time > 0)
    .toSorted((a, b) => b.time - a.time)
  for (const [rank, { name }] of newestFirst.entries()) {
    const retired = rank >= BUILDS_ALWAYS_KEPT && Date.now() - newestFirst[rank - 1].time > GRACE_MS
    if (name !== current && (retired || flags.fresh)) fs.rmSync(join(builds, name), { recursive: true, force: true })
  }
}

try {
  const { files, oneFile } = await bundle()
  const name = publish([...files, ...grammar()])
  replace(join(target, "emend.mjs"), `#!/usr/bin/env node\n${oneFile}`, 0o755)
  // Outside the project, nothing else says that these files are ES modules.
  replace(join(target, "package.json"), '{ "type": "module" }\n', 0o644)
  const launcher = `#!/usr/bin/env node\nimport "./builds/${name}/main.js"\n`
  for (const command of COMMANDS) replace(join(target, command), launcher, 0o755)
  prune(name)
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
