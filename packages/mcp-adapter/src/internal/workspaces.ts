/** Which workspace a call runs in: the host's, or the one on the client's roots. */
import { Emend } from "@emend/tools/Emend"
import type { Toolset } from "@emend/tools/Session"
import { type DraftError, InvalidSettings } from "@emend/tools/ToolError"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as RcMap from "effect/RcMap"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { statSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { isDeepStrictEqual } from "node:util"
import type { Client } from "./client.ts"

type Roots = ReadonlyArray<string> | undefined
type Problem = { readonly message: string }

export interface Workspaces {
  /**
   * Runs `use` in the client's workspace, which stays open meanwhile even if the roots change. Without a client to put
   * a question to, that is the one last used.
   */
  within<A, E>(
    client: Client | undefined,
    use: (toolset: Toolset) => Effect.Effect<A, E>,
  ): Effect.Effect<A, E | Problem>
  /** The workspace's folders, unless they depend on the client. */
  readonly fixedRoots?: ReadonlyArray<string>
  /** Set if the client's roots are followed. Call it when the client says that they changed. */
  readonly forgetRoots?: () => void
}

const isRootList = Schema.is(Schema.Struct({ roots: Schema.Array(Schema.Struct({ uri: Schema.String })) }))

const foldersAt = (uri: string): Array<string> => {
  try {
    const path = fileURLToPath(uri)
    return statSync(path).isDirectory() ? [path] : []
  } catch {
    return []
  }
}

/** Nobody has to think about this question, so a client that is silent for so long will stay so. */
const ROOTS_PATIENCE = "10 seconds"

const unlisted = new InvalidSettings({
  problem: "the client offers roots, but did not list them. Try again, or name a folder when starting the server.",
})

const rootListOf = (client: Client) => {
  const reply = client.put({ method: "roots/list" })
  // Under the newer protocol the question ends the request, so nothing hangs on it.
  if (!client.announcesRoots) return reply
  return Effect.timeoutOrElse(reply, { duration: ROOTS_PATIENCE, orElse: () => Effect.fail(unlisted) })
}

const askForRoots = Effect.fnUntraced(function* (client: Client): Effect.fn.Return<Roots, InvalidSettings> {
  if (!client.hasRoots) return undefined
  const reply = yield* rootListOf(client)
  // The host's own folder is no stand-in: a relative path would then name a file in another project.
  if (!isRootList(reply)) return yield* unlisted
  if (reply.roots.length === 0) return undefined
  const uris = reply.roots.map(({ uri }) => uri)
  const folders = uris.flatMap(foldersAt)
  if (folders.length > 0) return folders
  return yield* new InvalidSettings({
    problem: `none of the client's roots is a folder on this machine (${uris.join(", ")}). Name a folder when starting the server.`,
  })
})

export const makeWorkspaces = Effect.fnUntraced(function* <E extends Problem>(
  open: (roots: Roots) => Layer.Layer<Emend, E>,
  { useClientRoots, draft }: { readonly useClientRoots: boolean; readonly draft?: string | undefined },
): Effect.fn.Return<Workspaces, E | DraftError, Scope.Scope> {
  const build = Effect.fnUntraced(function* (roots: Roots) {
    const emend = Context.get(yield* Layer.build(Layer.fresh(open(roots))), Emend)
    const toolset: Toolset = draft === undefined ? emend : yield* emend.draft({ name: draft })
    return toolset
  })
  if (!useClientRoots) {
    const emend = yield* build(undefined)
    return { within: (_, use) => Effect.suspend(() => use(emend)), fixedRoots: emend.roots }
  }

  const opened = yield* RcMap.make({ lookup: build, idleTimeToLive: Duration.infinity })
  let current: Roots
  // Replaced on each change, so that a reply which was already under way is not kept.
  let known: { roots?: Roots } = {}

  // A failure is not kept, so mending the configuration needs no restart.
  const get = (roots: Roots) => Effect.tapError(RcMap.get(opened, roots), () => RcMap.invalidate(opened, roots))

  const openFor = Effect.fnUntraced(function* (client: Client | undefined) {
    if (client === undefined) return yield* get(current)
    const cache = client.announcesRoots ? known : {}
    const roots = "roots" in cache ? cache.roots : yield* askForRoots(client)
    cache.roots = roots
    const previous = current
    current = roots
    if (!isDeepStrictEqual(previous, roots)) yield* RcMap.invalidate(opened, previous)
    return yield* get(roots)
  })

  return {
    within: (client, use) => Effect.scoped(Effect.flatMap(openFor(client), use)),
    forgetRoots: () => {
      known = {}
    },
  }
})
