/** The way back for one path, from its file as it is now. */
import * as FileState from "@emend/fs-service/FileState"
import { type Failure, FileSystemError, hasModes } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import type { Change, Replace } from "../../ChangeSet.ts"
import type { StateError } from "../../TransactionError.ts"
import { isNarrowedCopy } from "../attributes.ts"
import { startsWith } from "../bytes.ts"
import { isTail, LEAD_BYTES, type Recorded, type Replacement, summarise, type Summary, type Tail } from "../formats.ts"
import { look, type Name, readRange } from "../inspect.ts"
import type { Lookup } from "../state/content.ts"
import type { Files } from "../state/folder.ts"
import { isModeOnly, loadAfter, loadBefore, sameContent, sameSummary, withoutMode } from "./entry.ts"
import { inRuns, type Merge, mergeStates } from "./merging.ts"
import { isFolderChange } from "./selection.ts"
import { invertTail } from "./tails.ts"
import { FOREIGN_BYTES } from "./unmove.ts"

/** One path's way back. It is `disputed` if it would replace someone else's work. */
export interface Way {
  readonly change?: Change | undefined
  readonly disputed?: boolean
  /** The paths that keep it from being had, even by force. */
  readonly blockedBy?: ReadonlyArray<string>
}

type Found = Effect.fn.Return<Way, Failure | StateError>

/** A layer that cannot rename has no spellings to tell apart, and may not know its folders. */
export const lookOn = (fs: Files, name: Name) => (fs.capabilities.rename ? look(fs, name) : fs.stat(name.path))

/** Whether a change left the same file at its name. */
export const isInPlace = (change: Recorded) =>
  isTail(change) || (change.before.kind === "file" && change.after.kind === "file" && !change.renewed)

/** A file that only grew and shrank at its end may be of any size, so only that end is read. */
export const wayAtEnd = Effect.fnUntraced(function* (
  fs: Files,
  lookup: Lookup,
  path: string,
  tails: ReadonlyArray<Tail>,
): Found {
  const info = yield* lookOn(fs, { path })
  const first = tails.reduce((least, { at }) => Math.min(least, at), Infinity)
  if (info?.kind !== "file" || (info.size < first && tails[0]?.kind === "retract")) return { blockedBy: [path] }
  // Someone may have shortened the file further up.
  const size = tails.reduce((sum, { content }) => sum + content.size, 0)
  const offset = Math.max(0, Math.min(first, info.size - size) - LEAD_BYTES)
  if (info.size - offset > FOREIGN_BYTES) return { blockedBy: [path] }
  const now = yield* readRange(fs, path, offset, info.size)
  let part: Uint8Array = now
  let disputed = false
  for (const tail of tails) {
    const inverted = yield* invertTail(lookup, tail, part, offset)
    if (inverted === undefined) return { blockedBy: [path] }
    part = inverted.part
    disputed ||= inverted.disputed
  }
  if (startsWith(part, now)) {
    return part.length === now.length
      ? {}
      : { change: { kind: "append", path, bytes: part.subarray(now.length) }, disputed }
  }
  if (!startsWith(now, part)) return { blockedBy: [path] }
  return { change: { kind: "retract", path, at: offset + part.length, bytes: now.subarray(part.length) }, disputed }
})

/** What the oldest file or folder that went from a name had, which is the one that comes back. */
const traitsOf = (
  fs: Files,
  changes: ReadonlyArray<Recorded>,
  { before, after }: Pick<Replace, "before" | "after">,
) => {
  const replacements = changes.flatMap((each) => (isTail(each) ? [] : [each]))
  const owner = replacements.findLast((each) => each.owner !== undefined)?.owner
  const gone = replacements.findLast(
    ({ before, after, renewed, attributes, unknownAcl }) =>
      (attributes ?? unknownAcl) !== undefined || (before.kind !== "absent" && (before.kind !== after.kind || renewed)),
  )
  // Version 1 recorded owners, but no attributes.
  const isUnrecorded = gone?.owner !== undefined && gone.attributes === undefined && fs.attributes !== undefined
  const lostAcl = gone?.unknownAcl ? "unreadable" : isUnrecorded ? "unrecorded" : undefined
  const isAsDeleted = before.kind === "absent" && gone !== undefined && sameSummary(gone.before, summarise(after))
  return { owner, attributes: gone?.attributes, lostAcl, modified: isAsDeleted ? gone.modified : undefined } as const
}

const modeOf = (state: Summary) => (state.kind === "file" ? state.mode : undefined)

/** Force replaces someone's content, but gives back no rights that they have taken from the group or from others. */
const stayingClosed = (changes: ReadonlyArray<Recorded>, now: FileState.FileState, old: FileState.FileState) => {
  const [left] = changes.flatMap((change) => (isTail(change) ? [] : (modeOf(change.after) ?? [])))
  if (now.kind !== "file" || old.kind !== "file" || now.mode === undefined || old.mode === undefined) return old
  return { ...old, mode: old.mode & ~((left ?? 0) & ~now.mode & 0o6077) }
}

export const wayOfWhole = Effect.fnUntraced(function* (
  fs: Files,
  lookup: Lookup,
  name: Name,
  changes: ReadonlyArray<Recorded>,
  merge: Merge | undefined,
): Found {
  const { path } = name
  const info = yield* lookOn(fs, name)
  if (info !== undefined && !["file", "folder", "symlink"].includes(info.kind)) {
    const detail = `a ${info.kind} has that name, and could not be made again once it was gone; remove it first`
    return yield* new FileSystemError({ reason: "Other", operation: "restore", path, detail })
  }
  if (info !== undefined && info.size > FOREIGN_BYTES) return { blockedBy: [path] }
  // A store of texts may make up the modes of what it holds. What comes back has its own, to be set or reported.
  const modesCount = fs.capabilities.bytes || hasModes(fs.capabilities) || info === undefined
  const comparable = modesCount ? (state: FileState.FileState) => state : withoutMode
  const before = comparable(info === undefined ? FileState.absent : yield* FileState.load(fs, path))
  let state = before
  // The versions in between are compared by hash, and loaded only to be merged or to have an append taken off.
  let reached: Replacement | undefined
  let disputed = false
  /** Their work is in a version in between, which a later change may have taken to another path. */
  let passesOthersWork = false
  let lost = false
  for (const change of inRuns(changes)) {
    if (!isTail(change) && !isModeOnly(change.oldest, change.newest)) {
      const { newest, oldest } = change
      const found = reached?.before ?? summarise(state)
      const isAsLeft =
        sameSummary(found, newest.after) || (oldest.before.kind === "absent" && isNarrowedCopy(found, newest.after))
      const areFiles = newest.after.kind === "file" && oldest.before.kind === "file"
      // Once anyone's work is in dispute, the way leads to the old content as it was.
      const merged: FileState.FileState | undefined =
        merge === undefined || isAsLeft || disputed || !areFiles
          ? undefined
          : mergeStates(merge, path, {
              base: yield* loadAfter(lookup, newest),
              ours: yield* loadBefore(lookup, oldest),
              now: reached === undefined ? state : yield* loadBefore(lookup, reached),
            })
      lost = false
      const conflicts: boolean = !isAsLeft && merged === undefined
      disputed ||= conflicts
      passesOthersWork ||= conflicts && found.kind === "file" && !sameContent(found, before)
      state = merged ?? state
      reached = merged === undefined ? oldest : undefined
      continue
    }
    if (reached !== undefined) state = yield* loadBefore(lookup, reached)
    reached = undefined
    if (!isTail(change)) {
      const [mode, left] = [modeOf(change.oldest.before), modeOf(change.newest.after)]
      if (state.kind !== "file") continue
      disputed ||= state.mode !== left && state.mode !== mode
      state = { ...state, mode }
      continue
    }
    if (state.kind !== "file") {
      disputed = true
      continue
    }
    const inverted = yield* invertTail(lookup, change, state.bytes, 0)
    if (inverted === undefined) lost = true
    else state = FileState.file(inverted.part, state.mode)
    disputed ||= inverted?.disputed ?? true
  }
  if (lost) return { blockedBy: [path] }
  const old = comparable(reached === undefined ? state : yield* loadBefore(lookup, reached))
  const after = disputed && changes.every(isInPlace) ? stayingClosed(changes, before, old) : old
  if (FileState.equals(before, after)) return { disputed: passesOthersWork }
  const change: Replace = {
    kind: "replace",
    path,
    before,
    after,
    ...traitsOf(fs, changes, { before, after }),
    renewed: !changes.every(isInPlace),
    keepsInode: changes.every(isInPlace) && changes.some(({ inode }) => inode !== undefined),
    modeOnly: sameContent(before, after) && changes.some((each) => !isTail(each) && each.modeOnly),
  }
  if (!changes.every(isFolderChange)) return { change, disputed }
  // A folder holds nothing to lose, and what someone has put in its place need not go unless the folder is wanted back.
  if (before.kind === "file" || before.kind === "symlink")
    return after.kind === "absent" ? {} : { change, disputed: true }
  return before.kind === after.kind && disputed ? {} : { change }
})
