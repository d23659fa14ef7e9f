/** Paths as people type them, and the places that emend finds by itself. */
import { existsSync, realpathSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"

const startsAtHome = (path: string) => path === "~" || path.startsWith("~/") || path.startsWith(`~${Path.sep}`)

export const isRooted = (path: string): boolean => startsAtHome(path) || Path.isAbsolute(path)

/** An absolute path. No shell has expanded `~` in a configuration file, or in an MCP client's arguments. */
export function absolute(path: string, from = process.cwd()): string {
  const spelled = startsAtHome(path) ? homedir() + path.slice(1) : Path.isAbsolute(path) ? path : from + Path.sep + path
  // A `..` after a symlink leads to the parent of its target, which only the system knows. Windows goes by the spelling.
  const [, climb, rest] = (Path.sep === "/" ? /^(.*\/\.\.)(\/.*)?$/s.exec(spelled) : null) ?? []
  return Path.resolve(climb === undefined ? spelled : realOrSame(climb) + (rest ?? ""))
}

/**
 * An argument as tool input, where a relative path would start at the root. A final slash is kept, and so is an empty
 * argument, which the tool refuses: it must not come to mean the current folder. A `..` is left for the tool to follow.
 */
export const typedPath = (path = ""): string => (path === "" || isRooted(path) ? path : process.cwd() + Path.sep + path)

/** The real path, or the path itself if it leads nowhere. */
export function realOrSame(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return path
  }
}

const isTooWide = (folder: string) => folder === Path.dirname(folder) || folder === realOrSame(homedir())

function workTreeAround(folder: string): string | undefined {
  if (existsSync(Path.join(folder, ".git"))) return folder
  return folder === Path.dirname(folder) ? undefined : workTreeAround(Path.dirname(folder))
}

/** The enclosing git work tree, else the folder itself, but neither `/` nor the home folder. */
export const implicitRoot = (folder: string): string | undefined =>
  [workTreeAround(folder), folder].find((root) => root !== undefined && !isTooWide(root))

export const CONFIGURATION_NAME = "emend.json"

export function userConfigurationPath(): string {
  const { XDG_CONFIG_HOME = "" } = process.env
  const folder = Path.isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : Path.join(homedir(), ".config")
  return Path.join(folder, "emend", CONFIGURATION_NAME)
}
