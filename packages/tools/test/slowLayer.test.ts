import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { resolve } from "node:path"
import { afterAll, expect, it } from "vitest"
import { createEmend } from "../src/hosts/Promise.ts"

const root = resolve("/sandbox")
const nameOf = (n) => `p${n % 12}/q${n % 120}/f${n}.ts`
const files = Array.from({ length: 600 }, (_, n) => [resolve(root, nameOf(n)), `export const mark_${n} = 1\n`])
const memory = await Effect.runPromise(MemoryFileSystem.make(Object.fromEntries(files)))

/** Operations are answered together, once the event loop has turned many times without a new one. */
const line = { waiting: [], quiet: 0, rounds: 0, widest: 0 }
const turn = () => {
  if (++line.quiet < 50) return void setImmediate(turn)
  line.rounds++
  line.widest = Math.max(line.widest, line.waiting.length)
  for (const answer of line.waiting.splice(0)) queueMicrotask(answer)
}
const wait = Effect.callback((resume) => {
  line.quiet = 0
  if (line.waiting.push(() => resume(Effect.void)) === 1) setImmediate(turn)
})
const slow = Object.entries(memory).map(([name, member]) => [
  name,
  typeof member !== "function" || name === "stream" ? member : (...args) => Effect.andThen(wait, () => member(...args)),
])

const emend = await createEmend({ root, fileSystem: Layer.succeed(FileSystemService, Object.fromEntries(slow)) })
afterAll(() => emend.close())

const edit = (n) => ({ file_path: nameOf(n), old_string: "= 1", new_string: "= 2" })
const ten = (from) => Array.from({ length: 10 }, (_, n) => from + n)
const patchOf = (sections) => ({ patch: `*** Begin Patch\n${sections.join("")}*** End Patch` })
const update = (n) => `*** Update File: ${nameOf(n)}\n@@\n-export const mark_${n} = 1\n+export const mark_${n} = 2\n`

it.for([
  ["an edit", 14, () => emend.edit(edit(0))],
  ["ten edits", 18, () => emend.multiEdit({ edits: ten(1).map(edit) })],
  ["a patch of ten files", 18, () => emend.applyPatch(patchOf(ten(20).map(update)))],
  ["ten new files", 25, () => emend.applyPatch(patchOf(ten(0).map((n) => `*** Add File: p${n}/new.md\n+text\n`)))],
  ["a missing file", 12, () => expect(emend.read({ file_path: "p1/q1/absent.ts" })).rejects.toThrow("absent.ts")],
  ["a glob", 35, async () => expect((await emend.glob({ pattern: "*.ts" })).total).toBe(600)],
  ["a grep", 60, async () => expect((await emend.grep({ pattern: "mark_59\\d" })).total).toBe(10)],
])("%s takes at most %i operations in a row", async ([, most, call]) => {
  line.rounds = 0
  await call()
  expect(line.rounds).toBeLessThanOrEqual(most)
  expect(line.widest).toBeLessThanOrEqual(64)
})
