/** Which tokens of some lines survive an edit of them. */
import { align, runsOf } from "../source/align.ts"

export type Words = ReadonlyArray<string>

type Origins = Array<number | undefined>

export const isCloser = (word: string): boolean => /^[)\]}]$/.test(word)

/** For each token after the edit, its index before it, unless it is new. */
export function tokenOrigins(before: ReadonlyArray<Words>, after: ReadonlyArray<Words>): Origins {
  const keysOf = (lines: ReadonlyArray<Words>) => lines.map((words) => words.join("\0"))
  let passed = 0
  // Whole lines are paired first, so that a new line takes no tokens from a line that stays.
  return [...runsOf(align(keysOf(before), keysOf(after)), before.length)].flatMap((run) => {
    const removed = before.slice(run.before.start, run.before.end).flat()
    const altered = alignByBrackets(removed, after.slice(run.after.start, run.after.end).flat())
    const kept = (before[run.before.end] ?? []).map((_, step) => removed.length + step)
    const origins = [...altered, ...kept].map((origin) => (origin === undefined ? origin : passed + origin))
    passed += removed.length + kept.length
    return origins
  })
}

/** The closing bracket of each opening one, innermost and earliest first. */
function closersOf(words: Words): Map<number, number> {
  const closers = new Map<number, number>()
  const open: Array<number> = []
  for (const [index, word] of words.entries()) {
    if (/^[([{]$/.test(word)) open.push(index)
    const opener = isCloser(word) ? open.pop() : undefined
    if (opener !== undefined) closers.set(opener, index)
  }
  return closers
}

/** A diff may give a call's closing bracket to a later call that is new. It belongs with its opening one. */
function alignByBrackets(before: Words, after: Words): Origins {
  const origins = align(before, after)
  const oldClosers = closersOf(before)
  for (const [opener, closer] of closersOf(after)) {
    const wanted = oldClosers.get(origins[opener] ?? -1)
    if (wanted === undefined || origins[closer] !== undefined) continue
    let holder = closer + 1
    while (holder < origins.length && (origins[holder] ?? -1) < wanted) holder++
    if (origins[holder] !== wanted) continue
    origins.fill(undefined, closer, holder + 1)
    origins[closer] = wanted
  }
  return origins
}
