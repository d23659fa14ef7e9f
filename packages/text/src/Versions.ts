/** The versions of a file that a session may be quoting, as `Edit.Options` takes them: likeliest first. @unstable */
import * as Diff from "./Diff.ts"
import { closed } from "./internal/file/openEnd.ts"
import { splitLines } from "./internal/lines.ts"
import { spliced } from "./internal/track/carry.ts"
import * as LineEdits from "./LineEdits.ts"

/** A change that the session made itself, between two LF texts. `path` only tells the language. */
export interface OwnChange {
  readonly path: string
  readonly before: string
  readonly after: string
}

/**
 * The versions after the session's own change. A model knows what it did, but may still picture the rest of the file
 * as it saw it. So the change is made to the likeliest version too, where that is possible.
 */
export function afterOwnChange(seen: ReadonlyArray<string>, change: OwnChange): Array<string> {
  const [likeliest] = seen
  if (likeliest === undefined) return []
  const pictured = likeliest === change.before ? change.after : (replay(change, likeliest) ?? likeliest)
  return [...new Set([pictured, ...(seen.includes(change.before) ? [change.after] : []), ...seen])]
}

function replay({ path, before, after }: OwnChange, onto: string): string | undefined {
  const lines = splitLines(closed(after))
  const edits = Diff.regions(closed(before), closed(after)).map(({ oldStart, oldLines, newStart, newLines }) => ({
    start: oldStart,
    end: oldStart + oldLines - 1,
    text: lines.slice(newStart - 1, newStart - 1 + newLines).join(""),
  }))
  const planned = LineEdits.plan(before, onto, edits, path)
  return planned.ok ? spliced({ text: onto }, planned.value, { start: 0, end: onto.length }) : undefined
}
