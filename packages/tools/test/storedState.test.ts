/**
 * What a release stored must open in every later one, so a fixture is never edited or made again. Each is a whole disk
 * at the moment of a kill: a workspace at /work and its state folder at /state.
 */
import * as NodeServices from "@effect/platform-node/NodeServices"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { StateStore } from "@emend/transaction/StateStore"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { readFileSync } from "node:fs"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { Emend } from "../src/Emend.ts"
import { filesOf } from "./harness.ts"

const DAY = 24 * 60 * 60 * 1000

describe.skipIf(process.platform === "win32")("state of version 1", () => {
  const { time, disk, trees } = JSON.parse(readFileSync(new URL("fixtures/state-v1.json", import.meta.url), "utf8"))

  const open = async (daysLater = 0) => {
    vi.useFakeTimers({ toFake: ["Date"], now: time + daysLater * DAY })
    onTestFinished(() => vi.useRealTimers())
    const memory = Effect.runSync(MemoryFileSystem.make())
    await filesOf(memory, "/").put(disk)
    const fs = { ...memory, capabilities: { ...memory.capabilities, persistent: true, shared: true } }
    const services = [
      Layer.succeed(FileSystemService, fs),
      StateStore.layerOn(fs, "/state"),
      NodeServices.layer,
    ] as const
    const runtime = ManagedRuntime.make(Layer.provide(Emend.layerNoDeps({ root: "/work", session: "agent" }), services))
    onTestFinished(() => runtime.dispose())
    const emend = await runtime.runPromise(Emend.use(Effect.succeed))
    const run = (effect) => runtime.runPromise(Effect.scoped(effect))
    return { emend, run, ...filesOf(fs, "/work") }
  }

  it("has its interrupted patch taken back", async () => {
    expect(disk["/work/a.txt"].text).not.toBe(trees.at(-1)["a.txt"])
    const { emend, run, tree } = await open()
    expect(await run(emend.recover)).toMatchObject({ rolledBack: 1, kept: [] })
    expect(await tree()).toEqual(trees.at(-1))
  })

  it.each([0, 2])("rewinds through every checkpoint, %i days later", async (days) => {
    const { emend, run, tree, stat } = await open(days)
    expect((await stat("run.sh")).mode).toBe(0o755)
    for (const earlier of trees.slice(0, -1).toReversed()) {
      await run(emend.rewind({}))
      expect(await tree()).toEqual(earlier)
    }
    expect((await stat("run.sh")).mode).toBe(0o644)
  })

  it("redoes what was rewound", async () => {
    const { emend, run, text } = await open()
    await run(emend.history.redo())
    expect(await text("b.txt")).toBe("rewound\n")
  })

  it("knows what the session has seen", async () => {
    const { emend, run, ...person } = await open()
    await run(emend.write({ file_path: "read.txt", content: "replaced\n" }))
    const partly = await run(Effect.flip(emend.write({ file_path: "partly.txt", content: "replaced\n" })))
    expect(partly.message).toMatch(/lines? 2/)
    await person.put({ "partly.txt": "1\n2\n3\nadded\n" })
    const { text } = await run(emend.edit({ file_path: "partly.txt", old_string: "1", new_string: "one" }))
    expect(text).toMatch(/someone else[^]*added/)
  })

  it("accepts its draft", async () => {
    const { emend, run, tree } = await open()
    await run(Effect.flatMap(emend.draft({ name: "idea" }), (draft) => draft.accept))
    const { "partly.txt": moved, ...rest } = trees.at(-1)
    expect(await tree()).toEqual({ ...rest, "drafted.txt": "new\n", "log.txt": "1\n2\n3\n", "sub/partly.txt": moved })
  })
})
