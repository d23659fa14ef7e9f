/** Knows a change that is sent twice although it still fits, as one does that only adds to what it quotes. */
import * as Diff from "../../Diff.ts"
import { commonEnds } from "../diff/commonEnds.ts"
import { alreadyApplied, type Refusal } from "../explain/report.ts"
import { closed } from "../file/openEnd.ts"
import { endOfLine } from "../lines.ts"
import { Source } from "../source/source.ts"
import type { Span } from "../source/text.ts"
import { followWithNeighbours } from "./follow.ts"
import { spanOfRegion } from "./lineRange.ts"
import { Version, wording } from "./version.ts"

/** A change is sent again soon, if at all. */
export const versionsSinceSent = 3

/** A change that would land on the current text. */
export interface Landable {
  readonly result: () => string
  /** What it would make of another text. */
  readonly replay: (text: string) => string | undefined
}

/** A refusal, if all that the change would have done to an earlier version stands in the current text. */
export function asRepeat(seen: ReadonlyArray<string>, current: Source, change: Landable): Refusal | undefined {
  const earlier = seen.slice(0, versionsSinceSent + 1).filter((text) => text !== current.text)
  if (earlier.length === 0 || !addsWhatIsNear(current.text, change.result())) return undefined
  const now = new Source(closed(current.text), current.language)
  for (const before of earlier) {
    const after = change.replay(before)
    if (after === undefined) continue
    const place = whereMade(new Version(closed(before), now), new Version(closed(after), now))
    if (place === undefined) continue
    const refusal = alreadyApplied(now, place)
    return { ...refusal, message: `${refusal.message} To add the text once more, quote it too.` }
  }
  return undefined
}

const likeness = { Same: 2, Relaid: 1, Doubtful: 1, Changed: 0 }

/** Where the current text has a change. A change of layout has the same tokens unmade, so the closer side counts. */
function whereMade(before: Version, after: Version): Span | undefined {
  const follow = (version: Version, start: number, count: number) =>
    followWithNeighbours(version, spanOfRegion(version.source, start, count))
  const regions = Diff.regions(before.source.text, after.source.text).map((region) => {
    const { kind, place } = follow(after, region.newStart, region.newLines)
    return {
      kind,
      place,
      made: likeness[kind],
      unmade: likeness[follow(before, region.oldStart, region.oldLines).kind],
    }
  })
  const holdsAll = regions.every(({ kind, made, unmade }) => (kind === "Same" || kind === "Relaid") && made >= unmade)
  return holdsAll ? regions.find(({ made, unmade }) => made > unmade)?.place : undefined
}

/** Whether the first words that a change adds stand nearby already. It spares nearly every change the replay. */
function addsWhatIsNear(text: string, result: string): boolean {
  const growth = result.length - text.length
  if (growth <= 0) return false
  const { head } = commonEnds(text, result)
  const restOf = (side: string) => side.slice(head, endOfLine(side, head))
  const added = restOf(result)
  const words = wording(added.slice(0, added.length - commonEnds(restOf(text), added).tail)).trim()
  const reach = 2 * growth + 80
  return wording(text.slice(Math.max(0, head - reach), head + reach)).includes(words)
}
