/**
 * What all layers have provided for the ports that add up, for a layer that stands in for `Emend`.
 *
 * @unstable
 */
import { HookRunner } from "../internal/hooks/hooks.ts"
import { collect } from "../internal/ports/cumulative.ts"
import { Guard } from "./Guard.ts"

/** The hooks, and the means to run them as emend does. */
export const hooks = HookRunner.make

/** The guards, in the order of their layers. */
export const guards = collect(Guard)
