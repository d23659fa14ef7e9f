/**
 * The files as a changing tool sees them while it plans: each read once, with the tool's own earlier steps applied, and
 * policy checked on every path that it touches. Nothing here writes.
 */
import * as FileState from "@emend/fs-service/FileState"
import type { Info } from "@emend/fs-service/FileSystemService"
import type { WorkspacePath } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { Denied, TooLarge, type ToolError, WrongKind } from "../../ToolError.ts"
import * as Access from "../access.ts"
import type { ToolContext } from "../tool.ts"
import * as Links from "./links.ts"
import type { Step } from "./plan.ts"
import type { Slot } from "./slot.ts"

export interface Planner extends Links.Links {
  readonly slots: Map<string, Slot>
  /** Steps that are already complete, on paths that are authorised. */
  readonly given: Array<Step>
  readonly doubts: Readonly<Record<"read" | "edit", Map<string, Access.Doubt>>>
  /** No other change is under way while it plans. */
  readonly locked: boolean
  bytesLoaded: number
  /** It has read a file of the kind that emend writes in place, and so may have caught half written. */
  readHardLink: boolean
}

export const makePlanner = (context: ToolContext, locked = false): Planner => ({
  context,
  files: context.workspace.fs,
  links: new Set(),
  slots: new Map(),
  given: [],
  doubts: { read: new Map(), edit: new Map() },
  locked,
  bytesLoaded: 0,
  readHardLink: false,
})

interface Use extends Access.Naming {
  /** It is only copied from. */
  readonly source?: boolean | undefined
}

/** Checks that `path` may be read and, unless it is only a `source`, changed. */
const authorise = Effect.fnUntraced(function* ({ context, doubts }: Planner, path: string, use: Use) {
  const toEdit = use.source ? undefined : yield* Access.judge(context, "edit", path, use)
  if (toEdit !== undefined) doubts.edit.set(path, toEdit)
  const toRead = yield* Access.judge(context, "read", path, use)
  if (toRead !== undefined) doubts.read.set(path, toRead)
})

/** For a path that the model did not name, and may not be allowed to learn: a refusal names its `container`. */
export const authoriseWithin = (planner: Planner, container: string, path: string, use: Use) =>
  Effect.mapError(authorise(planner, path, use), (denied) =>
    Access.visible(planner.context, use.isFolder ? path + Path.sep : path)
      ? denied
      : new Denied({ action: "edit", path: container, reason: "it holds something that may not be read" }),
  )

/** Counts content against the limit on one change, before it is loaded. */
export const reserve = (planner: Planner, bytes: number): Effect.Effect<void, TooLarge> => {
  const limit = planner.context.workspace.settings.limits.transaction_bytes
  const size = (planner.bytesLoaded += bytes)
  if (size <= limit) return Effect.void
  const advice = "Make it in smaller parts, or raise limits.transaction_bytes."
  return Effect.fail(new TooLarge({ subject: "The change", size, limit, unit: "byte", advice }))
}

export const checkSize = ({ context }: Planner, path: string, size: number): Effect.Effect<void, TooLarge> => {
  const { settings, display } = context.workspace
  const limit = settings.limits.file_bytes
  if (size <= limit) return Effect.void
  const advice = "It can still be read and appended to; to change it, raise limits.file_bytes."
  return Effect.fail(new TooLarge({ subject: display(path), size, limit, unit: "byte", advice }))
}

/** The slot of an authorised path whose size has been reserved. */
export const load = Effect.fnUntraced(function* (planner: Planner, path: string, info: Info | undefined) {
  const known = planner.slots.get(path)
  if (known !== undefined) return known
  const { fs, display, encodingFor } = planner.context.workspace
  const name = display(path)
  if (info !== undefined && info.kind !== "file" && info.kind !== "folder" && info.kind !== "symlink") {
    return yield* new WrongKind({ path: name, found: info.kind, expected: "regular file" })
  }
  if (info?.kind === "file" && info.links > 1) planner.readHardLink = true
  const before =
    info === undefined
      ? FileState.absent
      : info.kind === "file"
        ? FileState.file(yield* fs.readFile(path), info.mode)
        : yield* FileState.load(fs, path)
  const slot: Slot = { path, name, encoding: encodingFor(path), before, now: before }
  planner.slots.set(path, slot)
  if (before.kind === "symlink") planner.links.add(slot)
  return slot
})

/** Resolves and authorises the file that `input` leads to, through any symlink, without loading it. */
export const locate = Effect.fnUntraced(function* (
  planner: Planner,
  input: string,
  { lookalike, source }: { readonly lookalike?: boolean; readonly source?: boolean | undefined } = {},
) {
  const exact = yield* Links.resolve(planner, input, false)
  const planned = exact.info !== undefined || planner.slots.has(exact.real)
  const path = planned || !lookalike ? exact : yield* Links.resolve(planner, input, true)
  yield* authorise(planner, path.real, {
    names: Access.aliasesOf(path),
    isFolder: path.info?.kind === "folder",
    source,
  })
  return path
})

/** The slot of a located file, which must be a regular one or missing. */
export const contentAt = Effect.fnUntraced(function* (
  planner: Planner,
  { real, info }: WorkspacePath,
): Effect.fn.Return<Slot, ToolError> {
  if (!planner.slots.has(real) && info?.kind === "file") {
    yield* checkSize(planner, real, info.size)
    yield* reserve(planner, info.size)
  }
  const slot = yield* load(planner, real, info)
  const { kind } = slot.now
  if (kind !== "folder" && kind !== "symlink") return slot
  return yield* new WrongKind({ path: slot.name, found: kind === "folder" ? kind : "broken link", expected: "file" })
})

/** The slot of a file that must exist. */
export const existing = Effect.fnUntraced(function* (planner: Planner, input: string, source = false) {
  const path = yield* locate(planner, input, { source, lookalike: true })
  const slot = yield* contentAt(planner, path)
  return slot.now.kind === "absent" ? yield* Access.notFound(planner.context, path) : slot
})

/** Resolves and authorises the name itself, which is what creating, moving and deleting act on. */
export const entryAt = Effect.fnUntraced(function* (planner: Planner, input: string, isFolder = false) {
  const path = yield* Links.resolve(planner, input, false)
  const info = path.entry === path.real ? path.info : yield* planner.context.workspace.fs.stat(path.entry)
  // Where case is ignored, the stored spelling is the one to act on.
  const stored = info === undefined || info.kind === "symlink" ? path.entry : path.real
  yield* authorise(planner, stored, { names: [path.given, path.entry], isFolder: isFolder || info?.kind === "folder" })
  return { ...path, stored, info, leadsToFolder: path.info?.kind === "folder" }
})
