/**
 * The files as a changing tool sees them while it plans: each read once, with the tool's own earlier steps applied, and
 * policy checked on every path that it touches. Nothing here writes.
 */
import * as FileState from "@emend/fs-service/FileState"
import type { Info } from "@emend/fs-service/FileSystemService"
import type { WorkspacePath } from "@emend/fs-service/WorkspacePath"
import { looksBinary } from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { BinaryFile, Denied, ReadOnlyFile, TooLarge, type ToolError, WrongKind } from "../../ToolError.ts"
import type { Doubt } from "../access.ts"
import type { ToolContext } from "../tool.ts"
import { versionOf } from "../words.ts"
import { makeLinks } from "./links.ts"
import type { Provenance, Step } from "./plan.ts"

/** Text stays decoded between the steps of a plan, and is encoded once at the end. */
export interface Text extends Provenance {
  readonly kind: "text"
  readonly file: TextFile.TextFile
  readonly mode: number | undefined
}

/** One path in a plan. A planner changes it by setting `now`. */
export interface Slot {
  readonly path: string
  /** As results show it. */
  readonly name: string
  readonly before: FileState.FileState
  now: FileState.FileState | Text
  oldText?: TextFile.TextFile
  movedFrom?: string | undefined
  /** `now` holds bytes that the model sent whole. */
  written?: boolean
}

export const ancestorsOf = (path: string): ReadonlyArray<string> => {
  const parent = Path.dirname(path)
  return parent === path ? [] : [parent, ...ancestorsOf(parent)]
}

export const makePlanner = (context: ToolContext) => {
  const { access, workspace } = context
  const { fs, display, settings } = workspace
  const slots = new Map<string, Slot>()
  const links = makeLinks(context)
  const given: Array<Step> = []
  const doubts = { read: new Map<string, Doubt>(), edit: new Map<string, Doubt>() }
  let bytesLoaded = 0

  /** Checks that `path` may be read and, unless it is only a `source`, changed. */
  const authorise = Effect.fnUntraced(function* (
    path: string,
    about: { readonly names?: ReadonlyArray<string>; readonly isFolder?: boolean; readonly source?: boolean } = {},
  ) {
    for (const action of about.source ? (["read"] as const) : (["edit", "read"] as const)) {
      const doubt = yield* access.judge(action, path, about)
      if (doubt !== undefined) doubts[action].set(path, doubt)
    }
  })

  /** For a path that the model did not name, and may not be allowed to learn: a refusal names its `container`. */
  const authoriseWithin = (container: string, path: string, about: Parameters<typeof authorise>[1]) =>
    Effect.mapError(authorise(path, about), (denied) =>
      access.visible(about?.isFolder ? path + Path.sep : path)
        ? denied
        : new Denied({ action: "edit", path: container, reason: "it holds something that may not be read" }),
    )

  /** Counts content against the limit on one change, before it is loaded. */
  const reserve = (size: number): Effect.Effect<void, TooLarge> => {
    const limit = settings.limits.transaction_bytes
    bytesLoaded += size
    if (bytesLoaded <= limit) return Effect.void
    const advice = "Make it in smaller parts, or raise limits.transaction_bytes."
    return Effect.fail(new TooLarge({ subject: "The change", size: bytesLoaded, limit, unit: "byte", advice }))
  }

  const checkSize = (subject: string, size: number): Effect.Effect<void, TooLarge> => {
    const limit = settings.limits.file_bytes
    const advice = "It can still be read and appended to; to change it, raise limits.file_bytes."
    return size <= limit ? Effect.void : Effect.fail(new TooLarge({ subject, size, limit, unit: "byte", advice }))
  }

  /** The slot of an authorised path whose size has been reserved. */
  const load = Effect.fnUntraced(function* (path: string, info: Info | undefined) {
    const known = slots.get(path)
    if (known !== undefined) return known
    const name = display(path)
    if (info !== undefined && info.kind !== "file" && info.kind !== "folder" && info.kind !== "symlink") {
      return yield* new WrongKind({ path: name, found: info.kind, expected: "regular file" })
    }
    const before = info === undefined ? FileState.absent : yield* FileState.load(fs, path)
    const slot: Slot = { path, name, before, now: before }
    slots.set(path, slot)
    if (before.kind === "symlink") links.watch(slot)
    return slot
  })

  /** Resolves and authorises the file that `input` leads to, through any symlink, without loading it. */
  const locate = Effect.fnUntraced(function* (input: string, options: { lookalike?: boolean; source?: boolean } = {}) {
    const exact = yield* links.resolve(input, false)
    const planned = slots.has(exact.real) || exact.info !== undefined
    const path = planned || !options.lookalike ? exact : yield* links.resolve(input, true)
    const isFolder = path.info?.kind === "folder"
    yield* authorise(path.real, { names: [path.given, path.entry], isFolder, source: options.source ?? false })
    return path
  })

  /** The slot of a located file, which must be a regular one or missing. */
  const contentAt = Effect.fnUntraced(function* (path: WorkspacePath): Effect.fn.Return<Slot, ToolError> {
    if (!slots.has(path.real) && path.info?.kind === "file") {
      yield* checkSize(display(path.real), path.info.size)
      yield* reserve(path.info.size)
    }
    const slot = yield* load(path.real, path.info)
    const { kind } = slot.now
    if (kind !== "folder" && kind !== "symlink") return slot
    return yield* new WrongKind({ path: slot.name, found: kind === "folder" ? kind : "broken link", expected: "file" })
  })

  /** The slot of a file that must exist. */
  const existing = Effect.fnUntraced(function* (input: string, options: { source?: boolean } = {}) {
    const path = yield* locate(input, { ...options, lookalike: true })
    const slot = yield* contentAt(path)
    return slot.now.kind === "absent" ? yield* access.notFound(path) : slot
  })

  /** Resolves and authorises the name itself, which is what creating, moving and deleting act on. */
  const entry = Effect.fnUntraced(function* (input: string, isFolder = false) {
    const path = yield* links.resolve(input, false)
    const info = path.entry === path.real ? path.info : yield* fs.stat(path.entry)
    // Where case is ignored, the stored spelling is the one to act on.
    const stored = info === undefined || info.kind === "symlink" ? path.entry : path.real
    yield* authorise(stored, { names: [path.given, path.entry], isFolder: isFolder || info?.kind === "folder" })
    return { ...path, stored, info, leadsToFolder: path.info?.kind === "folder" }
  })

  /** The slot's present text, or nothing if it is not a text file. */
  const textIn = (slot: Slot): TextFile.TextFile | undefined => {
    const { now } = slot
    if (now.kind !== "file") return now.kind === "text" ? now.file : undefined
    const encoding = workspace.encodingFor(slot.path)
    if (looksBinary(now.bytes, encoding)) return undefined
    if (now !== slot.before) return TextFile.decode(now.bytes, encoding)
    return (slot.oldText ??= TextFile.decode(now.bytes, encoding))
  }

  const text = (slot: Slot): Effect.Effect<TextFile.TextFile, BinaryFile | WrongKind> => {
    const { now, name: path } = slot
    const file = textIn(slot)
    if (file !== undefined) return Effect.succeed(file)
    if (now.kind !== "file") return Effect.fail(new WrongKind({ path, found: now.kind, expected: "file" }))
    return Effect.fail(new BinaryFile({ path, size: now.bytes.length, version: versionOf(now.hash) }))
  }

  /** Even root, and a rename that the folder would permit, must respect the mode. */
  const checkWritable = (path: string, mode: number | undefined): Effect.Effect<void, ReadOnlyFile> =>
    mode === undefined || (mode & 0o222) !== 0 ? Effect.void : Effect.fail(new ReadOnlyFile({ path }))

  const setText = Effect.fnUntraced(function* (slot: Slot, file: TextFile.TextFile, provenance: Provenance = {}) {
    const { now } = slot
    const mode = "mode" in now ? now.mode : undefined
    yield* checkWritable(slot.name, mode)
    const earlier: Provenance = now.kind === "text" ? now : {}
    const merged = (key: "matchers" | "forgiven") => [...new Set([...(earlier[key] ?? []), ...(provenance[key] ?? [])])]
    const whole = provenance.whole ?? earlier.whole
    slot.now = { kind: "text", file, mode, whole, matchers: merged("matchers"), forgiven: merged("forgiven") }
  })

  /** A new path needs every parent to be a folder, or missing, once the plan has run. */
  const checkParents = Effect.fnUntraced(function* (path: string) {
    const files = yield* links.files
    for (const parent of ancestorsOf(path)) {
      const planned = slots.get(parent)
      const kind = planned?.now.kind ?? (yield* files.stat(parent))?.kind ?? "absent"
      if (kind === "folder") return
      if (kind === "absent") continue
      return yield* new WrongKind({ path: display(parent), found: kind === "text" ? "file" : kind, expected: "folder" })
    }
  })

  const stepOf = Effect.fnUntraced(function* (slot: Slot): Effect.fn.Return<ReadonlyArray<Step>, ToolError> {
    const { path, before, now, oldText } = slot
    const after = now.kind === "text" ? FileState.file(TextFile.encode(now.file), now.mode) : now
    if (FileState.equals(before, after)) return []
    // A move whose source was filled again, or whose target was emptied first, is two plain changes.
    const isMove = before.kind === "absent" && slots.get(slot.movedFrom ?? "")?.now.kind === "absent"
    if (after.kind === "file" && slot.movedFrom === undefined) {
      yield* checkSize(slot.name, after.bytes.length)
      yield* reserve(Math.max(0, after.bytes.length - (before.kind === "file" ? before.bytes.length : 0)))
    }
    // An editor knows no folders, and makes those that it needs.
    if (before.kind === "absent" && fs.capabilities.bytes) yield* checkParents(path)
    const arrived = !isMove && slot.movedFrom !== undefined && slot.movedFrom !== path
    const source = arrived ? { renewed: true, owner: (yield* fs.stat(slot.movedFrom ?? ""))?.owner } : {}
    const change = {
      kind: "replace",
      path,
      before,
      after,
      movedFrom: isMove ? slot.movedFrom : undefined,
      ...source,
    } as const
    if (now.kind !== "text") return [{ change, oldText, whole: slot.written }]
    return [{ change, oldText, newText: now.file, matchers: now.matchers, forgiven: now.forgiven, whole: now.whole }]
  })

  return {
    context,
    doubts,
    slots,
    files: links.files,
    authoriseWithin,
    reserve,
    load,
    locate,
    contentAt,
    existing,
    entry,
    textIn,
    text,
    checkWritable,
    setText,
    /** Adds a step that is already complete, on a path that is authorised. */
    add: (step: Step) => void given.push(step),
    steps: Effect.suspend(() =>
      Effect.map(Effect.forEach([...slots.values()], stepOf), (steps) => [...steps.flat(), ...given]),
    ),
  }
}

export type Planner = ReturnType<typeof makePlanner>
