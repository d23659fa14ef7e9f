/** Which files must stay the files that they are, and which must not: hard links, and ACLs that cannot be copied. */
import * as FileState from "@emend/fs-service/FileState"
import { type Failure, type Info, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { isDeepStrictEqual } from "node:util"
import { type Change, isInstalled, type Replace } from "../../ChangeSet.ts"
import { Conflict } from "../../TransactionError.ts"
import { attributesOf, isForeign, SET_GID, SET_UID } from "../attributes.ts"
import { sameBytes, withEndChanged } from "../bytes.ts"
import type { Step } from "../formats.ts"
import type { Files } from "../state/folder.ts"

/** A file that a package manager has linked from its store. */
export const isShared = (path: string, info: Info | undefined): boolean =>
  info?.kind === "file" && info.links > 1 && isInstalled(path)

/** The same change, as one that puts a new file at the name. */
export const unshared = Effect.fnUntraced(function* (
  fs: Files,
  change: Change,
  { mode }: Info,
): Effect.fn.Return<Replace, Failure | Conflict> {
  const { path } = change
  if (change.kind === "replace") return change.after.kind === "file" ? { ...change, renewed: true } : change
  const old = yield* fs.readFile(path)
  if (change.kind === "retract" && !sameBytes(old.subarray(change.at), change.bytes)) {
    return yield* new Conflict({ paths: [path] })
  }
  const bytes = withEndChanged(old, change)
  const [before, after] = [FileState.file(old, mode), FileState.file(bytes, mode)]
  return { kind: "replace", path, before, after, renewed: true }
})

/** A file that is written anew in place of a move keeps its attributes. It is refused if that would cut a link. */
export const likeOrigin = Effect.fnUntraced(function* (fs: Files, change: Change) {
  if (change.kind !== "replace" || change.origin === undefined || change.after.kind !== "file") return change
  const { origin, after } = change
  const info = yield* fs.stat(origin)
  if (info?.kind !== "file") return change
  if (info.links > 1 && !isInstalled(origin) && FileState.hashOf(yield* fs.readFile(origin)) !== after.hash) {
    return yield* new Unsupported({
      operation: "keep the hard links, while it is both edited and swapped, of",
      path: origin,
    })
  }
  const { values } = yield* attributesOf(fs, origin)
  return { ...change, after: { ...after, mode: after.mode ?? info.mode }, attributes: values }
})

const IN_PLACE = new Set(["setMode", "overwrite", "retract", "append"])

/** A write clears the set-id bits. Only who could have made the file can set them again, even to take it back. */
export const checkSetId = Effect.fnUntraced(function* (
  fs: Files,
  steps: ReadonlyArray<Step>,
  infos: ReadonlyMap<string, Info>,
) {
  for (const step of steps) {
    const { kind, path } = step
    const { mode = 0, owner } = infos.get(path) ?? {}
    const bits = owner?.uid === process.geteuid?.() ? SET_GID : SET_UID | SET_GID
    const writes =
      step.kind === "update"
        ? isDeepStrictEqual(step.owner, owner) && step.after.kind === "file"
        : IN_PLACE.has(kind) && kind !== "setMode"
    if (!writes || (mode & bits) === 0 || !isForeign(fs, owner)) continue
    return yield* new Unsupported({ operation: "keep another user's or group's set-id bit while writing", path })
  }
})

/** Marks the removals of files that are written in place under another name, and refuses to give a file two contents. */
export const withAliases = Effect.fnUntraced(function* (steps: ReadonlyArray<Step>, infos: ReadonlyMap<string, Info>) {
  const results = new Map<string, string>()
  for (const step of steps) {
    const identity = infos.get(step.path)?.identity
    if (identity === undefined || !IN_PLACE.has(step.kind)) continue
    if (results.has(identity)) {
      if ("after" in step && results.get(identity) === JSON.stringify(step.after)) continue
      return yield* new Unsupported({ operation: "make different changes to two hard links of", path: step.path })
    }
    results.set(identity, "after" in step ? JSON.stringify(step.after) : "")
  }
  return steps.map((step) =>
    step.kind === "remove" && results.has(infos.get(step.path)?.identity ?? "") ? { ...step, aliased: true } : step,
  )
})
