/** The port for a host's own steps around changes and reads. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { addTo } from "../internal/ports/cumulative.ts"
import type { FileChange } from "../Result.ts"
import type { HookRefused } from "../ToolError.ts"

/** A change that is about to be published, or has been. */
export interface ChangeEvent {
  readonly tool: string
  readonly session: string
  readonly files: ReadonlyArray<FileChange>
}

/** A file or folder that was read. */
export interface ReadEvent {
  readonly session: string
  /** Relative to the root, or absolute outside it. */
  readonly path: string
  readonly absolutePath: string
  /** The other absolute paths by which it was named: through a symlink. */
  readonly aliases?: ReadonlyArray<string> | undefined
}

/** What a hook adds to the result. */
export interface Remarks {
  /** Text for the model, such as a folder's instructions. */
  readonly text?: string | undefined
  readonly warnings?: ReadonlyArray<string> | undefined
}

/** One set of hooks. A `beforeChange` that fails in any way refuses the change; the others can only warn. */
export interface Hook {
  readonly beforeChange?: (event: ChangeEvent) => Effect.Effect<void, HookRefused>
  readonly afterChange?: (event: ChangeEvent) => Effect.Effect<Remarks | void>
  readonly afterRead?: (event: ReadEvent) => Effect.Effect<Remarks | void>
}

/** The hooks, in the order in which they run. Provide them with `layer`: one `Layer.succeed` replaces another. */
export const Hooks = Context.Reference<ReadonlyArray<Hook>>("@emend/tools/Hooks", { defaultValue: () => [] })

/** Adds hooks to those that other layers provide, so that none can hide another's veto. */
export const layer = (...hooks: ReadonlyArray<Hook>): Layer.Layer<never> => addTo(Hooks, hooks)
