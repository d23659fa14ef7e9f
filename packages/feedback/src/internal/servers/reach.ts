/**
 * Follows a change from name to name, and so finds every file in which it can cause an error. A name passes the change
 * on if its type can depend on it, as with `export const b = a()`, however long that chain is.
 */
import * as Glob from "@emend/search/Glob"
import * as Surface from "@emend/syntax/Surface"
import type { Sources } from "@emend/tools/ports/Sources"
import * as Effect from "effect/Effect"
import { type Change, CHECKED_FILES, DOCUMENT_SIZE, removedBy } from "./change.ts"
import { bringsGlobals, type Sides } from "./modules/globals.ts"
import { readLayout } from "./modules/layout.ts"
import { globsOf, searchesOf } from "./searches.ts"
import type { Server } from "./server.ts"
import { linkedPaths } from "./survey.ts"

/** How far a change reaches. It is filled as the search goes on, so that it is of use after a timeout too. */
export interface Reach {
  /** Nearest first. */
  readonly files: Set<string>
  /** The names that the changed files offer and that have changed. */
  readonly names: Set<string>
  /** The aliases of the files that are gone. */
  aliases?: ReadonlyArray<string>
  /** It can affect files that name nothing of it. */
  isEverywhere?: boolean
  /** `linked`: something imports one of the files through a symlink, and the server takes that for another file. */
  status: "searching" | "complete" | "too many" | "unsearchable" | "linked"
}

/** What one round of files passes on to the next. */
const emptyWave = () => ({
  /** Each with the names that it offers. */
  paths: new Map<string, Set<string>>(),
  names: new Set<string>(),
  /** For the importers of those paths. */
  marks: new Set<string>(),
  hasAny: false,
  /** The names that are searched for in every file. */
  sought: new Map<string, Surface.Scope>(),
})

type Wave = ReturnType<typeof emptyWave>

/**
 * How a file is known to be concerned by a wave: it imports one of its paths, spells an `alias` of one, or holds one
 * of its names. A `candidate` is an editor's buffer, which no search sees.
 */
type Link = "importer" | "alias" | "candidate" | "holder"

/** The names and marks of a wave that a file may take. */
const takenBy = (surface: Surface.Surface, link: Link, { marks, sought }: Wave) => [
  ...(link === "holder" ? [] : marks),
  ...[...sought].flatMap(([name, scope]) => (scope === "global" || surface.imported.has(name) ? name : [])),
]

export const makeFollower = (server: Server) => {
  const parsed = new Map<string, { readonly text: string; readonly surface: Surface.Surface }>()
  const surfaceOf = Effect.fnUntraced(function* ({ path, text }: { readonly path: string; readonly text: string }) {
    const known = parsed.get(path)
    const surface = known?.text === text ? known.surface : yield* Surface.of(path, text)
    parsed.delete(path)
    parsed.set(path, { text, surface })
    if (parsed.size > 2 * CHECKED_FILES) parsed.delete(parsed.keys().next().value ?? "")
    return surface
  })
  const isOwn = (path: string) => server.covers(path) && !server.isInstalled(path)
  const isSource = Glob.matcher(server.root, globsOf(server))

  return Effect.fnUntraced(function* (change: Change, sources: Sources, reach: Reach) {
    const loadLayout = yield* Effect.cached(readLayout(server, sources))
    const offered = new Set<string>()
    const offering = new Set<string>()
    let next = emptyWave()
    let isEverywhere = change.reconfigures

    const offer = (path: string, names: Iterable<string>, scope: Surface.Scope) => {
      for (const name of scope === "file" ? [] : names) {
        const key = `${scope} ${name} ${path}`
        if (offered.has(key)) continue
        offered.add(key)
        offering.add(path)
        const isAny = name === Surface.ANY
        for (const mark of Surface.marksOf(path, name)) next.marks.add(mark)
        next.paths.set(path, (next.paths.get(path) ?? new Set<string>()).add(name))
        next.hasAny ||= isAny
        if (!isAny) next.names.add(name)
        if (!isAny && scope !== "importers" && next.sought.get(name) !== "global") next.sought.set(name, scope)
      }
    }
    const pass = (path: string, bindings: Iterable<Surface.Binding>) => {
      for (const { names, scope, uses } of bindings) {
        if (scope === "project") isEverywhere ||= uses.size > 0
        else offer(path, names, scope)
      }
    }

    const sides: Array<Sides> = []
    for (const { before, after } of change.revisions) {
      const [old, now] = [before && (yield* surfaceOf(before)), after && (yield* surfaceOf(after))]
      sides.push({ before: before && old && { ...before, ...old }, after: after && now && { ...after, ...now } })
      const isInPlace = before?.path === after?.path
      const changed = isInPlace ? Surface.differences(old, now) : [old, now].flatMap((each) => each?.bindings ?? [])
      const path = after?.path ?? before?.path ?? ""
      isEverywhere ||= changed.some(({ scope }) => scope === "project")
      pass(path, changed)
      if (now)
        pass(
          path,
          Surface.dependents(
            now,
            changed.flatMap(({ names }) => names),
          ),
        )
    }
    for (const name of next.sought.keys()) reach.names.add(name)
    // A path that came or went, or whose text the server is not shown, such as data that is imported.
    const edited = new Set(change.revisions.map(({ before, after }) => before?.path === after?.path && after?.path))
    for (const { path } of change.events) if (!edited.has(path)) offer(path, [Surface.ANY], "importers")

    isEverywhere ||= yield* bringsGlobals(sides, loadLayout, sources, surfaceOf)
    if (next.paths.size === 0 && !isEverywhere) return void (reach.status = "complete")
    const layout = yield* loadLayout
    if (layout === undefined) return void (reach.status = "unsearchable")
    reach.aliases = removedBy(change).flatMap(layout.aliasesOf)
    const searches = searchesOf(server, sources, layout.projects)

    const visit = Effect.fnUntraced(function* (path: string, link: Link, wave: Wave) {
      const text = yield* sources.text(path)
      if (text === undefined || text.length > DOCUMENT_SIZE) {
        if (link !== "candidate" && isOwn(path)) reach.files.add(path)
        return
      }
      const surface = yield* surfaceOf({ path, text })
      const forwards = link === "holder" ? [] : surface.forwards
      const forwarded = forwards.flatMap((mark) => [...wave.names].filter((name) => wave.marks.has(name + mark)))
      const taken = [...takenBy(surface, link, wave), ...forwarded]
      const dependents = Surface.dependents(surface, taken)
      const isImporter = link === "importer" || (link === "alias" && Surface.importsAny(surface, wave.marks))
      const isUser = taken.some((word) => surface.mentions.has(word)) || (isImporter && wave.hasAny)
      if (isOwn(path) && (isUser || forwarded.length > 0 || dependents.size > 0)) reach.files.add(path)
      pass(path, dependents)
      offer(path, forwarded, "importers")
    })

    while (next.paths.size > 0 && !isEverywhere) {
      const wave = next
      next = emptyWave()
      const aliases = new Set<string>()
      for (const [path, names] of wave.paths) {
        for (const alias of layout.aliasesOf(path)) {
          aliases.add(alias)
          for (const name of names) for (const mark of Surface.marksOf(alias, name)) wave.marks.add(mark)
        }
      }
      const [importers, spellers, holders] = yield* Effect.all(
        [
          searches.importing([...wave.paths.keys()]),
          searches.holding([...aliases]),
          searches.holding([...wave.sought.keys()]),
        ],
        { concurrency: 2 },
      )
      if (!importers || !spellers || !holders) return void (reach.status = "unsearchable")
      const links = new Map<string, Link>()
      for (const path of holders) links.set(path, "holder")
      for (const path of server.recent()) links.set(path, "candidate")
      for (const path of spellers) links.set(path, "alias")
      for (const path of importers) links.set(path, "importer")
      for (const [path, link] of links) {
        if (reach.files.size > CHECKED_FILES) return void (reach.status = "too many")
        if (isSource(path) && !server.isInstalled(path)) yield* visit(path, link, wave)
      }
    }
    reach.isEverywhere = isEverywhere
    const others = isEverywhere ? yield* searches.all : []
    for (const path of others?.filter(isOwn) ?? []) reach.files.add(path)
    const linked = yield* searches.importing(linkedPaths(server.root, offering))
    reach.status = !others || !linked ? "unsearchable" : linked.some(isOwn) ? "linked" : "complete"
  })
}
