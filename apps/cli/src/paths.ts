/** Paths in arguments, and the root that emend finds by itself. */
import { isRooted, realOrSame } from "@emend/config/LocalPath"
import { existsSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"

/**
 * An argument as tool input, where a relative path would start at the root. A final slash is kept, and so is an empty
 * argument, which the tool refuses: it must not come to mean the current folder. A `..` is left for the tool to follow.
 */
export const typedPath = (path = ""): string => (path === "" || isRooted(path) ? path : process.cwd() + Path.sep + path)

const isTooWide = (folder: string) => folder === Path.dirname(folder) || folder === realOrSame(homedir())

function workTreeAround(folder: string): string | undefined {
  if (existsSync(Path.join(folder, ".git"))) return folder
  return folder === Path.dirname(folder) ? undefined : workTreeAround(Path.dirname(folder))
}

/** The enclosing git work tree, else the folder itself, but neither `/` nor the home folder. */
export const implicitRoot = (folder: string): string | undefined =>
  [workTreeAround(folder), folder].find((root) => root !== undefined && !isTooWide(root))
