/** Looks at the workspace around a change set: what each name holds, and which folders are missing. */
import { FileSystemError, type Info, type Owner } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { Append, Change, ChangeSet, Replace, Retract } from "../../ChangeSet.ts"
import { Conflict } from "../../TransactionError.ts"
import { attributesOf } from "../attributes.ts"
import { isRealFolder, look, spellingKey } from "../inspect.ts"
import { isArrival, isDeparture, nearest, originOf } from "../renames.ts"
import { type Files, newId } from "../state/folder.ts"
import { stampOf } from "../trees.ts"
import { keepingWhole } from "./keeping.ts"
import { isShared, likeOrigin, unshared } from "./links.ts"

export const ownerKey = (owner: Owner | undefined): string => `${owner?.uid}:${owner?.gid}`

export interface Survey {
  readonly replaces: Array<Replace>
  readonly tails: Array<{ readonly change: Append | Retract; readonly info: Info }>
  /** The changes to what exists, apart from renames. */
  readonly old: Map<string, Replace>
  /** The changes that make a name. */
  readonly fresh: Map<string, Replace>
  /** The names that are renamed away. */
  readonly lifted: Set<string>
  /** Where each name that is renamed to comes from. */
  readonly landed: Map<string, string>
  readonly infos: Map<string, Info>
  readonly attributes: Map<string, Effect.Success<ReturnType<typeof attributesOf>>>
  /** The spelling keys of the names that go away. */
  readonly leaving: Set<string>
  /** The owners that a new file cannot be given, or not with its attributes. */
  readonly keptInPlace: ReadonlySet<string>
}

export const isRespelled = ({ leaving }: Survey, path: string) => leaving.size > 0 && leaving.has(spellingKey(path))

export const canGiveTo = ({ keptInPlace }: Survey, owner: Owner | undefined) =>
  keptInPlace.size === 0 || !keptInPlace.has(ownerKey(owner))

/** Whether a new file could not stand in for this one. */
export const mustLast = (survey: Survey, path: string): boolean => {
  const info = survey.infos.get(path)
  if (info?.kind !== "file" || isShared(path, info)) return false
  if (survey.old.get(path)?.keepsInode) return true
  return info.links > 1 || !canGiveTo(survey, info.owner) || survey.attributes.get(path)?.complete === false
}

/** The nearest folder that is there both before and after. */
export const lastingFolder = (survey: Survey, path: string): string => {
  const folder = dirname(path)
  const change = survey.old.get(folder)
  const moves = (nearest(survey.lifted, folder) ?? nearest(survey.landed, folder)) !== undefined
  const stays = change === undefined || (change.before.kind === "folder" && change.after.kind === "folder")
  return stays && !moves && !survey.fresh.has(folder) ? folder : lastingFolder(survey, folder)
}

/** A name that is given up may be needed as the parent of a new file, and then it becomes, or stays, a folder. */
const keepingParents = (changes: ChangeSet, { lifted, landed }: Survey): ChangeSet => {
  if (!changes.some((change) => change.kind === "replace" && change.after.kind === "absent")) return changes
  const needed = new Set<string>()
  const made = new Set<string>()
  for (const change of changes) {
    if (change.kind !== "replace" || change.after.kind === "absent") continue
    if (change.before.kind === "absent") made.add(change.path)
    else if (nearest(lifted, change.path) !== undefined) continue
    for (let folder = dirname(change.path); !needed.has(folder); folder = dirname(folder)) needed.add(folder)
  }
  return changes.flatMap((change): ChangeSet => {
    const { path } = change
    if (change.kind !== "replace" || change.after.kind !== "absent" || !needed.has(path)) return [change]
    if (made.has(path) || (nearest(lifted, path) ?? nearest(landed, path)) !== undefined) return [change]
    return change.before.kind === "folder" ? [] : [{ ...change, after: { kind: "folder" } }]
  })
}

export const missingParents = Effect.fnUntraced(function* (fs: Files, survey: Survey) {
  const visited = new Set<string>()
  const missingAbove = Effect.fnUntraced(function* (path: string) {
    const missing: Array<string> = []
    for (let folder = dirname(path); !visited.has(folder); folder = dirname(folder)) {
      visited.add(folder)
      const origin = originOf(survey, folder)
      const after = (survey.fresh.get(folder) ?? survey.old.get(origin ?? ""))?.after
      const planned = after?.kind === "unread" ? after.type : after?.kind
      const name = origin === undefined ? undefined : { path: origin, exact: isRespelled(survey, origin) }
      const found = planned ?? (name && (yield* look(fs, name))?.kind)
      if (found === undefined || found === "absent") missing.push(folder)
      else if (planned === "folder" || (planned === undefined && (yield* isRealFolder(fs, origin ?? folder)))) break
      else if (planned === undefined && found !== "file") return yield* new Conflict({ paths: [folder] })
      else return yield* new FileSystemError({ reason: "NotAFolder", operation: "create", path })
    }
    return missing
  })
  return (yield* SideBySide.forEach([...survey.fresh.keys()], missingAbove)).flat()
})

export const surveyOf = Effect.fnUntraced(function* (fs: Files, changes: ChangeSet, keptInPlace: ReadonlySet<string>) {
  const survey: Survey = {
    replaces: [],
    tails: [],
    old: new Map(),
    fresh: new Map(),
    lifted: new Set(),
    landed: new Map(),
    infos: new Map(),
    attributes: new Map(),
    leaving: new Set(),
    keptInPlace,
  }
  for (const change of changes) {
    if (change.kind !== "replace") continue
    if (isDeparture(change)) survey.lifted.add(change.path)
    if (isArrival(change)) survey.landed.set(change.path, change.movedFrom ?? change.path)
  }
  const isFresh = (change: Change) => change.kind === "replace" && change.before.kind === "absent"
  const inspect = Effect.fnUntraced(function* (change: Change) {
    const given = yield* likeOrigin(fs, change)
    return { given, info: isFresh(given) ? undefined : yield* look(fs, given) }
  })
  const planned = yield* keepingWhole(fs, keepingParents(changes, survey))
  for (const { given, info } of yield* SideBySide.forEach(planned, inspect)) {
    const { path } = given
    if (given.kind === "replace" && isFresh(given)) {
      survey.fresh.set(path, given)
      survey.replaces.push(given)
      continue
    }
    if (info === undefined || (given.kind !== "replace" && info.kind !== "file")) {
      return yield* new Conflict({ paths: [path] })
    }
    survey.infos.set(path, info)
    let change = isShared(path, info) ? yield* unshared(fs, given, info) : given
    if (change.kind !== "replace") {
      survey.tails.push({ change, info })
      continue
    }
    if (change.after.kind === "absent") survey.leaving.add(spellingKey(path))
    if (!isDeparture(change)) survey.old.set(path, change)
    else if (change.kept !== undefined) {
      const stamp = yield* stampOf({ fs, path })
      change = { ...change, kept: { ...change.kept, id: change.kept.id ?? newId(), stamp } }
    }
    if (!isDeparture(change) && (info.kind === "file" || info.kind === "folder")) {
      survey.attributes.set(path, yield* attributesOf(fs, path))
    }
    survey.replaces.push(change)
  }
  return survey
})
