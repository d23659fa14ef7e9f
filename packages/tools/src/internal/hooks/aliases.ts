/** The names by which hooks know a file besides its real one, so that they match as rules do. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Path from "node:path"
import type { Workspace } from "../workspace/workspace.ts"

/** `names` without the real path, and under the real root if they were given under a symlink to it. */
export const hookAliases = ({ root, settings }: Workspace["Service"], real: string, names: ReadonlyArray<string>) => {
  const spelled = Path.resolve(settings.root)
  const rooted = names.map((name) => (isWithin(spelled, name) ? Path.join(root, Path.relative(spelled, name)) : name))
  const aliases = [...new Set(rooted)].filter((name) => name !== real)
  return aliases.length > 0 ? aliases : undefined
}
