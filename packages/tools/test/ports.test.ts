import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as Tracer from "effect/Tracer"
import { basename, join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { expect, it } from "vitest"
import { Call } from "../src/Call.ts"
import * as Approval from "../src/ports/Approval.ts"
import { Diagnostics } from "../src/ports/Diagnostics.ts"
import { Formatter } from "../src/ports/Formatter.ts"
import * as Guard from "../src/ports/Guard.ts"
import * as Hooks from "../src/ports/Hooks.ts"
import { HookRefused } from "../src/ToolError.ts"
import { openLocal, openMemory as open } from "./harness.ts"

const edit = { file_path: "a.txt", old_string: "one", new_string: "two" }
const files = { "a.txt": "one\r\n" }
const broken = () => {
  throw new Error("boom")
}

it("formats before asking, so the approved diff is the one that lands", async () => {
  let shown
  const ports = Layer.mergeAll(
    Layer.succeed(Formatter, (_path, text) => Effect.succeed({ text: text.toUpperCase(), warnings: [] })),
    Approval.layer(({ diff }) => ((shown = diff), "once")),
  )
  const w = await open(files, { confirm: true }, ports)
  expect((await w.call("edit", edit)).text).toMatch(/formatter then changed a.txt:[^]*TWO/)
  expect([shown.includes("+TWO"), await w.text("a.txt")]).toEqual([true, "TWO\r\n"])
})

it("turns a fault in a formatter, a guard, an after-hook or diagnostics into a warning", async () => {
  const ports = Layer.mergeAll(
    Layer.succeed(Formatter, broken),
    Layer.succeed(Guard.Guard, { syntax: broken }),
    Layer.succeed(Hooks.Hooks, [{ afterChange: broken }]),
    Layer.succeed(Diagnostics, { changed: broken }),
  )
  const w = await open(files, {}, ports)
  const result = await w.call("edit", edit)
  expect(result.warnings).toEqual(Array.from({ length: 4 }, () => expect.stringContaining("boom")))
  expect([result.diagnostics.status, await w.text("a.txt")]).toEqual(["unknown", "two\r\n"])
})

it.each([() => Effect.fail(new HookRefused({ reason: "boom" })), broken])(
  "lets a before-hook refuse",
  async (beforeChange) => {
    const w = await open(files, {}, Layer.succeed(Hooks.Hooks, [{ beforeChange }]))
    expect(await w.refusal("edit", edit)).toMatchObject({
      _tag: "HookRefused",
      reason: expect.stringContaining("boom"),
    })
    expect([await w.tree(), await w.run(w.emend.history.list())]).toEqual([files, []])
  },
)

it("does not echo a secret that it only warns about", async () => {
  const secrets = () => Effect.succeed([{ line: 1, problem: "a token", conceal: "token-12345678" }])
  const w = await open(files, { guards: { secrets: "warn" } }, Layer.succeed(Guard.Guard, { secrets }))
  const { text } = await w.call("edit", { ...edit, new_string: "token-12345678" }, { dryRun: true })
  expect([text.includes("[secret]"), text.includes("12345678")]).toEqual([true, false])
})

it.each([false, true])("guards text that is sent as base64, with append: %s", async (append) => {
  const secrets = ({ after }) => Effect.succeed(after.includes("token") ? [{ line: 1, problem: "a secret" }] : [])
  const w = await open({ empty: "" }, {}, Layer.succeed(Guard.Guard, { secrets }))
  const input = { file_path: "empty", content: btoa("token\n"), encoding: "base64", append }
  expect((await w.refusal("write", input))._tag).toBe("GuardRefused")
})

it("lists new errors in a bounded number of visible files, and counts the older", async () => {
  const at = (name) => ({ absolutePath: join(w.root, name), line: 1, column: 2, message: `bad ${name}` })
  const report = () => ({ status: "checked", introduced: ["hidden", "b", "c", "a.txt"].map(at), older: [at("old")] })
  const port = Layer.succeed(Diagnostics, { changed: () => Effect.succeed({ report: report(), warnings: [] }) })
  const settings = { limits: { diagnostic_files: 1 }, permissions: { deny: [{ action: "read", path: "hidden" }] } }
  const w = await open(files, settings, port)
  const { text } = await w.call("edit", edit)
  expect(text).toContain("3 new errors:\na.txt:1:2: bad a.txt\nb:1:2: bad b\nAnd 1 more.\n1 older error not listed.")
})

it("does not let a later process call an error older that no check has told of", async () => {
  let status = "unknown"
  const error = () => ({ absolutePath: join(w.root, "a.txt"), line: 1, column: 1, message: "bad" })
  const report = () => ({ status, introduced: [], older: status === "checked" ? [error()] : [] })
  const port = Layer.succeed(Diagnostics, { changed: () => Effect.succeed({ report: report(), warnings: [] }) })
  const w = await openLocal(files, { session: "cli" }, port)
  await w.call("edit", edit)
  status = "checked"
  const inNewProcess = async (file_path) =>
    (await (await w.start()).call("write", { file_path, content: "" })).diagnostics
  expect(await inNewProcess("b")).toMatchObject({ introduced: [error()], older: [] })
  expect(await inNewProcess("c")).toMatchObject({ introduced: [], older: [error()] })
})

it("publishes an event for each file after the commit", async () => {
  const w = await open(files)
  const events = await w.run(
    Effect.gen(function* () {
      const listening = yield* Effect.forkChild(Stream.runCollect(Stream.take(w.emend.events, 4)), {
        startImmediately: true,
      })
      yield* w.emend.edit(edit)
      yield* Effect.ignore(w.emend.edit(edit))
      yield* w.emend.move({ from: "a.txt", to: "b.txt" })
      yield* w.emend.delete({ path: "b.txt" })
      yield* w.emend.write({ file_path: "c.txt", content: "" })
      return yield* Fiber.join(listening)
    }),
  )
  expect(events.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    "changed a.txt",
    "moved b.txt",
    "removed b.txt",
    "added c.txt",
  ])
})

it.each([
  ["beforeChange", "one\r\n", false],
  ["afterChange", "two\r\n", true],
])("tells the truth about a cancel during %s", async (hook, content, committed) => {
  const reached = Deferred.makeUnsafe()
  const stall = () => Effect.andThen(Deferred.succeed(reached, undefined), Effect.never)
  const w = await open(files, {}, Layer.succeed(Hooks.Hooks, [{ [hook]: stall }]))
  let told = false
  const editing = Effect.provideService(w.emend.edit(edit), Call, { onCommit: () => (told = true) })
  await w.run(Effect.raceFirst(editing, Deferred.await(reached)))
  expect([await w.text("a.txt"), told]).toEqual([content, committed])
})

it("adds up layers of hooks and of guards, in either order", async () => {
  const veto = Hooks.layer({ beforeChange: () => Effect.fail(new HookRefused({ reason: "no" })) })
  const idle = Layer.succeed(Hooks.Hooks, [{ beforeChange: () => Effect.void }])
  const objecting = Guard.layer({ secrets: () => Effect.succeed([{ line: 1, problem: "no" }]) })
  const content = Guard.layer({ secrets: () => Effect.succeed([]) })
  for (const [strict, lax, tag] of [
    [veto, idle, "HookRefused"],
    [objecting, content, "GuardRefused"],
  ]) {
    for (const ports of [Layer.merge(strict, lax), Layer.merge(lax, strict), Layer.provideMerge(lax, strict)]) {
      expect((await (await open(files, {}, ports)).refusal("edit", edit))._tag).toBe(tag)
    }
  }
})

it("puts spans on calls and on publishing", async () => {
  const names = []
  const tracer = Tracer.make({ span: (options) => (names.push(options.name), new Tracer.NativeSpan(options)) })
  const w = await open(files)
  await w.run(Effect.withTracer(w.emend.edit(edit), tracer))
  expect(names).toEqual(expect.arrayContaining(["emend.edit", expect.stringMatching(/publish/i)]))
})

it("tells diagnostics of the files that grep shows", async () => {
  const noticed = []
  const port = Layer.succeed(Diagnostics, { noticed: (path) => Effect.sync(() => noticed.push(path)) })
  const w = await openLocal({ a: "x\nx\n", b: "y\n" }, {}, port)
  await w.call("grep", { pattern: "x", output_mode: "content" })
  expect(noticed).toEqual([`${w.root}/a`])
})

it("says so when the formatter takes a change back", async () => {
  const port = Layer.succeed(Formatter, (_, text) => Effect.succeed({ text: text.replace(/ +/, " "), warnings: [] }))
  const w = await openLocal({ a: "a c\n" }, {}, port)
  const { text } = await w.call("edit", { file_path: "a", old_string: "a c", new_string: "a   c" })
  expect(text).toBe("Nothing changed: the formatter takes this change back.")
})

it("refuses a placeholder in a notebook's code, on its line of the file", async () => {
  const source = ["import os\n", "a = 1\n", "print(a)"]
  const cell = { id: "a", cell_type: "code", execution_count: null, metadata: {}, outputs: [], source }
  const w = await openLocal({ "n.ipynb": JSON.stringify({ cells: [cell], nbformat: 4, nbformat_minor: 5 }, null, 1) })
  const input = { notebook_path: "n.ipynb", cell_id: "a", new_source: "import os\n# ... rest unchanged" }
  const { findings } = await w.refusal("notebook_edit", input)
  expect(findings).toMatchObject([{ guard: "placeholders", line: 11 }])
})

it("tells a new process's diagnostics what its session read before, oldest first and once", async () => {
  const noticed = []
  const port = Layer.succeed(Diagnostics, {
    noticed: (path) => Effect.sync(() => noticed.push(basename(path))),
    changed: () => Effect.succeed({ report: undefined, warnings: [] }),
  })
  const w = await openLocal({ a: "", b: "", c: "" }, { session: "s" }, port)
  for (const file_path of ["b", "c", "a"]) await w.call("read", { file_path }).then(() => setTimeout(2))
  const later = await w.start()
  noticed.length = 0
  for (const file_path of ["d", "e"]) await later.call("write", { file_path, content: "" })
  expect(noticed).toEqual(["b", "c", "a", "d"])
})

it("reports a change as made although diagnostics break on being told of earlier files", async () => {
  const port = Layer.succeed(Diagnostics, { noticed: () => Effect.die(new Error("broken")) })
  const w = await openLocal({}, { session: "s" }, port)
  const { warnings } = await w.call("write", { file_path: "a", content: "one" })
  expect([await w.text("a"), warnings]).toEqual(["one", [expect.stringMatching(/^Diagnostics failed: .*broken/)]])
})
