/** Which workspace a call runs in: the host's, or the one on the client's roots. */
import { Emend } from "@emend/tools/Emend"
import { InvalidSettings } from "@emend/tools/ToolError"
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
type Opened = Effect.Effect<Emend["Service"], { readonly message: string }, Scope.Scope>

export interface Workspaces {
  /** The workspace for a call. It stays open until the scope closes, even if the roots change meanwhile. */
  of(client: Client): Opened
  /** The one last used, for requests that cannot put a question to the client. */
  readonly latest: Opened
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

const askForRoots = Effect.fnUntraced(function* (client: Client): Effect.fn.Return<Roots, InvalidSettings> {
  const reply = client.hasRoots ? yield* client.put({ method: "roots/list" }) : undefined
  if (!isRootList(reply) || reply.roots.length === 0) return undefined
  const uris = reply.roots.map(({ uri }) => uri)
  const folders = uris.flatMap(foldersAt)
  if (folders.length > 0) return folders
  // The host's own folder is no stand-in: a relative path would then name a file in another project.
  return yield* new InvalidSettings({
    problem: `none of the client's roots is a folder on this machine (${uris.join(", ")}). Name a folder when starting the server.`,
  })
})

export const makeWorkspaces = Effect.fnUntraced(function* <E extends { readonly message: string }>(
  open: (roots: Roots) => Layer.Layer<Emend, E>,
  useClientRoots: boolean,
): Effect.fn.Return<Workspaces, E, Scope.Scope> {
  const build = (roots: Roots) => Effect.map(Layer.build(Layer.fresh(open(roots))), Context.get(Emend))
  if (!useClientRoots) {
    const emend = yield* build(undefined)
    const latest = Effect.succeed(emend)
    return { of: () => latest, latest, fixedRoots: emend.roots }
  }

  const opened = yield* RcMap.make({ lookup: build, idleTimeToLive: Duration.infinity })
  let current: Roots
  // Replaced on each change, so that a reply which was already under way is not kept.
  let known: { roots?: Roots } = {}

  // A failure is not kept, so mending the configuration needs no restart.
  const get = (roots: Roots) => Effect.tapError(RcMap.get(opened, roots), () => RcMap.invalidate(opened, roots))

  return {
    of: Effect.fnUntraced(function* (client) {
      const cache = client.announcesRoots ? known : {}
      const roots = "roots" in cache ? cache.roots : yield* askForRoots(client)
      cache.roots = roots
      const previous = current
      current = roots
      if (!isDeepStrictEqual(previous, roots)) yield* RcMap.invalidate(opened, previous)
      return yield* get(roots)
    }),
    latest: Effect.suspend(() => get(current)),
    forgetRoots: () => {
      known = {}
    },
  }
})
