/** Giving a new file the owner, the attributes and the ACL of an old one, so that nobody gains access to it. */
import {
  type Attributes,
  type Failure,
  type FoundAttributes,
  hasModes,
  type Owner,
} from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { relative } from "node:path"
import { failedAs } from "./effects.ts"
import type { Summary } from "./formats.ts"
import { listed } from "./listed.ts"
import type { Files } from "./state/folder.ts"

/** What a file has besides its content and mode. */
export interface Traits {
  readonly owner?: Owner | undefined
  readonly attributes?: Attributes | undefined
}

/** Without `values`, a new file is left with what it inherits from its folder. */
export const attributesOf = (
  fs: Files,
  path: string,
): Effect.Effect<Pick<FoundAttributes, "complete"> & { readonly values?: Attributes }, Failure> =>
  fs.attributes === undefined
    ? Effect.succeed({ complete: true })
    : Effect.map(fs.attributes(path), (found) =>
        found.complete || Object.keys(found.values).length > 0 ? found : { complete: false },
      )

/** Of some paths whose attributes could not all be read, those that may have an ACL. */
export const mayHaveAcl = Effect.fnUntraced(function* (fs: Files, unread: ReadonlyArray<string>) {
  const plain = unread.length > 0 && fs.lackingAcl !== undefined ? yield* fs.lackingAcl(unread) : undefined
  return new Set(unread.filter((path) => !plain?.has(path)))
})

/** Those of some paths that may have an ACL that cannot be read. */
export const unknownAmong = Effect.fnUntraced(function* (fs: Files, paths: ReadonlyArray<string>) {
  const unread: Array<string> = []
  for (const path of new Set(paths)) if (!(yield* attributesOf(fs, path)).complete) unread.push(path)
  return yield* mayHaveAcl(fs, unread)
})

/** An ACL can shut anyone out, so only this is safe without it. It also voids the entries of one that is inherited. */
export const privateMode = (mode: number): number => mode & ~0o077

/** Gives the group no more than everyone has: its bits may have been the ceiling of an ACL. */
export const withoutGroupRights = (mode: number): number => mode & (~0o070 | ((mode & 0o007) << 3))

export const [SET_UID, SET_GID] = [0o4000, 0o2000]

const isAcl = (name: string) => name.startsWith("system.")

/**
 * The mode for a copy that belongs to `given`, and perhaps not to the original's owner. A set-id bit never passes to
 * another. With another group, people change places between it and the rest, so both get only what both had.
 */
export const modeUnder = (given: Owner | undefined, mode: number, { owner, attributes = {} }: Traits): number => {
  if (owner === undefined) return mode
  const kept = given?.uid === owner.uid ? mode : mode & ~SET_UID
  if (given?.gid === owner.gid) return kept
  const common = Object.keys(attributes).some(isAcl) ? 0 : mode & (mode >> 3) & 0o007
  return privateMode(kept & ~SET_GID) | (common << 3) | common
}

/** A user cannot give a file away, but can give it to any of their groups. */
export const withGroupOf = (owner: Owner): Owner => ({ uid: process.geteuid?.() ?? owner.uid, gid: owner.gid })

/** Whether this process could not give a new file that owner and group. */
export const isForeign = (fs: Files, owner: Owner | undefined): boolean => {
  const uid = process.geteuid?.() ?? 0
  if (!fs.capabilities.shared || owner === undefined || uid === 0) return false
  return owner.uid !== uid || !process.getgroups?.().includes(owner.gid)
}

/** The `safe` mode, unless the disk would store it just as it does the other. */
export const narrowing = (fs: Files, mode: number, safe: number): number =>
  fs.storedMode !== undefined && fs.storedMode(safe) === fs.storedMode(mode) ? mode : safe

/** Whether a file differs from another by no more than such a narrowing, which is nobody's work. */
export const isNarrowedCopy = (copy: Summary, original: Summary): boolean => {
  if (copy.kind !== "file" || original.kind !== "file" || copy.hash !== original.hash) return false
  const [now = 0, then = 0] = [copy.mode, original.mode]
  return (now & ~then) === 0 && (now & 0o700) === (then & 0o700)
}

/** A copy that was given a narrower mode than its original had. */
export interface Narrowed {
  readonly path: string
  readonly from: number
  readonly to: number
}

/** A path as a warning names it. */
export const shown = (root: string, path: string): string => (isWithin(root, path) ? relative(root, path) : path)

export const describeNarrowed = (root: string, all: ReadonlyArray<Narrowed>): string => {
  const modes = all.map(({ path, from, to }) => `${shown(root, path)} from ${from.toString(8)} to ${to.toString(8)}`)
  return `A copy could not be given the ACL, owner or group that its original may have had, so its mode was narrowed: ${listed(modes)}. Use chmod if wider access is safe.`
}

/** For a folder that had gone, and that something comes back into. Nothing tells whom it shut out. */
export const remadeMode = (fs: Files): number | undefined =>
  hasModes(fs.capabilities) && narrowing(fs, 0o755, 0o700) === 0o700 ? 0o700 : undefined

export const describeRemade = (root: string, folders: ReadonlyArray<string>): string =>
  `A folder that had gone was made again, and is private since its mode is not known: ${listed(folders.map((path) => shown(root, path)))}. Use chmod if wider access is safe.`

export const refused = (failure: Failure, what: "owner" | "attributes"): boolean =>
  failedAs(failure, "PermissionDenied") && failure.operation === `set the ${what} of`

/** Makes a new file or folder, without the traits that it cannot be given. It never goes without its ACL. */
export const asFarAsAllowed = (
  { owner, attributes }: Traits,
  make: (traits: Traits) => Effect.Effect<unknown, Failure>,
): Effect.Effect<void, Failure> =>
  Effect.catch(Effect.asVoid(make({ owner, attributes })), (failure) => {
    if (owner !== undefined && refused(failure, "owner")) {
      const next = withGroupOf(owner)
      return asFarAsAllowed({ owner: next.uid === owner.uid ? undefined : next, attributes }, make)
    }
    const all = Object.entries(attributes ?? {})
    const acls = all.filter(([name]) => isAcl(name))
    if (!refused(failure, "attributes") || acls.length === all.length) return Effect.fail(failure)
    return asFarAsAllowed({ owner, attributes: Object.fromEntries(acls) }, make)
  })
