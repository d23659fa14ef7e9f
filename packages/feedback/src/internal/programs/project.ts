/** The workspace as outside programs meet it: what may be taken from it. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { existsSync, realpathSync } from "node:fs"
import { dirname, resolve } from "node:path"
import type { LayerOptions } from "../options.ts"

export interface Project {
  /** A real path. */
  readonly root: string
  readonly trusted: boolean
}

/** A workspace on another file system may have no counterpart on this disk. */
export const realPath = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path))

export const projectOf = ({ root, trusted = true }: LayerOptions): Project => ({ root: realPath(root), trusted })

/** Whether this machine has the workspace's folder. It has not if the files are in a sandbox, or in memory. */
export const isHere = ({ root }: Project): boolean => existsSync(root)

/** `folder` and those above it, nearest first. */
export const upwards = (folder: string): Array<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...upwards(dirname(folder))]

/** `folder` and those above it, as far as the root. */
export const upToRoot = ({ root }: Project, folder: string): Array<string> =>
  upwards(folder).filter((each) => isWithin(root, each))
