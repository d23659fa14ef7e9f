/** Where a draft's changes live between calls: in its overlay alone, or also in the state folder. */
import { hashOf } from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { StateStore } from "@emend/transaction/StateStore"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { DraftClosed, type DraftError } from "../../ToolError.ts"
import type { SessionServices } from "../session/layers.ts"
import { Workspace } from "../workspace/workspace.ts"
import * as Format from "./format.ts"
import { makeView, type View } from "./view.ts"

export interface Holder {
  /** Keeps out other processes that have the same draft open. */
  exclusive<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E | DraftError>
  readonly view: Effect.Effect<View, DraftError>
  readonly changes: Effect.Effect<Format.Drafted, DraftError>
  /** Makes the view's changes last. */
  readonly save: Effect.Effect<void, DraftError>
  /** Drops all but these changes. */
  keep(changes: Format.Drafted): Effect.Effect<void, DraftError>
  readonly clear: Effect.Effect<void, DraftError>
}

export const inMemory = Effect.fnUntraced(function* (session: Context.Context<SessionServices>) {
  const scope = yield* Effect.scope
  let view = yield* makeView(session, [])
  const holder: Holder = {
    exclusive: (effect) => effect,
    view: Effect.sync(() => view),
    changes: Effect.suspend(() => view.changes),
    keep: (changes) => Effect.map(Scope.provide(makeView(session, changes), scope), (rest) => void (view = rest)),
    save: Effect.void,
    clear: Effect.void,
  }
  return holder
})

export const inState = Effect.fnUntraced(function* (session: Context.Context<SessionServices>, name: string) {
  const scope = yield* Effect.scope
  const [{ root }, { identity }] = [Context.get(session, Workspace), Context.get(session, FileSystemService)]
  const records = Context.get(session, StateStore).records({ root, identity, draft: name })
  /** The view, and the record that it agrees with. Another process may have moved the record on. */
  let current: { readonly view: View; readonly scope: Scope.Closeable; hash: string | undefined } | undefined
  const hashOfRecord = (bytes: Uint8Array | undefined) => (bytes === undefined ? "none" : hashOf(bytes))

  const read = records.read(Format.RECORD)
  const problem = (text: string) => Effect.fail(new DraftClosed({ problem: `The draft "${name}" ${text}` }))
  const missing = problem("does not exist, or holds no changes. Check its name and the workspace.")
  const decode = (bytes: Uint8Array) => {
    const changes = Format.decode(bytes)?.changes
    return changes ? Effect.succeed(changes) : problem("is damaged, or from a later emend. Upgrade, or discard it.")
  }

  const view = Effect.gen(function* () {
    const bytes = yield* read
    if (current?.hash === hashOfRecord(bytes)) return current.view
    if (current !== undefined) yield* Scope.close(current.scope, Exit.void)
    const own = yield* Scope.fork(scope)
    const view = yield* Scope.provide(makeView(session, bytes ? yield* decode(bytes) : []), own)
    current = { view, scope: own, hash: hashOfRecord(bytes) }
    return view
  })

  const holder: Holder = {
    exclusive: (effect) => records.exclusive(effect),
    view,
    changes: Effect.flatMap(read, (bytes) => (bytes ? decode(bytes) : missing)),
    save: Effect.gen(function* () {
      if (current === undefined) return
      const changes = yield* current.view.changes
      const bytes = changes.length === 0 ? undefined : Format.encode(name, changes)
      if (hashOfRecord(bytes) === current.hash) return
      // If the write fails, the next call starts again from the record, without this change.
      current.hash = undefined
      yield* bytes ? records.write(Format.RECORD, bytes, { sync: true }) : records.remove(Format.RECORD)
      current.hash = hashOfRecord(bytes)
    }),
    keep: (changes) => records.write(Format.RECORD, Format.encode(name, changes), { sync: true }),
    clear: Effect.flatMap(read, (bytes): Holder["clear"] => (bytes ? records.remove(Format.RECORD) : missing)),
  }
  return holder
})
