/** A draft's life: open for calls, then accepted, discarded or timed out. */
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { randomBytes } from "node:crypto"
import type { DraftEvent } from "../../Event.ts"
import type { Draft, DraftOptions } from "../../Session.ts"
import { DraftClosed, type ToolError } from "../../ToolError.ts"
import * as Access from "../access.ts"
import { preview } from "../change/aftermath.ts"
import { describe } from "../change/describe.ts"
import { change } from "../change/pipeline.ts"
import type { Planner } from "../change/planner.ts"
import { adopt } from "../change/tree.ts"
import type { StorageServices } from "../storage.ts"
import { contextOf, type Conversation, makeToolset, type Within } from "../toolset.ts"
import type { Workspace } from "../workspace.ts"
import type { Changes } from "./format.ts"
import * as Holder from "./holder.ts"
import { changedUnder } from "./underneath.ts"
import { outdated } from "./view.ts"

const planAccepting = Effect.fnUntraced(function* (planner: Planner, changes: Changes, name: string) {
  const { workspace } = planner.context
  yield* adopt(planner, changes, "the draft")
  const paths = yield* changedUnder(changes, planner.context)
  return paths.length > 0 ? yield* outdated(paths, workspace) : { summary: `Accepted the draft ${name}.` }
})

export const openDraft = Effect.fnUntraced(function* (
  base: Workspace,
  conversation: Conversation,
  services: StorageServices,
  options: DraftOptions,
) {
  const name = options.name ?? randomBytes(4).toString("hex")
  const holder = yield* options.name === undefined
    ? Holder.inMemory(base, services)
    : Holder.inState(base, services, name)
  const oneAtATime = Semaphore.makeUnsafe(1)
  let outcome: DraftEvent["outcome"] | undefined

  const whileOpen = <A>(effect: Effect.Effect<A, ToolError>) =>
    oneAtATime.withPermit(
      Effect.suspend(() =>
        outcome === undefined
          ? holder.exclusive(effect)
          : Effect.fail(new DraftClosed({ problem: `The draft ${name} is over (${outcome}). Open another.` })),
      ),
    )

  const end = (how: DraftEvent["outcome"]) =>
    Effect.suspend(() => {
      outcome = how
      return base.announce([{ _tag: "DraftEvent", draft: name, session: conversation.session, outcome: how }])
    })

  const drop = (how: DraftEvent["outcome"]) => whileOpen(Effect.uninterruptible(Effect.andThen(holder.clear, end(how))))

  const within: Within = ({ name: tool, readOnly }, run) => {
    const context = Effect.flatMap(holder.view, ({ workspace }) => contextOf(workspace, conversation, tool))
    if (readOnly) return Effect.flatMap(whileOpen(context), run)
    return whileOpen(Effect.flatMap(context, (inDraft) => Effect.onExit(run(inDraft), () => holder.save)))
  }

  const accept = Effect.gen(function* () {
    const changes = yield* holder.changes
    const context = yield* contextOf(base, conversation, "accept")
    let committed = false
    const onCommit: typeof context.call.onCommit = (result, final) => {
      committed = true
      context.call.onCommit?.(result, final)
    }
    // A record that cannot be cleared is harmless: its files have changed, so it cannot be accepted twice.
    const finish = Effect.andThen(Effect.ignore(holder.clear), end("accepted"))
    return yield* change({ ...context, call: { ...context.call, onCommit } }, (planner) =>
      planAccepting(planner, changes, name),
    ).pipe(
      Effect.onExit((exit) => (committed || (exit._tag === "Success" && !exit.value.dryRun) ? finish : Effect.void)),
    )
  })

  const diff = Effect.gen(function* () {
    const context = yield* contextOf(base, conversation, "diff")
    const changes = yield* holder.changes
    const steps = changes.map((change) => ({ change }))
    const described = yield* Access.showable(context, describe(steps, base))
    const changed = (yield* changedUnder(changes, context)).filter((path) => !Access.denied(context, path))
    const warnings = changed.length > 0 ? [outdated(changed, base).message] : []
    const summary = described.length === 0 ? "The draft holds no changes." : undefined
    return preview({ summary, described, warnings }, context)
  })

  if (options.name === undefined) yield* Effect.addFinalizer(() => Effect.ignore(drop("discarded")))
  if (options.timeout !== undefined) {
    yield* Effect.forkScoped(Effect.delay(Effect.ignore(drop("timed-out")), options.timeout))
  }
  const draft: Draft = {
    ...makeToolset(base, within),
    name,
    diff: whileOpen(diff),
    accept: whileOpen(accept),
    discard: drop("discarded"),
  }
  return draft
})
