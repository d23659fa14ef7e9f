/** One section of a parsed patch, applied to the plan. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService, Unsupported } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Patch from "@emend/text/Patch"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import { EditRefused, PatchFailed, WrongKind } from "../../ToolError.ts"
import { Attempt } from "./attempt.ts"
import { encodable, matchOptions, putWhole } from "./content.ts"
import { contentAt, entryAt, existing, locate } from "./files.ts"
import { moveIfUnread } from "./names.ts"
import { mayEdit } from "./requireRead.ts"
import { relocate, setText, type Slot, textAt } from "./slot.ts"
import { contentsOf, destination, discard, type Entry, slotAt, source } from "./tree.ts"

type Section<Kind> = Extract<Patch.Section, { readonly kind: Kind }>

const DEFAULT_MODE = 0o644

/** Git records only whether a file is executable, so the rest of its mode stays. */
const setExecutable = (slot: Slot, gitMode: number | undefined) => {
  const { now } = slot
  if (gitMode === undefined || (now.kind !== "file" && now.kind !== "text")) return
  const mode = now.mode ?? DEFAULT_MODE
  const wanted = (gitMode & 0o100) !== 0
  if (wanted === ((mode & 0o100) !== 0)) return
  slot.now = { ...now, mode: wanted ? mode | ((mode & 0o444) >> 2) : mode & ~0o111 }
}

/** An editor's buffers can be rewritten, but a file that a patch adds could not be taken back. */
const needsNames = (operation: string, path: string) =>
  FileSystemService.use((fs) =>
    fs.capabilities.remove ? Effect.void : Effect.fail(new Unsupported({ operation, path })),
  )

/** Git knows no folders: one whose files have all gone gives way to a file of its name. */
const vacate = Effect.fnUntraced(function* (entry: Entry) {
  if (entry.info?.kind !== "folder") return
  const isEmptied = [...(yield* Attempt).slots.keys()].some(
    (path) => path !== entry.stored && isWithin(entry.stored, path),
  )
  const inner = isEmptied ? yield* contentsOf(entry) : []
  if (!isEmptied || inner.some(({ now }) => now.kind !== "absent" && now.kind !== "folder")) return
  for (const slot of [...inner, yield* slotAt(entry)]) slot.now = FileState.absent
})

const vacancy = Effect.fnUntraced(function* (input: string, from?: Slot) {
  const entry = yield* entryAt(input)
  yield* vacate(entry)
  return yield* destination(entry, from)
})

const applyHunks = Effect.fnUntraced(function* (
  slot: Slot,
  file: TextFile.TextFile,
  hunks: Section<"update">["hunks"],
) {
  const applied = Patch.applyHunks(file, hunks, yield* matchOptions(slot))
  if (applied.ok) return applied.value
  const failures = applied.error.map(({ hunk, line, message }) => ({ path: slot.name, hunk, line, report: message }))
  return yield* new PatchFailed({ failures })
})

const targetAsText = (target: string) => TextFile.decode(Buffer.from(target))

const add = Effect.fnUntraced(function* (section: Section<"add">) {
  yield* needsNames("apply a patch that adds", section.path)
  const slot = yield* vacancy(section.path)
  if (section.symlink) {
    slot.now = { kind: "symlink", target: section.content }
    return
  }
  // A file that was deleted and is added again keeps its mode and, unless git spelled out its bytes, its encoding.
  if (slot.before.kind === "file") slot.now = slot.before
  if (section.bytes !== undefined) yield* setText(slot, TextFile.decode(section.bytes, slot.encoding), { whole: true })
  else if (section.verbatim) {
    const file = yield* encodable(slot.name, TextFile.create(section.content, { encoding: slot.encoding }))
    yield* setText(slot, file, { whole: true })
  } else yield* putWhole(slot, section.content)
  setExecutable(slot, section.mode)
})

const remove = Effect.fnUntraced(function* (section: Section<"delete">) {
  yield* needsNames("delete", section.path)
  const { slot } = yield* source(section.path)
  const { now, name: path } = slot
  if (now.kind === "folder") return yield* new WrongKind({ path, found: "folder", expected: "file" })
  if (section.hunks.length > 0) {
    const file = now.kind === "symlink" ? targetAsText(now.target) : yield* textAt(slot)
    if (!Patch.describes(file, section.hunks)) {
      const report = "It holds other lines than the patch removes. Read it, and delete it only if they can go too."
      return yield* new EditRefused({ path, report })
    }
  }
  yield* discard(slot)
})

const updateContent = Effect.fnUntraced(function* (slot: Slot, section: Section<"update">) {
  const { hunks } = section
  if (hunks.length > 0 && slot.now.kind === "symlink") {
    const { file } = yield* applyHunks(slot, targetAsText(slot.now.target), hunks)
    slot.now = { kind: "symlink", target: file.text }
  } else if (hunks.length > 0 && slot.now.kind === "absent") {
    yield* needsNames("apply a patch that adds", section.path)
    const { file } = yield* applyHunks(slot, TextFile.decode(new Uint8Array()), hunks)
    yield* file.fits ? putWhole(slot, file.text) : setText(slot, file, { whole: true })
  } else if (hunks.length > 0) {
    const text = yield* textAt(slot)
    yield* mayEdit(slot)
    const { file, ...provenance } = yield* applyHunks(slot, text, hunks)
    yield* setText(slot, file, provenance)
  }
  setExecutable(slot, section.mode)
})

/** The file whose content a section changes or, as a `source`, copies. */
const contentOf = ({ path, createIfMissing }: Section<"update">, source = false) =>
  createIfMissing
    ? Effect.flatMap(locate(path, { lookalike: true }), (found) => contentAt(found))
    : existing(path, source)

const update = Effect.fnUntraced(function* (section: Section<"update">) {
  const { path, moveTo } = section
  const nameOf = Effect.map(source(path), ({ slot }) => slot)

  if (moveTo !== undefined && section.copy) {
    yield* needsNames("apply a patch that adds", moveTo)
    const original = yield* section.symlink ? nameOf : contentOf(section, true)
    const copy = yield* vacancy(moveTo)
    copy.now = original.now
    return yield* updateContent(copy, section)
  }

  const staysPut = moveTo === undefined || (yield* entryAt(moveTo)).entry === (yield* entryAt(path)).entry
  if (!staysPut) yield* needsNames("move", path)
  if (!staysPut && section.hunks.length === 0 && section.mode === undefined && (yield* moveIfUnread(path, moveTo)))
    return
  const byName = section.symlink || (!staysPut && section.hunks.length === 0)
  yield* updateContent(yield* byName ? nameOf : contentOf(section), section)
  if (staysPut) return

  const from = yield* nameOf
  const { now } = from
  if (now.kind === "folder") return yield* new WrongKind({ path: from.name, found: "folder", expected: "file" })
  // The source goes first, since the destination may be a folder that it empties, or lie under its name.
  from.now = FileState.absent
  const to = yield* Effect.ensuring(
    vacancy(moveTo, from),
    Effect.sync(() => (from.now = now)),
  )
  relocate(from, to)
})

export const planSection = Effect.fnUntraced(function* (section: Patch.Section) {
  if (section.kind === "add") yield* add(section)
  else if (section.kind === "delete") yield* remove(section)
  else yield* update(section)
})
