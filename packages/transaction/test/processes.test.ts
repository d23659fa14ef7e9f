import { absent, file } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { children } from "./support/processes.ts"
import { scenarios } from "./support/scenarios.ts"
import { complete } from "./support/tree.ts"
import { onLocalDisk, publishing } from "./support/workspace.ts"

const { run } = children()

it.each(["installed", "bundled"])(
  "a process (%s) killed in mid-publish frees the lock, and recovery gives the old tree or the new",
  async (kind) => {
    const { before, after } = scenarios["a patch of several files"]
    const outcomes = []
    for (let n = 2; ; n += 2) {
      const work = await onLocalDisk(before, { lockTimeoutMs: 1000 })
      const end = await run(kind, work, "kill", n)
      if (end === "done") break
      expect(end).toBe("SIGKILL")
      const { rolledBack, completed } = await work.recover()
      expect(rolledBack + completed).toBe(1)
      expect(await work.tree()).toEqual(complete(completed ? after : before))
      expect(await work.history()).toHaveLength(completed)
      outcomes.push(completed)
    }
    expect(new Set(outcomes)).toEqual(new Set([0, 1]))
  },
)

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
      expect(yield* Effect.promise(() => run("installed", inner, "kill", 2))).toBe("SIGKILL")
      expect(yield* Effect.promise(inner.tree)).not.toEqual(complete(before))
      yield* create(transactions, "third")
    }),
  )
  expect(await inner.tree()).toEqual(complete(before))
})

it("racing processes, with and without the addon, lose no update, and share one history", async () => {
  const work = await onLocalDisk({ a: "0", b: "0" })
  const ends = await Promise.all(
    ["installed", "bundled", "installed", "bundled"].map((kind) => run(kind, work, "count", 12)),
  )
  expect(ends).toEqual(["done", "done", "done", "done"])
  expect(await work.tree()).toEqual({ a: "48", b: "48" })
  const history = await work.history()
  expect(history).toHaveLength(48)
  await work.rewind({ to: history.at(-1).id })
  expect(await work.tree()).toEqual({ a: "0", b: "0" })
})
