/** The `.editorconfig` files that a new file follows. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { Attempt } from "./attempt.ts"
import { plannedFiles } from "./links.ts"
import { ancestorsOf } from "./steps.ts"

const LARGEST = 1024 * 1024

const textIn = Effect.fnUntraced(
  function* (folder: string, fs: FileSystemService["Service"]) {
    const path = Path.join(folder, ".editorconfig")
    const named = yield* fs.stat(path)
    const info = named?.kind === "symlink" ? yield* fs.stat(yield* fs.realPath(path)) : named
    return info?.kind !== "file" || info.size > LARGEST ? undefined : TextFile.decode(yield* fs.readFile(path)).text
  },
  Effect.orElseSucceed(() => undefined),
)

/** Those in the folders above `paths`, nearest first. An attempt reads each once, unless it has taken links away. */
export const editorConfigsAbove = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const [fs, { ahead }] = [yield* plannedFiles, yield* Attempt]
  const known = fs === (yield* FileSystemService) ? ahead.editorConfigs : new Map<string, string | undefined>()
  const folders = [...new Set(paths.flatMap(ancestorsOf))]
  yield* SideBySide.forEach(
    folders.filter((folder) => !known.has(folder)),
    (folder) => Effect.map(textIn(folder, fs), (text) => known.set(folder, text)),
  )
  return folders.flatMap((folder) => {
    const text = known.get(folder)
    return text === undefined ? [] : { folder, text }
  })
})
