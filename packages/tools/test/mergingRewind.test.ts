import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { openLocal, openMemory } from "./harness.ts"

const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join("")

const edit = (w, old_string, new_string, file_path = "f") => w.call("edit", { file_path, old_string, new_string })
const redo = (w) => w.run(w.emend.history.redo())

/** Someone else saves the file with one line changed. */
const others = async (w, from, to) => w.put({ f: (await w.text("f")).replace(from, to) })

describe("a rewind", () => {
  const styles = {
    LF: (text) => Buffer.from(text),
    CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
    CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
    "mixed endings": (text) => Buffer.from(text.replaceAll(/([2468])\n/g, "$1\r\n")),
    "a BOM": (text) => Buffer.from(`\uFEFF${text}`),
    "no final newline": (text) => Buffer.from(text.trimEnd()),
    "UTF-16LE": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "UTF-16BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    "bytes that are not UTF-8": (text) => Buffer.from(text.replaceAll("line", "lín"), "latin1"),
  }

  it.each(Object.entries(styles))("keeps others' lines and every other byte, with %s", async (_, saved) => {
    const first = numbered(9)
    const w = await openMemory({ f: saved(first) })
    const ours = first.replace("line 1\n", "").replace("line 8\nline 9\n", "ours\n")
    await w.call("edit_lines", {
      file_path: "f",
      version: (await w.call("read", { file_path: "f" })).version,
      edits: [
        { start: 1, end: 1, text: "" },
        { start: 8, end: 9, text: "ours" },
      ],
    })
    const mine = (text) => text.replace("line 5\n", "mine\n")
    await w.put({ f: saved(mine(ours)) })
    expect((await w.call("rewind", {})).text).toContain("Other changes to f were kept.")
    expect(await w.bytes("f")).toEqual(saved(mine(first)))
    await redo(w)
    expect(await w.bytes("f")).toEqual(saved(mine(ours)))
  })

  it.each(["CRLF", "a BOM", "UTF-16LE"])("follows a file that was since saved with %s", async (style) => {
    const w = await openMemory({ f: numbered(5) })
    await edit(w, "line 1", "ours")
    await w.put({ f: styles[style](await w.text("f")) })
    await w.call("rewind", {})
    expect(await w.bytes("f")).toEqual(styles[style](numbered(5)))
  })

  it.each([
    ["moved", "", numbered(9)],
    ["moved and edited", "@@\n-line 2\n+ours\n", numbered(9).replace("line 2", "ours")],
  ])("takes others' lines back with a file that was %s, twice over", async (_, hunk, left) => {
    const w = await openLocal({ f: numbered(9) })
    const move = (from, to, body) =>
      w.call("apply_patch", {
        input: `*** Begin Patch\n*** Update File: ${from}\n*** Move to: ${to}\n${body}*** End Patch`,
      })
    const { checkpoint } = await move("f", "d/g", hunk)
    await move("d/g", "h", "@@\n-line 5\n+later\n")
    const mine = (text) => text.replace("line 8", "mine")
    await w.put({ h: mine(await w.text("h")) })
    await w.call("rewind", { to: checkpoint })
    expect([Fs.readdirSync(w.root), await w.text("f")]).toEqual([["f"], mine(numbered(9))])
    await redo(w)
    expect([Fs.readdirSync(w.root).includes("f"), await w.text("h")]).toEqual([
      false,
      mine(left.replace("line 5", "later")),
    ])
  })

  it("keeps a mode that someone set, and what they changed between two checkpoints", async () => {
    const w = await openMemory({ f: numbered(9) })
    const { checkpoint } = await edit(w, "line 1", "first")
    await others(w, "line 5", "mine")
    await edit(w, "line 9", "second")
    await Effect.runPromise(w.fs.setMode(`${w.root}/f`, 0o700))
    await w.call("rewind", { to: checkpoint })
    expect(await w.text("f")).toBe(numbered(9).replace("line 5", "mine"))
    expect((await w.stat("f")).mode).toBe(0o700)
  })

  it.each([
    ["overlap", "ours"],
    ["touch", "line 4"],
  ])("refuses changes that %s, and shows the lines", async (_, line) => {
    const w = await openMemory({ f: numbered(9) })
    await edit(w, "line 3", "ours")
    await others(w, line, "mine")
    const text = await w.text("f")
    const { _tag, message } = await w.refusal("rewind", {})
    expect([_tag, message]).toEqual(["RewindConflict", expect.stringMatching(/In f:\nLines? [^]*\d\tmine/)])
    expect(await w.text("f")).toBe(text)
  })

  it.each(["ask", "deny"])("shows no line of a file under a rule to %s", async (list) => {
    const w = await openLocal({ f: "a\n" }, { session: "s" })
    await edit(w, "a", "b")
    await w.put({ f: "hunter2\n" })
    const guarded = await w.start({ permissions: { [list]: [{ action: "read", path: "f" }] } })
    const error = await guarded.refusal("rewind", {})
    expect(error._tag).toBe(list === "ask" ? "RewindConflict" : "Denied")
    expect(JSON.stringify([error, error.message])).not.toContain("hunter2")
  })

  it("by force replaces only the files that cannot be merged", async () => {
    const w = await openMemory({ f: numbered(5), g: "a\n" })
    const { checkpoint: to } = await edit(w, "line 1", "ours")
    await edit(w, "a", "b", "g")
    await others(w, "line 5", "mine")
    await w.put({ g: "mine\n" })
    await w.run(w.emend.history.rewind({ to, force: true }))
    expect(await w.tree()).toEqual({ f: numbered(5).replace("line 5", "mine"), g: "a\n" })
  })

  it("of only one checkpoint keeps the later ones, and can be redone", async () => {
    const w = await openMemory({ f: numbered(9) })
    const { checkpoint: only } = await edit(w, "line 1", "first")
    await edit(w, "line 9", "second")
    const both = await w.text("f")
    await w.call("rewind", { only })
    expect(await w.text("f")).toBe(numbered(9).replace("line 9", "second"))
    expect((await w.refusal("rewind", { only })).message).toContain("already undone")
    expect(await w.refusal("rewind", { only, to: only })).toMatchObject({ _tag: "InvalidInput" })
    await redo(w)
    expect(await w.text("f")).toBe(both)
    await w.call("rewind", { to: only })
    expect(await w.text("f")).toBe(numbered(9))
  })

  it.each(["", "a longer line than it was\n"])("of an append keeps a change further up (%j)", async (mine) => {
    const w = await openMemory({ f: numbered(60) })
    await w.call("write", { file_path: "f", content: "ours\n", append: true })
    await others(w, "line 1\n", mine)
    await w.call("rewind", {})
    expect(await w.text("f")).toBe(numbered(60).replace("line 1\n", mine))
    await redo(w)
    expect(await w.text("f")).toBe(`${numbered(60).replace("line 1\n", mine)}ours\n`)
  })

  it("says so if it changes nothing", async () => {
    const w = await openMemory({ f: numbered(9) })
    await edit(w, "line 1", "ours")
    await w.put({ f: numbered(9).replace("line 9", "mine") })
    expect(await w.call("rewind", {})).toMatchObject({ files: [], text: expect.stringContaining("No file changed") })
  })
})

it.each([1, 2, 3, 4])("in a random run (seed %i), no line that someone else wrote is lost", async (seed) => {
  const upTo = (limit) => (seed = (seed * 48271) % 2147483647) % limit
  // Lines that repeat give a merge the chance to mistake one place for another.
  const start = numbered(60).replaceAll(/line \d*[05]\n/g, "}\n")
  const w = await openMemory({ f: start, g: start.replaceAll("\n", "\r\n") })
  const linesOf = async (name) => (await w.text(name)).split(/(?<=\n)/)
  const everything = async () => [...(await linesOf("f")), ...(await linesOf("g"))].map((line) => line.trim())
  const theirs = new Set()
  const removed = new Set()
  const made = []
  let merges = 0

  const change = async (word, mayGo) => {
    const name = upTo(2) ? "f" : "g"
    const lines = await linesOf(name)
    const at = upTo(lines.length)
    const gone = lines.splice(at, mayGo(lines[at]) ? upTo(2) : 0, word + (name === "f" ? "\n" : "\r\n"))
    return { name, content: lines.join(""), gone: gone.map((line) => line.trim()) }
  }

  for (let step = 0; step < 120; step++) {
    const kind = upTo(10)
    if (kind < 3) {
      const { name, content } = await change(`ours ${step}`, (line) => !line.startsWith("theirs"))
      // It is an edit or a tracked command, and may come inside a span of its own or after one that never ends.
      const [way, { tracking }] = [upTo(4), w.emend]
      if (way === 3) await w.run(tracking.begin({ token: `abandoned ${step}` }))
      if (way > 0) await w.run(tracking.begin())
      await w.call("read", { file_path: name, force: true })
      const edited = way < 2 ? await w.call("write", { file_path: name, content }) : await w.put({ [name]: content })
      const tracked = way > 0 ? await w.run(tracking.end()) : {}
      expect([edited?.checkpoint, tracked.checkpoint].filter(Boolean)).toHaveLength(1)
      expect(tracked.failure).toBeUndefined()
      made.push({ word: `ours ${step}`, ...edited, ...tracked })
    } else if (kind < 5) {
      const { name, content, gone } = await change(`theirs ${step}`, (line) => !line.startsWith("}"))
      await w.put({ [name]: content })
      for (const line of gone) theirs.delete(line)
      for (const line of gone) removed.add(line)
      theirs.add(`theirs ${step}`)
    } else {
      const before = await everything()
      const { checkpoint, word } = made.at(-1 - upTo(4)) ?? {}
      const request = [{}, { to: checkpoint }, { only: checkpoint }][upTo(3)]
      const reversal = kind < 8 ? w.emend.history.rewind(request) : w.emend.history.redo()
      const outcome = await w.run(Effect.result(reversal))
      if (outcome._tag === "Failure") {
        expect(["RewindConflict", "NoCheckpoint"]).toContain(outcome.failure._tag)
        expect(await everything()).toEqual(before)
      } else {
        if (outcome.success.text.includes("were kept")) merges++
        if (kind < 8 && (request.to ?? request.only)) expect(await everything()).not.toContain(word)
      }
    }
    const lines = await everything()
    const found = lines.filter((line) => line.startsWith("theirs"))
    expect([found.length, new Set(found)]).toEqual([theirs.size, theirs])
    expect(lines.filter((line) => line.startsWith("ours") && removed.has(line))).toEqual([])
  }
  expect(merges).toBeGreaterThan(5)
})
