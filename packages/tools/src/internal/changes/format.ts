/** Passes the text that a plan wrote through the `Formatter` port. */
import * as FileState from "@emend/fs-service/FileState"
import * as Diff from "@emend/text/Diff"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import { Formatter } from "../../ports/Formatter.ts"
import { faultOf } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Step } from "./step.ts"
import type { Excerpt } from "./wording.ts"

const FORMATTERS_AT_ONCE = 4

const format = Effect.fnUntraced(function* (
  step: Step,
): Effect.fn.Return<{ step: Step; warnings: ReadonlyArray<string>; excerpt?: Excerpt }, never, Workspace> {
  const { change, newText } = step
  // Bytes that do not fit their encoding would not survive a formatter.
  if (!newText?.fits || change.kind !== "replace" || change.after.kind !== "file") return { step, warnings: [] }
  const [formatter, { display }] = [yield* Formatter, yield* Workspace]
  const name = display(change.path)
  const failed = (problem: string) => [`${name} was not formatted: ${problem}`]
  const { text, warnings } = yield* Effect.suspend(() => formatter(change.path, newText.text)).pipe(
    Effect.catchDefect((defect) => Effect.succeed({ text: newText.text, warnings: failed(faultOf(defect)) })),
  )
  if (text === newText.text) return { step, warnings }
  const rewritten = TextFile.rewrite(newText, text)
  if (!rewritten.ok) return { step, warnings: [...warnings, ...failed(rewritten.error.message)] }
  const after = FileState.file(TextFile.encode(rewritten.value), change.after.mode)
  return {
    step: { ...step, change: { ...change, after }, newText: rewritten.value, unformatted: newText.text },
    warnings,
    excerpt: {
      title: `The formatter then changed ${name}:`,
      hunks: Diff.hunks(newText.text, rewritten.value.text, { context: 0 }),
    },
  }
})

const changesNothing = ({ change }: Step) => change.kind === "replace" && FileState.equals(change.before, change.after)

/** A formatter can also take a change back, and then its step goes. */
export const formatAll = Effect.fnUntraced(function* (planned: ReadonlyArray<Step>) {
  const formatted = yield* Effect.forEach(planned, format, {
    concurrency: Math.min(planned.length, FORMATTERS_AT_ONCE),
  })
  return {
    steps: formatted.flatMap(({ step, excerpt }) => (excerpt && changesNothing(step) ? [] : step)),
    formatting: formatted.flatMap(({ excerpt }) => excerpt ?? []),
    warnings: formatted.flatMap(({ warnings }) => warnings),
  }
})
