/** Taking a lock in a state folder, and working under it. */
import { behindFence, Fence } from "@emend/fs-service/Fence"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { existsSync } from "node:fs"
import { ignoreReasons } from "../effects.ts"
import * as Folder from "../state/folder.ts"
import { raiseFormat, replaceOldLock } from "../state/migration.ts"
import type { Claim } from "./claim.ts"
import type { Held } from "./locks.ts"

/** A claim on what `key` has in the state folder, and on no file of a workspace. */
export const claimOnState = (key: string, root: string): Claim => ({ key, root, exclusive: [], shared: [] })

/** Whether a lease has lapsed, and another process has taken over. */
export const isLost = ({ fence }: Held): boolean => fence !== undefined && !existsSync(fence)

/** Makes the writes of `effect` to the local disk fail once the lock is lost. */
export const fenced = <A, E, R>({ fence }: Held, effect: Effect.Effect<A, E, R>) =>
  fence === undefined ? effect : Effect.provideService(effect, Fence, fence)

/** The workspace's files, as the holder may write them. */
export const filesUnder = ({ fence }: Held, fs: Folder.Files) => (fence === undefined ? fs : behindFence(fs, fence))

/** Puts copies in place of the files that are written in place, which the owner of a lapsed claim may still have open. */
const takeOver = Effect.fnUntraced(function* (state: Folder.StateFolder, key: string, lapsed: ReadonlyArray<string>) {
  const { journal, history } = Folder.workspaceAt(state, key)
  for (const path of [journal, history]) {
    const bytes = yield* Folder.read(state.fs, path)
    if (bytes !== undefined) yield* Folder.replace(state.fs, path, bytes, true)
  }
  for (const claim of lapsed) yield* Folder.inState(ignoreReasons(state.fs.remove(claim), "NotFound"))
})

/** Holds a claim until the scope closes. It looks at the folder every time: a person or a later version may have too. */
export const take = Effect.fnUntraced(function* (state: Folder.StateFolder, claim: Claim, timeoutMs: number) {
  const outer = yield* Effect.scope
  const once = Effect.flatMap(Scope.fork(outer), (scope) =>
    Effect.onError(Scope.provide(state.lock(claim, timeoutMs), scope), () => Scope.close(scope, Exit.void)),
  )
  const held = yield* Effect.catchTag(once, "StateError", () => Effect.andThen(replaceOldLock(state, timeoutMs), once))
  yield* raiseFormat(state)
  if (held.others.lapsed.length > 0) yield* fenced(held, takeOver(state, claim.key, held.others.lapsed))
  return held
}, Effect.uninterruptible)

/** Runs `body` under a claim. */
export const holding = <A, E, R>(
  state: Folder.StateFolder,
  claim: Claim,
  timeoutMs: number,
  body: (held: Held) => Effect.Effect<A, E, R>,
) =>
  Effect.scopedWith((scope) =>
    Effect.flatMap(Scope.provide(take(state, claim, timeoutMs), scope), (held) => fenced(held, body(held))),
  )
