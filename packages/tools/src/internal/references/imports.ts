/** Tells from a file's lines whether it seems to import a path. It knows the usual shapes of imports, and no project. */
import * as Arr from "effect/Array"
import { escape } from "effect/RegExp"
import * as Path from "node:path"

/** What an import names. One that is `relative` starts at the importer's folder. */
interface Specifier {
  readonly parts: ReadonlyArray<string>
  readonly relative: boolean
  /** Its first part may be an alias, such as `@app`, or a module's address. */
  readonly quoted: boolean
}

const withoutExtension = (path: string) => path.replace(/(?<=[^\\/])(?:\.d)?\.\w+$/, "")

/** Files that are imported by the name of their folder. */
const standsForFolder = (path: string) => /(?:^|[\\/])(?:(?:index|__init__|mod)(?:\.d)?\.\w+|[^\\/]+\.go)$/.test(path)

/** The paths by which a file or a folder can be imported. */
const modulesOf = (path: string) => [withoutExtension(path), ...(standsForFolder(path) ? [Path.dirname(path)] : [])]

const KEYWORD = String.raw`^\s*(?:pub(?:\([a-z ]+\))?\s+)?(?:from|import|use|mod|using)\s`
const keyword = new RegExp(KEYWORD)

/** Python's `from package import` whose names go on in the lines below, and one such line. */
const UNFINISHED = String.raw`^\s*from\s.*(?:\([^)#]*(?:#.*)?|\\\s*)$`
const unfinished = new RegExp(UNFINISHED)
const CONTINUED = /^\s[\p{L}\p{N}_\s,]+(?=\)?\s*(?:#|\\|$))/u

const IMPORTING =
  "js jsx mjs cjs ts tsx mts cts vue svelte astro mdx html css scss sass less json py pyi go rs java kt kts scala cs c h cc cpp cxx hh hpp m mm rb php swift dart zig lua proto"

/** The files that can import these paths: code, and others of their own kind. Prose and data can be most of a tree. */
export const importerGlob = (paths: ReadonlyArray<string>): string => {
  const own = paths.flatMap((path) => /\.(\w+)$/.exec(path)?.[1] ?? [])
  return `*.{${[...new Set([...IMPORTING.split(" "), ...own])].join(",")}}`
}

/** For the search: a pattern that every line of interest matches. */
export const importPattern = (paths: ReadonlyArray<string>): string => {
  const names = new Set(paths.flatMap(modulesOf).map((module) => escape(Path.basename(module))))
  const name = `(?:${[...names].join("|")})`
  return [
    `["'\`</]${name}["'\`>/.]`,
    String.raw`${KEYWORD}(?:.*\W)?${name}(?:\W|$)`,
    String.raw`[:;]\s*(?:from|import)\s(?:.*\W)?${name}(?:\W|$)`,
    UNFINISHED,
    String.raw`^\s(?:[\w\s,]*[\s,])?${name}(?:[\s,][\w\s,]*)?\)?\s*(?:#|\\|$)`,
    String.raw`["'][./]*\./?["']|^\s*from\s+\.+\s`,
  ].join("|")
}

const quotedIn = (line: string): Array<Specifier> => {
  // Go lists its imports one to a line.
  const isImport = /\b(?:import|from|require\w*|include\w*|use|mock)\b|^\s*(?:[\w.]+\s+)?"[^"]+"\s*$/.test(line)
  return Array.from(line.matchAll(/["'`<](\.\.?\/[^"'`<>]+|[^"'`<>\s]+)["'`>]/g)).flatMap(([, text = ""]) => {
    const relative = /^\.\.?\//.test(text) || (isImport && /^\.\.?$/.test(text))
    return relative || isImport ? { parts: text.split("/"), relative, quoted: true } : []
  })
}

const dotted = (text: string): Specifier => {
  const dots = /^\.*/.exec(text)?.[0].length ?? 0
  const upwards = Array.from({ length: Math.max(0, dots - 1) }, () => "..")
  return { parts: [...upwards, ...text.split(/[.:\\]+/).filter(Boolean)], relative: dots > 0, quoted: false }
}

const wordsIn = (text = "") => text.match(/[\p{L}\p{N}_]+/gu) ?? []

const dottedIn = (line: string, listed: ReadonlyArray<string>): Array<Specifier> => {
  const [, module, rest = ""] = /^\s*from\s+(\S+)\s+import\b([^#]*)/.exec(line) ?? []
  if (module !== undefined) {
    const members = [...wordsIn(rest), ...(unfinished.test(line) ? listed : [])]
    return [module, ...members.map((member) => `${module.replace(/(?<!\.)$/, ".")}${member}`)].map(dotted)
  }
  if (!keyword.test(line) || /["']/.test(line)) return []
  return (line.match(/[\p{L}\p{N}_.:\\]+/gu) ?? []).slice(1).map(dotted)
}

/** Names for the root of a package, which match no folder. */
const ROOTS = new Set(["crate", "super", "self"])

const leadsTo = ({ parts, relative, quoted }: Specifier, importer: string, path: string): boolean => {
  const modules = modulesOf(path)
  if (relative) {
    // It moves along with its folder.
    if (importer.startsWith(path + Path.sep)) return false
    const named = Path.join(Path.dirname(importer), ...parts)
    return (
      named.startsWith(path + Path.sep) ||
      [named, withoutExtension(named)].some((each) => each === path || modules.includes(each))
    )
  }
  if (!quoted && Path.extname(path) !== "" && Path.extname(path).slice(0, 3) !== Path.extname(importer).slice(0, 3))
    return false
  return modules.some((module) =>
    parts.some((part, index) => {
      if (withoutExtension(part) !== Path.basename(module)) return false
      const [above, parent] = [parts[index - 1], Path.basename(Path.dirname(module))]
      const isRoot = quoted ? index === 1 || importer.endsWith(".go") : ROOTS.has(above ?? "") || parent === "src"
      return above === undefined || above === parent || isRoot
    }),
  )
}

/** Makes a test of a file by those of its lines that match `importPattern(paths)`. */
export const importsAny = (paths: ReadonlyArray<string>) => {
  const named = paths.flatMap((path) => modulesOf(path).map((module) => ({ name: Path.basename(module), path })))
  const byName = Arr.groupBy(named, ({ name }) => `/${name}`)
  return (importer: string, lines: ReadonlyArray<string>): boolean => {
    const listed = lines.flatMap((line) => wordsIn(CONTINUED.exec(line)?.[0]))
    return lines
      .flatMap((line) => line.split(/[:;](?=\s*(?:from|import)\s)/))
      .flatMap((line) => [...quotedIn(line), ...dottedIn(line, listed)])
      .some((specifier) => {
        const { parts, relative } = specifier
        const names = relative ? Path.join(importer, "..", ...parts).split(Path.sep) : parts
        const candidates = names
          .flatMap((name) => [name, withoutExtension(name)])
          .flatMap((name) => byName[`/${name}`] ?? [])
        return candidates.some(({ path }) => leadsTo(specifier, importer, path))
      })
  }
}
