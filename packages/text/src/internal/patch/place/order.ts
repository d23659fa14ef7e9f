/** What the order of hunks says about a first one that fits in several places. */
import type { Source } from "../../source/source.ts"
import { onlyAdds, onlyLeads, type PatchHunk } from "../model.ts"
import type { anchorFinder } from "./anchors.ts"
import { locate } from "./locate.ts"

/** Whether the hunks can stand in their order only if the first change goes to its earliest fit. */
export function orderSettles(
  source: Source,
  all: ReadonlyArray<PatchHunk>,
  finder: ReturnType<typeof anchorFinder>,
): boolean {
  const fitFrom = ({ lines, atEnd }: PatchHunk, from: number) => {
    const found = locate(source, lines, { from, choose: "first", atEnd }, [])
    return found?.ok ? found.value.places[0] : undefined
  }
  // A hunk that fits nowhere is reported by itself, and says nothing of the others.
  const hunks = all.filter((hunk) => (onlyAdds(hunk) ? hunk.anchors?.length : fitFrom(hunk, 0)))

  /** The line at which each hunk starts if each takes its earliest fit, the first from line `from` on. */
  function earliest(from: number): Array<number> | undefined {
    const lines: Array<number> = []
    for (const hunk of hunks) {
      const anchors = finder.find(hunk.anchors ?? [], from, [])
      // An anchor above may name the block that both hunks are in.
      const anchor = (anchors.ok ? anchors.value.at(-1) : undefined) ?? 0
      if (onlyAdds(hunk) && anchor + 1 < from) return undefined
      const place = onlyAdds(hunk) ? source.span(anchor) : fitFrom(hunk, Math.max(from, anchor))
      if (place === undefined) return undefined
      lines.push(source.lineAt(place.start))
      from = source.lineAt(place.end) + 1
    }
    return lines
  }

  const first = hunks.findIndex((hunk) => !onlyLeads(hunk))
  const line = hunks[0] === all[0] ? earliest(0)?.[first] : undefined
  return line !== undefined && earliest(first === 0 ? line + 1 : line) === undefined
}
