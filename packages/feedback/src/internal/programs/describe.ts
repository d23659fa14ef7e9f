/** Says what is configured, without running it. */
import type { Program } from "./program.ts"

/** One configured or detected program. */
export interface Description {
  readonly kind: "formatter" | "hook" | "language server"
  /** The preset's name, or the program's. A hook's starts with its event. */
  readonly name: string
  readonly files: ReadonlyArray<string>
  /** `"untrusted"`: a preset that is left out because it could run the workspace's code. */
  readonly status: "ready" | "missing" | "untrusted"
  /** The command line that would run, or why none would. */
  readonly detail: string
}

export const describeProgram = (kind: Description["kind"], program: Program, name = program.name): Description => {
  const found = program.find()
  const detail = found.status === "ready" ? [found.launch.program, ...found.launch.args].join(" ") : found.problem
  return { kind, name, files: program.files, status: found.status, detail }
}
