/** Brings a state folder of an earlier format up to date. Reading needs no migration, so only a change runs it. */
import * as Effect from "effect/Effect"
import { FORMAT, jsonLines } from "../formats.ts"
import * as Folder from "./folder.ts"

/** The new version number keeps out the processes that would misread what is stored from now on. */
export const migrate = Effect.fnUntraced(function* (state: Folder.StateFolder) {
  yield* Folder.open(state)
  if ((yield* Folder.formatOf(state)) === FORMAT) return
  yield* Folder.replace(state.fs, state.places.format, jsonLines([{ format: FORMAT }]), true)
})
