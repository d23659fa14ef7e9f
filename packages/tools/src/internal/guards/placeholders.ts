/** Finds code that is replaced by a comment such as "rest unchanged". */
import * as Notebook from "@emend/text/Notebook"
import * as Placeholder from "@emend/text/Placeholder"
import * as Effect from "effect/Effect"
import type { Candidate, Check } from "../../ports/Guard.ts"
import { isNotebook } from "../read/format.ts"
import { countLines } from "../seen/lineSet.ts"

const codeOf = (text: string) => {
  const notebook = Notebook.parse(text)
  const cells = notebook.ok ? notebook.value.cells : []
  return cells.flatMap(({ type, source }) => (type === "code" ? `${source}\n` : [])).join("")
}

/** The code is inside JSON strings. Whatever the kernel, the guard knows the common kinds of comment. */
const inNotebook = (before: string, after: string) =>
  Placeholder.find("cells.py", codeOf(before), codeOf(after)).map(({ text }) => {
    const at = after.indexOf(JSON.stringify(text).slice(1, -1))
    return { line: Math.max(1, countLines(after.slice(0, at + 1))), text }
  })

const find = ({ absolutePath, before, after, hunks }: Candidate) => {
  if (before === undefined) return []
  return isNotebook(absolutePath) ? inNotebook(before, after) : Placeholder.find(absolutePath, before, after, hunks)
}

export const placeholders: Check = (candidate) =>
  Effect.succeed(
    find(candidate).map(({ line, text }) => ({
      line,
      problem: `"${text.trim().slice(0, 120)}" stands in for code that this change removes. Send that code in full, or edit only what changes.`,
    })),
  )
