/** The process: the name that it was started by, its signals, and its end. */
import { constants } from "node:os"
import * as Path from "node:path"
import { applyPatchJob } from "./programs/applyPatch.ts"
import { emendJob } from "./programs/emend.ts"
import { run } from "./run.ts"

const [, script = "", ...args] = process.argv

// The first signal closes every scope. A second of that kind finds no listener, and ends the process at once.
const cancel = new AbortController()
let received: NodeJS.Signals = "SIGINT"
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.once(signal, () => {
    received = signal
    cancel.abort()
  })
}

const job = /^apply_?patch$/.test(Path.parse(script).name) ? applyPatchJob(args) : emendJob(args)

// Not a top-level await: chunks that load later import this one, and would wait for it for ever.
void run(job, cancel.signal).then((code) => {
  // A shell stops its script only if the command died of the signal.
  if (code === undefined && process.platform !== "win32") process.kill(process.pid, received)
  process.exit(code ?? 128 + constants.signals[received])
})
