// What differs on Windows, tried through the built CLI. Usage: node checks.mjs DIST [WORDS]
import assert from "node:assert/strict"
import { execFile } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { pathToFileURL } from "node:url"

const [dist, ...words] = process.argv.slice(2)
const home = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "emend-")))
const programs = { installed: resolve(dist, "emend.js"), bundled: join(home, "emend.mjs") }
// Away from node_modules, it finds no addon.
fs.copyFileSync(join(dist, "emend.mjs"), programs.bundled)

/** Opens a file and shares it with nobody, as Office does. */
const EXCLUSIVE = 0x10000000

/** Makes a process end itself once it has emptied a file that it writes in place. */
const dying = join(home, "dying.mjs")
fs.writeFileSync(
  dying,
  `import fs from "node:fs"
  import { syncBuiltinESMExports } from "node:module"
  const { ftruncateSync } = fs
  fs.ftruncateSync = (...args) => (ftruncateSync(...args), process.kill(process.pid, "SIGKILL"))
  syncBuiltinESMExports()`,
)

function workspace(files) {
  const folder = fs.mkdtempSync(join(home, "w"))
  const root = join(folder, "my project")
  const at = (name) => join(root, name)
  fs.mkdirSync(root)
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(at(name)), { recursive: true })
    fs.writeFileSync(at(name), content)
  }
  const env = { ...process.env, EMEND_STATE_DIR: join(folder, "state"), XDG_CONFIG_HOME: join(folder, "config") }
  const run = (args, { input = "", program = "installed", flags = [] } = {}) =>
    new Promise((done) => {
      const all = [...flags, programs[program], ...args]
      const ended = (error, stdout, stderr) => done({ ok: error === null, text: stdout + stderr })
      execFile(process.execPath, all, { cwd: root, env }, ended).stdin.end(input)
    })
  const expecting = (wanted) => async (args, options) => {
    const { ok, text } = await run(args, options)
    assert.equal(ok, wanted, `emend ${args.join(" ")}: ${text}`)
    return text
  }
  const tree = () =>
    Object.fromEntries(
      fs
        .readdirSync(root, { recursive: true })
        .filter((name) => fs.statSync(at(name)).isFile())
        .map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(at(name), "latin1")]),
    )
  return { files, at, tree, emend: expecting(true), refused: expecting(false) }
}

const edit = (path, from, to) => ["edit", path, "--old", from, "--new", to]
const patch = (...lines) => ({ input: ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n") })

/** Checks a change, its rewind and its redo. */
async function roundTrip({ files, emend, tree }, after, args, options) {
  await emend(args, options)
  assert.deepEqual(tree(), after)
  await emend(["rewind"])
  assert.deepEqual(tree(), files)
  await emend(["redo"])
  assert.deepEqual(tree(), after)
}

const checks = {
  async "a patch that creates an executable"() {
    const input = "diff --git a/x.sh b/x.sh\nnew file mode 100755\n--- /dev/null\n+++ b/x.sh\n@@ -0,0 +1 @@\n+ls\n"
    await roundTrip(workspace({}), { "x.sh": "ls\n" }, ["apply-patch"], { input })
  },

  async "backslashes in globs"() {
    const { emend, at } = workspace({ "src/a.ts": "one\n", "src/[id]/b.ts": "one\n" })
    assert.equal((await emend(["glob", "src\\*.ts"])).trim(), "src/a.ts")
    assert.equal((await emend(["glob", at("src\\*.ts")])).trim(), "src/a.ts")
    assert.equal((await emend(["glob", "src/\\[id\\]/*"])).trim(), "src/[id]/b.ts")
    assert.match(await emend(["grep", "one", "-l", "-g", "src\\**\\b.ts"]), /b\.ts/)
  },

  async "a file that another program holds open"() {
    const { files, emend, refused, at, tree } = workspace({ "docs/a.txt": "one\n" })
    const held = fs.openSync(at("docs/a.txt"), fs.constants.O_RDWR | EXCLUSIVE)
    try {
      for (const args of [edit("docs/a.txt", "one", "two"), ["delete", "docs/a.txt"], ["move", "docs/a.txt", "b.txt"]])
        assert.match(await refused(args), /another program/)
    } finally {
      fs.closeSync(held)
    }
    assert.deepEqual(tree(), files)
    await emend(edit("docs/a.txt", "one", "two"))
  },

  async "a name that Windows forbids"() {
    const { refused, tree } = workspace({})
    assert.match(await refused(["write", "new/a?b.txt"], { input: "one\n" }), /Windows allows no "\?"/)
    assert.deepEqual(tree(), {})
  },

  async "two new names that differ only in case"() {
    const { refused, tree } = workspace({})
    const both = patch("*** Add File: a.txt", "+one", "*** Add File: A.txt", "+two")
    assert.match(await refused(["apply-patch"], both), /same name/)
    assert.deepEqual(tree(), {})
  },

  async "a rename that changes only case"() {
    await roundTrip(workspace({ "src/a.txt": "one\n" }), { "Src/a.txt": "one\n" }, ["move", "src", "Src"])
    await roundTrip(workspace({ "a.txt": "one\n" }), { "A.txt": "one\n" }, ["move", "a.txt", "A.txt"])
  },

  async "an edit in place, and a rewind that merges"() {
    const { emend, at, tree } = workspace({ "a.txt": "one\r\n\r\ntwo\r\n" })
    const { ino } = fs.statSync(at("a.txt"), { bigint: true })
    await emend(edit("a.txt", "one", "1"))
    assert.equal(fs.statSync(at("a.txt"), { bigint: true }).ino, ino)
    fs.appendFileSync(at("a.txt"), "theirs\r\n")
    await emend(["rewind"])
    assert.deepEqual(tree(), { "a.txt": "one\r\n\r\ntwo\r\ntheirs\r\n" })
  },

  async "an append"() {
    await roundTrip(workspace({ log: "a\n" }), { log: "a\nb\n" }, ["write", "log", "--append"], { input: "b\n" })
  },

  async "a patch that edits, moves, adds and deletes"() {
    const lines = ["*** Update File: a", "*** Move to: new/b", "@@", "-one", "+1", "*** Delete File: c"]
    const all = patch(...lines, "*** Add File: d", "+four")
    await roundTrip(workspace({ a: "one\n", c: "three\n" }), { "new/b": "1\n", d: "four\n" }, ["apply-patch"], all)
  },

  async "a folder that is moved, and one that is deleted"() {
    const files = { "src/a": "one\n", "src/deep/b": "two\n" }
    await roundTrip(workspace(files), { "lib/x/a": "one\n", "lib/x/deep/b": "two\n" }, ["move", "src", "lib\\x"])
    await roundTrip(workspace(files), {}, ["delete", "src", "--recursive"])
    await roundTrip(workspace({ "big/a": "x".repeat(9 << 20) }), {}, ["delete", "big", "--recursive"])
  },

  async "processes with and without the addon take turns"() {
    const names = ["a", "b", "c", "d"]
    const { emend, tree } = workspace({ list: names.map((name) => `${name} = 0\n`).join("\n") })
    const change = (name, index) =>
      emend([...edit("list", `${name} = 0`, `${name} = 1`), "--session", name], {
        program: index % 2 ? "bundled" : "installed",
      })
    await Promise.all(names.map(change))
    assert.deepEqual(tree(), { list: names.map((name) => `${name} = 1\n`).join("\n") })
  },

  async "a process that is killed while it writes in place"() {
    for (const program of Object.keys(programs)) {
      const { emend, refused, tree } = workspace({ a: "one\n", b: "two\n" })
      await refused(edit("a", "one", "1"), { program, flags: ["--import", pathToFileURL(dying).href] })
      assert.equal(tree().a, "")
      await emend(edit("b", "two", "2"))
      assert.deepEqual(tree(), { a: "one\n", b: "2\n" })
    }
  },
}

for (const [name, check] of Object.entries(checks)) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue
  try {
    await check()
    console.log(`ok      ${name}`)
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message}`)
    process.exitCode = 1
  }
}
fs.rmSync(home, { recursive: true, force: true })
