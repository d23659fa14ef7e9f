/** Turns a change set into the ordered steps that publish it. It looks at the workspace, and changes nothing. */
import { absent, equals, hashOf } from "@emend/fs-service/FileState"
import { FileSystemError, type Info, type Owner, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { Append, ChangeSet, Replace } from "../../ChangeSet.ts"
import { Conflict } from "../../TransactionError.ts"
import { ignoreReasons } from "../effects.ts"
import { isTail, LEAD_BYTES, type NameStep, type Replacement, type Step, summarise, type Tail } from "../formats.ts"
import { contentsOf, impliedFolder, replacementOf, tailOf } from "../history/entry.ts"
import { isRealFolder, look, readRange, spellingKey } from "../inspect.ts"
import { stemOf } from "../scratch.ts"
import type { Files } from "../state/folder.ts"
import type { Plan } from "./transaction.ts"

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
const keepingParents = (changes: ChangeSet): ChangeSet => {
  if (!changes.some((change) => change.kind === "replace" && change.after.kind === "absent")) return changes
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

const missingParents = Effect.fnUntraced(function* (fs: Files, survey: Survey) {
  const { changes } = survey
  const missing: Array<string> = []
  const visited = new Set<string>()
  for (const { path, before } of changes.values()) {
    if (before.kind !== "absent") continue
    for (let folder = dirname(path); !visited.has(folder); folder = dirname(folder)) {
      visited.add(folder)
      const planned = changes.get(folder)?.after.kind
      const found = planned ?? (yield* look(fs, { path: folder, exact: isRespelled(survey, folder) }))?.kind
      if (found === undefined) missing.push(folder)
      else if (planned === "folder" || (planned === undefined && (yield* isRealFolder(fs, folder)))) break
      else if (planned === undefined && found !== "file") return yield* new Conflict({ paths: [folder] })
      else return yield* new FileSystemError({ reason: "NotAFolder", operation: "create", path })
    }
  }
  return missing
})

/** Marks the removals of files that are written in place under another name, and refuses to give a file two contents. */
const withAliases = Effect.fnUntraced(function* (steps: ReadonlyArray<Step>, infos: ReadonlyMap<string, Info>) {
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
  return steps.map((step) =>
    step.kind === "remove" && results.has(infos.get(step.path)?.identity ?? "") ? { ...step, aliased: true } : step,
  )
})

/** A file that can be appended to may still not be readable. */
const leadOf = (fs: Files, { path }: Append, { size }: Info) =>
  Effect.map(
    ignoreReasons(readRange(fs, path, Math.max(0, size - LEAD_BYTES), size), "PermissionDenied"),
    (bytes) => bytes && hashOf(bytes),
  )

/** A change set, and what is known of the workspace around it. */
interface Survey {
  readonly changes: Map<string, Replace>
  readonly infos: Map<string, Info>
  /** The spelling keys of the names that go away. */
  readonly leaving: Set<string>
  /** The sources of moves whose inode has been given to a target. */
  readonly claimed: Set<string>
  /** The owners that a new file cannot be given. */
  readonly keptInPlace: ReadonlySet<string>
}

const isRespelled = ({ leaving }: Survey, path: string) => leaving.size > 0 && leaving.has(spellingKey(path))

const canGiveTo = ({ keptInPlace }: Survey, owner: Owner | undefined) =>
  keptInPlace.size === 0 || !keptInPlace.has(ownerKey(owner))

/** The nearest folder that is there both before and after. */
const lastingFolder = (survey: Survey, path: string): string => {
  const folder = dirname(path)
  const change = survey.changes.get(folder)
  const lasts = change === undefined || (change.before.kind === "folder" && change.after.kind === "folder")
  return lasts ? folder : lastingFolder(survey, folder)
}

const sourceOf = ({ changes, claimed }: Survey, { movedFrom = "", after }: Replace) => {
  const source = changes.get(movedFrom)
  const leaves = source?.after.kind === "absent" || source?.after.kind === "folder"
  if (!leaves || after.kind !== "file" || !equals(source.before, after)) return undefined
  return claimed.size < claimed.add(movedFrom).size ? movedFrom : undefined
}

/** A step that is still to be placed among the others, which gives it its `scratch`. */
type Unplaced = Omit<NameStep, "scratch"> & { scratch: string }

const stepsOf = (survey: Survey, change: Replace): ReadonlyArray<Unplaced> => {
  const { path, before, after, movedFrom } = change
  const info = survey.infos.get(path)
  const inPlace = info !== undefined && (info.links > 1 || !canGiveTo(survey, info.owner))
  const model = info?.kind === "file" ? info : survey.infos.get(movedFrom ?? "")
  const keepsMode = after.kind === "file" && after.mode === undefined && model?.kind === "file"
  const owner = [change.owner, model?.owner].find((each) => each && canGiveTo(survey, each))
  // Only a new file can be given to another owner.
  const changesHands = owner !== undefined && ownerKey(owner) !== ownerKey(info?.owner)
  const isAnotherFile = before.kind === "file" && after.kind === "file" && (change.renewed || changesHands)
  return (isAnotherFile ? (["update"] as const) : kindsOf(change, inPlace)).map((kind) => ({
    kind,
    path,
    before: summarise(before),
    after: summarise(keepsMode ? { ...after, mode: model.mode } : after),
    owner: isAnotherFile ? owner : (model?.owner ?? (kind === "update" ? undefined : change.owner)),
    source: kind === "create" ? sourceOf(survey, change) : undefined,
    exact: before.kind === "absent" && isRespelled(survey, path) ? true : undefined,
    scratch: "",
  }))
}

/** Whose a name was, where taking its change back must restore that. A set-id bit must never return to another owner. */
const ownerToRestore = ({ before, after, renewed, owner }: Replace, info: Info | undefined) =>
  after.kind !== before.kind || renewed || owner || (info?.mode ?? 0) & SET_ID ? info?.owner : undefined

/** Whether the steps are a single atomic operation, after which the tree itself shows that it happened. */
const isLone = ([step, ...others]: ReadonlyArray<Step>): boolean =>
  others.length === 0 &&
  (step?.kind === "update" || step?.kind === "create" || step?.kind === "remove") &&
  step.before.kind !== "folder"

export const plan = Effect.fnUntraced(function* (
  fs: Files,
  id: string,
  changeSet: ChangeSet,
  keptInPlace: ReadonlySet<string>,
) {
  const survey: Survey = { changes: new Map(), infos: new Map(), leaving: new Set(), claimed: new Set(), keptInPlace }
  const { changes, infos } = survey
  const tails: Array<Tail> = []
  const replaced: Array<Replacement> = []
  let creates = false
  for (const change of keepingParents(changeSet)) {
    const isNew = change.kind === "replace" && change.before.kind === "absent"
    const info = isNew ? undefined : yield* look(fs, change)
    if (info !== undefined) infos.set(change.path, info)
    if (change.kind === "replace" && (isNew || info !== undefined)) {
      creates ||= isNew
      changes.set(change.path, change)
      replaced.push(replacementOf(change, ownerToRestore(change, info)))
      if (change.after.kind === "absent") survey.leaving.add(spellingKey(change.path))
    } else if (change.kind === "replace" || info?.kind !== "file") return yield* new Conflict({ paths: [change.path] })
    else if (change.kind === "retract") tails.push(tailOf(change, info.size))
    else tails.push({ ...tailOf(change, info.size), lead: yield* leadOf(fs, change, info) })
  }

  const implied = creates ? yield* missingParents(fs, survey) : []
  for (const path of implied) changes.set(path, { kind: "replace", path, before: absent, after: { kind: "folder" } })

  const steps: Array<Unplaced | Tail> = [...tails]
  for (const change of changes.values()) steps.push(...stepsOf(survey, change))
  steps.sort(inOrder)
  steps.forEach((step, index) => {
    if (!isTail(step)) step.scratch = stemOf(lastingFolder(survey, step.path), id, index)
  })
  return {
    method: isLone(steps) ? "lone" : "staged",
    steps: steps.length > 1 ? yield* withAliases(steps, infos) : steps,
    recorded: [...replaced, ...tails, ...implied.map(impliedFolder)],
    contents: contentsOf(changeSet),
  } satisfies Plan
})
