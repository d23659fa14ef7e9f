// Where things are in this checkout.
import { join } from "node:path"
import { fileURLToPath } from "node:url"

export const project = fileURLToPath(new URL("../..", import.meta.url))
export const cli = join(project, "dist", "emend.js")

/** A path among the dependencies of one workspace package, whose versions the lockfile pins. */
export const installed = (workspace, path) => join(project, workspace, "node_modules", path)
