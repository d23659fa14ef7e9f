/** Works out the real paths of the places that policy knows. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { InvalidSettings } from "../../ToolError.ts"
import type { Boundaries } from "../access/policy.ts"
import type { FullSettings } from "./settings.ts"

const invalid = (problem: string) => new InvalidSettings({ problem })

export const boundariesOf = Effect.fnUntraced(function* (
  fs: FileSystemService["Service"],
  settings: FullSettings,
  stateFolder: string | undefined,
) {
  const resolve = (base: string, path: string) => WorkspacePath.resolve(fs, base, path, { approved: true })
  const folder = Effect.fnUntraced(function* (base: string, path: string) {
    const found = yield* Effect.mapError(resolve(base, path), (error) => invalid(error.message))
    // A layer that cannot list cannot tell a folder from a missing file.
    if (found.info?.kind === "folder" || !fs.capabilities.list) return found
    return yield* invalid(
      `${found.given} ${found.info ? "is not a folder" : "does not exist"}. Name an existing folder.`,
    )
  })
  /** These need not exist, or even be on this file system. */
  const realOf = (path: string) =>
    fs.capabilities.link
      ? resolve(process.cwd(), path).pipe(
          Effect.map(({ real }) => real),
          Effect.orElseSucceed(() => Path.resolve(path)),
        )
      : Effect.succeed(Path.resolve(path))

  const root = yield* folder(process.cwd(), settings.root)
  const folders = [root, ...(yield* Effect.forEach(settings.add_dirs ?? [], (path) => folder(root.real, path)))]
  const boundaries: Boundaries = {
    roots: folders.map(({ real }) => real),
    aliases: folders.filter(({ given, real }) => given !== real).map(({ given }) => given),
    home: WorkspacePath.homeOf(fs),
    state: stateFolder === undefined ? undefined : yield* realOf(stateFolder),
    configuration: yield* Effect.forEach(settings.protected_files ?? [], realOf),
  }
  if (boundaries.state !== undefined && WorkspacePath.isWithin(boundaries.state, root.real)) {
    return yield* invalid(`the root lies in the state folder, ${boundaries.state}. Set EMEND_STATE_DIR to another one.`)
  }
  return { root: root.real, boundaries }
})
