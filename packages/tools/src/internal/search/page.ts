/** The text of one page of search results. */
import type { BackendName } from "@emend/search/SearchResult"
import type { Result } from "../../Result.ts"
import { budgetOf } from "../read/budget.ts"
import { listed, quantity } from "../words.ts"
import type { Workspace } from "../workspace/workspace.ts"

/** A path that a search found. */
export interface Located {
  /** Relative to the root, or absolute outside it. */
  readonly path: string
  readonly absolutePath: string
}

/** What the results of glob and grep have in common. */
export interface SearchPage<Entry> extends Result {
  /** The entries that `text` shows. */
  readonly entries: ReadonlyArray<Entry>
  /** Entries on all pages together; 0 means that nothing matched. */
  readonly total: number
  /** When false, `total` is a lower bound. */
  readonly exact: boolean
  /** The `offset` of the next page, if there is one. */
  readonly nextOffset?: number | undefined
  readonly backend: BackendName
  /** Whether ignore files were in force. */
  readonly ignoredLeftOut: boolean
  /** Paths that could not be read, and so were not searched. */
  readonly unreadable: ReadonlyArray<string>
}

interface Found<Entry> extends Omit<SearchPage<Entry>, "text" | "nextOffset"> {
  readonly offset: number
}

interface Wording<Entry> {
  /** What an entry is, in the singular. */
  readonly noun: string
  /** The sentence for a search without any match. */
  readonly nothing: string
  /** An entry's lines. `previous` is the entry above it. */
  readonly show: (entry: Entry, previous: Entry | undefined) => string
  /** Sentences for after the entries. */
  readonly notes?: ReadonlyArray<string | false | undefined>
}

/** A name that holds a line break would otherwise read as two results. */
export const printable = (path: string): string =>
  /\p{Control}/u.test(path) ? JSON.stringify(path) : path.replace(/\p{Surrogate}/gu, "\ufffd")

/** The sentence for an empty result. A glob that repeats the searched folder is a common cause of one. */
export function noMatches(folder: string, glob: string | undefined): string {
  if (folder === ".") return "No matches."
  const isAnchored = glob !== undefined && /^(?!\*\*\/|!).+\/./.test(glob)
  return `No matches in ${printable(folder)}.${isAnchored ? " A glob with a slash starts at that folder." : ""}`
}

/** What to add to `noMatches` for a pattern whose bytes depend on the encoding. */
export const encodingHint = (pattern: string): string =>
  /\P{ASCII}/u.test(pattern)
    ? " In a file that is not UTF-8, such text is found only once `encodings` names its encoding."
    : ""

/** Shows as many whole entries as fit the budget of a read, and always at least one. */
export function toPage<Entry extends { readonly path: string }>(
  { display, settings }: Workspace["Service"],
  found: Found<Entry>,
  wording: Wording<Entry & Located>,
): SearchPage<Entry & Located> {
  const { total, exact, offset, backend, ignoredLeftOut } = found
  const entries: Array<Entry & Located> = []
  const shown: Array<string> = []
  const budget = budgetOf(settings.limits)
  let room = budget.total
  for (const item of found.entries) {
    const entry = { ...item, path: display(item.path), absolutePath: item.path }
    const text = wording.show(entry, entries.at(-1))
    room -= budget.costOf(`${text}\n`)
    if (room < 0 && entries.length > 0) break
    entries.push(entry)
    shown.push(text)
  }

  const end = offset + entries.length
  const nextOffset = end < total ? end : undefined
  const unreadable = found.unreadable.map(display)
  const all = `${exact ? "" : "at least "}${quantity(total, wording.noun)}`
  // Told from the rules alone, so that it says nothing about the files.
  const mayNeedApproval = settings.permissions?.ask?.some(({ action }) => action === "read")
  const notes = [
    total === 0 && wording.nothing,
    total === 0 && ignoredLeftOut && "Ignored files were left out; set include_ignored to search them too.",
    total === 0 && mayNeedApproval && "Files that need approval to read are searched only when given as path.",
    total > 0 && entries.length === 0 && `Offset ${offset} is past the end: the search found ${all}.`,
    ...(wording.notes ?? []),
    entries.length > 0 && entries.length < total && `Showing ${offset + 1}-${end} of ${all}.`,
    nextOffset !== undefined && `Continue with offset ${nextOffset}, or narrow the search.`,
    unreadable.length > 0 && `Could not read ${listed(unreadable.map(printable), "and", 5)}.`,
  ]
  const text = [shown.join("\n"), notes.filter(Boolean).join(" ")].filter(Boolean).join("\n\n")
  return { text, entries, total, exact, nextOffset, backend, ignoredLeftOut, unreadable }
}
