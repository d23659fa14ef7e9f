/** Which encoding the settings name for a path. */
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import picomatch from "picomatch"
import type { FullSettings } from "./defaults.ts"
import type { Workspace } from "./workspace.ts"

/** As in `.gitattributes`, a glob without a slash matches at any depth, and the last match wins. */
export const encodingsOf = ({ encodings = {} }: FullSettings, root: string): Workspace["encodingFor"] => {
  const rules = Object.entries(encodings).map(([glob, encoding]) => ({
    matches: picomatch(glob.replace(/^\.?\//, "") || "*", { dot: true, basename: !glob.includes("/") }),
    encoding,
  }))
  return (path) => rules.findLast(({ matches }) => matches(WorkspacePath.display(root, path)))?.encoding
}
