/** The `Planner` of one attempt. */
import type { Splice } from "@emend/text/TextFile"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { Planner } from "../../Planner.ts"
import { invalidInput } from "../session/currentTool.ts"
import type { PlanServices } from "./attempt.ts"
import { putBytes, putSplices, putWhole } from "./content.ts"
import { contentAt, existing, locate } from "./files.ts"
import { move, remove } from "./names.ts"
import { mayEdit } from "./requireRead.ts"
import { textAt } from "./slot.ts"

const text = Effect.fnUntraced(function* (path: string) {
  return (yield* textAt(yield* existing(path, true))).text
})

const splice = Effect.fnUntraced(function* (path: string, given: ReadonlyArray<Splice>) {
  const slot = yield* existing(path)
  const { text } = yield* textAt(slot)
  const splices = given.toSorted((a, b) => a.start - b.start || a.end - b.end)
  const isBoundary = (at: number) =>
    Number.isInteger(at) && at <= text.length && (text.codePointAt(at - 1) ?? 0) <= 0xffff
  const unfit = splices.find(
    ({ start, end }, index) => start < (splices[index - 1]?.end ?? 0) || end < start || ![start, end].every(isBoundary),
  )
  if (unfit !== undefined) {
    const range = `the splice from ${unfit.start} to ${unfit.end}`
    return yield* invalidInput(`${range} overlaps another, splits a character, or lies outside ${slot.name}.`)
  }
  if (splices.length === 0) return
  yield* mayEdit(slot)
  yield* putSplices(slot, splices)
})

const write = Effect.fnUntraced(function* (path: string, content: string | Uint8Array) {
  const slot = yield* contentAt(yield* locate(path))
  yield* mayEdit(slot)
  // The tool wrote it, so the model has not seen it.
  yield* typeof content === "string" ? putWhole(slot, content, false) : putBytes(slot, content, false)
})

export const makePlanner = (services: Context.Context<Exclude<PlanServices, Planner>>) => {
  // Side by side, two verbs could each load the same file, and one's work would be lost.
  const oneAtATime = Semaphore.makeUnsafe(1)
  const provide = <A, E>(verb: Effect.Effect<A, E, Exclude<PlanServices, Planner>>) =>
    oneAtATime.withPermit(Effect.provideContext(verb, services))
  return Planner.of({
    text: (path) => provide(text(path)),
    splice: (path, splices) => provide(splice(path, splices)),
    write: (path, content) => provide(write(path, content)),
    move: (from, to) => provide(move(from, to)),
    remove: (path, options) => provide(remove(path, options?.recursive)),
  })
}
