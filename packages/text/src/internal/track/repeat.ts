/** Knows a change that is sent twice although it still fits, as one does that only adds to what it quotes. */
import { commonEnds } from "../diff/commonEnds.ts"
import { alreadyApplied, type Refusal } from "../explain/report.ts"
import type { Source } from "../source/source.ts"
import { follow } from "./follow.ts"
import { Version } from "./version.ts"

/** A change is sent again soon, if at all. */
export const versionsSinceSent = 3

/** A change that would land on the current text. */
export interface Landable {
  /** How many characters it adds. */
  readonly growth: number
  /** What it would make of another text. */
  readonly replay: (text: string) => string | undefined
}

/** A refusal, if this very change led to the likeliest of the `seen` texts, and what it added is still there. */
export function asRepeat(
  seen: ReadonlyArray<string>,
  current: Source,
  { growth, replay }: Landable,
): Refusal | undefined {
  const [after = "", ...earlier] = seen.slice(0, versionsSinceSent + 1)
  const before = earlier.find((text) => growth > 0 && text.length + growth === after.length && replay(text) === after)
  if (before === undefined || before === current.text) return undefined
  const { head } = commonEnds(before, after)
  const { kind, place } = follow(new Version(after, current), { start: head, end: head + growth })
  if (kind !== "Same" && kind !== "Relaid") return undefined
  const refusal = alreadyApplied(current, place)
  return { ...refusal, message: `${refusal.message} To add the text once more, quote it too.` }
}
