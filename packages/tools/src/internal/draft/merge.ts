/** Carries a draft's changes over to the files as they are now, as a rewind does its own. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import type { Replace } from "@emend/transaction/ChangeSet"
import { mergeStates } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { Stale } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { conflictLines, mergeBytes } from "../history/merge.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Drafted, DraftedChange } from "./format.ts"
import { sourceOf } from "./part.ts"

const FILES_SHOWN = 3

/** The changes, each with what its path holds now. A link that they replace hides nothing beneath its name. */
export const rebased = (changes: Drafted, fs: FileSystemService["Service"]) => {
  const links = changes.filter((change) => change.kind === "replace" && change.before.kind === "symlink")
  return Effect.forEach(changes, (change) =>
    change.kind === "append" || links.some(({ path }) => change.path.startsWith(path + Path.sep))
      ? Effect.succeed<DraftedChange>(change)
      : Effect.map(FileState.load(fs, change.path), (before) => ({ ...change, before })),
  )
}

export interface Conflict {
  readonly path: string
  /** The lines on which the two changes meet. */
  readonly lines?: string | undefined
}

export const outdated = (conflicts: ReadonlyArray<Conflict>, { display }: Workspace["Service"]) => {
  const shown = conflicts.filter(({ lines }) => lines).slice(0, FILES_SHOWN)
  return new Stale({
    paths: conflicts.map(({ path }) => display(path)),
    problem: [
      "changed underneath the draft in a way that cannot be merged. Accept its other paths, or discard it.",
      ...shown.map(({ path, lines }) => `${display(path)}: ${lines}`),
    ].join("\n"),
  })
}

const replacements = (changes: Drafted) =>
  new Map(changes.flatMap((change) => (change.kind === "replace" ? [[change.path, change] as const] : [])))

const isMadeAlready = ({ before, after }: Replace) =>
  FileState.equals(before, after) || (before.kind === "folder" && after.kind === "folder")

/** What is left to publish, and where that would lose someone's work. */
export const merged = Effect.fnUntraced(function* (drafted: Drafted) {
  const [fs, { denied }, { encodingFor }] = [yield* FileSystemService, yield* Access, yield* Workspace]
  const current = yield* rebased(drafted, fs)
  const [then, now] = [replacements(drafted), replacements(current)]
  const hasChanged = (path: string) =>
    !FileState.equals(then.get(path)?.before ?? FileState.absent, now.get(path)?.before ?? FileState.absent)
  const pending = current.filter(
    (change) => change.kind === "append" || !hasChanged(change.path) || !isMadeAlready(change),
  )
  const moved = new Set(pending.map(sourceOf))
  const conflicts: Array<Conflict> = []

  /** `source` is where the file stands on the disk. */
  const mergeInto = (change: Replace, source: string): Replace => {
    const [base, ours, theirs] = [then.get(source)?.before, change.after, now.get(source)?.before]
    const isSameFile = source === (sourceOf(change) ?? (change.renewed ? undefined : change.path))
    if (!isSameFile || base?.kind !== "file" || ours.kind !== "file" || theirs?.kind !== "file") {
      conflicts.push({ path: source })
      return change
    }
    const merge = (path: string, versions: Parameters<typeof mergeBytes>[0]) =>
      mergeBytes(versions, path, encodingFor(path))
    const after = mergeStates(merge, source, { base, ours, now: theirs })
    const versions = { base: base.bytes, ours: ours.bytes, now: theirs.bytes }
    if (!after) conflicts.push({ path: source, lines: conflictLines(versions, source, encodingFor(source)) })
    return { ...change, after: after ?? ours }
  }

  const changes = pending.flatMap((change): Drafted => {
    if (change.kind === "append") return [change]
    // What happened to a file that moves away is for the other end of that move to take in.
    const source = hasChanged(change.path) && !moved.has(change.path) ? change.path : sourceOf(change)
    if (source === undefined || !hasChanged(source)) return [change]
    const result = mergeInto(change, source)
    return FileState.equals(result.before, result.after) ? [] : [result]
  })

  for (const change of changes) {
    if (change.kind !== "replace" || change.before.kind !== "folder" || change.after.kind === "folder") continue
    for (const { name } of yield* fs.list(change.path)) {
      const entry = Path.join(change.path, name)
      if (!now.has(entry)) conflicts.push({ path: denied(entry) ? change.path : entry })
    }
  }
  return { changes, conflicts: [...new Map(conflicts.map((conflict) => [conflict.path, conflict])).values()] }
})
