/** Which encoding the settings name for a path. */
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import picomatch from "picomatch"
import type { FullSettings } from "./settings.ts"

/** The encoding that the settings name for an absolute path. */
export type EncodingFor = (path: string) => string | undefined

/** As in `.gitattributes`, a glob without a slash matches at any depth, and the last match wins. */
export const encodingsOf = ({ encodings = {} }: FullSettings, root: string): EncodingFor => {
  const rules = Object.entries(encodings).map(([glob, encoding]) => ({
    matches: picomatch(glob.replace(/^\.?\//, "") || "*", { dot: true, basename: !glob.includes("/") }),
    encoding,
  }))
  return (path) => rules.findLast(({ matches }) => matches(WorkspacePath.display(root, path)))?.encoding
}
