/** Everything that the command line prints. A terminal gets colour and escapes; a pipe gets the text as it is. */
import { causeOf } from "@emend/config/LocalPath"
import * as Effect from "effect/Effect"
import type { Failure, Report } from "./commandLine/command.ts"
import { escapeControls, safeJson, terminalPaint } from "./terminal/style.ts"

const asLines = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`)

/** Ends when the text has left the process. A reader that has gone away, as `head` does, is no error. */
const write = (stream: NodeJS.WriteStream, text: string | Uint8Array) =>
  Effect.callback<string | undefined>((resume) => {
    if (text.length === 0) return resume(Effect.undefined)
    // The callback gets the error too. Without a listener, Node would also throw it.
    if (stream.listenerCount("error") === 0) stream.on("error", () => {})
    stream.write(typeof text === "string" ? asLines(text) : text, (error) => {
      const closed = error && "code" in error && (error.code === "EPIPE" || error.code === "EOF")
      resume(Effect.succeed(error && !closed ? causeOf(error) : undefined))
    })
  })

const toStderr = (label: string, style: "red" | "yellow", text: string) =>
  Effect.suspend(() => {
    const line = process.stderr.isTTY ? `${terminalPaint()(style, label)} ${escapeControls(text)}` : `${label} ${text}`
    return Effect.asVoid(write(process.stderr, line))
  })

export const warn = (text: string): Effect.Effect<void> => toStderr("warning:", "yellow", text)

/** For a person at a terminal only, where stdout and stderr belong to another program. */
export const note = (text: string): Effect.Effect<void> =>
  Effect.suspend(() => (process.stderr.isTTY ? toStderr("emend:", "yellow", text) : Effect.void))

const complain = (text: string) => toStderr("error:", "red", text)

/** Whether it was delivered, or not wanted. */
const toStdout = Effect.fnUntraced(function* (text: string | Uint8Array) {
  const problem = yield* write(process.stdout, text)
  if (problem !== undefined) yield* complain(`Cannot write to stdout: ${problem}.`)
  return problem === undefined
})

const forTerminal = Effect.fnUntraced(function* ({ files = [], text, caption }: Report) {
  if (files.length === 0) return escapeControls(text)
  const { drawChanges, drawStart, withoutRepeats } = yield* Effect.promise(() => import("./terminal/diff.ts"))
  const draw = caption === undefined ? drawStart : drawChanges
  return [draw(files, terminalPaint()), escapeControls(caption ?? withoutRepeats(text, files))]
    .filter(Boolean)
    .join("\n\n")
})

/** An error's tag and fields. A `cause` is some library's own object, and may not be JSON. */
const dataOf = (failure: Failure) => ({
  _tag: failure._tag,
  ...Object.fromEntries(Object.entries(failure).filter(([key]) => key !== "cause" && !key.startsWith("~"))),
})

/** Prints a report, and tells whether that worked. */
export const print = Effect.fnUntraced(
  function* (report: Report, json: boolean) {
    const { text, result, failures = [] } = report
    const [failure] = failures
    if (json) {
      if (failure === undefined) return yield* toStdout(safeJson({ ok: true, text, result }))
      const whole = [text, ...failures.map(({ message }) => message)].filter(Boolean).join("\n\n")
      return yield* toStdout(safeJson({ ok: false, text: whole, error: dataOf(failure) }))
    }
    const delivered = yield* toStdout(process.stdout.isTTY ? yield* forTerminal(report) : (report.bytes ?? text))
    for (const { message } of failures) yield* complain(message)
    return delivered
  },
  Effect.catchDefect((defect) => Effect.as(complain(`Cannot print the result: ${causeOf(defect)}.`), false)),
)
