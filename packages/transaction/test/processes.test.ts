import { absent, file } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { execFile } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"
import { build } from "rolldown"
import { beforeAll, expect, it } from "vitest"
import { scenarios } from "./support/scenarios.ts"
import { complete } from "./support/tree.ts"
import { onLocalDisk, publishing } from "./support/workspace.ts"

let child

beforeAll(async () => {
  // Inside the package, so that the bundle finds the native lock.
  const cache = join(import.meta.dirname, "../node_modules/.cache")
  mkdirSync(cache, { recursive: true })
  const dir = mkdtempSync(join(cache, "child-"))
  child = join(dir, "child.mjs")
  const input = join(import.meta.dirname, "support/child.ts")
  await build({
    input,
    platform: "node",
    external: ["fs-native-extensions"],
    output: { file: child },
    logLevel: "silent",
  })
  return () => rmSync(dir, { recursive: true })
})

const run = (work, ...task) =>
  new Promise((resolve) => {
    execFile(process.execPath, [child, work.root, work.state, ...task], (error) =>
      resolve(error?.signal ?? error?.message ?? "done"),
    )
  })

it("a process killed in mid-publish frees the lock, and recovery gives the old tree or the new", async () => {
  const { before, after } = scenarios["a patch of several files"]
  const outcomes = []
  for (let n = 2; ; n += 2) {
    const work = await onLocalDisk(before, { lockTimeoutMs: 1000 })
    const end = await run(work, "kill", String(n))
    if (end === "done") break
    expect(end).toBe("SIGKILL")
    const { rolledBack, completed } = await work.recover()
    expect(rolledBack + completed).toBe(1)
    expect(await work.tree()).toEqual(complete(completed ? after : before))
    expect(await work.history()).toHaveLength(completed)
    outcomes.push(completed)
  }
  expect(new Set(outcomes)).toEqual(new Set([0, 1]))
})

it("a process that stays open recovers what was killed between two of its changes, in a root within its own", async () => {
  const { before } = scenarios["a patch of several files"]
  const inner = await onLocalDisk(before)
  const root = dirname(inner.root)
  const outer = inner.with({ root })
  const create = (transactions, name) =>
    publishing(transactions, [{ kind: "replace", path: join(root, name), before: absent, after: file(Buffer.of(1)) }])
  await outer.use(
    Effect.fnUntraced(function* (transactions) {
      yield* create(transactions, "first")
      yield* create(transactions, "second")
      expect(yield* Effect.promise(() => run(inner, "kill", "2"))).toBe("SIGKILL")
      expect(yield* Effect.promise(inner.tree)).not.toEqual(complete(before))
      yield* create(transactions, "third")
    }),
  )
  expect(await inner.tree()).toEqual(complete(before))
})

it("racing processes lose no update, and share one history", async () => {
  const work = await onLocalDisk({ a: "0", b: "0" })
  const ends = await Promise.all([1, 2, 3, 4].map(() => run(work, "count", "12")))
  expect(ends).toEqual(["done", "done", "done", "done"])
  expect(await work.tree()).toEqual({ a: "48", b: "48" })
  const history = await work.history()
  expect(history).toHaveLength(48)
  await work.rewind({ to: history.at(-1).id })
  expect(await work.tree()).toEqual({ a: "0", b: "0" })
})
