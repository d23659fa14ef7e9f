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
import { preview } from "../changes/report.ts"
import { adopt } from "../planner/tree.ts"
import type { Catalog } from "../session/catalog.ts"
import { Conversation } from "../session/conversation.ts"
import type { SessionServices } from "../session/layers.ts"
import { makeToolset, type Run, runWith } from "../session/toolset.ts"
import { Events } from "../workspace/events.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Drafted } from "./format.ts"
import * as Holder from "./holder.ts"
import { changedUnder } from "./underneath.ts"
import { outdated } from "./view.ts"

const planAccepting = Effect.fnUntraced(function* (changes: Drafted, name: string) {
  yield* adopt(changes, "the draft")
  const paths = yield* changedUnder(changes)
  return paths.length > 0 ? yield* outdated(paths, yield* Workspace) : { summary: `Accepted the draft ${name}.` }
})

const show = Effect.fnUntraced(function* (changes: Drafted) {
  const [workspace, access] = [yield* Workspace, yield* Access]
  const steps = changes.map((change) => ({ change }))
  const described = yield* access.showable(describe(steps, workspace))
  const changed = (yield* changedUnder(changes)).filter((path) => !access.denied(path))
  const warnings = changed.length > 0 ? [outdated(changed, workspace).message] : []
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

  const inDraft: Run<DraftError> = (operation, effect) => {
    const running = Effect.map(holder.view, ({ services }) => runWith(services)(operation, effect))
    if (isReadOnly(operation)) return Effect.flatten(whileOpen(running))
    return whileOpen(Effect.flatMap(running, (run) => Effect.onExit(run, () => holder.save)))
  }

  const accept = Effect.gen(function* () {
    const [changes, call] = [yield* holder.changes, yield* Call]
    let committed = false
    const onCommit = (result: ChangeResult) => {
      committed = true
      call.onCommit?.(result)
    }
    // A record that cannot be cleared is harmless: its files have changed, so it cannot be accepted twice.
    const finish = Effect.andThen(Effect.ignore(holder.clear), end("accepted"))
    return yield* inWorkspace({ name: "accept", kind: "edit" }, Changes.apply(planAccepting(changes, name))).pipe(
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
    accept: whileOpen(accept),
    discard: drop("discarded"),
  }
  return draft
})
