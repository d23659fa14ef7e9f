/** The program under the name `apply_patch`, with the arguments, the summary and the exit codes of Codex's command. */
import type { FileChange, Result } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type { Report } from "../commandLine/command.ts"
import { noFlags } from "../commandLine/parse.ts"
import { UsageError } from "../errors.ts"
import { readPatch } from "../input.ts"
import { warn } from "../output.ts"
import { isChange } from "../report.ts"
import type { Job } from "../run.ts"
import { openWorkspace } from "../workspace.ts"

const USAGE = "Usage: apply_patch 'PATCH'\n       echo 'PATCH' | apply_patch"

const letters = { added: "A", changed: "M", moved: "M", removed: "D" } as const

/** Paths are relative to the current folder, as they are in the patch. */
const nameOf = ({ path, absolutePath }: FileChange) =>
  Path.isAbsolute(path) ? path : Path.relative(".", absolutePath).replaceAll(Path.sep, "/")

function summaryOf(result: Result): Report {
  const files = isChange(result) ? result.files.filter(({ type }) => type !== "folder") : []
  const lines = ["A", "M", "D"].flatMap((letter) =>
    files.filter(({ kind }) => letters[kind] === letter).map((file) => `${letter} ${nameOf(file)}`),
  )
  return { text: ["Success. Updated the following files:", ...lines].join("\n"), result }
}

export const applyPatchJob = (args: ReadonlyArray<string>): Job => ({
  json: false,
  work: Effect.fnUntraced(function* (onSettled) {
    const [argument, extra] = args
    if (extra !== undefined) return yield* new UsageError({ problem: `Give the patch as one argument.\n${USAGE}` })
    if (argument === "--help" || argument === "-h") return { text: USAGE, result: {} }
    const patch = argument ?? (yield* readPatch())
    if (argument === undefined && patch === "")
      return yield* new UsageError({ problem: `No patch was given.\n${USAGE}` })

    const { use } = yield* openWorkspace({ operands: [], flags: noFlags, onSettled })
    const call = { folder: process.cwd(), onCommit: (result: Result) => onSettled(summaryOf(result)) }
    const result = yield* use("apply_patch", { patch }, call)
    for (const warning of isChange(result) ? result.warnings : []) yield* warn(warning)
    return summaryOf(result)
  }),
})
