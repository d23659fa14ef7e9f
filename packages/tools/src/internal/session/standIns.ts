import * as Context from "effect/Context"
import type { Tool } from "../../Tool.ts"

/** Tools that run in a remote host. They are on offer as `extra_tools` are, under the same settings. */
export const StandIns = Context.Reference<ReadonlyArray<Tool>>("@emend/tools/StandIns", { defaultValue: () => [] })
