/** A draft's life: open for calls, then accepted, discarded or timed out. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as PubSub from "effect/PubSub"
import * as Semaphore from "effect/Semaphore"
import { randomBytes } from "node:crypto"
import { Call } from "../../Call.ts"
import { Changes } from "../../Changes.ts"
import type { DraftEvent } from "../../Event.ts"
import type { ChangeResult } from "../../Result.ts"
import type { Draft, DraftOptions } from "../../Session.ts"
import { isReadOnly } from "../../Tool.ts"
import { DraftClosed, type DraftError } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { describe } from "../changes/describe.ts"
import { Outcomes } from "../changes/outcomes.ts"
import { preview } from "../changes/report.ts"
import { adopt } from "../planner/tree.ts"
import type { Catalog } from "../session/catalog.ts"
import { Conversation } from "../session/conversation.ts"
import { invalidInput } from "../session/currentTool.ts"
import type { SessionServices } from "../session/layers.ts"
import { makeToolset, type Run, runWith } from "../session/toolset.ts"
import { Events } from "../workspace/events.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Drafted } from "./format.ts"
import * as Holder from "./holder.ts"
import { merged, outdated } from "./merge.ts"
import { partOf } from "./part.ts"

const planAccepting = Effect.fnUntraced(function* (drafted: Drafted, summary: string) {
  const { changes, conflicts } = yield* merged(drafted)
  yield* adopt(changes, "the draft")
  return conflicts.length > 0 ? yield* outdated(conflicts, yield* Workspace) : { summary }
})

const select = Effect.fnUntraced(function* (changes: Drafted, inputs: ReadonlyArray<string>) {
  const access = yield* Access
  const paths = yield* Effect.forEach(inputs, (input) => access.resolve(input))
  const parts = paths.map(({ entry, real }) => [entry, real])
  const idle = parts.length === 0 ? "no path" : inputs[parts.findIndex((part) => partOf(changes, part).length === 0)]
  if (idle === undefined) return partOf(changes, parts.flat())
  return yield* invalidInput(`the draft changes nothing in ${idle}. See its diff for the paths.`)
})

const show = Effect.fnUntraced(function* (drafted: Drafted) {
  const [workspace, access] = [yield* Workspace, yield* Access]
  const { changes, conflicts } = yield* merged(drafted)
  // Against the disk, what cannot be merged would look as if the draft took someone's work back.
  const steps = (conflicts.length === 0 ? changes : drafted).map((change) => ({ change }))
  const described = yield* access.showable(describe(steps, workspace))
  const shown = conflicts.filter(({ path }) => !access.denied(path))
  const warnings = shown.length > 0 ? [outdated(shown, workspace).message] : []
  const summary = described.length === 0 ? "The draft holds no changes." : undefined
  return preview({ summary, described, warnings }, workspace.settings)
})

export const openDraft = Effect.fnUntraced(function* (
  session: Context.Context<SessionServices>,
  catalog: Catalog,
  options: DraftOptions,
) {
  const name = options.name ?? randomBytes(4).toString("hex")
  const holder = yield* options.name === undefined ? Holder.inMemory(session) : Holder.inState(session, name)
  const inWorkspace = runWith(session)
  const oneAtATime = Semaphore.makeUnsafe(1)
  let outcome: DraftEvent["outcome"] | undefined

  const whileOpen = <A, E>(effect: Effect.Effect<A, E>) =>
    oneAtATime.withPermit(
      Effect.suspend(() =>
        outcome === undefined
          ? holder.exclusive(effect)
          : Effect.fail(new DraftClosed({ problem: `The draft ${name} is over (${outcome}). Open another.` })),
      ),
    )

  const end = Effect.fnUntraced(function* (how: DraftEvent["outcome"]) {
    outcome = how
    const { id } = Context.get(session, Conversation)
    yield* PubSub.publish(Context.get(session, Events), { _tag: "DraftEvent", draft: name, session: id, outcome })
  })

  const drop = (how: DraftEvent["outcome"]) => whileOpen(Effect.uninterruptible(Effect.andThen(holder.clear, end(how))))

  const noteCall = Call.use(({ callId }) =>
    callId === undefined || options.name === undefined
      ? Effect.void
      : Context.get(session, Outcomes).noteDrafted(callId),
  )

  const inDraft: Run<DraftError> = (operation, effect) => {
    const running = Effect.flatMap(holder.view, ({ services, catchUp }) =>
      Effect.as(catchUp, runWith(services)(operation, effect)),
    )
    if (isReadOnly(operation)) return Effect.flatten(whileOpen(running))
    return whileOpen(Effect.flatMap(Effect.andThen(noteCall, running), (run) => Effect.onExit(run, () => holder.save)))
  }

  const accepting = { name: "accept", kind: "edit" } as const

  const accept = Effect.fnUntraced(function* (all: Drafted, part: Drafted) {
    const call = yield* Call
    let committed = false
    const onCommit = (result: ChangeResult) => {
      committed = true
      call.onCommit?.(result)
    }
    const taken = new Set(part.map(({ path }) => path))
    const rest = all.filter(({ path }) => !taken.has(path))
    // A record that cannot be updated is harmless: what the files hold already is not made again.
    const finish =
      rest.length > 0 ? Effect.ignore(holder.keep(rest)) : Effect.andThen(Effect.ignore(holder.clear), end("accepted"))
    const summary =
      rest.length > 0 ? `Accepted part of the draft ${name}, which stays open.` : `Accepted the draft ${name}.`
    return yield* inWorkspace(accepting, Changes.apply(planAccepting(part, summary))).pipe(
      Effect.provideService(Call, { ...call, onCommit }),
      Effect.onExit((exit) => (committed || (exit._tag === "Success" && !exit.value.dryRun) ? finish : Effect.void)),
    )
  })

  if (options.name === undefined) yield* Effect.addFinalizer(() => Effect.ignore(drop("discarded")))
  if (options.timeout !== undefined) {
    yield* Effect.forkScoped(Effect.delay(Effect.ignore(drop("timed-out")), options.timeout))
  }
  const draft: Draft = {
    ...makeToolset(Context.get(session, Workspace), catalog, inDraft),
    name,
    diff: whileOpen(inWorkspace({ name: "diff", kind: "read" }, Effect.flatMap(holder.changes, show))),
    accept: whileOpen(Effect.flatMap(holder.changes, (all) => accept(all, all))),
    acceptPaths: Effect.fnUntraced(
      function* (paths) {
        const all = yield* holder.changes
        return yield* accept(all, yield* inWorkspace(accepting, select(all, paths)))
      },
      (effect) => whileOpen(effect),
    ),
    discard: drop("discarded"),
  }
  return draft
})
