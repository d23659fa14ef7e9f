/** Assembles the `Emend` service from the settings and whatever the host provides. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import { Search } from "@emend/search/Search"
import { StateStore } from "@emend/transaction/StateStore"
import { type Recovery, Transactions } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as PubSub from "effect/PubSub"
import * as Stream from "effect/Stream"
import type { Event } from "../Event.ts"
import { Approval } from "../ports/Approval.ts"
import { Diagnostics } from "../ports/Diagnostics.ts"
import { Formatter } from "../ports/Formatter.ts"
import { Guard } from "../ports/Guard.ts"
import { Hooks } from "../ports/Hooks.ts"
import type { Options } from "../Settings.ts"
import { encodingsOf } from "./encodings.ts"
import { makePolicy } from "./policy.ts"
import { makeSession } from "./session.ts"
import { boundariesOf, checkGuards, checkSettings } from "./setup.ts"
import { makeStorage } from "./storage.ts"
import type { Workspace } from "./workspace.ts"

const nothingRecovered: Recovery = { rolledBack: 0, completed: 0, kept: [] }

const sum = (a: Recovery, b: Recovery): Recovery => ({
  rolledBack: a.rolledBack + b.rolledBack,
  completed: a.completed + b.completed,
  kept: [...a.kept, ...b.kept],
})

const stateFor = Effect.fnUntraced(function* (fs: Workspace["fs"]) {
  const provided = yield* Effect.serviceOption(StateStore)
  if (Option.isSome(provided)) return provided.value
  const layer = fs.capabilities.persistent ? StateStore.layer() : StateStore.layerMemory
  return Context.get(yield* Layer.build(Layer.fresh(layer)), StateStore)
})

export const makeService = Effect.fnUntraced(function* (options: Options) {
  const settings = yield* checkSettings(options)
  const fs = yield* FileSystemService
  const services = { state: yield* stateFor(fs), spawner: yield* ChildProcessSpawner }
  const { root, boundaries } = yield* boundariesOf(fs, settings, services.state.folder)
  const storage = yield* makeStorage(fs, boundaries.roots, settings, services)
  const events = yield* Effect.acquireRelease(PubSub.unbounded<Event>(), PubSub.shutdown)

  const search = yield* Effect.serviceOption(Search)
  const transactions = Option.getOrElse(yield* Effect.serviceOption(Transactions), () => storage.transactions)

  let unreported = nothingRecovered
  const recover = Effect.tap(transactions.recover, (recovery) =>
    Effect.sync(() => (unreported = sum(unreported, recovery))),
  )
  const recoverQuietly = Effect.gen(function* () {
    // A failure here stops no read. The next change meets it again, and reports it.
    const { kept, rolledBack, completed } = yield* Effect.orElseSucceed(recover, () => nothingRecovered)
    for (const { path, savedAt } of kept) {
      const saved = savedAt === undefined ? "" : ` Its earlier content is saved as ${savedAt}.`
      yield* Effect.logWarning(`${path} was changed after an interrupted change, and was left as it is.${saved}`)
    }
    return rolledBack + completed > 0
  })

  const workspace: Workspace = {
    fs,
    search: Option.getOrElse(search, () => storage.search),
    searchable: Option.isSome(search) || fs.capabilities.list || fs.capabilities.shared,
    transactions,
    root,
    boundaries,
    policy: makePolicy(settings.permissions, boundaries),
    settings,
    drafting: false,
    ask: yield* Approval,
    format: yield* Formatter,
    guards: yield* checkGuards(options, yield* Guard),
    diagnostics: yield* Diagnostics,
    hooks: yield* Hooks,
    recover: recoverQuietly,
    announce: (batch) => Effect.asVoid(PubSub.publishAll(events, batch)),
    // An editor has already decoded what it hands over.
    encodingFor: fs.capabilities.bytes ? encodingsOf(settings, root) : () => undefined,
    display: (path) => WorkspacePath.display(root, path),
  }

  const session = ({ id }: { readonly id?: string | undefined } = {}) =>
    Effect.map(recoverQuietly, () => makeSession(workspace, services, id))

  return {
    ...(yield* session({ id: settings.session })),
    session,
    events: Stream.fromPubSub(events),
    searchBackend: workspace.search.backend,
    recover: Effect.map(recover, () => {
      const report = unreported
      unreported = nothingRecovered
      return report
    }),
  }
})
