/**
 * A line diff whose work is bounded on any input. Small stretches get the shortest diff. Large ones are first cut at
 * lines that occur once on each side, and where that fails, into windows. Any pairing of equal lines in rising order
 * is a correct diff, so giving up on a stretch only makes the diff longer.
 */
import { diffArrays } from "diff"

/** Lines `oldStart` up to `oldEnd` became `newStart` up to `newEnd`; from 0, ends excluded. */
export interface ChangedRun {
  readonly oldStart: number
  readonly oldEnd: number
  readonly newStart: number
  readonly newEnd: number
}

interface Line {
  readonly index: number
  /** Equal lines have equal ids. */
  readonly id: number
}

interface Job {
  readonly pair: (old: Line, now: Line) => void
  /** What the quadratic search may still spend, in edits squared. */
  budget: number
}

const windowLines = 100
const maxEdits = 600
const maxDepth = 3

export function changedRuns(before: ReadonlyArray<string>, after: ReadonlyArray<string>): ChangedRun[] {
  const ids = new Map<string, number>()
  const identify = (text: string, index: number): Line => {
    let id = ids.get(text)
    if (id === undefined) ids.set(text, (id = ids.size))
    return { index, id }
  }
  const runs: ChangedRun[] = []
  let oldStart = 0
  let newStart = 0
  const closeRun = (oldEnd: number, newEnd: number) => {
    if (oldEnd > oldStart || newEnd > newStart) runs.push({ oldStart, oldEnd, newStart, newEnd })
    oldStart = oldEnd + 1
    newStart = newEnd + 1
  }
  const job: Job = { pair: (old, now) => closeRun(old.index, now.index), budget: 8_000_000 }
  align(job, before.map(identify), after.map(identify), 0)
  closeRun(before.length, after.length)
  return runs
}

function pairAll(job: Job, olds: Line[], news: Line[]): void {
  for (const [at, old] of olds.entries()) {
    const now = news[at]
    if (now !== undefined) job.pair(old, now)
  }
}

function align(job: Job, olds: Line[], news: Line[], depth: number): void {
  const limit = Math.min(olds.length, news.length)
  if (limit === 0) return
  let head = 0
  while (head < limit && olds[head]?.id === news[head]?.id) head++
  let tail = 0
  while (head + tail < limit && olds.at(-1 - tail)?.id === news.at(-1 - tail)?.id) tail++

  pairAll(job, olds.slice(0, head), news)
  alignMiddle(job, olds.slice(head, olds.length - tail), news.slice(head, news.length - tail), depth)
  pairAll(job, olds.slice(olds.length - tail), news.slice(news.length - tail))
}

function alignMiddle(job: Job, allOlds: Line[], allNews: Line[], depth: number): void {
  // A line that only one side has cannot be paired, and leaving it out makes most large changes trivial.
  const inOld = positions(allOlds)
  const news = allNews.filter(({ id }) => inOld.has(id))
  if (news.length === 0) return
  const inNew = positions(news)
  const olds = allOlds.filter(({ id }) => inNew.has(id))
  if (olds.length === news.length && olds.every(({ id }, at) => id === news[at]?.id)) return pairAll(job, olds, news)

  const isLarge = olds.length + news.length > 2 * windowLines
  const cuts = isLarge && depth < maxDepth ? anchors(olds, inOld, inNew) : []
  if (cuts.length > 0) {
    cuts.push({ old: olds.length, now: news.length })
    let from = { old: 0, now: 0 }
    for (const to of cuts) {
      align(job, olds.slice(from.old, to.old), news.slice(from.now, to.now), depth + 1)
      from = to
    }
  } else if (!alignShortest(job, olds, news)) {
    const windows = Math.ceil(Math.max(olds.length, news.length) / windowLines)
    const part = (lines: Line[], at: number) =>
      lines.slice(Math.floor((at * lines.length) / windows), Math.floor(((at + 1) * lines.length) / windows))
    for (let at = 0; at < windows; at++) alignShortest(job, part(olds, at), part(news, at))
  }
}

const repeated = -1

/** Where each id stands, or `repeated`. */
function positions(lines: Line[]): Map<number, number> {
  const found = new Map<number, number>()
  for (const [at, { id }] of lines.entries()) found.set(id, found.has(id) ? repeated : at)
  return found
}

interface Anchor {
  readonly old: number
  readonly now: number
  readonly previous?: Anchor | undefined
}

/** The longest chain of lines that occur once on each side and in the same order, found by patience sorting. */
function anchors(olds: Line[], inOld: Map<number, number>, inNew: Map<number, number>): Anchor[] {
  const piles: Anchor[] = []
  for (const [old, { id }] of olds.entries()) {
    const now = inNew.get(id) ?? repeated
    if (now === repeated || inOld.get(id) === repeated) continue
    let low = 0
    for (let high = piles.length; low < high;) {
      const middle = (low + high) >> 1
      if ((piles[middle]?.now ?? now) < now) low = middle + 1
      else high = middle
    }
    piles[low] = { old, now, previous: piles[low - 1] }
  }
  const chain: Anchor[] = []
  for (let anchor = piles.at(-1); anchor !== undefined; anchor = anchor.previous) chain.push(anchor)
  return chain.reverse()
}

/** Pairs lines as the shortest diff does, unless that needs too many edits. */
function alignShortest(job: Job, olds: Line[], news: Line[]): boolean {
  if (job.budget <= 0) return false
  const idsOf = (lines: Line[]) => lines.map(({ id }) => id)
  const changes = diffArrays(idsOf(olds), idsOf(news), { maxEditLength: maxEdits })
  let old = 0
  let now = 0
  let edits = changes === undefined ? maxEdits : 0
  for (const { added, removed, count } of changes ?? []) {
    if (added || removed) edits += count
    else pairAll(job, olds.slice(old, old + count), news.slice(now, now + count))
    if (!added) old += count
    if (!removed) now += count
  }
  job.budget -= edits * edits
  return changes !== undefined
}
