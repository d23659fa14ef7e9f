/** What is made anew in place of an older file or folder must be open to nobody whom that one shut out. */
import type { FileState } from "@emend/fs-service/FileState"
import type { Owner } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import type { Replace } from "../../ChangeSet.ts"
import {
  modeUnder,
  type Narrowed,
  narrowing,
  privateMode,
  type Traits,
  unknownAmong,
  withoutGroupRights,
} from "../attributes.ts"
import { nearest, translate } from "../renames.ts"
import type { Files } from "../state/folder.ts"
import { lastingFolder, type Survey } from "./survey.ts"

/** Whether the file or folder that has the name now will not have it afterwards. */
export const isReplaced = ({ before, after, renewed, owner }: Replace): boolean =>
  before.kind !== "absent" && (after.kind !== before.kind || renewed === true || owner !== undefined)

/** The file whose attributes a change carries on, unless it brings its own. */
const modelOf = ({ path, before, after, origin, movedFrom, attributes, lostAcl }: Replace) =>
  origin ?? ((attributes ?? lostAcl) !== undefined ? undefined : before.kind === after.kind ? path : movedFrom)

const hasForerunner = (change: Replace) =>
  (change.after.kind === "file" || change.after.kind === "folder") &&
  (change.before.kind === change.after.kind
    ? isReplaced(change)
    : (change.origin ?? change.movedFrom ?? change.attributes ?? change.lostAcl) !== undefined)

/** The folder that passes its ACL on. A file is made as a stage, and a folder where it belongs. */
const parentOf = (survey: Survey, { path, after }: Replace): string => {
  if (after.kind !== "folder" || nearest(survey.landed, path) === undefined) return lastingFolder(survey, path)
  const parent = dirname(path)
  const made = survey.fresh.get(parent)
  return made?.after.kind === "folder" ? parentOf(survey, made) : translate(survey.landed, parent)
}

/** The paths whose ACLs decide that of what a change makes. */
const sourcesOf = (survey: Survey, change: Replace) => [parentOf(survey, change), modelOf(change) ?? []].flat()

/** How a change is carried out, beside the traits that it should leave. */
interface Outcome extends Traits {
  readonly isAnew: boolean
  /** Whose the result will be, if that is known. */
  readonly given: Owner | undefined
}

export interface Access {
  /** Of the paths whose ACLs the plan must copy or record, those that may have one that cannot be read. */
  readonly unknown: ReadonlySet<string>
  /** The state to give in place of the one `asked` for. */
  narrow(change: Replace, asked: FileState, outcome: Outcome): FileState
  /** Where that has made a difference. */
  readonly narrowed: ReadonlyMap<Replace, Narrowed & { readonly state: FileState }>
}

export const accessOf = Effect.fnUntraced(function* (fs: Files, survey: Survey) {
  const { replaces, attributes } = survey
  const going = replaces.filter((change) => isReplaced(change) && attributes.get(change.path)?.complete === false)
  const unknown = yield* unknownAmong(fs, [
    ...replaces.filter(hasForerunner).flatMap((change) => sourcesOf(survey, change)),
    ...going.map(({ path }) => path),
  ])
  const safeMode = (change: Replace, mode: number) => {
    const isUnknown = change.lostAcl === "unreadable" || sourcesOf(survey, change).some((path) => unknown.has(path))
    return isUnknown ? privateMode(mode) : change.lostAcl === "unrecorded" ? withoutGroupRights(mode) : mode
  }
  const narrowed = new Map<Replace, Narrowed & { readonly state: FileState }>()
  const narrow = (change: Replace, asked: FileState, outcome: Outcome) => {
    if (!("mode" in asked) || asked.mode === undefined) return asked
    const mode = modeUnder(outcome.given, asked.mode, outcome)
    const safe = outcome.isAnew && hasForerunner(change) ? safeMode(change, mode) : mode
    const state = { ...asked, mode: narrowing(fs, asked.mode, safe) }
    if (state.mode !== asked.mode) narrowed.set(change, { path: change.path, from: asked.mode, to: state.mode, state })
    return state
  }
  return { unknown, narrow, narrowed } satisfies Access
})
