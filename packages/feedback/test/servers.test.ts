import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, join, parse } from "node:path"
import { describe, expect, it } from "vitest"
import { here, isRunning, open } from "./support.ts"

const withServer = (files, manner = "pull", entry = {}) => {
  const w = open(files, ({ home }) => ({
    language_servers: [
      {
        files: ["*.x"],
        command: [process.execPath, here("fixtures/server.mjs"), join(home, "log"), manner],
        timeout_ms: 60_000,
        ...entry,
      },
    ],
  }))
  const logFile = join(w.home, "log")
  const log = () => (existsSync(logFile) ? readFileSync(logFile, "utf8").trim().split("\n").map(JSON.parse) : [])
  return { ...w, log, logged: (method) => log().filter((entry) => entry.method === method) }
}

const places = (errors) => errors.map(({ absolutePath, line }) => `${basename(absolutePath)}:${line}`)

describe("a language server", () => {
  it("starts with the first change that it covers, stays warm, and is shut down with the scope", async () => {
    const w = withServer({ "a.x": "one\n" }, "pull", { settings: { mock: { level: 2 } }, language_id: "ex" })
    await w.read("a.x")
    expect((await w.write("notes.txt", "BAD\n")).diagnostics).toBeUndefined()
    expect(w.log()).toEqual([])

    expect((await w.edit("a.x", "one", "MEH")).diagnostics).toEqual({
      status: "checked",
      introduced: [],
      older: [],
      checked: 1,
    })
    expect(places((await w.edit("a.x", "MEH", "BAD")).diagnostics.introduced)).toEqual(["a.x:1"])
    expect(w.logged("start")).toHaveLength(1)
    expect(w.logged("settings")[0].params).toEqual([2, null])
    expect(w.logged("textDocument/didOpen")[0].params.textDocument.languageId).toBe("ex")

    await w.close()
    expect(isRunning(w.logged("start")[0].pid)).toBe(false)
  })

  it("hears of every add, change, save, move and delete", async () => {
    const w = withServer({})
    await w.write("a.x", "one\n")
    await w.edit("a.x", "one", "two")
    await w.write("notes.txt", "not covered\n")
    await w.call("move", { from: "a.x", to: "b.x" })
    await w.call("delete", { path: "b.x" })
    const events = () =>
      w
        .logged("workspace/didChangeWatchedFiles")
        .flatMap(({ params }) => params.changes.map(({ uri, type }) => `${basename(uri)} ${type}`))
    await expect.poll(events).toEqual(["a.x 1", "a.x 2", "notes.txt 1", "a.x 3", "b.x 1", "b.x 3"])
    expect(w.logged("textDocument/didSave")).toHaveLength(3)
    expect(w.logged("textDocument/didClose")).toHaveLength(2)
  })

  it("is waited for when it pushes, slowly and without reporting progress", async () => {
    const w = withServer({ "a.x": "def f\n", "b.x": "use f\n" }, "push")
    await w.read("b.x")
    expect(places((await w.edit("a.x", "def f", "def g")).diagnostics.introduced)).toEqual(["b.x:1"])
    expect((await w.edit("a.x", "def g", "def f")).diagnostics).toEqual({
      status: "checked",
      introduced: [],
      older: [],
      checked: 2,
    })
  })

  it("keeps a bounded number of documents open, and drops those that have gone", async () => {
    const names = Array.from({ length: 50 }, (_, index) => `f${index}.x`)
    const w = withServer({
      ...Object.fromEntries(names.map((name) => [name, `BAD_${parse(name).name}\n`])),
      "a.x": "one\n",
    })
    for (const name of names) await w.read(name)
    const first = places((await w.edit("a.x", "one", "two")).diagnostics.older)
    expect(first).toHaveLength(39)
    expect(first).toContain("f49.x:1")
    rmSync(join(w.root, "f49.x"))
    expect(places((await w.edit("a.x", "two", "three")).diagnostics.older)).not.toContain("f49.x:1")
  })

  it("does not call files clean that were too large to check", async () => {
    const result = await withServer({}).write("a.x", "line\n".repeat(300_000))
    expect(result.diagnostics.status).toBe("unknown")
    expect(result.warnings).toEqual([expect.stringContaining("did not check 1 of the files")])
  })

  it("gives each of several simultaneous changes its own errors", async () => {
    const names = ["a.x", "b.x", "c.x"]
    const w = withServer(Object.fromEntries(names.map((name) => [name, "one\n"])))
    const results = await Promise.all(names.map((name) => w.edit(name, "one", "BAD")))
    expect(results.map(({ diagnostics }) => places(diagnostics.introduced))).toEqual(names.map((name) => [`${name}:1`]))
  })
})

describe("no false all-clear", () => {
  const users = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`u${index}.x`, "use total\n"]))

  it("checks the users of a change that were never read, and says how many files that was", async () => {
    const w = withServer({ "a.x": "def total\n", "unrelated.x": "BAD\n", ...users(60) })
    const { diagnostics, text } = await w.edit("a.x", "def total", "def sum")
    expect(diagnostics).toMatchObject({ status: "checked", checked: 61, older: [] })
    expect(diagnostics.introduced).toHaveLength(60)
    expect(text).toContain("Checked 61 files.")
  })

  it("is unknown when there are more users than it checks, and sorts their errors rightly later", async () => {
    const files = Object.entries(users(1005)).map(([name, text]) => [name, `${text}BAD\n`])
    const w = withServer({ "a.x": "def total\n", ...Object.fromEntries(files) })
    const { diagnostics, warnings } = await w.edit("a.x", "def total", "def sum")
    expect(diagnostics).toMatchObject({ status: "unknown", checked: 1000 })
    expect(warnings).toEqual([expect.stringContaining("did not check 1 or more of the files")])
    const { introduced, older } = (await w.write("other.x", "zzz\n")).diagnostics
    expect([introduced.map(({ line }) => line), older.map(({ line }) => line)]).toEqual([[1], [2]])

    // One that the search did not get to.
    const late = (await w.edit("u999.x", "use total\n", "use total\n\n")).diagnostics
    expect(places(late.introduced)).toContain("u999.x:1")
    expect(places(late.older)).toContain("u999.x:3")
  })

  it("makes up for the files that a timeout left out, and tells their old errors from their new", async () => {
    const w = withServer({ "a.x": "def total\n", "b.x": "use total\nBAD\nSLOW\n" }, "pull", { timeout_ms: 3000 })
    const edit = () => w.call("write", { file_path: "warm.x", content: "warm\n", append: true })
    while ((await edit()).diagnostics.status !== "checked");
    const partial = await w.edit("a.x", "def total", "def sum")
    expect(partial.diagnostics.status).toBe("unknown")
    expect(partial.text).toMatch(/did not check \d of the files that may be affected/)

    writeFileSync(join(w.home, "loaded"), "")
    let report = (await edit()).diagnostics
    while (report.status !== "checked") report = (await edit()).diagnostics
    expect([places(report.introduced), places(report.older)]).toEqual([["b.x:1"], ["b.x:2"]])
  })

  it.each(["loading", "rust-analyzer"])(
    "is unknown until the server is ready (%s), and then catches up",
    async (manner) => {
      const w = withServer({ "a.x": "one\nBAD old\n", "b.x": "one\n" }, manner, { timeout_ms: 2000 })
      const early = await w.edit("a.x", "one", "BAD new")
      expect(early.diagnostics.status).toBe("unknown")
      expect(early.text).not.toContain("No new errors")

      writeFileSync(join(w.home, "loaded"), "")
      const touch = async () =>
        (await w.call("write", { file_path: "b.x", content: "more\n", append: true })).diagnostics
      let report = await touch()
      while (report.checked === 0) report = await touch()
      expect([places(report.introduced), places(report.older)]).toEqual([["a.x:1"], ["a.x:2"]])
      expect((await touch()).introduced).toEqual([])
    },
  )

  it("includes what only rust-analyzer's build finds", async () => {
    const w = withServer({ "a.x": "one\ntwo\n" }, "rust-analyzer")
    writeFileSync(join(w.home, "loaded"), "")
    expect(places((await w.edit("a.x", "one", "MOVED")).diagnostics.introduced)).toEqual(["a.x:1"])
    const { introduced, older } = (await w.edit("a.x", "two", "three")).diagnostics
    expect([introduced, places(older)]).toEqual([[], ["a.x:1"]])
  })
})

describe("a faulty language server", () => {
  it("is unknown when it crashes, and is started again", async () => {
    const w = withServer({ "a.x": "one\n", "b.x": "one\n" })
    const crashed = await w.edit("a.x", "one", "CRASH")
    expect(crashed.diagnostics.status).toBe("unknown")
    expect(crashed.warnings).toEqual([expect.stringContaining("exited with code 3")])
    w.put("a.x", "one\n")
    expect(places((await w.edit("b.x", "one", "BAD")).diagnostics.introduced)).toEqual(["b.x:1"])

    process.kill(w.logged("start")[1].pid, "SIGKILL")
    await expect
      .poll(async () => (await w.write(`${Math.random()}.x`, "one\n")).diagnostics?.status, { timeout: 20_000 })
      .toBe("checked")
    expect(w.logged("start")).toHaveLength(3)
  })

  const node = (source) => [process.execPath, "-e", source]
  it.each([
    ["is missing", ["no-such-language-server"], "was not found"],
    ["exits at once", node("console.error('no licence'); process.exit(1)"), "code 1: no licence"],
    ["prints rubbish", node("console.log('hello\\r\\n\\r\\n'); process.stdin.resume()"), "other than the Language"],
    ["frames rubbish", node("console.log('Content-Length: 3\\r\\n\\r\\nabc'); process.stdin.resume()"), "other than"],
    ["prints without end", node("setInterval(() => process.stdout.write('y'.repeat(4e6)), 10)"), "printed more than"],
  ])("costs a warning and not the edit when it %s", async (_, command, warning) => {
    const w = open({ "a.x": "one\n" }, { language_servers: [{ files: ["*.x"], command, timeout_ms: 40_000 }] })
    const result = await w.edit("a.x", "one", "two")
    expect(result.diagnostics.status).toBe("unknown")
    expect(result.warnings).toEqual([expect.stringContaining(warning)])
    expect(w.text("a.x")).toBe("two\n")
  })

  it("is not waited for when it leaves untitled progress open", async () => {
    expect((await withServer({}, "untitled").write("a.x", "one\n")).diagnostics.status).toBe("checked")
  })

  it("is unknown when its answer is malformed", async () => {
    const result = await withServer({}, "malformed").write("a.x", "one\n")
    expect(result.diagnostics.status).toBe("unknown")
    expect(result.warnings).toEqual([expect.stringContaining("malformed answer")])
  })

  it.each(["pull", "push"])("is unknown when it hangs (%s), and is rested after three times", async (manner) => {
    const w = withServer({}, manner, { timeout_ms: 250 })
    for (const name of ["a.x", "b.x", "c.x"]) {
      const { diagnostics, warnings } = await w.write(name, "HANG\n")
      expect([diagnostics.status, ...warnings]).toEqual(["unknown", expect.stringContaining("within 250 ms")])
    }
    expect(w.logged("start").some(({ pid }) => isRunning(pid))).toBe(false)
    expect((await w.write("d.x", "one\n")).warnings).toEqual([expect.stringContaining("failed 3 times")])
  })

  it("is killed with its children when it will not stop", async () => {
    const w = withServer({}, "stubborn")
    await w.write("a.x", "one\n")
    const pids = [...w.logged("start"), ...w.logged("child")].map(({ pid }) => pid)
    expect(pids.map(isRunning)).toEqual([true, true])
    await w.close()
    expect(pids.map(isRunning)).toEqual([false, false])
  })
})
