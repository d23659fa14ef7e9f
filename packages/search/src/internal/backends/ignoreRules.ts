/** Ignore files as ripgrep applies them. */
import { join, sep } from "node:path"
import { hashOf } from "@emend/fs-service/FileState"
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Encoding from "@emend/text/Encoding"
import * as Effect from "effect/Effect"
import ignore, { type Ignore } from "ignore"
import { ancestry, isRepository } from "../area.ts"
import type { Files } from "../backend.ts"
import { withSlashes } from "../slashes.ts"

/** Strongest first: any `.ignore` outranks every `.gitignore`, however deep. */
export const ignoreFiles = [".rgignore", ".ignore", ".gitignore"]

interface RuleFile {
  readonly name: string
  /** The length of its folder's path, with the separator. */
  readonly prefixLength: number
  readonly hash: string
  readonly rules: Ignore
}

/** The rules in force in a folder, strongest first. */
export type IgnoreRules = ReadonlyArray<RuleFile>

const noRules = () => ignore({ ignorecase: false, allowRelativePaths: true })

export function isIgnored(rules: IgnoreRules, path: string, kind: "file" | "folder"): boolean {
  for (const file of rules) {
    const { ignored, unignored } = file.rules.test(relative(file, path, kind))
    if (ignored || unignored) return ignored
  }
  return false
}

/** The rules in those of the ignore files `names` that `folder` holds. */
export const readRules = (fs: Files, folder: string, names: ReadonlyArray<string>): Effect.Effect<IgnoreRules> =>
  SideBySide.forEach(names, (name) =>
    Effect.map(readRegularFile(fs, join(folder, name)), (bytes) => {
      if (!bytes) return []
      const text = Encoding.decoder("utf-8").write(bytes)
      return [{ name, prefixLength: join(folder, sep).length, hash: hashOf(bytes), rules: noRules().add(text) }]
    }),
  ).pipe(Effect.map((files) => files.flat()))

/** The rules inside `folder`, given those around it and its own. */
export function enter(outer: IgnoreRules, folder: string, own: IgnoreRules, isRepository: boolean): IgnoreRules {
  const inherited = outer
    .filter(({ name }) => !(isRepository && name === ".gitignore"))
    .map((file) => admitting(file, folder))
  return [...own, ...inherited].sort((a, b) => ignoreFiles.indexOf(a.name) - ignoreFiles.indexOf(b.name))
}

/**
 * A folder that is entered although this file ignores it was named by the caller, or brought back by a stronger file.
 * The library would go on ignoring everything in it.
 */
function admitting(file: RuleFile, folder: string): RuleFile {
  const path = relative(file, folder, "folder")
  if (!file.rules.ignores(path)) return file
  const exception = `!/${path.replace(/[\\*?[\]]/g, "\\$&")}`
  return { ...file, rules: noRules().add(file.rules).add({ pattern: exception }) }
}

const relative = (file: RuleFile, path: string, kind: "file" | "folder") =>
  withSlashes(path.slice(file.prefixLength)) + (kind === "folder" ? "/" : "")

const readRegularFile = Effect.fnUntraced(
  function* (fs: Files, path: string) {
    const info = yield* fs.stat(path)
    const target = info?.kind === "symlink" ? yield* fs.stat(yield* fs.realPath(path)) : info
    return target?.kind === "file" ? yield* fs.readFile(path) : undefined
  },
  Effect.orElseSucceed(() => undefined),
)

/** The rules in force around a folder. */
export const rulesAbove = Effect.fnUntraced(function* (fs: Files, path: string) {
  const above = yield* SideBySide.forEach(ancestry(path).slice(0, -1), (folder) =>
    Effect.all(
      { folder: Effect.succeed(folder), own: readRules(fs, folder, ignoreFiles), isTop: isRepository(fs, folder) },
      { concurrency: "unbounded" },
    ),
  )
  return above.reduce<IgnoreRules>((rules, { folder, own, isTop }) => enter(rules, folder, own, isTop), [])
})
