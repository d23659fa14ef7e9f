/** The program under its own name. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Report } from "../commandLine/command.ts"
import { commandHelp, overview } from "../commandLine/help.ts"
import { mentionsJson, parse } from "../commandLine/parse.ts"
import { commands } from "../commands/list.ts"
import { withoutContent } from "../report.ts"
import type { Job } from "../run.ts"
import { currentFolder } from "../setup.ts"
import { version } from "../version.ts"

export function emendJob(args: ReadonlyArray<string>): Job {
  const parsed = parse(args, commands)
  const understood = Result.getOrUndefined(parsed)
  return {
    json: understood?.kind === "run" ? understood.flags.has("json") : mentionsJson(args),
    work: Effect.fnUntraced(function* (onSettled) {
      const request = yield* Effect.fromResult(parsed)
      if (request.kind === "version") return { text: version, result: { version } }
      if (request.kind === "help") {
        return { text: request.command ? commandHelp(request.command) : overview(commands), result: {} }
      }
      yield* currentFolder
      const shown = request.flags.has("no-content") ? withoutContent : (report: Report) => report
      const report = yield* request.command.run({ ...request, onSettled: (settled) => onSettled(shown(settled)) })
      return report ? shown(report) : undefined
    }),
  }
}
