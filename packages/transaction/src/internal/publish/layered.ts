/** Renaming on a layered disk, such as a container's, which refuses to rename a folder of its image. */
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"
import { asFarAsAllowed, attributesOf } from "../attributes.ts"
import { failedAs, ignoreReasons } from "../effects.ts"
import type { Files } from "../state/folder.ts"

/** Moves the entries of one folder into another, and removes it. Those whose names are taken stay, and so does it. */
export const pour = Effect.fnUntraced(function* (fs: Files, from: string, to: string): Effect.fn.Return<void, Failure> {
  for (const { name, kind } of yield* fs.list(from)) {
    const [source, target] = [join(from, name), join(to, name)]
    const found = yield* fs.stat(target)
    if (found === undefined) yield* rename(fs, source, target)
    else if (found.kind === "folder" && kind === "folder") yield* pour(fs, source, target)
  }
  yield* fs.syncFolder(to)
  yield* ignoreReasons(fs.removeFolder(from), "NotEmpty")
})

/** A folder that is refused is made anew, and its entries are renamed. So a crash can leave some under each name. */
export const rename = (fs: Files, from: string, to: string): Effect.Effect<void, Failure> =>
  Effect.catch(
    fs.rename(from, to),
    Effect.fnUntraced(function* (failure) {
      const info = failedAs(failure, "CrossDevice") ? yield* fs.stat(from) : undefined
      if (info?.kind !== "folder") return yield* failure
      const traits = { owner: info.owner, attributes: (yield* attributesOf(fs, from)).values }
      yield* asFarAsAllowed(traits, ({ owner, attributes }) => fs.makeFolder(to, info.mode, owner, attributes))
      yield* fs.syncFolder(dirname(to))
      yield* pour(fs, from, to)
      if ((yield* fs.stat(from)) !== undefined) return yield* failure
    }),
  )
