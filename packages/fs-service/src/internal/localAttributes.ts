// oxlint-disable-next-line typescript/triple-slash-reference -- the library has no types, and importers of this source need them
/// <reference path="./fs-native-extensions.d.ts" />
/** Extended attributes of local files, through an optional addon. On Linux, ACLs are among them. */
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { type Attributes, type Failure, FileSystemError, type FoundAttributes } from "../FileSystemService.ts"
import { closing, open } from "./localDescriptor.ts"
import { call, codeOf } from "./systemCall.ts"

type Addon = typeof import("fs-native-extensions")

const addon: Effect.Effect<Addon | undefined> = Effect.runSync(
  Effect.tryPromise(() => import("fs-native-extensions")).pipe(
    // On Windows it offers named streams instead, which can be of any size.
    Effect.match({
      onSuccess: (loaded) => (process.platform === "win32" ? undefined : loaded),
      onFailure: () => undefined,
    }),
    Effect.uninterruptible,
    Effect.cached,
  ),
)

const unknown: FoundAttributes = { values: {}, complete: false }

const valuesOf = (native: Addon, descriptor: number): Attributes => {
  try {
    const names = native.listAttrsSync(descriptor)
    return Object.fromEntries(
      names.map((name) => [name, native.getAttrSync(descriptor, name)?.toString("base64") ?? ""]),
    )
  } catch (cause) {
    if (["ENOTSUP", "ENOSYS"].includes(codeOf(cause))) return {}
    throw cause
  }
}

export const read = (path: string): Effect.Effect<FoundAttributes> =>
  Effect.flatMap(addon, (native) => {
    if (native === undefined) return Effect.succeed(unknown)
    const values = () => closing(open(path, Fs.constants.O_RDONLY), (descriptor) => valuesOf(native, descriptor))
    return Effect.match(call("inspect", path, values), {
      // macOS does not list a file's ACL among its attributes.
      onSuccess: (values) => ({ values, complete: process.platform === "linux" }),
      onFailure: () => unknown,
    })
  })

const isAcl = (name: string) => name.startsWith("system.")

/** Gives an open file its attributes. It can change the mode, so that is set afterwards. */
export type Setter = (descriptor: number) => void

const setter =
  (native: Addon, path: string, wanted: Attributes): Setter =>
  (descriptor) => {
    try {
      const present = valuesOf(native, descriptor)
      // It was inherited from the folder.
      for (const name of Object.keys(present))
        if (isAcl(name) && !(name in wanted)) native.removeAttrSync(descriptor, name)
      // An ACL can take away the right to set the others.
      for (const [name, value] of Object.entries(wanted).sort(([a], [b]) => Number(isAcl(a)) - Number(isAcl(b)))) {
        if (present[name] !== value) native.setAttrSync(descriptor, name, Buffer.from(value, "base64"))
      }
    } catch (cause) {
      throw ["EPERM", "EACCES", "EINVAL", "ENOTSUP"].includes(codeOf(cause)) ? refusal(path, { cause }) : cause
    }
  }

const refusal = (path: string, why: { readonly cause: unknown } | { readonly detail: string }) =>
  new FileSystemError({ reason: "PermissionDenied", operation: "set the attributes of", path, ...why })

/** Runs a write with the means to set `wanted`, or with none if there is nothing to do. */
export const setting = (
  path: string,
  wanted: Attributes | undefined,
  write: (set: Setter | undefined) => Effect.Effect<void, Failure>,
): Effect.Effect<void, Failure> =>
  wanted === undefined
    ? write(undefined)
    : Effect.flatMap(addon, (native) =>
        native === undefined && Object.keys(wanted).length > 0
          ? Effect.fail(
              refusal(path, { detail: "it has an ACL or attributes, and setting those takes fs-native-extensions" }),
            )
          : write(native && setter(native, path, wanted)),
      )
