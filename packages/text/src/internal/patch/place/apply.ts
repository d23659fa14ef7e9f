import type * as Edit from "../../../Edit.ts"
import { fail, type Outcome, succeed } from "../../../Outcome.ts"
import * as TextFile from "../../../TextFile.ts"
import { afterOwnChange } from "../../../Versions.ts"
import { closed, fitEnd } from "../../file/openEnd.ts"
import { languageOf } from "../../lexical/languages.ts"
import { Source } from "../../source/source.ts"
import { asRepeat } from "../../track/repeat.ts"
import { cutOff, isBlob } from "../blob.ts"
import { newSide, oldSide, type PatchHunk } from "../model.ts"
import { holdStrayBytes } from "../strayBytes.ts"
import { asPlainText, type Place, placer } from "./place.ts"
import { applyVerbatim, replacesAll } from "./verbatim.ts"

/** The patched file, the matchers that found its hunks, and what they forgave. */
export interface Applied {
  readonly file: TextFile.TextFile
  readonly matchers: string[]
  readonly forgiven: string[]
}

/** A hunk that does not apply. */
export interface HunkFailure {
  /** Its number within the file's section, from 1. */
  readonly hunk: number
  /** Its line in the patch. */
  readonly line: number
  readonly message: string
}

interface Placed {
  readonly hunk: PatchHunk
  readonly number: number
  readonly place: Place
}

type Result<A> = Outcome<A, HunkFailure[]>

const failure = ({ hunk, number }: Omit<Placed, "place">, message: string): HunkFailure => ({
  hunk: number,
  line: hunk.line,
  message,
})

const notByteForByte =
  "It holds bytes that are not UTF-8, so it has to fit the file byte for byte and be in the file's encoding, and does " +
  "not. Make the patch anew, or convert it to UTF-8."

/** Once this many hunks have failed, the file is no longer brought up to date for the sake of later ones. */
const hopeless = 20

export function applyHunks(
  file: TextFile.TextFile,
  hunks: ReadonlyArray<PatchHunk>,
  options: Edit.Options,
): Result<Applied> {
  // If this is the very file that the diff was made from, no other version has a say.
  const last = hunks.at(-1)
  const blobs = last?.blobs !== undefined && isBlob(last.blobs.before, file.bytes) ? last.blobs : undefined
  const seen = blobs || hunks.some((hunk) => replacesAll(file, hunk)) ? [] : [...(options.seen?.() ?? [])]
  const hints = hunks.map(({ hint }) => hint)
  const exact = seen.every((text) => text === file.text) ? applyVerbatim(file, hunks, hints) : undefined
  const applied = exact
    ? succeed({ file: exact, matchers: ["exact"], forgiven: [] })
    : locateAll(file, hunks, { ...options, seen: () => seen })
  if (!applied.ok || last === undefined) return applied

  const refused = (message: string): Result<Applied> => fail([failure({ hunk: last, number: hunks.length }, message)])
  const patched = applied.value.file
  if (blobs && last.mayBeCut && !isBlob(blobs.after, patched.bytes)) return refused(`It seems that ${cutOff}`)
  const repeat = asRepeat(seen, new Source(file.text, languageOf(options.path, file.text)), {
    result: () => patched.text,
    replay(text) {
      const then = applyHunks(TextFile.decode(Buffer.from(text)), hunks, { path: options.path })
      return then.ok ? then.value.file.text : undefined
    },
  })
  return repeat ? refused(repeat.message) : applied
}

/**
 * Hunks are placed in one text and written together, which keeps thousands of them linear. Only a standalone hunk
 * that may quote what an earlier one wrote has the earlier ones written first.
 */
function locateAll(
  original: TextFile.TextFile,
  hunks: ReadonlyArray<PatchHunk>,
  options: Edit.Options,
): Result<Applied> {
  const failures: HunkFailure[] = []
  const places: Place[] = []
  const plain = hunks.map((hunk) => asPlainText(hunk, original.encoding))
  let file = original
  let seen = [...(options.seen?.() ?? [])]
  let batch = newBatch(file, plain, options)
  const writeBatch = () => {
    const written = write(file, batch.placed)
    if (written.ok) file = written.value
    else for (const each of written.error) failures.push(each)
  }

  for (const [at, hunk] of hunks.entries()) {
    let place = batch.place(at)
    if (hunk.standalone && batch.placed.length > 0 && failures.length < hopeless && batch.mayBuildOn(hunk, place)) {
      const before = file.text
      writeBatch()
      seen = afterOwnChange(seen, { path: options.path, before, after: file.text })
      batch = newBatch(file, plain, { ...options, seen: () => seen })
      place = batch.place(at)
    }
    if (place.ok) {
      batch.add({ hunk, number: at + 1, place: place.value })
      places.push(place.value)
    } else failures.push(failure({ hunk, number: at + 1 }, place.error))
  }
  writeBatch()
  if (failures.length > 0) return fail(failures.sort((a, b) => a.hunk - b.hunk))
  return succeed({
    file,
    matchers: [...new Set(places.map(({ matcher }) => matcher))],
    forgiven: [...new Set(places.flatMap(({ forgiven }) => forgiven))],
  })
}

function newBatch(file: TextFile.TextFile, hunks: ReadonlyArray<PatchHunk>, options: Edit.Options) {
  const placed: Placed[] = []
  const addedLines = new Set<string>()
  const writtenLines = new Set<string>()
  const covered = new Set<number>()
  const linesOf = ({ line, lineCount }: Place) => Array.from({ length: lineCount }, (_, at) => line + at)
  return {
    placed,
    place: placer(closed(file.text), hunks, options),
    add(each: Placed): void {
      placed.push(each)
      if (!each.hunk.standalone) return
      for (const { kind, text } of each.hunk.lines) if (kind === "add") addedLines.add(text.trim())
      for (const text of newSide(each.hunk.lines)) writtenLines.add(text.trim())
      for (const line of linesOf(each.place)) covered.add(line)
    },
    mayBuildOn(hunk: PatchHunk, place: Outcome<Place, string>): boolean {
      if (!place.ok || linesOf(place.value).some((line) => covered.has(line))) return true
      const quoted = oldSide(hunk.lines).map((text) => text.trim())
      if (!quoted.some((text) => addedLines.has(text))) return false
      return place.value.forgiven.length > 0 || quoted.every((text) => writtenLines.has(text))
    },
  }
}

function write(file: TextFile.TextFile, placed: ReadonlyArray<Placed>): Result<TextFile.TextFile> {
  const owned = placed
    .flatMap((owner) => owner.place.splices.map((splice) => ({ owner, splice })))
    .sort((a, b) => a.splice.start - b.splice.start || a.splice.end - b.splice.end)
  const overlaps = owned.flatMap(({ owner, splice }, at) => {
    const other = owned[at - 1]
    return other !== undefined && other.splice.end > splice.start
      ? [failure(owner, `It changes the same lines as hunk ${other.owner.number}. Make them one hunk.`)]
      : []
  })
  if (overlaps.length > 0) return fail(overlaps)

  const hunks = placed.map(({ hunk }) => hunk)
  const lines = placed.map(({ place }) => place.line)
  const shifted = applyVerbatim(file, hunks, lines)
  if (shifted !== undefined) return succeed(shifted)
  const foreign = placed.find(({ hunk }) => holdStrayBytes([hunk]))
  if (foreign !== undefined) return fail([failure(foreign, notByteForByte)])

  const finalNewline = hunks.map((hunk) => hunk.finalNewline).find((end) => end?.before !== end?.after)?.after
  const splices = owned.map(({ splice }) => splice)
  const written = TextFile.splice(file, fitEnd(file.text, splices, finalNewline))
  if (written.ok) return written
  // Halving finds the first hunk that the file's encoding cannot take.
  let low = 0
  for (let high = splices.length - 1; low < high;) {
    const middle = (low + high) >> 1
    if (TextFile.splice(file, fitEnd(file.text, splices.slice(0, middle + 1))).ok) low = middle + 1
    else high = middle
  }
  const culprit = owned[low]?.owner ?? placed.at(-1)
  return fail(culprit === undefined ? [] : [failure(culprit, written.error.message)])
}
