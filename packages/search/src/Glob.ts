/** The one glob dialect, for searches and for every setting that takes a glob. @unstable */
import { display } from "@emend/fs-service/WorkspacePath"
import { anyOf, slashed, splitList } from "./internal/dialect.ts"
import { withSlashes } from "./internal/slashes.ts"

/**
 * Tests the absolute path of a file: one inside `root` by its name from there, and any other as it is. A file matches
 * if it fits one of the globs, and none of those that start with `!`.
 */
export function matcher(root: string, globs: ReadonlyArray<string>): (path: string) => boolean {
  const matches = anyOf(globs.flatMap((glob) => splitList(slashed(glob))))
  return (path) => matches(withSlashes(display(root, path)).replace(/^\//, ""), "file")
}
