/**
 * An import brings a module into the program, and with it every global type and augmentation that the module or its
 * imports declare. So one that comes or goes can affect any file, unless the program has that module either way.
 */
import type { Surface } from "@emend/syntax/Surface"
import type { Sources } from "@emend/tools/ports/Sources"
import * as Effect from "effect/Effect"
import { existsSync } from "node:fs"
import { isBuiltin } from "node:module"
import * as Path from "node:path"
import { CHECKED_FILES, readDocument } from "../change.ts"
import { starIn, withoutExtension } from "./aliases.ts"
import type { Layout } from "./layout.ts"
import type { TsProject } from "./projects.ts"

type Side = Pick<Surface, "modules"> & { readonly path: string }

/** A changed file, before and after. */
export interface Sides {
  readonly before: Side | undefined
  readonly after: Side | undefined
}

type SurfaceOf = (file: { readonly path: string; readonly text: string }) => Effect.Effect<Surface>

const EXTENSIONS = "ts tsx d.ts mts d.mts cts d.cts js jsx mjs cjs".split(" ")

const SCRIPTS = [`*.{${EXTENSIONS.join(",")}}`]

/** With relative imports as absolute paths, which a move leaves the same. */
const modulesOf = (side: Side | undefined) =>
  new Set(
    Array.from(side?.modules ?? [], (module) =>
      side && module.startsWith(".") ? Path.resolve(side.path, "..", module) : module,
    ).filter((module) => !isBuiltin(module)),
  )

const fileAt = (path: string) =>
  [withoutExtension(path), Path.join(path, "index")]
    .flatMap((stem) => EXTENSIONS.map((extension) => `${stem}.${extension}`))
    .find((each) => existsSync(each))

/** Whether a module is one of the project's own files, or no code at all. */
function isOwn(module: string, { isRoot, paths, baseUrl, redirects }: TsProject): boolean {
  const isRelative = Path.isAbsolute(module)
  const aliased = paths.flatMap(([key, target]) => {
    const star = starIn(key, module)
    return star === undefined ? [] : target.replace("*", () => star)
  })
  const places = isRelative ? [module] : [...aliased, ...(baseUrl ? [Path.join(baseUrl, module)] : [])]
  const files = places.flatMap((place) => fileAt(place) ?? [])
  if (files.length > 0) return files.every(isRoot)
  return isRelative && !redirects && !existsSync(Path.join(module, "package.json"))
}

/** The projects that have a file, as their own or through any chain of imports. In doubt, all. */
const projectsHaving = Effect.fnUntraced(function* (path: string, { projects, aliasesOf }: Layout, sources: Sources) {
  const scripts = sources.among(SCRIPTS, { includeIgnored: true })
  const files = new Set([path])
  const having = () => projects.filter(({ isRoot }) => [...files].some(isRoot))
  for (let wave = [path]; wave.length > 0 && having().length < projects.length;) {
    const searches = [scripts.importing(wave), scripts.holding(wave.flatMap(aliasesOf))]
    const [importers, spellers] = yield* Effect.all(searches, { concurrency: 2 })
    if (!importers || !spellers || files.size > CHECKED_FILES) return projects
    wave = [...new Set([...importers, ...spellers])].filter((each) => !files.has(each))
    for (const each of wave) files.add(each)
  }
  return having()
})

/** Whether the imports that came or went can have changed the types which every file sees. */
export const bringsGlobals = Effect.fnUntraced(function* (
  changed: ReadonlyArray<Sides>,
  loadLayout: Effect.Effect<Layout | undefined>,
  sources: Sources,
  surfaceOf: SurfaceOf,
) {
  const earlier = new Map(changed.map(({ before, after }) => [after?.path, modulesOf(before)]))

  /** The files that spell a module, which are the same for every project. */
  const spellers = new Map<string, ReadonlyArray<string>>()

  /** Whether one of a project's own files imports a package, and did so before. */
  const isImported = Effect.fnUntraced(function* (module: string, project: TsProject) {
    const paths = spellers.get(module) ?? (yield* sources.among(SCRIPTS).holding([module])) ?? []
    spellers.set(module, paths)
    for (const path of paths) {
      if (!project.isRoot(path) || earlier.get(path)?.has(module) === false) continue
      const text = yield* readDocument(sources, path)
      if (text !== undefined && (yield* surfaceOf({ path, text })).modules?.has(module)) return true
    }
    return false
  })

  const settled = new Map<TsProject, Set<string>>()
  for (const { before, after } of changed) {
    const [old, now] = [modulesOf(before), modulesOf(after)]
    const modules = [...old, ...now].filter((each) => old.has(each) !== now.has(each))
    if (modules.length === 0) continue
    const layout = yield* loadLayout
    if (layout === undefined || layout.projects.length === 0) return true
    const gaining =
      after && modules.some((each) => now.has(each)) ? yield* projectsHaving(after.path, layout, sources) : []
    for (const module of modules) {
      // Any project may have imported this file until now, and rely on what it brought.
      const concerned = now.has(module) && gaining.length > 0 ? gaining : layout.projects
      for (const project of concerned.filter((each) => !settled.get(each)?.has(module))) {
        if (!isOwn(module, project) && !(yield* isImported(module, project))) return true
        settled.set(project, (settled.get(project) ?? new Set<string>()).add(module))
      }
    }
  }
  return false
})
