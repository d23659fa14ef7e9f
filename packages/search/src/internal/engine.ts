/** Chooses a backend, and gives each search its area, its deadline and its one retry. */
import { release } from "node:os"
import * as Effect from "effect/Effect"
import { NoSearchBackend, type SearchError, SearchFailed, SearchTimeout } from "../SearchError.ts"
import type { GlobRequest, GrepRequest, Request } from "../SearchRequest.ts"
import type { BackendName } from "../SearchResult.ts"
import type { Attempt } from "./area.ts"
import type { Backend, Files } from "./backend.ts"
import { findExternalGrep } from "./backends/externalGrep.ts"
import { javascript } from "./backends/javascript.ts"
import { overlaid } from "./backends/overlaid.ts"
import { findRipgrep } from "./backends/ripgrep.ts"
import { bundledRipgrep } from "./bundledRipgrep.ts"
import { glob } from "./glob.ts"
import { grep } from "./grep.ts"
import { fitsArgument, type Spawner } from "./program.ts"
import { catchRunaway } from "./runaway.ts"

interface Options {
  readonly backends?: ReadonlyArray<BackendName> | undefined
  readonly include_ignored?: boolean | undefined
  readonly timeoutMs?: number | undefined
  readonly over?: { readonly base: Files; readonly changed: Effect.Effect<ReadonlyArray<string>> } | undefined
}

export function make(fs: Files, local: Spawner, options: Options) {
  // WSL reaches Windows folders through a slow bridge.
  const milliseconds = options.timeoutMs ?? (/microsoft/i.test(release()) ? 60_000 : 20_000)
  const { over } = options
  const base = over?.base ?? fs
  const spawner = base.run?.bind(base) ?? local
  const names = backendsFor(base, options.backends)

  // Only success is remembered, so a cancelled first search or a program installed later does no harm.
  let chosen: Backend | undefined
  const backend = Effect.gen(function* () {
    for (const name of names) chosen ??= yield* find(name, base, spawner)
    if (chosen === undefined) return yield* new NoSearchBackend({ tried: names })
    return over ? overlaid(chosen, fs, yield* over.changed) : chosen
  })

  const withDeadline = Effect.timeoutOrElse({
    duration: milliseconds,
    orElse: () => Effect.fail(new SearchTimeout({ milliseconds })),
  })

  const run = <R extends Request, A>(
    search: (attempt: Attempt, request: R) => Effect.Effect<A, SearchError>,
    request: R,
  ) => {
    const includeIgnored = request.includeIgnored ?? options.include_ignored ?? false
    const usable = fitsArgument(request.path) ? backend : Effect.succeed(javascript(fs))
    const attempt = (singleThread: boolean) =>
      Effect.flatMap(usable, (backend) => search({ fs, backend, includeIgnored, singleThread }, request))
    return attempt(false).pipe(
      Effect.catch((error) => (error instanceof SearchFailed && error.busy ? attempt(true) : Effect.fail(error))),
      catchRunaway,
      withDeadline,
    )
  }

  return {
    glob: (request: GlobRequest) => run(glob, request),
    grep: (request: GrepRequest) => run(grep, request),
    backend: withDeadline(Effect.map(backend, ({ name, detail }) => ({ name, detail }))),
  }
}

function backendsFor(
  fs: Files,
  wanted: ReadonlyArray<BackendName> = ["bundled", "rg", "javascript"],
): ReadonlyArray<BackendName> {
  // The bundled ripgrep is on this machine.
  if (fs.run) return [...new Set(wanted.map((name) => (name === "bundled" ? "rg" : name)))]
  return fs.capabilities.shared ? wanted : ["javascript"]
}

function find(name: BackendName, fs: Files, spawner: Spawner): Effect.Effect<Backend | undefined, SearchFailed> {
  switch (name) {
    case "bundled":
      return Effect.flatMap(bundledRipgrep, (path) => (path ? findRipgrep(name, path, fs, spawner) : Effect.undefined))
    case "rg":
      return findRipgrep(name, "rg", fs, spawner)
    case "git":
    case "grep":
      return findExternalGrep(name, fs, spawner)
    case "javascript":
      return Effect.succeed(javascript(fs))
  }
}
