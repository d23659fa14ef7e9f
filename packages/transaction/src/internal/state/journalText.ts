/** Reads a journal, telling the torn end that a crash leaves from damage that must not be acted on. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { dirname } from "node:path"
import { DamagedJournal, type StateError } from "../../TransactionError.ts"
import { view } from "../bytes.ts"
import * as Formats from "../formats.ts"
import { stemOf } from "../scratch.ts"
import { keyOfWorkspace, laterFormat, type Workspace } from "./folder.ts"

export type Phase = "begun" | Formats.Mark["mark"]

/** A transaction as far as the journal knows it. */
export interface JournalRecord extends Formats.Begin {
  readonly phase: Phase
  /** Where it starts. The header counts as part of the first transaction. */
  readonly offset: number
}

export interface Journal {
  readonly header: Formats.Header | undefined
  /** Oldest first. Only the last can be unfinished. */
  readonly transactions: ReadonlyArray<JournalRecord>
  /** The length of the part that is whole. */
  readonly size: number
  readonly torn: boolean
}

const NEWLINE = 10

const mayFollow: Record<Phase, ReadonlyArray<Phase>> = {
  begun: ["started", "committed"],
  started: ["committed"],
  committed: ["ended"],
  ended: ["begun"],
}

export const isCommitted = ({ phase }: JournalRecord): boolean => phase === "committed" || phase === "ended"

/**
 * Whether a crash can explain an end that is cut short or has holes. Nothing is written after a transaction's first
 * line until that line is synced, and a `started` mark is the only line written since the last sync.
 */
const couldBeTorn = (end: string) => {
  if (!end.includes("\0")) return '{"'.startsWith(end.slice(0, 2))
  const later = end.trimEnd().split("\n").slice(1)
  return !later.some(
    (line, index) => line.includes('"mark":"started"') || (line.startsWith('{"begin"') && index < later.length - 1),
  )
}

const strayPath = ({ begin, roots, outside, steps }: Formats.Begin): string | undefined => {
  const granted = new Set(outside)
  const scratches = new Set<string>()
  const inRoots = (path: string) => roots.some((root) => isWithin(root, path))
  for (const [index, step] of steps.entries()) {
    if (!inRoots(step.path) && !granted.has(step.path)) return step.path
    if (Formats.isTail(step)) continue
    if (step.parked !== undefined && !scratches.has(step.parked)) return step.parked
    scratches.add(step.scratch)
    const folder = dirname(step.scratch)
    if (step.scratch !== stemOf(folder, begin, index) || !isWithin(folder, dirname(step.path))) return step.scratch
  }
  return undefined
}

export const parseJournal = (workspace: Workspace, content: Uint8Array): Journal | DamagedJournal | StateError => {
  const damaged = (detail: string) => new DamagedJournal({ path: workspace.journal, detail })
  const bytes = view(content)
  const hole = bytes.indexOf(0)
  const size = bytes.subarray(0, hole < 0 ? bytes.length : hole).lastIndexOf(NEWLINE) + 1
  if (!couldBeTorn(bytes.toString("utf8", size))) return damaged("its end is not something that emend wrote")
  const torn = size < bytes.length
  if (size === 0) return { header: undefined, transactions: [], size, torn }

  let offset = bytes.indexOf(NEWLINE) + 1
  const first = bytes.toString("utf8", 0, offset)
  const header = Formats.parse(Formats.Header, first)
  if (header === undefined) {
    const format = Formats.parse(Formats.Versioned, first)?.format ?? 0
    return format > Formats.FORMAT ? laterFormat(workspace.journal, format) : damaged("line 1 is malformed")
  }
  if (keyOfWorkspace(header) !== workspace.key) return damaged(`it claims to be the journal of ${header.root}`)

  const transactions: Array<JournalRecord> = []
  for (let number = 2; offset < size; number++) {
    const end = bytes.indexOf(NEWLINE, offset) + 1
    const line = Formats.parse(Formats.JournalLine, bytes.toString("utf8", offset, end))
    if (line === undefined) return damaged(`line ${number} is malformed`)
    const last = transactions.at(-1)
    const phase = "begin" in line ? "begun" : line.mark
    if (!mayFollow[last?.phase ?? "ended"].includes(phase)) return damaged(`line ${number} is out of order`)
    if ("begin" in line) {
      if (line.roots[0] !== header.root) return damaged(`line ${number} belongs to another workspace`)
      const stray = strayPath(line)
      if (stray !== undefined) return damaged(`it names ${stray}, which is outside its roots`)
      transactions.push({ ...line, phase, offset: last === undefined ? 0 : offset })
    } else if (last !== undefined) {
      transactions[transactions.length - 1] = { ...last, ...line.revised, phase }
    }
    offset = end
  }
  return { header, transactions, size, torn }
}
