/** Reads a PDF: a short one whole, or the text and picture of each page in a range. */
import { toLf } from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import type { Attachment } from "../../Result.ts"
import { InvalidInput, TooLarge, Unreadable } from "../../ToolError.ts"
import { quantity } from "../words.ts"
import { budgetOf, clip, fairShare } from "./budget.ts"
import { openPdf } from "./pdfWorker.ts"
import { attach, boundsOf, compress } from "./picture.ts"
import type { Part, Reading } from "./reading.ts"
import { loadWhole, type Source } from "./source.ts"

/** Model APIs refuse a request that carries much more. */
const LARGEST_ATTACHED = 20_000_000
const SECONDS_ALLOWED = 30

const invalid = (problem: string) => new InvalidInput({ tool: "read", problem })

const rangeOf = Effect.fnUntraced(function* ({ name, limits }: Source, pages: string | undefined, pageCount: number) {
  if (pages === undefined) {
    if (pageCount <= limits.pdf_pages) return { first: 1, last: pageCount }
    const advice = `Pass \`pages\`, such as "1-${Math.min(5, limits.pdf_page_range)}", for up to ${limits.pdf_page_range} at a time.`
    return yield* new TooLarge({ subject: name, size: pageCount, limit: limits.pdf_pages, unit: "page", advice })
  }
  const [, from, to = from] = /^(\d+)(?:\s*[-–]\s*(\d*))?$/.exec(pages) ?? []
  const [first, end] = [Number(from), to === "" ? Infinity : Number(to)]
  if (!(first >= 1 && end >= first))
    return yield* invalid('`pages` must be a page or a range from 1, such as "3" or "1-5".')
  if (first > pageCount) return yield* invalid(`${name} has only ${quantity(pageCount, "page")}. Ask for one of those.`)
  const last = Math.min(end, pageCount)
  const [size, limit] = [last - first + 1, limits.pdf_page_range]
  if (size <= limit) return { first, last }
  const advice = `Ask for "${first}-${first + limit - 1}" first.`
  return yield* new TooLarge({ subject: "The range", size, limit, unit: "page", advice })
})

const readPages = Effect.fnUntraced(function* (source: Source, range: string | undefined, withPictures: boolean) {
  const { name, real, limits } = source
  const { bytes, content } = yield* loadWhole(source)
  const { pageCount, textOf, pixelsOf } = yield* openPdf(name, bytes)
  const { first, last } = yield* rangeOf(source, range, pageCount)
  const numbers = Array.from({ length: last - first + 1 }, (_, index) => first + index)

  const texts = yield* Effect.forEach(numbers, (number) => Effect.map(textOf(number), (text) => toLf(text).trim()))
  const budget = budgetOf(limits)
  const share = fairShare(texts, budget)
  const pages = texts.map((text, index) => ({ number: first + index, text: clip(text, share, budget) }))
  const cut = pages.filter(({ text }, index) => text !== texts[index]).map(({ number }) => number)
  const sections = pages.map(({ number, text }) => {
    const remark = cut.includes(number)
      ? `\n[cut${numbers.length > 1 ? `; read more with pages="${number}"` : ""}]`
      : ""
    return `--- page ${number} ---\n${text + remark || "[no text]"}`
  })

  const notes = [
    range === undefined ? `PDF, ${quantity(pageCount, "page")}.` : `PDF, pages ${first}-${last} of ${pageCount}.`,
  ]
  const attachments: Array<Attachment> = []
  if (range !== undefined && withPictures) {
    const bounds = boundsOf(limits, numbers.length)
    for (const number of numbers) {
      attachments.push(attach(real, yield* compress(name, yield* pixelsOf(number, bounds.side), bounds)))
    }
  } else if (range === undefined) {
    if (withPictures) notes.push("Pass `pages` to see pages as pictures.")
    if (bytes.length > LARGEST_ATTACHED) notes.push("The document is too large to attach.")
    else {
      const base64 = Buffer.from(bytes).toString("base64")
      attachments.push({ kind: "document", mimeType: "application/pdf", base64, path: real })
    }
  }
  return {
    details: { kind: "pdf", pageCount, pages },
    body: sections.join("\n\n"),
    notes,
    attachments,
    content,
    showing: { lines: { first, last, total: pageCount }, cut },
  } satisfies Reading
})

export const readPdf = (source: Source, part: Part, withPictures: boolean) =>
  readPages(source, part.pages?.trim() || undefined, withPictures).pipe(
    Effect.scoped,
    Effect.timeoutOrElse({
      duration: SECONDS_ALLOWED * 1000,
      orElse: () => {
        const problem = `the PDF took more than ${SECONDS_ALLOWED} seconds to read. Ask for fewer pages, or other ones.`
        return Effect.fail(new Unreadable({ path: source.name, problem }))
      },
    }),
  )
