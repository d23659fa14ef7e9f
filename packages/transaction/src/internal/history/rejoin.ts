/**
 * A move that was recorded with its content is taken back from that. If someone has edited the file since, it is taken
 * as the rename and the edit that it amounts to, so that their lines go back with it.
 */
import * as Effect from "effect/Effect"
import { isTail, type Recorded, type Replacement } from "../formats.ts"
import { look } from "../inspect.ts"
import { inOrderOfUndoing, translate } from "../renames.ts"
import type { Files } from "../state/folder.ts"
import { sameSummary } from "./entry.ts"
import type { Part } from "./selection.ts"

const [absent, unread] = [{ kind: "absent" }, { kind: "unread", type: "file" }] as const

const asRename = (source: Replacement, { path, after }: Replacement): ReadonlyArray<Replacement> => [
  { kind: "replace", path, before: absent, after: unread, movedFrom: source.path },
  { kind: "replace", path: source.path, before: unread, after: absent },
  ...(sameSummary(source.before, after)
    ? []
    : [{ kind: "replace", path: source.path, before: source.before, after } as const]),
]

/** `parts` are newest first. Gives nothing if no file that is `disputed` came by such a move. */
export const withMovesAsRenames = Effect.fnUntraced(function* (
  fs: Files,
  parts: ReadonlyArray<Part>,
  disputed: ReadonlyArray<string>,
) {
  const replacements = parts.map(({ changes }) => changes.flatMap((change) => (isTail(change) ? [] : [change])))
  const deleted = new Set(replacements.flat().flatMap(({ path, after }) => (after.kind === "absent" ? [path] : [])))
  /** The names that those files had at this point of the way back. */
  let names = new Set<string>()
  for (const path of disputed) {
    const kind = (yield* look(fs, { path }))?.kind
    if (kind === "file" || (kind === undefined && deleted.has(path))) names.add(path)
  }
  const replaced = new Map<Recorded, ReadonlyArray<Recorded>>()
  for (const changes of replacements) {
    const gone = new Map(changes.filter(({ after }) => after.kind === "absent").map((each) => [each.path, each]))
    const back = new Map<string, string>()
    for (const change of changes) {
      const source = gone.get(change.movedFrom ?? "")
      if (source === undefined) continue
      back.set(change.path, source.path)
      const isOfFile = source.before.kind === "file" && change.before.kind === "absent" && change.after.kind === "file"
      if (isOfFile && names.has(change.path)) replaced.set(change, asRename(source, change)).set(source, [])
    }
    if (back.size > 0) names = new Set([...names].map((name) => translate(back, name)))
  }
  if (replaced.size === 0) return undefined
  return parts.map(({ changes }) => inOrderOfUndoing(changes.flatMap((change) => replaced.get(change) ?? change)))
})
