/** Turns a change set into the ordered steps that publish it. It looks at the workspace, and changes nothing. */
import { absent, equals, hashOf } from "@emend/fs-service/FileState"
import type { Info } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import type { Append, Change, ChangeSet, Replace } from "../../ChangeSet.ts"
import { SET_GID, SET_UID, withGroupOf } from "../attributes.ts"
import { ignoreReasons } from "../effects.ts"
import { isTail, LEAD_BYTES, type NameStep, type Replacement, type Step, summarise, type Tail } from "../formats.ts"
import { contentsOf, impliedFolder, replacementOf, tailOf } from "../history/entry.ts"
import { inodeOf, linkOf } from "../history/relink.ts"
import { look, readRange } from "../inspect.ts"
import { inOrderOfUndoing, isDeparture, isRename, nearest } from "../renames.ts"
import { stemOf } from "../scratch.ts"
import type { Files } from "../state/folder.ts"
import { type Access, accessOf, isReplaced } from "./access.ts"
import { checkSetId, withAliases } from "./links.ts"
import { inOrder, type Unplaced } from "./order.ts"
import {
  canGiveTo,
  isRespelled,
  lastingFolder,
  missingParents,
  mustLast,
  ownerKey,
  type Survey,
  surveyOf,
} from "./survey.ts"
import type { Plan } from "./transaction.ts"

const kindsOf = ({ before, after }: Replace, inPlace: boolean): ReadonlyArray<NameStep["kind"]> => {
  if (after.kind === "absent") return ["remove"]
  const make = after.kind === "folder" ? "makeFolder" : "create"
  if (before.kind === "absent") return [make]
  if (before.kind === "folder") return after.kind === "folder" ? ["setMode"] : ["remove", make]
  if (after.kind === "folder") return ["remove", make]
  if (before.kind !== "file" || after.kind !== "file") return ["update"]
  return before.hash === after.hash ? ["setMode"] : inPlace ? ["overwrite"] : ["update"]
}

/** A file that can be appended to may still not be readable. */
const leadOf = (fs: Files, { path }: Append, { size }: Info) =>
  Effect.map(
    ignoreReasons(readRange(fs, path, Math.max(0, size - LEAD_BYTES), size), "PermissionDenied"),
    (bytes) => bytes && hashOf(bytes),
  )

const exactAt = (survey: Survey, { path, before }: Replace) =>
  before.kind === "absent" && isRespelled(survey, path) ? true : undefined

const keptOf = ({ kept }: Replace) =>
  kept?.id === undefined ? undefined : { id: kept.id, size: kept.size, digest: kept.digest, stamp: kept.stamp }

const renameSteps = (survey: Survey, change: Replace): ReadonlyArray<Unplaced> => {
  const [{ path, movedFrom: source }, kept] = [change, keptOf(change)]
  const halves = isDeparture(change) ? (["lift", "keep"] as const) : (["land", "fetch"] as const)
  return halves.slice(0, kept === undefined ? 1 : 2).map((kind) => ({
    kind,
    path,
    before: summarise(change.before),
    after: summarise(change.after),
    source,
    kept,
    identity: survey.infos.get(source ?? path)?.identity,
    exact: exactAt(survey, change),
    scratch: "",
  }))
}

/** A file with no other name can be written in place instead, and so keep attributes that cannot be read. */
const mustRenew = ({ infos, attributes }: Survey, change: Replace) =>
  change.renewed === true &&
  (infos.get(change.path)?.links !== 1 ||
    attributes.get(change.path)?.complete !== false ||
    (change.origin ?? change.attributes ?? change.lostAcl) !== undefined)

const stepsOf = (survey: Survey, access: Access, change: Replace, linkTo = change.linkTo): ReadonlyArray<Unplaced> => {
  if (isRename(change)) return renameSteps(survey, change)
  const { path, before, after, movedFrom = "" } = change
  const info = before.kind === "absent" ? undefined : survey.infos.get(path)
  const modelPath = info?.kind === "file" ? path : movedFrom
  const model = survey.infos.get(modelPath)
  const keepsMode = after.kind === "file" && after.mode === undefined && model?.kind === "file"
  const wanted = change.owner ?? model?.owner
  const owner = [wanted, wanted && withGroupOf(wanted), model?.owner].find((each) => each && canGiveTo(survey, each))
  // Only a new file can be given to another owner.
  const changesHands = [change.owner, owner].every((each) => each && ownerKey(each) !== ownerKey(info?.owner))
  // Where a link cannot be made, a copy takes its place.
  const source = canGiveTo(survey, wanted) ? linkTo : undefined
  const isAnotherFile = before.kind === "file" && after.kind === "file" && (mustRenew(survey, change) || changesHands)
  const modelled = model?.kind === after.kind ? survey.attributes.get(modelPath) : undefined
  const kinds = isAnotherFile ? (["update"] as const) : kindsOf(change, mustLast(survey, path))
  const makes = (kind: NameStep["kind"]) =>
    after.kind !== "symlink" && ["create", "update", "makeFolder"].includes(kind)
  const isAnew = source === undefined && kinds.some(makes)
  const attributes = change.attributes ?? modelled?.values
  const asked = keepsMode ? { ...after, mode: model.mode } : after
  const given = kinds.some(makes) ? owner : info?.owner
  const made = access.narrow(change, asked, { isAnew, given, owner: wanted, attributes })
  return kinds.map((kind) => ({
    kind,
    path,
    before: summarise(before),
    after: summarise(made),
    owner: makes(kind) ? owner : (model?.owner ?? (kind === "update" ? undefined : change.owner)),
    attributes: kind === "remove" ? survey.attributes.get(path)?.values : attributes,
    modified: change.modified,
    source: makes(kind) ? source : undefined,
    exact: exactAt(survey, change),
    scratch: "",
  }))
}

/** A file that moves keeps its inode: if it is unchanged, or by being changed in place if no new file would do. */
const allSteps = (survey: Survey, access: Access): ReadonlyArray<Unplaced> => {
  const steps = new Map<Replace, ReadonlyArray<Unplaced>>()
  const claimed = new Set<Replace>()
  for (const change of survey.fresh.values()) {
    const { after, movedFrom = "" } = change
    const source = survey.old.get(movedFrom)
    const leaves = source?.after.kind === "absent" || source?.after.kind === "folder"
    if (!leaves || after.kind !== "file" || source.before.kind !== "file" || claimed.has(source)) continue
    claimed.add(source)
    const isSame = equals(source.before, after)
    const canBeCopied = !access.unknown.has(movedFrom) && canGiveTo(survey, survey.infos.get(movedFrom)?.owner)
    if (isSame && canBeCopied) steps.set(change, stepsOf(survey, access, change, movedFrom))
    else if (isSame || mustLast(survey, movedFrom)) {
      const unread = { kind: "unread", type: "file" } as const
      const made = source.after.kind === "folder" ? [{ ...source, before: absent }] : []
      const { owner, attributes, lostAcl } = change
      const outcome = { isAnew: lostAcl !== undefined, given: survey.infos.get(movedFrom)?.owner, owner, attributes }
      const edit = isSame ? [] : [{ ...source, after: access.narrow(change, after, outcome), renewed: false }]
      const parts = [...edit, { ...source, before: unread, after: absent }, ...made]
      steps.set(
        source,
        parts.flatMap((part) => stepsOf(survey, access, part)),
      )
      steps.set(change, stepsOf(survey, access, { ...change, after: unread }))
    }
  }
  return survey.replaces.flatMap((change) => steps.get(change) ?? stepsOf(survey, access, change))
}

/** Gives each step its scratch names, and the second half of a rename those of the first. */
const place = Effect.fnUntraced(function* (
  fs: Files,
  survey: Survey,
  id: string,
  steps: ReadonlyArray<Unplaced | Tail>,
) {
  const parked = new Map<string, string>()
  const vacated = new Set<string>()
  for (const [index, step] of steps.entries()) {
    if (isTail(step)) continue
    const { kind, path, source = path, kept } = step
    step.scratch = stemOf(lastingFolder(survey, path), id, index)
    if (kind === "lift" || kind === "fetch") parked.set(kept?.id ?? path, step.scratch)
    if (kind === "land" || kind === "keep") {
      step.parked = parked.get(kept?.id ?? source)
      if (!parked.delete(kept?.id ?? source)) return yield* Effect.die(new Error(`Nothing is renamed to ${path}.`))
    }
    if (kind === "lift" || (kind === "remove" && step.after.kind === "absent")) vacated.add(path)
    const found = step.before.kind === "absent" && nearest(vacated, path) !== undefined && (yield* look(fs, step))
    if (found) step.occupant = found.identity ?? ""
  }
  if (parked.size > 0) return yield* Effect.die(new Error(`${[...parked.keys()].join(", ")} is renamed to nowhere.`))
})

/** What taking a change back must restore. A set-id bit must never return to another owner. */
const recordOf = ({ infos, attributes }: Survey, access: Access, change: Replace): Replacement => {
  const { path, before } = change
  const info = before.kind === "absent" || isDeparture(change) ? undefined : infos.get(path)
  const isGone = info !== undefined && isReplaced(change)
  const owner = isGone || (info?.mode ?? 0) & (SET_UID | SET_GID) ? info?.owner : undefined
  const recorded = replacementOf({ ...change, after: access.narrowed.get(change)?.state ?? change.after }, owner)
  const found = isGone ? attributes.get(path) : undefined
  const unknownAcl = (found !== undefined && access.unknown.has(path)) || undefined
  const values = found?.values ?? (found?.complete === false && !unknownAcl ? {} : undefined)
  const modified = isGone && info.kind === "file" ? info.modified : undefined
  const inode = info && (change.keepsInode ? inodeOf(info) : linkOf(path, info))
  return { ...recorded, modified, inode, attributes: values, unknownAcl, kept: keptOf(change) }
}

/** Whether the steps are a single atomic operation, after which the tree itself shows that it happened. */
const isLone = ([step, ...others]: ReadonlyArray<Step>): boolean =>
  others.length === 0 &&
  (step?.kind === "update" || step?.kind === "create" || step?.kind === "remove") &&
  step.before.kind !== "folder"

/** The history must hold the mode that a file really gets, or the file would seem to have been changed since. */
const asStored = (fs: Files, change: Change): Change => {
  if (change.kind !== "replace" || change.after.kind !== "file" || change.after.mode === undefined) return change
  const mode = fs.storedMode?.(change.after.mode)
  return mode === undefined ? change : { ...change, after: { ...change.after, mode } }
}

export const plan = Effect.fnUntraced(function* (
  fs: Files,
  id: string,
  changeSet: ChangeSet,
  keptInPlace: ReadonlySet<string>,
  parentMode?: number,
) {
  const survey = yield* surveyOf(
    fs,
    changeSet.map((change) => asStored(fs, change)),
    keptInPlace,
  )
  const tails: Array<Tail> = []
  for (const { change, info } of survey.tails) {
    const tail = { ...tailOf(change, info.size), inode: linkOf(change.path, info) }
    tails.push(change.kind === "retract" ? tail : { ...tail, lead: yield* leadOf(fs, change, info) })
  }
  const asked = [...survey.replaces]
  const contents = contentsOf([...survey.replaces, ...survey.tails.map(({ change }) => change)])

  const implied = yield* missingParents(fs, survey)
  for (const path of implied) {
    const change: Replace = { kind: "replace", path, before: absent, after: { kind: "folder", mode: parentMode } }
    survey.fresh.set(path, change)
    survey.replaces.push(change)
  }

  const access = yield* accessOf(fs, survey)
  const steps = inOrder([...tails, ...allSteps(survey, access)])
  yield* checkSetId(fs, steps, survey.infos)
  const replaced = asked.map((change) => recordOf(survey, access, change))
  yield* place(fs, survey, id, steps)
  return {
    method: isLone(steps) ? "lone" : "staged",
    steps: steps.length > 1 ? yield* withAliases(steps, survey.infos) : steps,
    recorded: inOrderOfUndoing([...replaced, ...tails, ...implied.map(impliedFolder)]),
    contents,
    narrowed: [...access.narrowed.values()],
  } satisfies Plan
})
