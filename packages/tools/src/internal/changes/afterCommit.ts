/** Who hears of a committed change: events, after-hooks and language servers. Nothing here can fail it. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as PubSub from "effect/PubSub"
import type { FileEvent } from "../../Event.ts"
import { Diagnostics } from "../../ports/Diagnostics.ts"
import type { ChangeResult, Diagnostic, FileChange } from "../../Result.ts"
import { Access } from "../access/access.ts"
import { concealing } from "../guards/guards.ts"
import { HookRunner } from "../hooks/hooks.ts"
import { answerLimit, shortenAll } from "../read/answer.ts"
import { makeSources } from "../references/sources.ts"
import { Seen } from "../seen/seen.ts"
import { Conversation } from "../session/conversation.ts"
import { CurrentTool } from "../session/currentTool.ts"
import { faultOf } from "../words.ts"
import { Events } from "../workspace/events.ts"
import { Workspace } from "../workspace/workspace.ts"
import { diagnosticLines, warningLines } from "./wording.ts"

const FILES_RECALLED = 20

interface Service {
  /** The last lines of the result, which say how to take the change back. */
  closing(checkpoint: string | undefined, forced: boolean): ReadonlyArray<string>
  announce(result: ChangeResult): Effect.Effect<void>
  /** Adds what after-hooks and language servers have to say. A cancel skips this. */
  feedback(result: ChangeResult, secrets: ReadonlyArray<string>): Effect.Effect<ChangeResult>
}

const make = Effect.gen(function* () {
  const [{ settings, display }, { visible }, seen] = [yield* Workspace, yield* Access, yield* Seen]
  const [hooks, diagnostics, events] = [yield* HookRunner, yield* Diagnostics, yield* Events]
  const [{ id: session }, sourcesWith] = [yield* Conversation, yield* makeSources]

  const diagnose = Effect.fnUntraced(
    function* (files: ReadonlyArray<FileChange>) {
      if (diagnostics.noticed) {
        // The language servers of a new process have not heard of what its session read before.
        for (const path of (yield* seen.recall).slice(0, FILES_RECALLED).toReversed()) yield* diagnostics.noticed(path)
      }
      const changed = new Set(files.map((file) => file.absolutePath))
      const { report, warnings } = yield* diagnostics.changed(files, sourcesWith(changed))
      if (report === undefined) return { report, warnings }
      const showable = ({ absolutePath }: Diagnostic) => changed.has(absolutePath) || visible(absolutePath)
      const [introduced, older] = [report.introduced.filter(showable), report.older.filter(showable)]
      // What an earlier process failed to check looks older to this one.
      const doubtful = yield* seen.noteUnchecked(report.status === "unknown")
      if (!doubtful || older.length === 0) return { report: { ...report, introduced, older }, warnings }
      return {
        report: { ...report, introduced: [...introduced, ...older], older: [] },
        warnings: [...warnings, "An earlier change went unchecked, so some of the new errors may be older"],
      }
    },
    Effect.catchDefect((defect) =>
      Effect.succeed({
        report: { status: "unknown", introduced: [], older: [] } as const,
        warnings: [`Diagnostics failed: ${faultOf(defect)}`],
      }),
    ),
  )

  const service: Service = {
    closing: (checkpoint, forced) => {
      if (checkpoint === undefined) return []
      const saved = `The work that this replaced is saved. Rewind checkpoint ${checkpoint} to bring it back.`
      return [forced ? saved : `Checkpoint ${checkpoint}.`]
    },

    announce: ({ files, checkpoint }) => {
      const eventOf = ({ kind, type, path, absolutePath, from }: FileChange): FileEvent => {
        return { _tag: "FileEvent", kind, type, path, absolutePath, from, session, checkpoint }
      }
      return Effect.asVoid(PubSub.publishAll(events, files.map(eventOf)))
    },

    feedback: Effect.fnUntraced(function* (result, secrets) {
      const { files } = result
      if (files.length === 0) return result
      const remarks = yield* hooks.afterChange({ tool: (yield* CurrentTool).name, session, files })
      const checked = yield* diagnose(files)
      const warnings = [...remarks.warnings, ...checked.warnings]
      const errors = checked.report ? diagnosticLines(checked.report, files, settings, display) : []
      const parts = [result.text, ...remarks.texts, errors.join("\n"), warningLines(warnings).join("\n")]
      // Concealed first: half of a secret would no longer be recognised.
      const text = shortenAll(
        parts.map((part) => concealing(secrets, part)),
        "\n",
        answerLimit(settings.limits),
      )
      return { ...result, text, warnings: [...result.warnings, ...warnings], diagnostics: checked.report }
    }),
  }
  return service
})

export class AfterCommit extends Context.Service<AfterCommit, Service>()("@emend/tools/AfterCommit") {
  static readonly layer = Layer.effect(this, make)

  /** For a draft, whose changes concern nobody until they are accepted. */
  static readonly layerNone = Layer.succeed(this, {
    closing: () => ["This is in a draft: the files change when it is accepted."],
    announce: () => Effect.void,
    feedback: (result) => Effect.succeed(result),
  })
}
