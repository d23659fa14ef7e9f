/** Runs a command as if emend were not in between. */
import { causeOf } from "@emend/config/LocalPath"
import * as Effect from "effect/Effect"
import { spawn } from "node:child_process"
import { existsSync, statSync } from "node:fs"
import { constants } from "node:os"
import { isatty } from "node:tty"
import { warn } from "../output.ts"
import { launchOnWindows } from "./windows.ts"

const SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2", "SIGALRM"] as const

/** A terminal sends these to the command as well, and a second Ctrl-C often means "give up tidying". */
const isFromTerminal = (signal: NodeJS.Signals) =>
  (signal === "SIGINT" || signal === "SIGQUIT") && [0, 1, 2].some((descriptor) => isatty(descriptor))

/** A shell stops its script only if the command died of the signal, so emend does too, once it has finished. */
const dieOf = (signal: NodeJS.Signals) => {
  if (process.platform === "win32" || !["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"].includes(signal)) return
  process.once("exit", () => process.removeAllListeners(signal).kill(process.pid, signal))
}

const start = (name: string, words: ReadonlyArray<string>) => {
  const isFile = (path: string) => existsSync(path) && statSync(path).isFile()
  const { program, args, verbatim } =
    process.platform === "win32"
      ? launchOnWindows(name, words, { cwd: process.cwd(), env: process.env, isFile })
      : { program: name, args: words, verbatim: false }
  return spawn(program, args, { stdio: "inherit", windowsVerbatimArguments: verbatim })
}

/** Gives the exit code that a shell would. Signals go to the command, which decides what they mean. */
export const runChild = (program: string, args: ReadonlyArray<string>): Effect.Effect<number> =>
  Effect.tryPromise({
    try: () =>
      new Promise<number>((resolve, reject) => {
        const child = start(program, args)
        const pass = (signal: NodeJS.Signals) => !isFromTerminal(signal) && child.kill(signal)
        for (const signal of SIGNALS) process.on(signal, pass)
        child.once("error", reject).once("exit", (code, signal) => {
          for (const each of SIGNALS) process.off(each, pass)
          if (signal !== null) dieOf(signal)
          resolve(signal === null ? (code ?? 1) : 128 + constants.signals[signal])
        })
      }),
    catch: (cause) => ({ cause, isMissing: cause instanceof Error && "code" in cause && cause.code === "ENOENT" }),
  }).pipe(
    Effect.catch(({ cause, isMissing }) =>
      Effect.as(
        warn(`Cannot run ${program}: ${isMissing ? "it was not found" : causeOf(cause)}.`),
        isMissing ? 127 : 126,
      ),
    ),
  )

/** The words as one would type them, for the history to show. */
export const commandLineOf = (words: ReadonlyArray<string>): string =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(" ")
