/** What no tool may write as text, whatever the settings. Base64 writes any bytes. */
import { looksBinary } from "@emend/text/Encoding"
import * as Notebook from "@emend/text/Notebook"
import * as Effect from "effect/Effect"
import { EditRefused } from "../../ToolError.ts"
import { findEcho, findEchoInCells, freshLines, looksCopied, mayHoldEcho } from "../read/echo.ts"
import { isNotebook } from "../read/format.ts"
import { Seen } from "../seen/seen.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Step } from "./step.ts"

/** `head` is how the file would start. */
export const checkStaysText = Effect.fnUntraced(function* (path: string, head: Uint8Array) {
  const { display, encodingFor } = yield* Workspace
  if (!looksBinary(head, encodingFor(path))) return
  const report =
    "The file would have a NUL, or many control characters, in its first 8 KB. It would then count as binary, and " +
    "could not be read or edited again. Write them as escapes, such as \\0, or write the file as base64."
  return yield* new EditRefused({ path: display(path), report })
})

const sourcesOf = (text: string) => {
  const notebook = Notebook.parse(text)
  return notebook.ok ? notebook.value.cells.map(({ source }) => source).join("\n") : text
}

const echoIn = Effect.fnUntraced(function* ({ change }: Step, oldText: string, newText: string) {
  const { path } = change
  const [before, after] = isNotebook(path) ? [sourcesOf(oldText), sourcesOf(newText)] : [oldText, newText]
  if (!freshLines(before, after).some(looksCopied)) return undefined

  const seen = yield* Seen
  const own = yield* Effect.forEach(yield* seen.versions(path), ({ hash }) =>
    Effect.map(seen.textOf(path, hash), (text) => ({ hash, text })),
  )
  if (change.kind === "replace" && change.before.kind === "file") own.push({ hash: change.before.hash, text: before })
  const rewrite = { path, before, after, own, others: yield* seen.newest((other) => other !== path) }
  return (isNotebook(path) ? findEchoInCells(before, after) : undefined) ?? findEcho(rewrite)
})

/** This comes before the formatter, which could disguise what it looks for. */
export const checkNewText = Effect.fnUntraced(function* (steps: ReadonlyArray<Step>) {
  for (const step of steps) {
    const { change, newText, appended } = step
    if (newText !== undefined) yield* checkStaysText(change.path, newText.bytes)
    const text = newText?.text ?? appended
    if (text === undefined || !mayHoldEcho(text)) continue
    const from = change.kind === "replace" ? change.movedFrom : undefined
    const source = from === undefined ? step : steps.find((other) => other.change.path === from)
    const echo = yield* echoIn(step, source?.oldText?.text ?? "", text)
    if (echo === undefined) continue
    const report =
      `The new text has ${JSON.stringify(echo.mark)}, which is ${echo.what}. Send the file's own text alone. ` +
      "If that really belongs in the file, write the file as base64."
    return yield* new EditRefused({ path: (yield* Workspace).display(change.path), report })
  }
})
