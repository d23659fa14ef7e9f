/** Reads one page of a text file of any size. */
import { hashOf } from "@emend/fs-service/FileState"
import * as Outline from "@emend/syntax/Outline"
import * as Encoding from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { createHash } from "node:crypto"
import { TooLarge } from "../../ToolError.ts"
import { countLines } from "../seen/lineSet.ts"
import type { Content } from "../seen/seen.ts"
import { quantity } from "../words.ts"
import { budgetOf } from "./budget.ts"
import { LineIndex } from "./lineIndex.ts"
import { LinePage, type Window } from "./linePage.ts"
import { firstOf, lengthOf, type Part, type Reading } from "./reading.ts"
import type { Source } from "./source.ts"

interface Paged {
  readonly page: LinePage
  readonly first: number
  readonly total: number | undefined
  readonly encoding: string
  readonly fits: boolean
  readonly content: Content | undefined
}

const windowOf = ({ limits }: Source, part: Part, first: number): Window => ({
  first,
  lines: lengthOf(part, limits),
  column: Math.max(1, part.column ?? 1),
  width: limits.line_length,
  budget: budgetOf(limits),
})

const pageHeld = (source: Source, bytes: Uint8Array, part: Part): Paged => {
  const { text, encoding, fits } = TextFile.decode(bytes, source.encoding)
  const total = countLines(text)
  const first = firstOf(part.offset, total)
  const page = new LinePage(windowOf(source, part, first))
  page.write(text)
  page.end()
  return { page, first, total, encoding, fits, content: source.versioned ? { hash: hashOf(bytes), text } : undefined }
}

/** One pass finds where the page starts, reaching the end only for a version or a negative offset; another decodes it. */
const pageStreamed = Effect.fnUntraced(function* (source: Source, part: Part) {
  const { encoding, bomLength } = Encoding.detect(source.head, source.encoding)
  const { offset = 1 } = part
  const hash = source.versioned ? createHash("sha256").update(source.head.subarray(0, bomLength)) : undefined
  const toTheEnd = hash !== undefined || offset < 0
  const probe = Encoding.crProbe(encoding)
  yield* Stream.runForEachWhile(source.stream(), (chunk) => Effect.sync(() => probe.write(chunk)))
  const withLf = (text: string) => (probe.onlyCr ? text.replaceAll("\r", "\n") : text)
  const index = new LineIndex(encoding, bomLength, probe.onlyCr)
  yield* Stream.runForEachWhile(source.stream({ start: bomLength }), (chunk) =>
    Effect.sync(() => {
      hash?.update(chunk)
      index.write(chunk)
      return toTheEnd || index.total < offset
    }),
  )

  const first = firstOf(offset, index.total)
  const { line, position } = index.markBefore(first)
  const page = new LinePage(windowOf(source, part, first), line)
  const decoder = Encoding.decoder(encoding)
  // A log may have grown since it was counted.
  const rest = source.stream(toTheEnd ? { start: position, end: index.position } : { start: position })
  yield* Stream.runForEachWhile(rest, (chunk) =>
    Effect.sync(() => {
      page.write(withLf(decoder.write(chunk)))
      return !page.more
    }),
  )
  page.write(withLf(decoder.end()))
  page.end()

  const total = toTheEnd ? index.total : page.more ? undefined : page.total
  const fits = !page.lines.some((shown) => shown.includes("\ufffd"))
  return { page, first, total, encoding, fits, content: hash && { hash: hash.digest("hex") } } satisfies Paged
})

const positionOf = ({ page, first, total }: Paged): string => {
  const last = first + page.lines.length - 1
  if (total === 0) return "The file is empty."
  if (last < first) return `Offset ${first} is past the end: the file has ${quantity(total ?? 0, "line")}.`
  if (first === 1 && last === total) return `${quantity(total, "line")}.`
  const range = `Lines ${first}-${last}${total === undefined ? "" : ` of ${total}`}.`
  return page.more ? `${range} Continue with offset=${last + 1}.` : range
}

const toOutline = ({ real, size }: Source) =>
  Outline.supports(real, size) ? ["Or pass outline to list its definitions, then symbol to read one."] : []

const tooLong = (source: Source, { page, total }: Paged) => {
  const { name: subject, size, limits } = source
  const advice = [
    "That is all that one read holds. Pass offset and limit, or use grep to find the part that you need.",
    ...toOutline(source),
  ].join(" ")
  return total === undefined
    ? new TooLarge({ subject, size, limit: limits.read_bytes, unit: "byte", advice })
    : new TooLarge({ subject, size: total, limit: page.lines.length, unit: "line", advice })
}

/** With `wholeOrNothing`, a file that does not fit on one page is an error. */
export const readText = Effect.fnUntraced(function* (source: Source, part: Part, wholeOrNothing: boolean) {
  const paged: Paged = source.held ? pageHeld(source, source.held, part) : yield* pageStreamed(source, part)
  const { page, first, total, encoding, fits, content } = paged
  if (wholeOrNothing && page.more) return yield* tooLong(source, paged)

  const lineCount = page.lines.length
  const notes = [positionOf(paged)]
  if (page.more && first === 1 && lineCount < (part.limit ?? Infinity)) notes.push(...toOutline(source))
  const caveats: Array<string> = []
  if (!fits) {
    caveats.push(
      `Some bytes are not valid ${encoding} and show as \ufffd; if the file has another encoding, name it under \`encodings\`.`,
    )
  }
  return {
    details: {
      kind: "text",
      content: page.lines.join("\n"),
      firstLine: first,
      lineCount,
      totalLines: total,
      nextOffset: page.more ? first + lineCount : undefined,
      cutLines: page.cut,
      encoding,
    },
    body: page.numbered.join("\n"),
    notes: [...notes, ...caveats],
    caveats,
    content,
    showing: { lines: { first, last: first + lineCount - 1, total: total ?? Infinity }, cut: page.cut },
  } satisfies Reading & { readonly caveats: ReadonlyArray<string> }
})
