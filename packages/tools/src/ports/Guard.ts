/** The port for checks on what a change adds. The `guards` setting decides what a finding does. */
import type { Hunk } from "@emend/text/Diff"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { addTo } from "../internal/ports/cumulative.ts"

/** A text that is about to be published, with LF endings. */
export interface Candidate {
  readonly absolutePath: string
  /** Absent for a new file, and for an append. */
  readonly before: string | undefined
  /** The whole new text or, for an append, only what is added. */
  readonly after: string
  readonly appending: boolean
  /** The text that an append continues, if it is source code of up to 1 MiB. */
  readonly appendedTo?: string | undefined
  readonly hunks: ReadonlyArray<Hunk>
}

/** Something that a guard objects to. */
export interface Finding {
  /** In `after`, from 1. */
  readonly line: number
  /** What is wrong and what to do, without the path. */
  readonly problem: string
  /** Text that must not be echoed to the model, should the change go ahead. */
  readonly conceal?: string | undefined
}

/** One check. It is not run when its setting is `"off"`; if it fails, the change goes on with a warning. */
export type Check = (candidate: Candidate) => Effect.Effect<ReadonlyArray<Finding>, { readonly message: string }>

/** Checks, by the setting that governs them. */
export interface Checks {
  readonly secrets?: Check
  readonly syntax?: Check
}

/** Checks that run after emend's own. */
export const Guard = Context.Reference<Checks>("@emend/tools/Guard", { defaultValue: () => ({}) })

/** Adds checks to those that other layers provide. */
export const layer = (checks: Checks): Layer.Layer<never> => addTo(Guard, checks)
