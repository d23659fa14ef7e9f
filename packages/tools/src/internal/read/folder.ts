/** Reads one page of a folder's entries. */
import { type Entry, FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type { Readable } from "../access/access.ts"
import { budgetOf } from "./budget.ts"
import { firstOf, lengthOf, type Limits, type Part, type Reading } from "./reading.ts"

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0)

const lineOf = ({ name, kind }: Entry): string => {
  // A byte that is not UTF-8 becomes U+FFFD, by which the file can be named again.
  const printable = name.replace(/\p{Cs}/gu, "\ufffd")
  const shown = /\p{Cc}/u.test(printable) ? JSON.stringify(printable) : printable
  if (kind === "file") return shown
  return kind === "folder" ? `${shown}/` : `${shown} (${kind})`
}

const positionOf = (first: number, last: number, total: number): string => {
  if (total === 0) return "The folder is empty."
  if (last < first) return `Offset ${first} is past the end: the folder's last entry is number ${total}.`
  return `Entries ${first}-${last} of ${total}.${last < total ? ` Continue with offset=${last + 1}.` : ""}`
}

export const readFolder = Effect.fnUntraced(function* (folder: Readable, part: Part, limits: Limits) {
  const fs = yield* FileSystemService
  const all = (yield* fs.list(folder.real))
    .filter(({ name, kind }) => folder.visible(Path.join(folder.real, name) + (kind === "folder" ? Path.sep : "")))
    .map((entry) => ({ entry, key: entry.name.toLowerCase() }))
    .sort((a, b) => compare(a.key, b.key) || compare(a.entry.name, b.entry.name))

  const first = firstOf(part.offset, all.length)
  const budget = budgetOf(limits)
  const entries: Array<Entry> = []
  let left = budget.total
  for (const { entry } of all.slice(first - 1, first - 1 + lengthOf(part, limits))) {
    left -= budget.costOf(`${lineOf(entry)}\n`)
    if (left < 0 && entries.length > 0) break
    entries.push(entry)
  }
  const last = first + entries.length - 1
  return {
    details: { kind: "folder", entries, total: all.length, nextOffset: last < all.length ? last + 1 : undefined },
    body: entries.map(lineOf).join("\n"),
    notes: [positionOf(first, last, all.length)],
  } satisfies Reading
})
