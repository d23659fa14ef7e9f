/** Giving a new file the owner, the attributes and the ACL of an old one, so that nobody gains access to it. */
import type { FileState } from "@emend/fs-service/FileState"
import type { Attributes, Failure, FoundAttributes, Owner } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { failedAs } from "./effects.ts"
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

/**
 * The mode for a copy. The group's bits of a file with an ACL are only a ceiling for its entries, so a copy that may
 * have lost an ACL gives the group no more than everyone has.
 */
export const safeMode = (mode: number, hasItsAcl: boolean): number =>
  hasItsAcl ? mode : mode & (~0o070 | ((mode & 0o007) << 3))

/** What is made anew, without the ACL that it may have had, must not be open to more people. */
export const withoutAcl = (state: FileState): FileState =>
  (state.kind === "file" || state.kind === "folder") && state.mode !== undefined
    ? { ...state, mode: safeMode(state.mode, false) }
    : state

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
