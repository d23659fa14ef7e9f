import * as NodeServices from "@effect/platform-node/NodeServices"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { Emend } from "../src/Emend.ts"
import { Hooks } from "../src/ports/Hooks.ts"
import { onEachLayer, openLocal } from "./harness.ts"

const files = { "a.txt": "one\n", "b.txt": "two\n", "d/c.txt": "three\n" }
const edit = { file_path: "a.txt", old_string: "one", new_string: "walrus" }

const inDraft = (w, options, body) =>
  w.run(Effect.scoped(Effect.flatMap(w.emend.draft(options), (draft) => Effect.gen(() => body(draft)))))

const outcomeOf = (w) =>
  Effect.forkDetach(Stream.runHead(Stream.filter(w.emend.events, ({ _tag }) => _tag === "DraftEvent")), {
    startImmediately: true,
  })

onEachLayer("drafts", (open) => {
  it.each(["draft", "patch"])("a swap by %s spares hard links, and owners go with their files", async (way) => {
    const w = await open({ a: "A\n", b: "B\n" })
    const [a, twin] = [join(w.root, "a"), join(w.root, "twin")]
    const owner = process.getuid?.() === 0 ? { uid: 7, gid: 7 } : undefined
    await w.run(w.fs.writeFile(a, Buffer.from("A\n"), { owner }))
    await w.run(w.fs.link(a, twin))
    const moves = [
      ["a", "t"],
      ["b", "a"],
      ["t", "b"],
    ]
    if (way === "patch") {
      const sections = moves.map(([from, to]) => `*** Update File: ${from}\n*** Move to: ${to}\n`)
      await w.call("apply_patch", { patch: `*** Begin Patch\n${sections.join("")}*** End Patch\n` })
    } else {
      for (const [from, to] of moves) {
        await inDraft(await w.start(), { name: "d" }, function* (draft) {
          yield* draft.move({ from, to })
        })
      }
      await inDraft(w, { name: "d" }, function* (draft) {
        yield* draft.accept
      })
    }
    expect(await w.tree()).toEqual({ a: "B\n", b: "A\n", twin: "A\n" })
    expect((await w.stat("b")).owner).toEqual((await w.stat("twin")).owner)
  })

  it("takes for moves what was moved, across runs, and not what only looks alike", async () => {
    const w = await open({ ...files, empty: "" })
    await inDraft(w, { name: "d" }, function* (draft) {
      yield* draft.move({ from: "a.txt", to: "half-way" })
      yield* draft.move({ from: "empty", to: "void" })
      yield* draft.delete({ path: "b.txt" })
      yield* draft.write({ file_path: "new.txt", content: "two\n" })
    })
    const accepted = await inDraft(await w.start(), { name: "d" }, function* (draft) {
      yield* draft.move({ from: "half-way", to: "z.txt" })
      yield* draft.move({ from: "d", to: "e" })
      yield* draft.edit({ ...edit, file_path: "z.txt" })
      return yield* draft.accept
    })
    expect(accepted.files.map(({ kind, from, path }) => [kind, from?.path, path])).toEqual([
      ["removed", undefined, "b.txt"],
      ["moved", "d", "e"],
      ["moved", "d/c.txt", "e/c.txt"],
      ["added", undefined, "new.txt"],
      ["moved", "empty", "void"],
      ["moved", "a.txt", "z.txt"],
    ])
  })

  it("shows every tool the draft, and the files nothing until it is accepted", async () => {
    const heard = []
    const w = await open(
      files,
      {},
      Layer.succeed(Hooks, [{ afterChange: ({ tool }) => Effect.sync(() => void heard.push(tool)) }]),
    )
    await inDraft(w, {}, function* (draft) {
      yield* draft.edit(edit)
      yield* draft.move({ from: "b.txt", to: "new/b.txt" })
      yield* draft.delete({ path: "d", recursive: true })
      yield* draft.write({ file_path: "slip.txt", content: "x" })
      yield* draft.rewind({})
      expect((yield* draft.grep({ pattern: "walrus|two|three" })).text).toMatch(
        /^(?!.*c\.txt)(?=.*a\.txt)(?=.*new\/b\.txt)/s,
      )
      expect((yield* draft.read({ file_path: "a.txt" })).text).toContain("walrus")
      expect((yield* draft.diff).text).toContain("Would move b.txt to new/b.txt")
      expect([yield* Effect.promise(() => w.tree()), heard]).toEqual([files, []])
      yield* draft.accept
      expect((yield* Effect.flip(draft.edit(edit)))._tag).toBe("DraftClosed")
    })
    expect([await w.tree(), heard]).toEqual([{ "a.txt": "walrus\n", "new/b.txt": "two\n" }, ["accept"]])
    await w.call("rewind", {})
    expect(await w.tree()).toEqual(files)
  })

  it("fails whole if a file changed underneath", async () => {
    const w = await open(files)
    await inDraft(w, {}, function* (draft) {
      yield* draft.edit(edit)
      yield* draft.delete({ path: "b.txt" })
      yield* Effect.promise(() => w.put({ "b.txt": "mine\n" }))
      expect(yield* Effect.flip(draft.accept)).toMatchObject({ _tag: "Stale", paths: ["b.txt"] })
    })
    expect(await w.tree()).toEqual({ ...files, "b.txt": "mine\n" })
  })

  it("warns that a folder which it removes has gained a file, and names that", async () => {
    const w = await open(files)
    await inDraft(w, {}, function* (draft) {
      yield* draft.delete({ path: "d", recursive: true })
      expect((yield* draft.diff).warnings).toEqual([])
      yield* Effect.promise(() => w.put({ "d/mine": "mine\n" }))
      const refusal = yield* Effect.flip(draft.accept)
      expect(refusal).toMatchObject({ _tag: "Stale", paths: ["d/mine"] })
      expect((yield* draft.diff).warnings).toEqual([refusal.message])
    })
  })

  it("blames nobody for the difference between a discarded draft and the file", async () => {
    const w = await open(files)
    await w.call("read", { file_path: "a.txt" })
    for (const new_string of ["walrus", "seal"]) {
      await inDraft(w, {}, function* (draft) {
        expect((yield* draft.edit({ ...edit, new_string })).text).not.toContain("someone else")
      })
    }
    await w.put({ "a.txt": "one\nmine\n" })
    const { text } = await w.call("edit", edit)
    expect(text).toMatch(/someone else.*mine/s)
    expect(text).not.toContain("seal")
  })

  it("puts a folder in place of a link, over several runs", async () => {
    const w = await open({ ...files, link: { symlink: "d" } })
    await inDraft(w, { name: "n" }, function* (draft) {
      yield* draft.delete({ path: "link" })
      yield* draft.write({ file_path: "link/c.txt", content: "new\n" })
    })
    await inDraft(w, { name: "n" }, function* (draft) {
      yield* draft.edit({ file_path: "link/c.txt", old_string: "new", new_string: "newer" })
      yield* draft.accept
    })
    expect(await w.tree()).toEqual({ ...files, "link/c.txt": "newer\n" })
  })

  it.each([
    ["discarded", {}],
    ["timed-out", { timeout: 0 }],
  ])("leaves nothing when it is %s, and says so", async (outcome, options) => {
    const w = await open(files)
    const listening = await w.run(outcomeOf(w))
    await inDraft(w, options, function* (draft) {
      yield* options.timeout === undefined ? draft.edit(edit) : Fiber.join(listening)
    })
    expect((await w.run(Fiber.join(listening))).value).toMatchObject({ outcome })
    expect(await w.tree()).toEqual(files)
  })

  it("keeps a named draft between processes, with what it was first made from", async () => {
    const w = await open(files)
    const run = async (body) => inDraft(await w.start(), { name: "review" }, body)
    await run(function* (draft) {
      yield* draft.edit(edit)
    })
    await run(function* (draft) {
      yield* draft.edit({ ...edit, old_string: "walrus", new_string: "seal" })
      yield* draft.move({ from: "d", to: "e" })
    })
    await w.put({ "a.txt": "mine\n" })
    await run(function* (draft) {
      yield* draft.write({ file_path: "e/f.txt", content: "four\n" })
      expect((yield* Effect.flip(draft.accept))._tag).toBe("Stale")
      yield* Effect.promise(() => w.put(files))
      yield* draft.accept
    })
    expect(await w.tree()).toEqual({ "a.txt": "seal\n", "b.txt": "two\n", "e/c.txt": "three\n", "e/f.txt": "four\n" })
    await run(function* (draft) {
      expect((yield* Effect.flip(draft.discard))._tag).toBe("DraftClosed")
    })
  })
})

it("keeps a draft's checkpoints out of the history, also where the state is in memory", async () => {
  const services = [MemoryFileSystem.layer({ "/app/a.txt": "one\n" }), NodeServices.layer] as const
  const program = Effect.gen(function* () {
    const emend = yield* Emend
    const draft = yield* emend.draft()
    yield* draft.edit(edit)
    return yield* emend.history.list()
  })
  const layer = Layer.provide(Emend.layerNoDeps({ root: "/app" }), services)
  expect(await Effect.runPromise(Effect.provide(Effect.scoped(program), layer))).toEqual([])
})

describe("a draft beside other work", () => {
  const lines = (changes = {}) =>
    Array.from({ length: 9 }, (_, n) => `${changes[n + 1] ?? `line ${n + 1}`}\r\n`).join("")
  const edit = (file_path) => ({ file_path, old_string: "line 9", new_string: "drafted" })
  const start = async (files, options) => {
    const w = await openLocal(files)
    return { ...w, draft: await w.run(Scope.provide(w.emend.draft(options), Scope.makeUnsafe())) }
  }

  it("merges, in a moved file too, and skips what someone has already done", async () => {
    const w = await start({ a: lines(), b: lines(), c: lines() })
    for (const name of ["a", "b", "c"]) await w.run(w.draft.edit(edit(name)))
    await w.run(w.draft.move({ from: "b", to: "d/b" }))
    await w.put({ a: lines({ 1: "mine" }), b: lines({ 2: "mine" }), c: lines({ 9: "drafted" }), d: { folder: true } })
    expect((await w.run(w.draft.diff)).text).not.toMatch(/^[-+]mine/m)
    await w.run(w.draft.accept)
    expect(await w.tree()).toEqual({
      a: lines({ 1: "mine", 9: "drafted" }),
      "d/b": lines({ 2: "mine", 9: "drafted" }),
      c: lines({ 9: "drafted" }),
    })
  })

  it.each([[{}], [{ name: "named" }]])(
    "shows the lines that touch, and can accept the other paths: %j",
    async (options) => {
      const w = await start({ a: lines(), b: lines(), "e/f": "f", "e/g": "g" }, options)
      for (const name of ["a", "b"]) await w.run(w.draft.edit(edit(name)))
      await w.run(w.draft.move({ from: "e", to: "h" }))
      await w.put({ a: lines({ 8: "mine" }) })
      expect((await w.run(Effect.flip(w.draft.accept))).message).toMatch(/^a changed underneath[^]*mine/)
      expect((await w.run(Effect.flip(w.draft.acceptPaths(["b", "typo"])))).message).toContain("nothing in typo")

      await w.run(w.draft.acceptPaths(["b", "h/f"]))
      expect(await w.tree()).toEqual({ a: lines({ 8: "mine" }), b: lines({ 9: "drafted" }), "h/f": "f", "e/g": "g" })
      expect(await w.run(w.emend.drafts)).toEqual(options.name ? [{ name: "named", paths: ["a", "e/g", "h/g"] }] : [])
      await w.put({ a: lines() })
      await w.run(w.draft.accept)
      expect(await w.tree()).toEqual({ a: lines({ 9: "drafted" }), b: lines({ 9: "drafted" }), "h/f": "f", "h/g": "g" })
      expect([await w.stat("e"), await w.run(w.emend.drafts)]).toEqual([undefined, []])
    },
  )

  it.each([[{}], [{ name: "named" }]])("finds what someone has since added to a drafted file: %j", async (options) => {
    const w = await start({ a: lines(), b: lines(), c: lines() }, options)
    for (const name of ["a", "b", "c"]) await w.run(w.draft.edit(edit(name)))
    await w.run(w.draft.move({ from: "b", to: "d" }))
    await w.put({ a: lines({ 1: "mine" }), b: lines({ 2: "mine" }), c: lines({ 9: "mine" }) })
    const found = async (draft) => (await w.run(draft.grep({ pattern: "mine" }))).entries.map(({ path }) => path).sort()
    if (options.name) {
      const { emend } = await w.start()
      expect(await found(await w.run(Scope.provide(emend.draft(options), Scope.makeUnsafe())))).toEqual(["a", "d"])
    }
    expect(await found(w.draft)).toEqual(["a", "d"])

    await w.run(w.draft.replace({ pattern: "mine", replacement: "ours" }))
    expect((await w.run(Effect.flip(w.draft.accept))).message).toMatch(/^c changed underneath/)
    await w.put({ c: lines() })
    await w.run(w.draft.accept)
    const drafted = (changes = {}) => lines({ ...changes, 9: "drafted" })
    expect(await w.tree()).toEqual({ a: drafted({ 1: "ours" }), c: drafted(), d: drafted({ 2: "ours" }) })
  })

  it("can take back both its own line and one that someone added since", async () => {
    const w = await start({ a: lines() })
    await w.run(w.draft.edit(edit("a")))
    await w.put({ a: lines({ 1: "mine" }) })
    await w.run(w.draft.read({ file_path: "a" }))
    await w.run(w.draft.write({ file_path: "a", content: lines() }))
    await w.run(w.draft.accept)
    expect(await w.text("a")).toBe(lines())
  })

  it("keeps an edit to a file whose move was in dispute for a while", async () => {
    const w = await start({ a: lines() })
    await w.run(w.draft.move({ from: "a", to: "b" }))
    await w.put({ a: lines({ 1: "mine" }), b: "in the way" })
    await w.run(w.draft.glob({ pattern: "*" }))
    await w.run(w.fs.remove(join(w.root, "b")))
    await w.run(w.draft.accept)
    expect(await w.tree()).toEqual({ b: lines({ 1: "mine" }) })
  })

  describe.each([["at once"], ["after a look"], ["in another run"]])("accepted %s", (when) => {
    const [a, b, c] = ["a", "b", "c"].map((name) => (changes?) => lines({ 5: name, ...changes }))
    const mine = { 1: "mine" }
    it.each([
      ["its name is filled again", ["a>d", "b>a"], { a: b(mine), c: c(), d: a(mine) }],
      ["it is swapped", ["a>t", "b>a", "t>b"], { a: b(mine), b: a(mine), c: c() }],
      ["three change places", ["a>t", "b>a", "c>b", "t>c"], { a: b(mine), b: c(), c: a(mine) }],
    ])("an edit follows its file if %s", async (_, moves, expected) => {
      const w = await start({ a: a(), b: b(), c: c() }, { name: "d" })
      for (const [from, to] of moves.map((move) => move.split(">"))) await w.run(w.draft.move({ from, to }))
      await w.put({ a: a(mine), b: b(mine) })
      if (when === "after a look") await w.run(w.draft.glob({ pattern: "*" }))
      const { emend } = await w.start()
      const reopened = await w.run(Scope.provide(emend.draft({ name: "d" }), Scope.makeUnsafe()))
      await w.run((when === "in another run" ? reopened : w.draft).accept)
      expect(await w.tree()).toEqual(expected)
    })
  })

  it("merges into a file that replaces another, but not into the one that is replaced", async () => {
    const w = await start({ a: lines(), b: lines({ 5: "b" }) })
    await w.run(w.draft.delete({ path: "b" }))
    await w.run(w.draft.move({ from: "a", to: "b" }))
    await w.put({ a: lines({ 1: "mine" }), b: lines({ 1: "lost", 5: "b" }) })
    await w.run(w.draft.glob({ pattern: "*" }))
    expect(await w.run(Effect.flip(w.draft.accept))).toMatchObject({ _tag: "Stale", paths: ["b"] })
    await w.put({ b: lines({ 5: "b" }) })
    await w.run(w.draft.accept)
    expect(await w.tree()).toEqual({ b: lines({ 1: "mine" }) })
  })

  it("keeps an edit to the source of a move whose target someone has made too", async () => {
    const w = await start({ a: lines() })
    await w.run(w.draft.move({ from: "a", to: "b" }))
    await w.put({ a: lines({ 1: "mine" }), b: lines() })
    expect(await w.run(Effect.flip(w.draft.accept))).toMatchObject({ _tag: "Stale", paths: ["a"] })
  })

  it("searches with ripgrep, and sees its own files and ignore rules", async () => {
    const hit = "needle\n"
    const files = {
      ".gitignore": "out/\n",
      kept: hit,
      edited: hit,
      gone: hit,
      "sub/.gitignore": "x\n",
      "sub/x": hit,
      "sub/y": hit,
    }
    const w = await start(files)
    await w.run(w.draft.edit({ file_path: "edited", old_string: "needle", new_string: "hay" }))
    await w.run(w.draft.delete({ path: "gone" }))
    await w.run(w.draft.edit({ file_path: "sub/.gitignore", old_string: "x", new_string: "y" }))
    for (const file_path of ["new/deep/n", "out/n"]) await w.run(w.draft.write({ file_path, content: hit }))
    const found = async (search) => (await w.run(search)).entries.map(({ path }) => path).sort()
    expect(await found(w.draft.grep({ pattern: "needle" }))).toEqual(["kept", "new/deep/n", "sub/x"])
    expect(await found(w.draft.grep({ pattern: "needle", path: "new" }))).toEqual(["new/deep/n"])
    expect(await found(w.draft.glob({ pattern: "[!.]*" }))).toEqual(["edited", "kept", "new/deep/n", "sub/x"])
    expect((await w.run(w.draft.grep({ pattern: "needle" }))).backend).toBe("bundled")
  })
})
