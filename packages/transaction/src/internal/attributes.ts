/** Giving a new file the owner, the attributes and the ACL of an old one, so that nobody gains access to it. */
import type { Attributes, Failure, FoundAttributes, Owner } from "@emend/fs-service/FileSystemService"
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

/** Those of some paths that may have an ACL that cannot be read. */
export const unknownAmong = Effect.fnUntraced(function* (fs: Files, paths: ReadonlyArray<string>) {
  const unread: Array<string> = []
  for (const path of new Set(paths)) if (!(yield* attributesOf(fs, path)).complete) unread.push(path)
  const plain = unread.length > 0 && fs.lackingAcl !== undefined ? yield* fs.lackingAcl(unread) : undefined
  return new Set(unread.filter((path) => !plain?.has(path)))
})

/** An ACL can shut anyone out, so only this is safe without it. It also voids the entries of one that is inherited. */
export const privateMode = (mode: number): number => mode & ~0o077

/** Gives the group no more than everyone has: its bits may have been the ceiling of an ACL, or meant for another group. */
export const withoutGroupRights = (mode: number): number => mode & (~0o070 | ((mode & 0o007) << 3))

/** The `safe` mode, unless the disk would store it just as it does the other. */
export const narrowing = (fs: Files, mode: number, safe: number): number =>
  fs.storedMode !== undefined && fs.storedMode(safe) === fs.storedMode(mode) ? mode : safe

/** Whether a file differs from another by no more than such a narrowing, which is nobody's work. */
export const isNarrowedCopy = (copy: Summary, original: Summary): boolean =>
  copy.kind === "file" &&
  original.kind === "file" &&
  copy.hash === original.hash &&
  [privateMode, withoutGroupRights].some((narrow) => narrow(original.mode ?? 0) === copy.mode)

/** A copy that was given a narrower mode than its original had. */
export interface Narrowed {
  readonly path: string
  readonly from: number
  readonly to: number
}

export const describeNarrowed = (root: string, all: ReadonlyArray<Narrowed>): string => {
  const shown = (path: string) => (isWithin(root, path) ? relative(root, path) : path)
  const modes = all.map(({ path, from, to }) => `${shown(path)} from ${from.toString(8)} to ${to.toString(8)}`)
  return `A copy could not be given the ACL or group that its original may have had, so its mode was narrowed: ${listed(modes)}. Use chmod if wider access is safe.`
}

const refused = (failure: Failure, what: "owner" | "attributes") =>
  failedAs(failure, "PermissionDenied") && failure.operation === `set the ${what} of`

export const isTraitRefusal = (failure: Failure): boolean => refused(failure, "owner") || refused(failure, "attributes")

/** Makes a new file or folder, without the traits that it cannot be given. It never goes without its ACL. */
export const asFarAsAllowed = (
  { owner, attributes }: Traits,
  make: (traits: Traits) => Effect.Effect<unknown, Failure>,
): Effect.Effect<void, Failure> =>
  Effect.catch(Effect.asVoid(make({ owner, attributes })), (failure) => {
    if (owner !== undefined && refused(failure, "owner")) return asFarAsAllowed({ attributes }, make)
    const all = Object.entries(attributes ?? {})
    const acls = all.filter(([name]) => name.startsWith("system."))
    if (!refused(failure, "attributes") || acls.length === all.length) return Effect.fail(failure)
    return asFarAsAllowed({ owner, attributes: Object.fromEntries(acls) }, make)
  })
