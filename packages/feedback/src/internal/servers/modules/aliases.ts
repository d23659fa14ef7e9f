/** The names under which a project's files can be imported, other than their paths. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Path from "node:path"
import { realPath, upwards } from "../../programs/project.ts"
import { fieldsOf, type ReadJson, stringsIn, type TsProject } from "./projects.ts"

/** A specifier and the absolute path that it stands for. Both may hold a `*`. */
type Alias = readonly [key: string, target: string]

export const withoutExtension = (path: string): string => path.replace(/(?:\.d)?\.(?:[cm]?[jt]sx?|json)$/, "")

/** What the `*` of a pattern stands for in a text that fits it. */
export function starIn(pattern: string, text: string): string | undefined {
  const [head = "", tail] = pattern.split("*")
  if (tail === undefined) return text === head ? "" : undefined
  const fits = text.length >= head.length + tail.length && text.startsWith(head) && text.endsWith(tail)
  return fits ? text.slice(head.length, text.length - tail.length) : undefined
}

/** The ways into the package in a folder, for those who know it by `name`. */
function entriesOf(name: string, folder: string, read: ReadJson): Array<Alias> {
  const { exports, main, module, types, typings, typesVersions } = fieldsOf(read(Path.join(folder, "package.json")))
  const subpaths = Object.entries(fieldsOf(exports)).filter(([key]) => key.startsWith("."))
  const versioned = Object.values(fieldsOf(typesVersions)).flatMap((each) => Object.entries(fieldsOf(each)))
  const entries: Array<readonly [string, unknown]> = [
    [".", [subpaths.length > 0 ? [] : exports, main, module, types, typings, exports ? [] : "index"]],
    ...(exports ? subpaths : [["./*", "*"] as const]),
    ...versioned,
  ]
  return entries.flatMap(([key, targets]) =>
    stringsIn(targets).map((target): Alias => [Path.posix.join(name, key), Path.join(folder, target)]),
  )
}

function aliasesIn(manifest: string, read: ReadJson): Array<Alias> {
  const folder = Path.dirname(manifest)
  const { name, imports, dependencies, devDependencies } = fieldsOf(read(manifest))
  // A link may give a package another name than its own.
  const linked = Object.entries({ ...fieldsOf(dependencies), ...fieldsOf(devDependencies) })
    .filter(([, version]) => /^(?:file|link|portal):|^workspace:[^*^~\d]/.test(String(version)))
    .flatMap(([key]) => upwards(folder).map((each) => [key, realPath(Path.join(each, "node_modules", key))] as const))
  return [
    // A relative import of its folder ends in the folder's name.
    ...entriesOf(Path.basename(folder), folder, read).filter(([key]) => key === Path.basename(folder)),
    ...(typeof name === "string" ? entriesOf(name, folder, read) : []),
    ...linked.flatMap(([key, place]) => entriesOf(key, place, read)),
    ...Object.entries(fieldsOf(imports)).flatMap(([key, targets]) =>
      stringsIn(targets).map((target): Alias => [key, target.startsWith(".") ? Path.join(folder, target) : target]),
    ),
  ]
}

/** Makes a function that gives the specifiers which may lead to a file. In doubt it gives more. */
export function makeAliases(projects: ReadonlyArray<TsProject>, manifests: ReadonlyArray<string>, read: ReadJson) {
  const aliases = [...projects.flatMap(({ paths }) => paths), ...manifests.flatMap((each) => aliasesIn(each, read))]
  const redirects = projects.some((each) => each.redirects)

  /** A path, and where the projects around it may put its output: how much of the path they keep is not worked out. */
  const placesOf = (path: string) => [
    path,
    ...projects
      .filter(({ folder }) => isWithin(folder, path))
      .flatMap(({ folder, outputs }) => {
        const parts = Path.relative(folder, path).split(Path.sep)
        return outputs.flatMap((output) => parts.map((_, index) => Path.join(output, ...parts.slice(index))))
      }),
  ]
  const leadingTo = (places: ReadonlyArray<string>) =>
    aliases.flatMap(([key, target]) =>
      places.flatMap((place) => {
        const star = starIn(withoutExtension(target), place)?.replaceAll(Path.sep, "/")
        return star === undefined ? [] : withoutExtension(key.replace("*", () => star))
      }),
    )

  return (path: string): Array<string> => {
    const modules = placesOf(withoutExtension(path)).flatMap((each) =>
      Path.basename(each) === "index" ? [each, Path.dirname(each)] : each,
    )
    const direct = leadingTo(modules)
    const stems = redirects ? modules.map((each) => Path.basename(each).replace(/(?<=.)\..*/, "")) : []
    // An entry of `imports` may stand for a package.
    return [...new Set([...direct, ...leadingTo(direct), ...stems])].filter(Boolean)
  }
}
