/** The TypeScript projects of a workspace, as their configuration files describe them. */
import * as Predicate from "effect/Predicate"
import { escape } from "effect/RegExp"
import * as Path from "node:path"
import { upwards } from "../../programs/project.ts"

/** The value in a file of JSON with comments. Nothing, if it is missing. */
export type ReadJson = (path: string) => unknown

export interface TsProject {
  readonly folder: string
  /** Whether it has a file even if nothing imports that. */
  readonly isRoot: (path: string) => boolean
  readonly checksJs: boolean
  /** Where its output goes. Other projects may import that, and be given its sources. */
  readonly outputs: ReadonlyArray<string>
  /** The patterns of `paths`, each with an absolute target. */
  readonly paths: ReadonlyArray<readonly [key: string, target: string]>
  readonly baseUrl: string | undefined
  /** A relative import may lead elsewhere than its path says. */
  readonly redirects: boolean
}

export const JAVASCRIPT = /\.[cm]?jsx?$/

export const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> => (Predicate.isObject(value) ? value : {})

/** The strings in a value, however deep. */
export const stringsIn = (value: unknown): Array<string> =>
  typeof value === "string" ? [value] : Predicate.isObjectOrArray(value) ? Object.values(value).flatMap(stringsIn) : []

/** Each setting, with the folder of the file that gives it. */
type Settings = ReadonlyMap<string, { readonly value: unknown; readonly folder: string }>

/** The file that `extends` or a reference names. */
const configNamed = (name: string, folder: string, read: ReadJson) =>
  [folder, ...upwards(folder).map((each) => Path.join(each, "node_modules"))]
    .map((each) => Path.resolve(each, name))
    .flatMap((path) => [path, `${path}.json`, Path.join(path, "tsconfig.json")])
    .find((path) => read(path) !== undefined)

function settingsOf(path: string, read: ReadJson, below: ReadonlyArray<string> = []): Settings {
  const folder = Path.dirname(path)
  const { compilerOptions, extends: bases, ...rest } = fieldsOf(read(path))
  const inherited = stringsIn(bases)
    .map((name) => configNamed(name, folder, read))
    .map((base) => (base === undefined || below.includes(base) ? undefined : settingsOf(base, read, [...below, path])))
  const own = Object.entries({ ...rest, ...fieldsOf(compilerOptions) })
  const settings = new Map(inherited.flatMap((each) => [...(each ?? [])]))
  // What a missing base leaves out of the project is not known.
  if (inherited.includes(undefined)) settings.set("exclude", { value: "**", folder })
  for (const [key, value] of own) settings.set(key, { value, folder })
  return settings
}

const WILDCARDS: Readonly<Record<string, string>> = { "**/": "(?:(?!\\.)[^/]+/)*", "*": "[^/]*", "?": "[^/]" }

/** A pattern of `include` or `exclude`, which also covers the inside of a folder, apart from what is hidden there. */
function patternOf(glob: string): RegExp {
  const source = glob
    .replaceAll(Path.sep, "/")
    .replace(/\*\*\/|[*?]|[^*?]+/g, (part) => WILDCARDS[part] ?? escape(part))
  return new RegExp(`^${source}(?:/(?!\\.)[^/]+)*$`)
}

function projectOf(path: string, settings: Settings): TsProject {
  const folder = Path.dirname(path)
  const absolute = (from: string, name: string) => Path.resolve(from, name.replace("${configDir}", folder))
  const pathsIn = (key: string) =>
    stringsIn(settings.get(key)?.value).map((name) => absolute(settings.get(key)?.folder ?? folder, name))
  const isOn = (key: string) => settings.get(key)?.value === true

  const [baseUrl] = pathsIn("baseUrl")
  const outputs = ["outDir", "declarationDir"].flatMap(pathsIn)
  const files = new Set(pathsIn("files"))
  const included = (settings.has("files") || settings.has("include") ? pathsIn("include") : [folder]).map(patternOf)
  const excluded = (settings.has("exclude") ? pathsIn("exclude") : outputs).map(patternOf)
  const allowsJs = isOn("allowJs") || isOn("checkJs") || Path.basename(path).startsWith("js")
  return {
    folder,
    isRoot(file) {
      const fits = (pattern: RegExp) => pattern.test(file.replaceAll(Path.sep, "/"))
      return files.has(file) || ((allowsJs || !JAVASCRIPT.test(file)) && included.some(fits) && !excluded.some(fits))
    },
    checksJs: isOn("checkJs"),
    outputs,
    paths: Object.entries(fieldsOf(settings.get("paths")?.value)).flatMap(([key, targets]) =>
      stringsIn(targets).map((each) => [key, absolute(baseUrl ?? settings.get("paths")?.folder ?? "", each)] as const),
    ),
    baseUrl,
    redirects: settings.has("rootDirs") || settings.has("moduleSuffixes"),
  }
}

/** The projects of these files and of those that they refer to. A file that only refers to others is none. */
export function projectsOf(configs: Iterable<string>, read: ReadJson): Array<TsProject> {
  const projects: Array<TsProject> = []
  const paths = new Set(configs)
  for (const path of paths) {
    const { references, files, include } = fieldsOf(read(path))
    for (const name of stringsIn(references)) paths.add(configNamed(name, Path.dirname(path), read) ?? path)
    const isEmpty = (files ?? include) !== undefined && stringsIn([files, include]).length === 0
    if (!isEmpty) projects.push(projectOf(path, settingsOf(path, read)))
  }
  return projects
}
