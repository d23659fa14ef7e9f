/** Renaming on a layered disk, such as a container's, which refuses to rename a folder of its image. */
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import { asFarAsAllowed, attributesOf, modeUnder, type Narrowed, privateMode, unknownAmong } from "../attributes.ts"
import { failedAs, ignoreReasons } from "../effects.ts"
import type { Files } from "../state/folder.ts"
import { entriesOf } from "../trees.ts"

/** Moves the entries of one folder into another, and removes it. Those whose names are taken stay, and so does it. */
export const pour = Effect.fnUntraced(function* (
  fs: Files,
  from: string,
  to: string,
  narrowed?: Array<Narrowed>,
  unknown?: ReadonlySet<string>,
): Effect.fn.Return<void, Failure> {
  for (const { name, kind } of yield* fs.list(from)) {
    const [source, target] = [join(from, name), join(to, name)]
    const found = yield* fs.stat(target)
    if (found === undefined) yield* rename(fs, source, target, narrowed, unknown)
    else if (found.kind === "folder" && kind === "folder") yield* pour(fs, source, target, narrowed, unknown)
  }
  yield* fs.syncFolder(to)
  yield* ignoreReasons(fs.removeFolder(from), "NotEmpty")
})

/** The folders of a tree whose ACLs could not be copied, or all if they would inherit one at `to`. */
const unknownIn = Effect.fnUntraced(function* (fs: Files, from: string, to: string) {
  const entries = (yield* attributesOf(fs, from)).complete ? [] : yield* entriesOf({ fs, path: from })
  const folders = entries.filter(({ info }) => info.kind === "folder").map(({ tail }) => from + tail)
  const unknown = yield* unknownAmong(fs, [dirname(to), ...folders])
  return unknown.has(dirname(to)) ? new Set(folders) : unknown
})

/** A folder that is refused is made anew, and its entries are renamed. So a crash can leave some under each name. */
export const rename = (
  fs: Files,
  from: string,
  to: string,
  narrowed?: Array<Narrowed>,
  inTree?: ReadonlySet<string>,
): Effect.Effect<void, Failure> =>
  Effect.catch(
    fs.rename(from, to),
    Effect.fnUntraced(function* (failure) {
      const info = failedAs(failure, "CrossDevice") ? yield* fs.stat(from) : undefined
      if (info?.kind !== "folder") return yield* failure
      const unknown = inTree ?? (yield* unknownIn(fs, from, to))
      const traits = { owner: info.owner, attributes: (yield* attributesOf(fs, from)).values }
      const asked = unknown.has(from) ? privateMode(info.mode) : info.mode
      yield* asFarAsAllowed(traits, ({ owner, attributes }) => fs.makeFolder(to, asked, owner, attributes))
      const mode = modeUnder((yield* fs.stat(to))?.owner, asked, traits)
      if (mode !== asked) yield* fs.setMode(to, mode)
      if (mode !== info.mode) narrowed?.push({ path: from, from: info.mode, to: mode })
      yield* fs.syncFolder(dirname(to))
      yield* pour(fs, from, to, narrowed, unknown)
      if ((yield* fs.stat(from)) !== undefined) return yield* failure
    }),
  )
