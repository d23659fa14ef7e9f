/**
 * A sign of life that needs no addon, and shows across containers: a named pipe that its maker keeps open. Linux
 * refuses to open one for writing once its last reader has ended, and a stopped reader has not.
 */
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { attempt, codeOf } from "./kernel.ts"

const { O_NONBLOCK, O_RDONLY, O_WRONLY } = Fs.constants

/** Gives the descriptor to keep, if a pipe can be made. It has its name only once it has its reader. */
export const open = (path: string): number | undefined => {
  if (process.platform !== "linux") return undefined
  const stage = `${path}.tmp`
  const descriptor = attempt(() => {
    // Node has no call for this.
    execFileSync("mkfifo", ["-m", "622", stage], { env: { PATH: "/usr/bin:/bin" }, stdio: "ignore" })
    return Fs.openSync(stage, O_RDONLY | O_NONBLOCK)
  })
  attempt(() => (descriptor === undefined ? Fs.unlinkSync(stage) : Fs.renameSync(stage, path)))
  return descriptor
}

export const remove = (path: string): void => {
  for (const name of [path, `${path}.tmp`]) attempt(() => Fs.rmSync(name, { force: true }))
}

/** Whether its maker has ended. That holds only if both have reached it through one mount of one kernel. */
export const isAbandoned = (path: string): boolean => {
  try {
    Fs.closeSync(Fs.openSync(path, O_WRONLY | O_NONBLOCK))
    return false
  } catch (cause) {
    return codeOf(cause) === "ENXIO"
  }
}
