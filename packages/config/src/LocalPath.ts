/**
 * Paths on this machine, as people type them.
 *
 * @unstable
 */
import { realpathSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"

const startsAtHome = (path: string) => path === "~" || path.startsWith("~/") || path.startsWith(`~${Path.sep}`)

/** Whether a path means the same from every folder. */
export const isRooted = (path: string): boolean => startsAtHome(path) || Path.isAbsolute(path)

/** An absolute path. No shell has expanded `~` in a configuration file, or in an MCP client's arguments. */
export function absolute(path: string, from = process.cwd()): string {
  const spelled = startsAtHome(path) ? homedir() + path.slice(1) : Path.isAbsolute(path) ? path : from + Path.sep + path
  // A `..` after a symlink leads to the parent of its target, which only the system knows. Windows goes by the spelling.
  const [, climb, rest] = (Path.sep === "/" ? /^(.*\/\.\.)(\/.*)?$/s.exec(spelled) : null) ?? []
  return Path.resolve(climb === undefined ? spelled : realOrSame(climb) + (rest ?? ""))
}

/** The real path, or the path itself if it leads nowhere. */
export function realOrSame(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return path
  }
}

/** The part of a system error that is of use beside its path: "permission denied". */
export const causeOf = (error: unknown): string => {
  const message = error instanceof Error ? error.message : String(error)
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message
}
