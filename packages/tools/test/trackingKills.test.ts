import { FileSystemError } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { StateStore } from "@emend/transaction/StateStore"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { rmSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { expect, it } from "vitest"
import { Emend } from "../src/Emend.ts"
import { nodeSpawner } from "../src/internal/workspace/spawner.ts"
import { filesOf, scratch } from "./harness.ts"

const WRITES = ["writeFile", "truncate", "rename", "remove", "removeFolder", "makeFolder", "syncFile", "syncFolder"]

/** A state folder whose process dies at its nth write: half of that one lands, and nothing after it. */
const dyingAt = (fs, nth) => {
  let count = 0
  const dying = (name) => (path, argument, options) =>
    Effect.suspend(() => {
      if (++count < nth) return fs[name](path, argument, options)
      const isTorn = count === nth && name === "writeFile"
      const last = isTorn ? fs.writeFile(path, argument.subarray(0, argument.length >> 1), options) : Effect.void
      return Effect.andThen(Effect.ignore(last), new FileSystemError({ reason: "Other", operation: name, path }))
    })
  return { fs: { ...fs, ...Object.fromEntries(WRITES.map((name) => [name, dying(name)])) }, died: () => count >= nth }
}

it("leaves the history whole, and tracking in order, after a kill at any write", async () => {
  const outcomes = new Set()
  // Large enough to be stored outside the journal and, once it is deleted, to have the baseline compacted.
  const large = "0123456789\n".repeat(100_000)
  const disk = await Effect.runPromise(LocalFileSystem.make)
  for (let nth = 1; ; nth++) {
    const root = scratch()
    const person = filesOf(disk, root)
    const state = await Effect.runPromise(MemoryFileSystem.make())
    const inProcess = (fs, use) => {
      const services = [LocalFileSystem.layer, nodeSpawner, StateStore.layerOn(fs, resolve("/state"))]
      return Effect.runPromise(Effect.provide(Emend.use(use), Layer.provide(Emend.layerNoDeps({ root }), services)))
    }
    const rewind = () => inProcess(state, ({ history }) => history.rewind({ allSessions: true }))
    const writing = (text) => Effect.sync(() => writeFileSync(join(root, "f"), text))
    const quietly = { onTracked: () => {} }

    await person.put({ f: "0\n", large })
    await inProcess(state, (emend) => emend.edit({ file_path: "f", old_string: "0", new_string: "1" }))
    const { fs, died } = dyingAt(state, nth)
    const work = Effect.map(writing("2\n"), () => rmSync(join(root, "large")))
    await inProcess(fs, (emend) => emend.track(work, quietly))

    await inProcess(state, (emend) => emend.track(writing("3\n"), quietly))
    await rewind()
    expect(await person.tree()).toEqual({ f: "2\n" })
    const { length } = await inProcess(state, ({ history }) => history.list({ allSessions: true }))
    outcomes.add(length)
    if (length === 3) {
      await rewind()
      expect((await person.text("large")) === large).toBe(true)
    } else await person.put({ f: "1\n" })
    await rewind()
    expect(await person.text("f")).toBe("0\n")
    if (!died()) break
  }
  expect([...outcomes]).toEqual([2, 3])
}, 120_000)
