/**
 * Glob and grep over a `FileSystemService`. A backend only walks and matches; filtering, ordering and paging happen
 * above it, so that every backend gives the same answer.
 */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import * as Schema from "effect/Schema"
import type { SearchError } from "./SearchError.ts"
import type { GlobRequest, GrepRequest } from "./SearchRequest.ts"
import { BackendName, type GlobResult, type GrepResult } from "./SearchResult.ts"

/** The configuration key `search`. */
export const Options = Schema.Struct({
  backends: Schema.optional(Schema.Array(BackendName).check(Schema.isMinLength(1))).annotate({
    description: 'The backends to try, in order. The default is ["bundled", "rg", "javascript"].',
  }),
  include_ignored: Schema.optional(Schema.Boolean).annotate({
    description: "Whether searches include ignored files unless a call says otherwise.",
  }),
})
export type Options = typeof Options.Type

/** What the layer takes. */
export interface LayerOptions extends Options {
  /** How long one search may take. The default is 20 s, or 60 s under WSL. */
  readonly timeoutMs?: number | undefined
  /** For an overlay: the files under it, which a program may be able to search, and the paths at which it differs. */
  readonly over?:
    | { readonly base: FileSystemService["Service"]; readonly changed: Effect.Effect<ReadonlyArray<string>> }
    | undefined
}

/** Searches the files of the `FileSystemService` that the layer was built on. Interrupting a search ends its process. */
export class Search extends Context.Service<
  Search,
  {
    glob(request: GlobRequest): Effect.Effect<GlobResult, SearchError>
    grep(request: GrepRequest): Effect.Effect<GrepResult, SearchError>
    /** The backend in use, with its version and place. */
    readonly backend: Effect.Effect<{ readonly name: BackendName; readonly detail: string }, SearchError>
  }
>()("@emend/search/Search") {
  /** Nothing is loaded or started until the first search. */
  static readonly layer = (
    options: LayerOptions = {},
  ): Layer.Layer<Search, never, FileSystemService | ChildProcessSpawner> =>
    Layer.effect(
      Search,
      Effect.gen(function* () {
        const fs = yield* FileSystemService
        const spawner = yield* ChildProcessSpawner
        let loaded: Search["Service"] | undefined
        const engine = Effect.suspend(() =>
          loaded
            ? Effect.succeed(loaded)
            : Effect.promise(async () => {
                const { make } = await import("./internal/engine.ts")
                return (loaded ??= make(fs, spawner, options))
              }),
        )
        return Search.of({
          glob: (request) => Effect.flatMap(engine, (search) => search.glob(request)),
          grep: (request) => Effect.flatMap(engine, (search) => search.grep(request)),
          backend: Effect.flatMap(engine, (search) => search.backend),
        })
      }),
    )
}
