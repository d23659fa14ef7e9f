/** The tools of the compatible mode, for `emend serve` to run beside the files. @unstable */
import type { Tool } from "@emend/tools/Tool"
import { compatTools } from "./internal/compat/list.ts"

/** Each has a `servedAs`. */
export const tools: ReadonlyArray<Tool> = compatTools.map(({ tool }) => tool)
