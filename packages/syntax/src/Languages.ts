/** What other packages need to know of a file's language. No parser is loaded. @unstable */
import { extname } from "node:path"
import { supportOf } from "./internal/table.ts"

/** The name that language servers have for a file's language. Most are named by their extension. */
export const serverIdOf = (path: string): string => supportOf(path).serverId ?? extname(path).slice(1).toLowerCase()
