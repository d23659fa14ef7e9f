import { splitsPair } from "../lines.ts"
import { commonEnds } from "./commonEnds.ts"

/** At most `columns` characters of a line, showing the place `focus`. */
function cut(text: string, focus: number, columns: number): string {
  if (text.length <= columns) return text
  const whole = (offset: number) => (splitsPair(text, offset) ? offset - 1 : offset)
  const start = Math.max(0, Math.min(focus - Math.floor(columns / 3), text.length - columns))
  const end = start + columns
  return `${start > 0 ? "…" : ""}${text.slice(whole(start), whole(end))}${end < text.length ? "…" : ""}`
}

/** For each removed or added line, the line on the other side that it most likely became or came from. */
function counterparts(lines: ReadonlyArray<string>): Map<number, string> {
  const found = new Map<number, string>()
  let removed: number[] = []
  let added = 0
  for (const [at, line] of lines.entries()) {
    if (line.startsWith(" ")) [removed, added] = [[], 0]
    else if (line.startsWith("-")) removed.push(at)
    else if (line.startsWith("+")) {
      const old = removed[added++]
      if (old !== undefined) found.set(at, lines[old] ?? "").set(old, line)
    }
  }
  return found
}

/** At most `room` rows for one hunk: kept and added lines under their new numbers, removed ones under none. */
export function briefRows(lines: ReadonlyArray<string>, first: number, room: number, columns: number): string[] {
  const others = counterparts(lines)
  // When not all fits, the lines as they now stand matter more than those that are gone.
  const standing = lines.filter((line) => !line.startsWith("-")).length
  let removalsLeft = Math.max(room - standing, Math.ceil(room / 4))
  let number = first
  const rows: string[] = []
  for (const [at, line] of lines.entries()) {
    if (rows.length >= room) break
    const text = line.slice(1)
    const shown = () => cut(text, commonEnds(text, others.get(at)?.slice(1) ?? "").head, columns)
    if (line.startsWith("\\")) rows.push(line)
    else if (!line.startsWith("-")) rows.push(`${line.charAt(0)}${number++}\t${shown()}`)
    else if (removalsLeft-- > 0) rows.push(`-\t${shown()}`)
  }
  return rows
}
