/** Moving, removing and making names, with all that a folder holds. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { basename, join } from "node:path"
import { WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { invalidInput } from "../session/currentTool.ts"
import { Workspace } from "../workspace/workspace.ts"
import { authoriseWithin, entryAt, load } from "./files.ts"
import { contentsOf, destination, discard, relocate, source } from "./tree.ts"

export const move = Effect.fnUntraced(function* (fromInput: string, toInput: string) {
  const { display } = yield* Workspace
  const { entry, slot: from } = yield* source(fromInput)
  const isFolder = from.now.kind === "folder"
  const target = yield* entryAt(toInput, isFolder)
  // Not `AlreadyExists`, whose advice to delete what is there would lose the very thing that was meant.
  if (target.stored === from.path && [from.path, entry.entry].includes(target.entry)) {
    return yield* invalidInput(`\`from\` and \`to\` are both ${from.name}. Give the new path as \`to\`.`)
  }
  if (target.stored !== from.path && target.leadsToFolder) {
    const [folder, inside] = [target.entry, join(target.entry, basename(from.path))].map(display)
    return yield* invalidInput(
      `${folder} is an existing folder. To move ${from.name} into it, give ${inside} as \`to\`.`,
    )
  }
  const to = yield* destination(target, from)
  if (isWithin(from.path, to.path) && target.stored !== from.path) {
    return yield* invalidInput(`${from.name} cannot be moved into itself. Choose a path outside it.`)
  }
  if (!isFolder && /[\\/]$/.test(toInput)) return yield* invalidInput("`to` ends in a slash. Add the file's new name.")

  for (const inner of isFolder ? yield* contentsOf(entry) : []) {
    const tail = inner.path.slice(from.path.length)
    const about = { names: [target.given + tail], isFolder: inner.now.kind === "folder" }
    yield* authoriseWithin(to.name, to.path + tail, about)
    relocate(inner, yield* load(to.path + tail, undefined))
  }
  relocate(from, to)
})

export const remove = Effect.fnUntraced(function* (input: string, recursive = false) {
  const { entry, slot } = yield* source(input)
  if (slot.now.kind === "folder") {
    if (!recursive && (yield* (yield* FileSystemService).list(slot.path)).length > 0) {
      return yield* invalidInput(`${slot.name} is not empty. Set recursive to delete it with its content.`)
    }
    for (const inner of yield* contentsOf(entry)) inner.now = FileState.absent
  }
  yield* discard(slot)
})

export const makeFolder = Effect.fnUntraced(function* (input: string) {
  const [access, { display }] = [yield* Access, yield* Workspace]
  const { info, stored } = yield* entryAt(input, true)
  const kind = (yield* access.resolve(input)).info?.kind ?? info?.kind
  if (kind === "folder") return
  if (kind !== undefined) return yield* new WrongKind({ path: display(stored), found: kind, expected: "folder" })
  const slot = yield* load(stored, undefined)
  slot.now = { kind: "folder" }
})
