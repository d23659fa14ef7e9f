/** Chooses the files to check beside those that a change touched. */
import type { Sources } from "@emend/tools/ports/Sources"
import * as Effect from "effect/Effect"
import { type Change, CHECKED_FILES } from "./change.ts"
import type { Server } from "./server.ts"

/** A smaller check is filled up to this many files with others that may be affected. */
const FILLED = 40

const reexport = /^[ \t]*(?:export (?:type )?(?:\*|\{[^{}]*\}\s*from)|from \S+ import \*|pub use )/m

/** Whether a file offers what it imports as its own. */
const passesOn = (path: string, text = "") => /__init__\.pyi?$/.test(path) || reexport.test(text)

/** These importers, and those that get the same exports through them. */
const throughReexports = Effect.fnUntraced(function* (importers: ReadonlyArray<string>, sources: Sources) {
  const found = new Set(importers)
  for (let wave = importers; wave.length > 0;) {
    const passing = yield* Effect.filter(wave, (path) => Effect.map(sources.text(path), (text) => passesOn(path, text)))
    const next = yield* sources.importing(passing)
    if (next === undefined) return undefined
    wave = next.filter((path) => !found.has(path))
    for (const path of wave) found.add(path)
  }
  return [...found]
})

/**
 * `users` import a changed file, or name a definition that changed; of a function's body, they do both. Without them,
 * or with any `beyond` the limit, a check proves nothing. `extra` are files that were left out earlier, that import
 * those by a longer way, or that the model met lately.
 */
export const filesToCheck = Effect.fnUntraced(function* (
  server: Server,
  change: Change,
  doubted: Iterable<string>,
  sources: Sources,
) {
  const taken = new Set(change.events.map(({ path }) => path))
  const take = (paths: Iterable<string> = [], most = Infinity) => {
    const fresh = [...new Set(paths)].filter(
      (path) => !taken.has(path) && server.covers(path) && !server.isInstalled(path),
    )
    const chosen = fresh.slice(0, Math.max(0, most))
    for (const path of chosen) taken.add(path)
    return chosen
  }

  const paths = change.revisions.flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []].flat())
  const { names, bodies, onlyBodies } = change.touched
  const [direct, holders] = yield* Effect.all(
    [sources.importing(paths), sources.holding(onlyBodies ? bodies : names)],
    { concurrency: 2 },
  )
  const holding = new Set(holders)
  // A changed definition's users are found by its name. Those of a body or a re-export are found only by their imports.
  const reachesFurther = onlyBodies
    ? holders?.some((path) => !taken.has(path) && !direct?.includes(path))
    : change.revisions.some(({ before }) => before && passesOn(before.path, before.text))
  const importers = direct && reachesFurther ? yield* throughReexports(direct, sources) : direct
  const both = importers?.filter((path) => holding.has(path)) ?? []
  const all = take(onlyBodies ? both : [...both, ...(importers ?? []), ...holding])
  const changed = change.revisions.filter(({ after }) => after).length
  const users = all.slice(0, CHECKED_FILES - changed)

  const room = () => FILLED - changed - users.length - extra.length
  const extra: Array<string> = []
  extra.push(...take(doubted, room()))
  const nearest = take([...(importers ?? []), ...holding], room())
  extra.push(...nearest)
  for (let wave = [...users, ...nearest]; wave.length > 0 && room() > 0; extra.push(...wave)) {
    wave = take(yield* sources.importing(wave), room())
  }
  extra.push(...take(server.recent(), room()))
  return { users, beyond: all.slice(users.length), extra, searched: importers !== undefined && holders !== undefined }
})
