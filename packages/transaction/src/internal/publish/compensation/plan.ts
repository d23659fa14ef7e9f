/** Turns a change set into writes of whole files, renames, and folders to make and remove, in an order that works. */
import * as FileState from "@emend/fs-service/FileState"
import { type Failure, hasModes } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { ChangeSet, Replace } from "../../../ChangeSet.ts"
import { Conflict } from "../../../TransactionError.ts"
import { sameBytes, withEndChanged } from "../../bytes.ts"
import { type NameStep, summarise } from "../../formats.ts"
import { contentsOf, impliedFolder, replacementOf } from "../../history/entry.ts"
import { nearest } from "../../renames.ts"
import { stemOf } from "../../scratch.ts"
import type { Files } from "../../state/folder.ts"
import { withoutModes } from "../modes.ts"
import { canChangeFolders, changesKind, renamesAmong } from "../support.ts"
import type { Plan } from "../transaction.ts"
import { contentAt } from "./names.ts"

/** One request. With a `source`, it is a rename. */
type Part = Pick<Replace, "path" | "before" | "after"> & { readonly source?: string }

const { absent } = FileState

const FOLDER: FileState.FileState = { kind: "folder" }

/** Only whole files can be written here, so a change at the end of one becomes a replacement. */
const wholeFiles = (fs: Files, changes: ChangeSet): Effect.Effect<ReadonlyArray<Replace>, Failure | Conflict> =>
  Effect.forEach(
    changes,
    Effect.fnUntraced(function* (change) {
      if (change.kind === "replace") return change
      const { path } = change
      const old = yield* contentAt(fs, path)
      if (old === undefined || (change.kind === "retract" && !sameBytes(old.subarray(change.at), change.bytes))) {
        return yield* new Conflict({ paths: [path] })
      }
      const bytes = withEndChanged(old, change)
      return { kind: "replace", path, before: FileState.file(old), after: FileState.file(bytes) } satisfies Replace
    }),
  )

/** Gives new names their parents: one that was to go is a folder after all, and the `missing` are to be made. */
const withParents = Effect.fnUntraced(function* (fs: Files, given: ReadonlyArray<Replace>) {
  const changes = new Map(given.map((change) => [change.path, change]))
  const visited = new Set<string>()
  const missingAbove = Effect.fnUntraced(function* ({ path }: Replace) {
    const missing: Array<string> = []
    for (let folder = dirname(path); !visited.has(folder); folder = dirname(folder)) {
      visited.add(folder)
      const change = changes.get(folder)
      if (change === undefined) {
        if ((yield* fs.stat(folder)) !== undefined) break
        missing.push(folder)
      } else if (change.after.kind !== "absent") continue
      else if (change.before.kind === "folder") changes.delete(folder)
      else changes.set(folder, { ...change, after: FOLDER })
    }
    return missing
  })
  const missing = yield* SideBySide.forEach(
    given.filter(({ before }) => before.kind === "absent"),
    missingAbove,
  )
  return { changes: [...changes.values()], missing: missing.flat() }
})

/** A file that is renamed is changed while it has its old name. */
const partsOf = ({ capabilities }: Files, changes: ReadonlyArray<Replace>): ReadonlyArray<Part> => {
  const renames = renamesAmong(capabilities, changes)
  const sources = new Set(renames.values())
  return changes.flatMap((change): ReadonlyArray<Part> => {
    const source = renames.get(change)
    if (source !== undefined) {
      const edit = FileState.equals(source.before, change.after) ? [] : [{ ...source, after: change.after }]
      return [...edit, { ...change, source: source.path }]
    }
    if (changesKind(change))
      return [
        { ...change, after: absent },
        { ...change, before: absent },
      ]
    return sources.has(change) ? [] : [change]
  })
}

/** What is removed goes last, since it is hardest to take back, unless its name is `needed`. */
const inOrder = (parts: ReadonlyArray<Part>, needed: ReadonlySet<string>): ReadonlyArray<Part> => {
  const rankOf = ({ path, after }: Part) =>
    after.kind === "absent" ? (nearest(needed, path) === undefined ? 3 : 0) : after.kind === "folder" ? 1 : 2
  // A folder comes before its entries, and goes after them.
  const depthOf = ({ path, after }: Part) =>
    after.kind === "folder" ? path.length : after.kind === "absent" ? -path.length : 0
  return parts.toSorted((a, b) => rankOf(a) - rankOf(b) || depthOf(a) - depthOf(b))
}

export const plan = Effect.fnUntraced(function* (
  fs: Files,
  id: string,
  changeSet: ChangeSet,
  _keptInPlace: ReadonlySet<string>,
  parentMode?: number,
) {
  const whole = yield* wholeFiles(fs, changeSet)
  const given = hasModes(fs.capabilities) ? whole : whole.map(withoutModes)
  const { changes, missing } = canChangeFolders(fs.capabilities)
    ? yield* withParents(fs, given)
    : { changes: given, missing: [] }
  const after = { kind: "folder", mode: parentMode } as const
  const parts = [...partsOf(fs, changes), ...missing.map((path): Part => ({ path, before: absent, after }))]
  const needed = new Set(changes.filter(changesKind).map(({ path }) => path))
  const steps = inOrder(parts, needed).map(({ path, before, after, source }, index): NameStep => ({
    kind: "overwrite",
    path,
    before: summarise(before),
    after: summarise(after),
    source,
    scratch: stemOf(dirname(path), id, index),
  }))
  const recorded = [...changes.map((change) => replacementOf(change)), ...missing.map(impliedFolder)]
  return { method: "compensated", steps, recorded, contents: contentsOf(changes) } satisfies Plan
})
