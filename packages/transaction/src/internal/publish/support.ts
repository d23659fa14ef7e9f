/** Which way of publishing a file system allows, and what it cannot publish at all. */
import { equals } from "@emend/fs-service/FileState"
import { type Capabilities, hasFolders, hasModes, Unsupported } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { isUtf8 } from "node:buffer"
import type { Change, ChangeSet, Replace } from "../../ChangeSet.ts"
import { isRename, nearest } from "../renames.ts"
import { setsMode } from "./modes.ts"

/** Whether folders can be made and removed. If not, a layer makes those that it needs, and they stay. */
export const canChangeFolders = (capabilities: Capabilities): boolean =>
  hasFolders(capabilities) && capabilities.write && capabilities.list && capabilities.remove

/** Whether changes can be staged and renamed into place. If not, they are published by compensation. @unstable */
export const canStage = (capabilities: Capabilities): boolean =>
  capabilities.bytes && capabilities.rename && hasModes(capabilities) && canChangeFolders(capabilities)

/** Whether a change puts a folder in the place of a file, or the reverse. */
export const changesKind = ({ before, after }: Replace): boolean =>
  before.kind !== after.kind && before.kind !== "absent" && after.kind !== "absent"

/** The moves of files and links that compensation makes by renaming: each destination, with its source. */
export const renamesAmong = (capabilities: Capabilities, changes: ChangeSet): ReadonlyMap<Replace, Replace> => {
  const renames = new Map<Replace, Replace>()
  if (!capabilities.rename || !canChangeFolders(capabilities)) return renames
  const replaces = changes.filter((change) => change.kind === "replace")
  const cleared = new Set(replaces.filter(changesKind).map(({ path }) => path))
  const going = new Map(replaces.filter(({ after }) => after.kind === "absent").map((each) => [each.path, each]))
  for (const change of replaces) {
    const { path, before, after, movedFrom = "" } = change
    const source = going.get(movedFrom)
    if (source === undefined || before.kind !== "absent" || after.kind !== source.before.kind) continue
    // A name that something else needs is given up before any rename.
    if (isWithin(movedFrom, path) || nearest(cleared, movedFrom) !== undefined) continue
    if (after.kind !== "file" && !(after.kind === "symlink" && equals(after, source.before))) continue
    renames.set(change, source)
    going.delete(movedFrom)
  }
  return renames
}

const lacking = (capabilities: Capabilities, change: Change, alone: boolean): string | undefined => {
  if (!capabilities.write) return "write"
  const binary = (bytes: Uint8Array) => (capabilities.bytes || isUtf8(bytes) ? undefined : "write binary content to")
  if (change.kind !== "replace") return binary(change.bytes)
  const { before, after } = change
  if (after.kind === "symlink" && !capabilities.link) return "make the symbolic link"
  if (canStage(capabilities)) return undefined
  if (isRename(change)) return "move"
  if (after.kind === "absent" && !capabilities.remove) return "delete"
  for (const { kind } of [before, after]) {
    if (kind === "symlink" || (kind === "folder" && !canChangeFolders(capabilities))) return `change the ${kind}`
  }
  // A file that cannot be removed again could not be taken back if another one failed.
  if (before.kind === "absent" && !capabilities.remove && !alone) return "create, in a change to several files,"
  // Neither a rollback nor a rewind could write such content back.
  if (before.kind === "file" && binary(before.bytes)) return "delete or replace binary content in"
  // Elsewhere a lost mode only ends in a warning, or one `chmod` by a shell would bar a whole rewind.
  if (!capabilities.bytes && !hasModes(capabilities)) {
    const isProgram = before.kind === "file" && ((before.mode ?? 0) & 0o111) !== 0
    if (isProgram && after.kind === "absent") return "move or delete the executable file"
    if (setsMode(change)) return "change the mode of"
  }
  return after.kind === "file" ? binary(after.bytes) : undefined
}

/** Why a file system cannot publish these changes, if it cannot. `publish` checks too, before it writes anything. */
export const supports = (capabilities: Capabilities, changes: ChangeSet): Unsupported | undefined => {
  for (const change of capabilities.remove ? [] : changes) {
    const path = change.kind === "replace" ? change.movedFrom : undefined
    if (path !== undefined) return new Unsupported({ operation: "move", path })
  }
  const renamed = new Set<Change>(
    [...renamesAmong(capabilities, changes)].filter(([{ after }]) => after.kind === "symlink").flat(),
  )
  for (const change of changes) {
    if (renamed.has(change)) continue
    const operation = lacking(capabilities, change, changes.length === 1)
    if (operation !== undefined) return new Unsupported({ operation, path: change.path })
  }
  return undefined
}
