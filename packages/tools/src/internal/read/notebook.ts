/** Reads a notebook as cells with their outputs. Offsets and limits count cells. */
import * as Notebook from "@emend/text/Notebook"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import type { Attachment } from "../../Result.ts"
import { TooLarge, Unreadable } from "../../ToolError.ts"
import { quantity, versionOf } from "../words.ts"
import { type Budget, budgetOf, clip, splitsCharacter } from "./budget.ts"
import { attach, boundsOf, fit } from "./picture.ts"
import { firstOf, lengthOf, type Part, type Reading } from "./reading.ts"
import { loadWhole, type Source } from "./source.ts"
import { readText } from "./text.ts"

const MOST_PICTURES = 20
/** The part of the budget that one cell's outputs may take. */
const OUTPUT_SHARE = 0.1

/** Both ends of a long output, since a result or an error usually comes last. */
const abridge = (text: string, budget: Budget): string => {
  const allowance = budget.total * OUTPUT_SHARE
  if (budget.costOf(text) <= allowance) return text
  const head = clip(text, allowance / 2, budget)
  const resumes = text.length - Math.min(head.length, text.length - head.length)
  const tail = text.slice(splitsCharacter(text, resumes) ? resumes + 1 : resumes)
  return `${head}\n[${quantity(text.length - head.length - tail.length, "character")} of output left out]\n${tail}`
}

/** A cell as text, without its pictures. A source that is too long for any page starts at `column`. */
const present = (cell: Notebook.Cell, budget: Budget, column: number) => {
  const isCut = budget.costOf(cell.source) > budget.total
  const start = isCut ? column - (splitsCharacter(cell.source, column - 1) ? 2 : 1) : 0
  const source = clip(cell.source.slice(start), budget.total, budget)
  const end = start + source.length
  const next = end < cell.source.length ? `; continue with offset=${cell.index + 1} and column=${end + 1}` : ""
  const output = cell.outputs.flatMap((each) => (each.kind === "text" ? [each.text.trimEnd()] : [])).join("\n")
  const run = cell.executionCount === undefined ? "" : `, run ${cell.executionCount}`
  const lines = [
    `--- cell ${cell.id ?? cell.index} (${cell.type}${run}) ---`,
    source,
    ...(isCut ? [`[cut: characters ${start + 1}-${end} of ${cell.source.length}${next}]`] : []),
    ...(output === "" ? [] : ["--- output ---", abridge(output, budget)]),
  ]
  const images = cell.outputs.flatMap((each) => (each.kind === "image" ? [each.base64] : []))
  return { cell: { index: cell.index, id: cell.id, type: cell.type, source }, text: lines.join("\n"), isCut, images }
}

/** The cells that fit on one page, of which there is always one. */
const pageOf = (cells: ReadonlyArray<Notebook.Cell>, budget: Budget, column: number, withPictures: boolean) => {
  const page: Array<ReturnType<typeof present>> = []
  let [left, pictures] = [budget.total, 0]
  for (const cell of cells) {
    const shown = present(cell, budget, column)
    left -= budget.costOf(`${shown.text}\n\n`)
    if (withPictures) pictures += shown.images.length
    if (page.length > 0 && (left < 0 || pictures > MOST_PICTURES)) break
    page.push(shown)
  }
  return page
}

const positionOf = (first: number, last: number, total: number): string => {
  if (first === 1 && last === total) return `${quantity(total, "cell")}.`
  if (last < first) return `Offset ${first} is past the end: there are ${quantity(total, "cell")}.`
  return `Cells ${first}-${last} of ${total}.${last < total ? ` Continue with offset=${last + 1}.` : ""}`
}

export const readNotebook = Effect.fnUntraced(function* (
  source: Source,
  part: Part,
  { withPictures, wholeOrNothing }: { readonly withPictures: boolean; readonly wholeOrNothing: boolean },
) {
  const { name, real, limits } = source
  const { bytes, content } = yield* loadWhole(source)
  const parsed = Notebook.parse(TextFile.decode(bytes, source.encoding).text)
  if (!parsed.ok && parsed.error.reason === "conflict") {
    const reading = yield* readText(source, part, wholeOrNothing)
    return {
      ...reading,
      notes: ["It holds a merge conflict, so this is its JSON. Mend it with edit.", ...reading.notes],
    }
  }
  if (!parsed.ok) {
    const replace = content ? ` To replace it, pass version ${versionOf(content.hash)} to write.` : ""
    return yield* new Unreadable({ path: name, problem: parsed.error.message + replace })
  }
  const { cells, language } = parsed.value
  const total = cells.length
  const first = firstOf(part.offset, total)
  const wanted = cells.slice(first - 1, first - 1 + lengthOf(part, limits))
  const page = pageOf(wanted, budgetOf(limits), Math.max(1, part.column ?? 1), withPictures)
  const last = first + page.length - 1
  if (wholeOrNothing && last < total) {
    const advice = "That is all that one read holds. Pass offset and limit, which count cells."
    return yield* new TooLarge({ subject: name, size: total, limit: page.length, unit: "cell", advice })
  }

  const bounds = boundsOf(limits, Math.min(MOST_PICTURES, page.flatMap(({ images }) => images).length))
  const attachments: Array<Attachment> = []
  const sections: Array<string> = []
  for (const { text, images } of page) {
    const lines = [text]
    const tried = withPictures ? images.slice(0, MOST_PICTURES) : []
    for (const base64 of tried) {
      // One bad picture should not cost the whole notebook.
      const line = yield* Effect.match(fit("this output", Buffer.from(base64, "base64"), bounds), {
        onSuccess: ({ picture }) => `[picture ${attachments.push(attach(real, picture))}]`,
        onFailure: (error) => `[${error.message}]`,
      })
      lines.push(line)
    }
    if (tried.length < images.length) lines.push(`[${quantity(images.length - tried.length, "picture")} not shown]`)
    sections.push(lines.join("\n"))
  }
  return {
    details: {
      kind: "notebook",
      cells: page.map(({ cell }) => cell),
      totalCells: total,
      nextOffset: last < total ? last + 1 : undefined,
    },
    body: sections.join("\n\n"),
    notes: [language === undefined ? "Notebook." : `Notebook in ${language}.`, positionOf(first, last, total)],
    attachments,
    content,
    showing: {
      lines: { first, last, total },
      cut: page.filter(({ isCut }) => isCut).map(({ cell }) => cell.index + 1),
    },
  } satisfies Reading
})
