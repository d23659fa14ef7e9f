/** Which way of publishing a file system allows, and what it cannot publish at all. */
import { type Capabilities, Unsupported } from "@emend/fs-service/FileSystemService"
import { isUtf8 } from "node:buffer"
import type { Change, ChangeSet } from "../../ChangeSet.ts"
import { isRename } from "../renames.ts"

/** Whether changes can be staged and renamed into place. If not, they are published by compensation. */
export const canStage = ({ bytes, write, list, remove, rename }: Capabilities): boolean =>
  bytes && write && list && remove && rename

const lacking = (capabilities: Capabilities, change: Change, alone: boolean): string | undefined => {
  if (!capabilities.write) return "write"
  const binary = (bytes: Uint8Array) => (capabilities.bytes || isUtf8(bytes) ? undefined : "write binary content to")
  if (change.kind !== "replace") return binary(change.bytes)
  const { before, after } = change
  if (after.kind === "symlink" && !capabilities.link) return "make the symbolic link"
  if (canStage(capabilities)) return undefined
  if (isRename(change)) return "move"
  if (after.kind === "absent" && !capabilities.remove) return "delete"
  for (const { kind } of [before, after]) if (kind === "folder" || kind === "symlink") return `change the ${kind}`
  // A file that cannot be removed again could not be taken back if another one failed.
  if (before.kind === "absent" && !capabilities.remove && !alone) return "create, in a change to several files,"
  // Neither a rollback nor a rewind could write such content back.
  if (before.kind === "file" && binary(before.bytes)) return "delete or replace binary content in"
  // Nor could they make it executable again. A move is a delete too.
  const isProgram = before.kind === "file" && ((before.mode ?? 0) & 0o111) !== 0
  if (isProgram && after.kind === "absent" && !capabilities.bytes) return "move or delete the executable file"
  if (after.kind !== "file") return undefined
  const oldMode = before.kind === "file" ? before.mode : undefined
  const modeChanges = after.mode !== undefined && oldMode !== undefined && after.mode !== oldMode
  return modeChanges ? "change the mode of" : binary(after.bytes)
}

/** Why a file system cannot publish these changes, if it cannot. `publish` checks too, before it writes anything. */
export const supports = (capabilities: Capabilities, changes: ChangeSet): Unsupported | undefined => {
  for (const change of capabilities.remove ? [] : changes) {
    const path = change.kind === "replace" ? change.movedFrom : undefined
    if (path !== undefined) return new Unsupported({ operation: "move", path })
  }
  for (const change of changes) {
    const operation = lacking(capabilities, change, changes.length === 1)
    if (operation !== undefined) return new Unsupported({ operation, path: change.path })
  }
  return undefined
}
