import * as Effect from "effect/Effect"
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { createEmend } from "../src/hosts/Promise.ts"
import * as Approval from "../src/ports/Approval.ts"
import { onEachLayer, openLocal, scratch } from "./harness.ts"

const lines = (...words) => words.map((word) => `${word}\n`).join("")
const nine = lines(1, 2, 3, 4, 5, 6, 7, 8, 9)

const begin = (w, token?) => w.run(w.emend.tracking.begin({ token }))
const end = (w, token?) => w.run(w.emend.tracking.end({ token }))
const rewind = (w, options = {}) => w.run(w.emend.history.rewind(options))
const history = (w) => w.run(w.emend.history.list())
const swap = async (w, from, to) => w.put({ f: (await w.text("f")).replace(from, to) })
const tracked = async (w, work) => (await begin(w), await work(), end(w))
const sh = (w, script) => execFileSync("sh", ["-c", script], { cwd: w.root, encoding: "utf8" })
const shell = (w, script) => tracked(w, () => sh(w, script))

/** Waits until the files are old enough for their times to be trusted. */
const aged = () => new Promise((resolve) => setTimeout(resolve, 100))

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name))
const stored = (w) =>
  Buffer.concat(filesIn(w.state).flatMap((path) => (fs.statSync(path).isFile() ? fs.readFileSync(path) : [])))
const isStored = (w, text) => [text, btoa(text)].some((form) => stored(w).includes(form))
/** Every name, with its mode and content. */
const snapshot = (w) =>
  filesIn(w.root)
    .sort()
    .map((path) => {
      const info = fs.lstatSync(path)
      return [
        path,
        info.mode,
        info.isFile() ? fs.readFileSync(path, "hex") : info.isSymbolicLink() && fs.readlinkSync(path),
      ]
    })

onEachLayer("tracking", (open) => {
  it("keeps what was changed between two commands", async () => {
    const w = await open({ f: nine })
    const { checkpoint: to } = await tracked(w, () => swap(w, "1", "one"))
    await swap(w, "5", "mine")
    await w.put({ mine: "x" })
    await tracked(w, () => swap(w, "9", "nine"))
    await rewind(w, { to })
    expect(await w.tree()).toEqual({ f: nine.replace("5", "mine"), mine: "x" })
  })

  it("makes no checkpoint if nothing changed", async () => {
    const w = await open({ f: nine })
    expect(await tracked(w, () => w.put({ f: nine }))).toEqual({ paths: [], uncovered: [], warnings: [] })
    expect(await history(w)).toEqual([])
  })

  it("does not record emend's own changes again", async () => {
    const w = await open({ f: nine, "d/g": "g\n", log: "1\n", gone: "x" })
    const result = await tracked(w, async () => {
      await w.call("edit", { file_path: "f", old_string: "1", new_string: "one" })
      await w.call("move", { source: "d", destination: "e/d" })
      await w.call("write", { file_path: "log", content: "2\n", append: true })
      await w.call("write", { file_path: "new/file", content: "n\n" })
      await w.call("delete", { file_path: "gone" })
      await w.call("rewind", {})
    })
    expect(result).toEqual({ paths: [], uncovered: [], warnings: [] })
  })

  it("records what it did to a file before emend appended to that", async () => {
    const w = await open({ f: nine })
    const { checkpoint: to } = await tracked(w, async () => {
      await w.put({ f: `${nine}10\n`, new: "n\n" })
      for (const file_path of ["f", "new", "f"]) await w.call("write", { file_path, content: "own\n", append: true })
    })
    await rewind(w, { to })
    expect(await w.tree()).toEqual({ f: nine })
  })

  it.each([
    ["delete", { file_path: "d/f" }],
    ["delete", { file_path: "d", recursive: true }],
    ["move", { source: "d/new", destination: "other" }],
  ])("records what it did before emend's %s of %j", async (tool, input) => {
    const w = await open({ "d/f": nine })
    const { checkpoint: to } = await tracked(w, async () => {
      await w.put({ "d/f": "spoilt\n", "d/new": "n\n" })
      await w.call(tool, input)
    })
    await rewind(w, { to })
    expect(await w.tree()).toEqual({ "d/f": nine })
  })

  it("puts its changes before and after an edit of the same line", async () => {
    const w = await open({ f: "a\n" })
    const { checkpoint: to } = await tracked(w, async () => {
      await swap(w, "a", "b")
      await w.call("edit", { file_path: "f", old_string: "b", new_string: "c" })
      await swap(w, "c", "d")
    })
    expect(await history(w)).toHaveLength(2)
    await rewind(w, { to })
    expect(await w.text("f")).toBe("a\n")
    await w.run(w.emend.history.redo())
    for (const expected of ["c\n", "b\n", "a\n"]) {
      await rewind(w)
      expect(await w.text("f")).toBe(expected)
    }
  })

  it.each([
    ["one after the other", ["a", "b"]],
    ["one inside the other", ["b", "a"]],
  ])("records each change once when spans end %s", async (_, [first, second]) => {
    const w = await open({ f: "0\n" })
    const steps = [() => begin(w, "a"), () => begin(w, "b"), () => end(w, first)]
    for (const [index, step] of steps.entries()) {
      await step()
      await w.put({ f: `${index + 1}\n` })
    }
    await end(w, second)
    const checkpoints = await history(w)
    expect(checkpoints).toHaveLength(2)
    await rewind(w, { to: checkpoints[first === "a" ? 1 : 0].id })
    expect(await w.text("f")).toBe("0\n")
  })

  it("gives nobody's work to a begin whose end never comes", async () => {
    const w = await open({ f: nine })
    await begin(w)
    await swap(w, "5", "mine")
    const { checkpoint: to } = await tracked(w, () => swap(w, "1", "one"))
    await rewind(w, { to })
    expect(await w.text("f")).toBe(nine.replace("5", "mine"))
    expect(await history(w)).toHaveLength(1)
  })

  it.each([undefined, "t"])("does not let the end of a begin that failed close an older one (%s)", async (token) => {
    const w = await open({ f: nine }, { limits: { track_files: 2 } })
    await begin(w, token)
    await w.put({ mine: "x", more: "x" })
    expect((await begin(w, token)).failure).toContain("more than 2 files")
    await w.call("delete", { path: "more" })
    expect(await end(w, token)).toMatchObject({ paths: [], failure: expect.stringContaining("no such begin") })
  })

  it("gives up a begin after a day, and when its token is used again", async () => {
    const w = await open({ f: nine })
    await begin(w, "again")
    await swap(w, "5", "mine")
    await begin(w, "again")
    expect((await end(w, "again")).checkpoint).toBeUndefined()
    await begin(w, "late")
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3600_000 })
    onTestFinished(() => void vi.useRealTimers())
    expect((await end(w, "late")).failure).toContain("no such begin")
  })

  it("records the work of an effect that fails, and passes the failure on", async () => {
    const w = await open({ f: nine })
    const work = Effect.andThen(
      Effect.promise(() => swap(w, "1", "one")),
      Effect.fail("no"),
    )
    expect(await w.run(Effect.flip(w.emend.track(work, { command: "make" })))).toBe("no")
    expect(await history(w)).toMatchObject([{ command: "make", files: [{ kind: "changed" }] }])
  })

  it.each([
    [{ limits: { track_files: 1 } }, "more than 1 file"],
    [{ limits: { checkpoint_bytes: 40 } }, "limits.checkpoint_bytes"],
    [{ checkpoints: "off" }, "is off"],
  ])("is refused with %j, and the work goes ahead", async (settings, reason) => {
    const w = await open({ f: nine, g: nine }, settings)
    const onTracked = vi.fn()
    expect(await w.run(w.emend.track(Effect.succeed(7), { onTracked }))).toBe(7)
    expect(onTracked.mock.calls[0][0].failure).toContain(reason)
  })
})

describe.skipIf(process.platform === "win32")("tracking a shell", () => {
  const files = {
    ".gitignore": "*.log\nbuild/\n",
    a: nine,
    b: "b\r\n",
    empty: "",
    binary: Buffer.of(0, 255, 1),
    link: { symlink: "a" },
    "d/e/f": "f\n",
    "d/out.log": "log\n",
    "build/o": "o\n",
    "sub/.git/HEAD": "ref\n",
    "sub/c.log": "not ignored here\n",
  }

  it.each([
    "echo x > a; rm b empty binary link; echo n > new",
    "chmod 755 a; chmod 700 d; ln -sf b link",
    "echo y > sub/c.log",
    "rm -r d/e; echo file > d/e",
    "rm a; mkdir -p a/deep none; echo x > a/deep/x",
    "rm link; mkdir link; echo x > link/x",
    "rm -r d/e; ln -s .. d/e",
    "mv a t; mv b a; mv t b",
    "mv a d/moved; echo more >> d/moved",
    "ln -f a b",
    "mkdir -p x/y; mv d x/y/z; echo more >> x/y/z/e/f; echo n > x/y/z/n",
    "mv d x; mv x/e e",
    "mv build out",
    "mv d/out.log kept.txt",
    "mv d/out.log a",
    "mv d x; mkdir d; echo n > d/n",
    "mkdir x; mv d/* x; rmdir d",
    "rm a; mkdir a; mv d a/d",
    "rm -r d/e; mv build d/e",
    "mv d/e t; mv d t/d; mv t d",
    "echo '*' > .gitignore; echo x > a; rm d/e/f",
    "rm .gitignore",
    "touch \"$(printf 'caf\\351\\n')\" 2>/dev/null; rm b",
  ])("takes back and redoes: %s", async (script) => {
    const w = await openLocal(files)
    const look = script.includes("caf") ? () => sh(w, "ls -AR") : () => snapshot(w)
    const before = look()
    await aged()
    expect((await shell(w, script)).warnings).toEqual([])
    const after = look()
    await rewind(w)
    expect(look()).toEqual(before)
    await w.run(w.emend.history.redo())
    expect(look()).toEqual(after)
  })

  it.each([
    "echo x > build/o; echo x > new.log; rm d/out.log",
    "echo x > sub/.git/HEAD",
    "mkdir -p bare/objects bare/refs; echo x > bare/HEAD",
    "mv sub/.git sub/git.bak",
    "mkdir cache; echo x > cache/x.log",
    "mkfifo pipe; touch a",
  ])("records nothing of: %s", async (script) => {
    expect((await shell(await openLocal(files), script)).paths).toEqual([])
  })

  it("takes back what happened to the files of a folder that comes to look like a repository, and warns", async () => {
    const w = await openLocal({ "d/a": "a\n", "d/b": "b\n", "d/e/c": "c\n" })
    const before = await w.tree()
    await aged()
    const { uncovered } = await shell(w, "cd d; mkdir objects refs; echo x > HEAD; echo x > a; rm b e/c")
    expect(uncovered).toEqual([{ path: "d", reason: "repository" }])
    await rewind(w)
    expect(await w.tree()).toMatchObject({ ...before, "d/HEAD": "x\n" })
    expect(await shell(w, "echo y > d/HEAD")).toMatchObject({ paths: [], warnings: [] })
  })

  it("warns of a folder that is moved and made a repository", async () => {
    const w = await openLocal({ "d/a": "a\n" })
    const { uncovered } = await shell(w, "mv d e; mkdir e/objects e/refs; echo x > e/HEAD")
    expect(uncovered).toEqual([{ path: "e", reason: "repository" }])
  })

  it("moves a repository back whole, after asking", async () => {
    const w = await openLocal(
      files,
      {},
      Approval.layer(() => "once"),
    )
    const before = snapshot(w)
    await shell(w, "mv sub other")
    await rewind(w)
    expect(snapshot(w)).toEqual(before)
  })

  it.runIf(process.platform === "linux").each([
    ["mv build/o o", ["o"]],
    ["mv build/deep deep; echo n > deep/new", ["deep", "deep/p"]],
    ["cp -p build/o o; ln build/deep/p p", []],
  ])("never deletes the only copy of what came from out of sight: %s", async (script, spared) => {
    const w = await openLocal({ ...files, "build/deep/p": "p\n" })
    await aged()
    const names = Object.keys(await w.tree())
    const { uncovered } = await shell(w, `${script}; rm b`)
    expect(uncovered).toEqual(spared.map((path) => ({ path, reason: "imported" })))
    await rewind(w)
    const added = Object.keys(await w.tree()).filter((name) => !names.includes(name))
    expect(added).toEqual(spared.slice(-1))
    expect(await w.text("b")).toBe("b\r\n")
  })

  it.runIf(process.platform === "linux")("saves what came from out of sight and replaced a file", async () => {
    const w = await openLocal(files)
    await aged()
    const { warnings } = await shell(w, "mv build/o a")
    await rewind(w)
    expect(await w.text("a")).toBe(nine)
    expect(fs.readFileSync(/saved as (.*)\.$/.exec(warnings[0])[1], "utf8")).toBe("o\n")
  })

  it.each(["a", "d/e"])("brings back %s, which a FIFO replaced, once that is gone", async (path) => {
    const w = await openLocal(files)
    const before = snapshot(w)
    expect((await shell(w, `rm -r ${path}; mkfifo ${path}`)).paths).toContain(path)
    await expect(rewind(w)).rejects.toThrow(/a fifo has that name.*remove it first/)
    sh(w, `rm ${path}`)
    await rewind(w)
    expect(snapshot(w)).toEqual(before)
  })

  it("records a file that took a FIFO's place", async () => {
    const w = await openLocal(files)
    sh(w, "mkfifo pipe")
    expect((await shell(w, "rm pipe; echo x > pipe")).paths).toEqual(["pipe"])
  })

  it("shows a move as one", async () => {
    const w = await openLocal(files)
    await shell(w, "mv a z")
    expect((await history(w))[0].files).toEqual([{ kind: "moved", path: join(w.root, "z"), from: join(w.root, "a") }])
  })

  it.each([0, 2100])("sees a change that keeps size and time, %i ms after the last", async (wait) => {
    const w = await openLocal({ f: "aaa\n", time: "" })
    sh(w, "touch -r time f")
    await new Promise((resolve) => setTimeout(resolve, wait))
    await shell(w, "echo bbb > f; touch -r time f")
    await rewind(w)
    expect(await w.text("f")).toBe("aaa\n")
  })

  it("names a file that is too large, and still moves one back", async () => {
    const w = await openLocal({ big: nine, other: nine, small: "s" }, { limits: { track_file_bytes: 10 } })
    const { uncovered, warnings } = await shell(w, "echo x >> big; mv other moved; rm small")
    expect(uncovered).toEqual([{ path: "big", reason: "large" }])
    expect(warnings[0]).toContain("limits.track_file_bytes")
    await rewind(w)
    expect(await w.tree()).toEqual({ big: `${nine}x\n`, other: nine, small: "s" })
  })

  const key = "-----BEGIN PRIVATE KEY-----\nhunter2\n"
  const secrets = { "db.pem": "hunter1\n", "account.json": key, "private/x": "hunter3\n", f: "f\n" }
  const permissions = { deny: [{ action: "read", path: "private/" }] }

  it("stores no secret that did not change, and shows nothing that is denied", async () => {
    const w = await openLocal(secrets, { permissions })
    const result = await shell(w, "echo x > f; echo hunter4 > private/y; touch db.pem")
    expect(result).toMatchObject({ paths: ["f"], uncovered: [] })
    for (const text of ["hunter", ...Object.values(secrets).slice(0, 3)]) expect(isStored(w, text)).toBe(false)
  })

  it("stores no secret that is deep in a folder of keys, is linked to, or was only moved", async () => {
    const held = { ".aws/sso/token.json": "hunter1\n", "prod.conf": "hunter2\n", "db.pem": "hunter3\n" }
    const w = await openLocal({ ...held, ".env": { symlink: "prod.conf" } })
    const before = snapshot(w)
    await shell(w, "mv db.pem old.pem")
    await shell(w, "true")
    await rewind(w)
    expect(snapshot(w)).toEqual(before)
    for (const text of Object.values(held)) expect(isStored(w, text)).toBe(false)
  })

  it.each(["mv db.pem db.txt", "mv .aws old", "rm link.pem", "chmod 600 linked.txt"])(
    "keeps a secret out of the store under an ordinary name, after: %s",
    async (script) => {
      const held = { ".aws/token": "hunter1\n", "prod.conf": "hunter2\n", "db.pem": "hunter3\n", "a.key": "hunter4\n" }
      const w = await openLocal({ ...held, "link.pem": { symlink: "prod.conf" } }, { session: "s" })
      sh(w, "ln a.key linked.txt")
      const before = snapshot(w)
      expect((await shell(w, script)).warnings).toEqual([])
      await shell(await w.start(), "true")
      expect(Object.values(held).filter((text) => isStored(w, text))).toEqual([])
      await rewind(w)
      expect(snapshot(w)).toEqual(before)
    },
  )

  it("leaves out a new copy of a secret, but not a copy of its template", async () => {
    const w = await openLocal({ "db.pem": "hunter1\n", "a.key": "blank\n", template: "blank\n" })
    const { paths, uncovered } = await shell(w, "cp db.pem db.bak; cp template b.key")
    expect([paths, uncovered]).toEqual([["b.key"], [{ path: "db.bak", reason: "secretCopy" }]])
    expect(isStored(w, "hunter1\n")).toBe(false)
  })

  it("records what it did to files that emend then deleted by renaming", async () => {
    const w = await openLocal({ "d/f": nine })
    const { checkpoint: to } = await tracked(w, async () => {
      sh(w, "echo spoilt > d/f; ln d/f d/g")
      await w.call("delete", { file_path: "d", recursive: true })
    })
    await rewind(w, { to })
    expect(await w.tree()).toEqual({ "d/f": nine })
  })

  it("covers the other files again once it has met damage in its store", async () => {
    const w = await openLocal({ f: "one\n", g: "two\n" })
    await aged()
    await shell(w, "true")
    for (const pack of filesIn(w.state).filter((path) => path.endsWith(".pack"))) fs.writeFileSync(pack, "xxxxxxxx")
    expect((await shell(w, "echo x > f")).uncovered).toEqual([{ path: "f", reason: "lost" }])
    await shell(w, "echo x > g")
    await rewind(w)
    expect(await w.text("g")).toBe("two\n")
  })

  describe("someone's edit before a move", () => {
    const moved = async (first) => {
      const w = await openLocal({ a: nine })
      const { checkpoint: to } = await shell(w, first)
      sh(w, "echo mine >> f; mkdir d")
      await shell(w, "mv f d/g")
      return { w, to }
    }

    it("goes back with the file through an earlier move", async () => {
      const { w, to } = await moved("mv a f")
      await rewind(w, { to })
      expect([await w.text("a"), fs.readdirSync(join(w.root, "d"))]).toEqual([`${nine}mine\n`, []])
    })

    it("keeps the file's creation from being taken back", async () => {
      const { w, to } = await moved("cp a f")
      await expect(rewind(w, { to })).rejects.toMatchObject({ _tag: "RewindConflict" })
      expect(await w.text("d/g")).toBe(`${nine}mine\n`)
    })
  })

  describe("a change of a secret's mode", () => {
    const modeOf = (w) => fs.statSync(join(w.root, "db.pem")).mode & 0o777
    const changed = async () => {
      const w = await openLocal({ "db.pem": `hunter1\n${nine}` }, { session: "s" })
      sh(w, "chmod 600 db.pem")
      await begin(w)
      sh(w, "chmod 666 db.pem")
      expect(await end(await w.start())).toMatchObject({ paths: ["db.pem"], warnings: [] })
      return w
    }

    it("is shown, taken back and redone, and the content is never stored", async () => {
      const w = await changed()
      expect((await w.call("diff", {})).text).toMatch(/600[^]*666/)
      await rewind(w)
      expect(modeOf(w)).toBe(0o600)
      await w.run(w.emend.history.redo())
      expect([modeOf(w), await w.text("db.pem")]).toEqual([0o666, `hunter1\n${nine}`])
      expect(["hunter1", `hunter1\n${nine}`].map((text) => isStored(w, text))).toEqual([false, false])
    })

    it.each(["true", "echo mine >> db.txt"])("is shown and redone along with moves, after: %s", async (later) => {
      const w = await changed()
      await shell(w, "mv db.pem db.txt")
      await shell(w, "chmod 640 db.txt")
      await rewind(w)
      await w.run(w.emend.history.redo())
      expect(isStored(w, "hunter1")).toBe(false)
      sh(w, later)
      const { text } = await w.call("diff", {})
      expect(text).toContain("db.txt")
      expect(text).not.toContain("hunter1")
    })

    it("is taken back around someone's edit, and refused after their chmod", async () => {
      const w = await changed()
      sh(w, "echo mine >> db.pem; chmod 640 db.pem")
      await expect(rewind(w)).rejects.toMatchObject({ _tag: "RewindConflict" })
      sh(w, "chmod 666 db.pem")
      await rewind(w)
      expect([modeOf(w), await w.text("db.pem")]).toEqual([0o600, `hunter1\n${nine}mine\n`])
    })

    it("goes back together with edits before and after it", async () => {
      const w = await changed()
      const [{ id: to }] = await history(w)
      sh(w, "echo mine >> db.pem")
      await shell(w, "sed s/hunter1/hunter2/ db.pem > t; cat t > db.pem; rm t")
      await shell(w, "chmod 644 db.pem")
      sh(w, "echo more >> db.pem")
      expect((await w.call("diff", {})).text).toContain("+hunter2")
      await rewind(w, { to })
      expect([modeOf(w), await w.text("db.pem")]).toEqual([0o600, `hunter1\n${nine}mine\nmore\n`])
    })
  })

  it("drops its copy of a file once it is ignored", async () => {
    const w = await openLocal({ "local.ini": "hunter1\n" })
    await shell(w, "echo local.ini > .gitignore")
    await shell(w, "true")
    expect(isStored(w, "hunter1")).toBe(false)
  })

  it("drops its copy of a file once a rule denies it", async () => {
    const w = await openLocal(secrets)
    await shell(w, "true")
    expect(isStored(w, "hunter3")).toBe(true)
    await shell({ ...w, ...(await w.start({ permissions })) }, "true")
    expect(isStored(w, "hunter3")).toBe(false)
  })

  it("brings back a secret that was changed, if one process saw both ends", async () => {
    const w = await openLocal(secrets)
    await shell(w, "echo x > db.pem; rm account.json")
    await rewind(w)
    expect(await w.tree()).toEqual(secrets)
  })

  it("otherwise says that it cannot, and leaves the only copy where it is", async () => {
    const w = await openLocal(secrets, { session: "s" })
    await begin(w)
    sh(w, "mv db.pem db.txt; echo more >> db.txt; echo x > f")
    const { paths, warnings } = await end(await w.start())
    expect(paths).toEqual(["f"])
    expect(warnings).toEqual([expect.stringMatching(/db\.pem and db\.txt .*secrets/)])
  })

  it.each(["rm db.pem", "echo x > db.pem"])("names the secret as not covered after: %s", async (script) => {
    const w = await openLocal(secrets, { session: "s" })
    await begin(w)
    sh(w, script)
    const { uncovered, warnings } = await end(await w.start())
    expect(uncovered).toEqual([{ path: "db.pem", reason: "secret" }])
    expect(warnings).toEqual([expect.stringMatching(/^Not covered.*db\.pem.*emend track -- COMMAND/)])
    expect(isStored(w, "hunter1\n")).toBe(false)
  })

  it("leaves out what no rewind may edit, so that the rest can be undone", async () => {
    const w = await openLocal({ lock: "1\n", f: "1\n" }, { permissions: { deny: [{ action: "edit", path: "lock" }] } })
    expect((await shell(w, "echo 2 > lock; echo 2 > f")).uncovered).toEqual([{ path: "lock", reason: "protected" }])
    await rewind(w)
    expect(await w.tree()).toEqual({ lock: "2\n", f: "1\n" })
  })

  it("stores equal content once, and stays within the cap however much changes", async () => {
    const content = "0123456789".repeat(2000)
    const w = await openLocal({ a: content, b: content, c: content }, { limits: { checkpoint_bytes: 400_000 } })
    await shell(w, "true")
    expect(stored(w).length).toBeLessThan(25_000)
    await begin(w, "never ended")
    for (let round = 0; round < 40; round++) {
      await w.put({ b: String(round).padEnd(20_000, `${round}b`) })
      await tracked(w, () => w.put({ a: String(round).padEnd(20_000, `${round}a`) }))
    }
    await rewind(w)
    expect(await w.text("a")).toMatch(/^3838a/)
    expect(stored(w).length).toBeLessThan(400_000 * 1.2)
  })

  it.each([".pack", ".jsonl", "manifest.json"])("starts afresh if its %s is cut short", async (ending) => {
    const w = await openLocal({ f: nine })
    await shell(w, "true")
    fs.truncateSync(
      filesIn(w.state).find((path) => path.includes("baseline") && path.endsWith(ending)),
      5,
    )
    const next = { ...w, ...(await w.start()) }
    await shell(next, "rm f")
    await rewind(next)
    expect(await w.text("f")).toBe(nine)
  })

  it("starts afresh if one byte of its index is wrong", async () => {
    const w = await openLocal({ "d/f": nine })
    await aged()
    await shell(w, "true")
    const index = filesIn(w.state).find((path) => path.includes("baseline") && path.endsWith(".jsonl"))
    fs.writeFileSync(index, fs.readFileSync(index, "utf8").replace('"f"', '"g"'))
    const next = { ...w, ...(await w.start()) }
    expect((await shell(next, "rm d/f")).paths).toEqual(["d/f"])
  })

  describe("in a folder that has not changed since the last look", () => {
    const settled = async (files, settings?) => {
      const w = await openLocal(files, settings)
      await aged()
      await shell(w, "true")
      return w
    }

    it("adds nothing to the baseline", async () => {
      const w = await settled(files)
      const sizes = () =>
        filesIn(w.state).flatMap((path) => (/\.(pack|jsonl)$/.test(path) ? fs.statSync(path).size : []))
      const before = sizes()
      await shell({ ...w, ...(await w.start()) }, "true")
      expect(sizes()).toEqual(before)
    })

    it.each([
      ["an ignore file above it", "echo local.ini > .gitignore"],
      ["a link to it", "ln -s d/e/local.ini .env"],
    ])("drops a copy because of %s", async (_, script) => {
      const w = await settled({ "d/e/local.ini": "hunter1\n" })
      await shell(w, script)
      await shell(w, "true")
      expect(isStored(w, "hunter1")).toBe(false)
    })

    it("drops a copy because of a new rule", async () => {
      const w = await settled({ "d/e/local.ini": "hunter1\n" })
      await shell({ ...w, ...(await w.start({ permissions: { deny: [{ action: "read", path: "*.ini" }] } })) }, "true")
      expect(isStored(w, "hunter1")).toBe(false)
    })

    it("covers a file that is no longer ignored", async () => {
      const w = await settled({ ".gitignore": "*.log\n", "d/e/x.log": "x\n" })
      sh(w, ": > .gitignore")
      expect((await shell(w, "rm d/e/x.log")).paths).toEqual(["d/e/x.log"])
    })

    it("finds content that it has stored, and keeps that when another copy goes", async () => {
      const content = "0123456789".repeat(200_000)
      const w = await settled({ "d/a": content, "e/b": "b" })
      sh(w, "cp d/a e/b")
      await shell(w, "true")
      expect(stored(w).length).toBeLessThan(content.length * 1.1)
      sh(w, "rm e/b")
      await shell(w, "rm d/a")
      await rewind(w)
      expect((await w.text("d/a")) === content).toBe(true)
    })

    it("counts its files and bytes against the limits", async () => {
      const w = await settled({ "d/a": nine, "d/b": nine }, { limits: { track_files: 3, checkpoint_bytes: 4000 } })
      await w.put({ "e/a": "x".repeat(1990) })
      expect((await begin(w)).failure).toContain("take 2026 bytes")
      await w.put({ "e/a": "", "e/b": "" })
      expect((await begin(w)).failure).toContain("more than 3 files")
    })

    it("does not take emend's edit of an ignored file for the command's", async () => {
      const w = await settled({ ".gitignore": "build/\n", "d/build/deep/o": "1\n" })
      const edit = () => w.call("edit", { file_path: "d/build/deep/o", old_string: "1", new_string: "2" })
      expect(await tracked(w, edit)).toEqual({ paths: [], uncovered: [], warnings: [] })
    })
  })

  it("works around a promise, and never looks at a state folder inside the workspace", async () => {
    const root = scratch()
    vi.stubEnv("EMEND_STATE_DIR", join(root, "state"))
    onTestFinished(() => void vi.unstubAllEnvs())
    await using emend = await createEmend({ root })
    const error = new Error("no")
    await expect(emend.track(() => Promise.reject(error))).rejects.toBe(error)
    expect(await emend.track(async () => (fs.writeFileSync(join(root, "f"), "x"), 7))).toBe(7)
    expect((await emend.history.list({})).map(({ files }) => files)).toMatchObject([[{ path: join(root, "f") }]])
  })
})
