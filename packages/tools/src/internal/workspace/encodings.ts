/** Which encoding the settings name for a path. */
import type { Capabilities } from "@emend/fs-service/FileSystemService"
import * as Glob from "@emend/search/Glob"
import type { FullSettings } from "./settings.ts"

/** The encoding that the settings name for an absolute path. */
export type EncodingFor = (path: string) => string | undefined

/** As in `.gitattributes`, the last match wins. */
export const encodingsOf = ({ encodings = {} }: FullSettings, root: string): EncodingFor => {
  const rules = Object.entries(encodings).map(([glob, encoding]) => ({
    matches: Glob.matcher(root, [glob]),
    encoding,
  }))
  return (path) => rules.findLast(({ matches }) => matches(path))?.encoding
}

/** An editor gives text that is already decoded, but a search of the disk that it shares meets the bytes. */
export function encodingsInSearch(
  { settings, root }: { readonly settings: FullSettings; readonly root: string },
  capabilities: Capabilities,
) {
  const applies = (capabilities.bytes || capabilities.shared) && Object.keys(settings.encodings ?? {}).length > 0
  return applies ? encodingsOf(settings, root) : undefined
}
