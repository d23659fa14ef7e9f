/** Runs the command that leads to `emend serve`, for as long as the scope lasts. */
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { spawn } from "node:child_process"
import type { Transport } from "./connection.ts"

const STDERR_KEPT = 1000
/** For the server to finish a commit and tidy up, once its input has closed. */
const GRACE = "10 seconds"

export const start = Effect.fnUntraced(function* ([program = "", ...args]: ReadonlyArray<string>) {
  const ended = yield* Deferred.make<string>()
  const end = (why: string) => Deferred.doneUnsafe(ended, Effect.succeed(why))
  const child = yield* Effect.acquireRelease(
    Effect.sync(() => spawn(program, args, { stdio: "pipe", windowsHide: true })),
    (child) =>
      Effect.sync(() => child.stdin.end()).pipe(
        Effect.andThen(Effect.timeoutOption(Effect.interruptible(Deferred.await(ended)), GRACE)),
        Effect.andThen(Effect.sync(() => child.kill())),
      ),
  )

  let stderr = ""
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)))
  child.on("error", ({ message }) => end(`${program} could not be started (${message})`))
  child.on("close", (code, signal) => {
    const said = stderr.trim() && `, and said: ${stderr.trim().replace(/\.$/, "")}`
    end(`${program} ended with ${signal ?? `code ${code}`}${said}`)
  })

  const ending = Effect.timeoutOrElse(Deferred.await(ended), {
    duration: "2 seconds",
    orElse: () => Effect.succeed(`${program} closed its output`),
  })
  const transport: Transport = { input: child.stdout, output: child.stdin, ending }
  return transport
})
