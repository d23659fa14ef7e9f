/** The workspace as outside programs meet it: which files a glob covers, and what may be taken from it. */
import { display, isWithin } from "@emend/fs-service/WorkspacePath"
import { existsSync, realpathSync } from "node:fs"
import { dirname, resolve } from "node:path"
import picomatch from "picomatch"
import type { LayerOptions } from "../options.ts"

export interface Project {
  /** A real path. */
  readonly root: string
  readonly trusted: boolean
}

/** A workspace on another file system may have no counterpart on this disk. */
export const realPath = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path))

export const projectOf = ({ root, trusted = true }: LayerOptions): Project => ({ root: realPath(root), trusted })

/** `folder` and those above it, nearest first. */
export const upwards = (folder: string): Array<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...upwards(dirname(folder))]

/** `folder` and those above it, as far as the root. */
export const upToRoot = ({ root }: Project, folder: string): Array<string> =>
  upwards(folder).filter((each) => isWithin(root, each))

const expand = (written: string): string => {
  // As for the glob tool, the parentheses of `app/(shop)/*` are part of a name, and those of `@(a|b)` are not.
  const glob = /[@+?*!]\(/.test(written) ? written : written.replace(/(?<!\\)[()|+]/g, "\\$&")
  const anchored = glob.slice(0, -1).includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`
  return glob.endsWith("/") ? `${anchored}**` : anchored
}

/** Tests absolute paths: those inside the root by their relative name, and others as they are. */
export const globMatcher = ({ root }: Project, globs: ReadonlyArray<string>): ((path: string) => boolean) => {
  const included = globs.filter((glob) => !glob.startsWith("!")).map(expand)
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => expand(glob.slice(1)))
  const matches = picomatch(included.length > 0 ? included : ["**"], { dot: true, posix: true, ignore })
  return (path) => matches(display(root, path).replaceAll("\\", "/").replace(/^\//, ""))
}
