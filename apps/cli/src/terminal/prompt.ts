/** Approval by the person at the terminal. It talks to the terminal itself, since stdin may carry a file or a patch. */
import type { Answer, Ask, Request } from "@emend/tools/ports/Approval"
import * as Effect from "effect/Effect"
import { openSync } from "node:fs"
import { createInterface } from "node:readline"
import { ReadStream, WriteStream } from "node:tty"
import { drawChanges } from "./diff.ts"
import { escapeName, terminalPaint } from "./style.ts"

const [keyboard, screen] = process.platform === "win32" ? ["\\\\.\\CONIN$", "\\\\.\\CONOUT$"] : ["/dev/tty", "/dev/tty"]

const CHOICES = "[y]es, [a]lways in this run, [N]o, or no with a reason (n REASON): "

const MOST_PATHS_NAMED = 10

/** Nothing, if the reply is none of the choices. */
export function answerFrom(reply: string): Answer | undefined {
  const typed = reply.trim()
  if (/^y(es)?$/i.test(typed)) return "once"
  if (/^a(lways)?$/i.test(typed)) return "always"
  if (/^(no?)?$/i.test(typed)) return "no"
  const reason = /^no?[\s,:]+(.+)$/i.exec(typed)?.[1]
  return reason === undefined ? undefined : { answer: "no", reason }
}

function question({ action, tool, paths, why, files }: Request): string {
  const paint = terminalPaint()
  const more = paths.length > MOST_PATHS_NAMED ? ` and ${paths.length - MOST_PATHS_NAMED} more` : ""
  const names = paths.slice(0, MOST_PATHS_NAMED).join(", ") + more
  const asking = paint(
    "yellow",
    escapeName(`${tool} is about to ${action === "edit" ? "change" : "read"} ${names} (${why}). Allow it?`),
  )
  return `${files.length > 0 ? `${drawChanges(files, paint)}\n\n` : ""}${asking}\n`
}

const opened = <S extends ReadStream | WriteStream>(open: () => S) =>
  Effect.acquireRelease(Effect.try(open), (stream) => Effect.sync(() => stream.destroy()))

export const ask: Ask = Effect.fnUntraced(
  function* (request: Request) {
    const input = yield* opened(() => new ReadStream(openSync(keyboard, "r")))
    const output = yield* opened(() => new WriteStream(openSync(screen, "r+")))
    return yield* Effect.callback<Answer>((resume) => {
      // The terminal keeps its own line editing, and Ctrl-C stays a signal.
      const replies = createInterface({ input, terminal: false })
      const decline = () => resume(Effect.succeed("no"))
      replies.on("line", (reply) => {
        const answer = answerFrom(reply)
        if (answer === undefined) output.write(CHOICES)
        else resume(Effect.succeed(answer))
      })
      replies.on("error", decline).on("close", () => output.write("\n", decline))
      output.on("error", decline).write(question(request) + CHOICES)
    })
  },
  Effect.scoped,
  Effect.orElseSucceed((): Answer => "nobody"),
)
