/** Turns a change set into the ordered steps that publish it. It looks at the workspace, and changes nothing. */
import { absent, equals, hashOf } from "@emend/fs-service/FileState"
import { FileSystemError, type Info, type Owner, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { Append, ChangeSet, Replace } from "../../ChangeSet.ts"
import { Conflict } from "../../TransactionError.ts"
import { unless } from "../effects.ts"
import { LEAD_BYTES, type NameStep, type Replacement, type Step, summarise, type Tail } from "../formats.ts"
import { replacementOf, tailOf } from "../history/entry.ts"
import { isRealFolder, look, readRange, spellingKey } from "../inspect.ts"
import { stemOf } from "../scratch.ts"
import type { Files } from "../state/folder.ts"

export interface Plan {
  readonly steps: ReadonlyArray<Step>
  /** Missing parents that the steps make. */
  readonly implied: ReadonlyArray<string>
  /** The appends and retractions, with the offsets at which they start. */
  readonly tails: ReadonlyArray<Tail>
  /** The other changes, as the history records them. */
  readonly replaced: ReadonlyArray<Replacement>
}

export const ownerKey = (owner: Owner | undefined): string => `${owner?.uid}:${owner?.gid}`

const SET_ID = 0o6000

/** Names go first, so that others can take them. What is hardest to take back comes last. */
const order = ["remove", "makeFolder", "create", "update", "setMode", "overwrite", "retract", "append"]

/** A folder is removed after its entries, and made before them. */
const inOrder = (a: Pick<Step, "kind" | "path">, b: Pick<Step, "kind" | "path">) =>
  order.indexOf(a.kind) - order.indexOf(b.kind) ||
  (a.kind === "remove" ? b.path.length - a.path.length : a.kind === "makeFolder" ? a.path.length - b.path.length : 0)

const kindsOf = ({ before, after }: Replace, inPlace: boolean): ReadonlyArray<NameStep["kind"]> => {
  if (after.kind === "absent") return ["remove"]
  const make = after.kind === "folder" ? "makeFolder" : "create"
  if (before.kind === "absent") return [make]
  if (before.kind === "folder") return after.kind === "folder" ? ["setMode"] : ["remove", make]
  if (after.kind === "folder") return ["remove", make]
  if (before.kind !== "file" || after.kind !== "file") return ["update"]
  return before.hash === after.hash ? ["setMode"] : inPlace ? ["overwrite"] : ["update"]
}

/** A name that is given up may be needed as the parent of a new file, and then it becomes, or stays, a folder. */
export const keepingParents = (changes: ChangeSet): ChangeSet => {
  const needed = new Set<string>()
  for (const change of changes) {
    if (change.kind !== "replace" || change.after.kind === "absent") continue
    for (let folder = dirname(change.path); !needed.has(folder); folder = dirname(folder)) needed.add(folder)
  }
  return changes.flatMap((change): ChangeSet => {
    if (change.kind !== "replace" || change.after.kind !== "absent" || !needed.has(change.path)) return [change]
    return change.before.kind === "folder" ? [] : [{ ...change, after: { kind: "folder" } }]
  })
}

const missingParents = Effect.fnUntraced(function* (
  fs: Files,
  changes: ReadonlyMap<string, Replace>,
  respelled: (path: string) => boolean,
) {
  const missing: Array<string> = []
  const visited = new Set<string>()
  for (const { path, before } of changes.values()) {
    if (before.kind !== "absent") continue
    for (let folder = dirname(path); !visited.has(folder); folder = dirname(folder)) {
      visited.add(folder)
      const planned = changes.get(folder)?.after.kind
      const found = planned ?? (yield* look(fs, { path: folder, exact: respelled(folder) }))?.kind
      if (found === undefined) missing.push(folder)
      else if (planned === "folder" || (planned === undefined && (yield* isRealFolder(fs, folder)))) break
      else if (planned === undefined && found !== "file") return yield* new Conflict({ paths: [folder] })
      else return yield* new FileSystemError({ reason: "NotAFolder", operation: "create", path })
    }
  }
  return missing
})

/** Finds the files that are written in place, and refuses to give one of them two contents under two names. */
const writtenInPlace = Effect.fnUntraced(function* (steps: ReadonlyArray<Step>, infos: ReadonlyMap<string, Info>) {
  const results = new Map<string, string>()
  for (const step of steps) {
    const identity = infos.get(step.path)?.identity
    if (identity === undefined || order.indexOf(step.kind) < order.indexOf("setMode")) continue
    if (results.has(identity)) {
      if ("after" in step && results.get(identity) === JSON.stringify(step.after)) continue
      return yield* new Unsupported({ operation: "make different changes to two hard links of", path: step.path })
    }
    results.set(identity, "after" in step ? JSON.stringify(step.after) : "")
  }
  return new Set(results.keys())
})

/** A file that can be appended to may still not be readable. */
const leadOf = (fs: Files, { path }: Append, { size }: Info) =>
  Effect.map(
    unless(readRange(fs, path, Math.max(0, size - LEAD_BYTES), size), "PermissionDenied"),
    (bytes) => bytes && hashOf(bytes),
  )

/** `keptInPlace` lists the owners that a new file cannot be given. */
export const plan = Effect.fnUntraced(function* (
  fs: Files,
  id: string,
  changeSet: ChangeSet,
  keptInPlace: ReadonlySet<string>,
) {
  const infos = new Map<string, Info>()
  const changes = new Map<string, Replace>()
  const tails: Array<Tail> = []
  for (const change of changeSet) {
    if (change.kind === "replace") changes.set(change.path, change)
    if (change.kind === "replace" && change.before.kind === "absent") continue
    const info = yield* look(fs, change)
    if (info === undefined || (change.kind !== "replace" && info.kind !== "file")) {
      return yield* new Conflict({ paths: [change.path] })
    }
    infos.set(change.path, info)
    if (change.kind === "retract") tails.push(tailOf(change, info.size))
    if (change.kind === "append") tails.push({ ...tailOf(change, info.size), lead: yield* leadOf(fs, change, info) })
  }

  const replaced = [...changes.values()].map((change) => {
    const info = infos.get(change.path)
    // A set-id bit must never come back under another owner.
    const ownerMatters =
      change.after.kind !== change.before.kind || change.renewed || change.owner || (info?.mode ?? 0) & SET_ID
    return { ...replacementOf(change), owner: ownerMatters ? info?.owner : undefined }
  })

  const leaving = new Set<string>()
  for (const { path, after } of changes.values()) if (after.kind === "absent") leaving.add(spellingKey(path))
  const respelled = (path: string) => leaving.has(spellingKey(path))
  const implied = yield* missingParents(fs, changes, respelled)
  for (const path of implied) changes.set(path, { kind: "replace", path, before: absent, after: { kind: "folder" } })

  /** The nearest folder that is there both before and after. */
  const lastingFolder = (path: string): string => {
    const change = changes.get(dirname(path))
    const lasts = change === undefined || (change.before.kind === "folder" && change.after.kind === "folder")
    return lasts ? dirname(path) : lastingFolder(dirname(path))
  }
  const claimed = new Set<string>()
  const sourceOf = ({ movedFrom = "", after }: Replace) => {
    const source = changes.get(movedFrom)
    const leaves = source?.after.kind === "absent" || source?.after.kind === "folder"
    if (!leaves || after.kind !== "file" || !equals(source.before, after)) return undefined
    return claimed.size < claimed.add(movedFrom).size ? movedFrom : undefined
  }
  const stepsOf = (change: Replace): ReadonlyArray<Omit<NameStep, "scratch">> => {
    const { path, before, after, movedFrom } = change
    const info = infos.get(path)
    const inPlace = info !== undefined && (info.links > 1 || keptInPlace.has(ownerKey(info.owner)))
    const model = info?.kind === "file" ? info : infos.get(movedFrom ?? "")
    const keptMode = after.kind === "file" && model?.kind === "file" ? { mode: after.mode ?? model.mode } : undefined
    const owner = [change.owner, model?.owner].find((each) => each && !keptInPlace.has(ownerKey(each)))
    // Only a new file can be given to another owner.
    const changesHands = owner !== undefined && ownerKey(owner) !== ownerKey(info?.owner)
    const isAnotherFile = before.kind === "file" && after.kind === "file" && (change.renewed || changesHands)
    return (isAnotherFile ? (["update"] as const) : kindsOf(change, inPlace)).map((kind) => ({
      kind,
      path,
      before: summarise(before),
      after: { ...summarise(after), ...keptMode },
      owner: isAnotherFile ? owner : (model?.owner ?? (kind === "update" ? undefined : change.owner)),
      source: kind === "create" ? sourceOf(change) : undefined,
      exact: before.kind === "absent" && respelled(path) ? true : undefined,
    }))
  }

  const steps = [...[...changes.values()].flatMap(stepsOf), ...tails]
    .sort(inOrder)
    .map((step, index): Step =>
      "before" in step ? { ...step, scratch: stemOf(lastingFolder(step.path), id, index) } : step,
    )
  const rewritten = yield* writtenInPlace(steps, infos)
  const isAliased = (step: Step) => rewritten.has(infos.get(step.path)?.identity ?? "")
  return {
    steps: steps.map((step) => (step.kind === "remove" && isAliased(step) ? { ...step, aliased: true } : step)),
    implied,
    tails,
    replaced,
  } satisfies Plan
})
