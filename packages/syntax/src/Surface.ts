/**
 * What a file offers to other files, and what that depends on: enough to follow a change from file to file without a
 * type checker. In doubt, a name depends on more than it really does. @unstable
 */
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { checkLimits } from "./internal/limits.ts"
import { withParser } from "./internal/packages.ts"
import { ANY, type Binding, IMPORTED, markOf, type Scope, type Surface, wordsIn } from "./internal/surface/binding.ts"
import { surfaceOf } from "./internal/surface/outlined.ts"
import { supportOf } from "./internal/table.ts"

export { ANY, type Binding, type Scope, type Surface }

/** A guess at a script's imports, for when it cannot be parsed. */
const modulesIn = (text: string) =>
  Array.from(text.matchAll(/(?<![\w$.])(?:from|import)[\s(]*["']([^"'\s]+)["']/g), ([, module = ""]) => module)

/** All of the text as one binding. */
function opaque(path: string, text: string, scope: "importers" | "global"): Surface {
  const words = wordsIn(text)
  const uses = new Set([...words, IMPORTED])
  const names = scope === "global" ? [ANY, ...words] : [ANY]
  const modules = new Set(/\.[cm]?[jt]sx?$/i.test(path) ? modulesIn(text) : [])
  return { bindings: [{ names, scope, uses, text }], mentions: uses, imported: uses, forwards: [], modules }
}

/** The surface of a text with LF endings. Without a parser, any of its words may be a name that it defines. */
export const of = (path: string, text: string): Effect.Effect<Surface> =>
  withParser(async () => {
    const { surface, outline, infers } = supportOf(path)
    checkLimits(text)
    if (surface) return (await (await surface()).read(text, path)) ?? opaque(path, text, "importers")
    if (outline) return surfaceOf(text, path, await (await outline()).outline(text, path), infers)
    return opaque(path, text, "global")
  }).pipe(Effect.orElseSucceed(() => opaque(path, text, "global")))

/** What stands for a change to one of this file's names, or to `ANY`, in the `uses` of its importers. */
export function marksOf(path: string, name: string): Array<string> {
  const isFolder = /^(?:index|__init__|mod)\./.test(Path.basename(path))
  const marks = [path, ...(isFolder ? [Path.dirname(path), "."] : [])].map(markOf)
  return [IMPORTED, ...marks, ...marks.map((mark) => name + mark)]
}

/** Whether any of these marks is that of a module which the file imports. */
export const importsAny = ({ modules = new Set() }: Surface, marks: ReadonlySet<string>): boolean =>
  [...modules].some((module) => marks.has(markOf(module)))

/** The bindings of either surface that the other lacks, or has in another order among those of their names. */
export function differences(before: Surface | undefined, after: Surface | undefined): Array<Binding> {
  const keyOf = ({ scope, names }: Binding) => `${scope} ${names.join(" ")}`
  const [old, now] = [before, after].map((surface) => {
    const texts = new Map<string, string>()
    for (const each of surface?.bindings ?? []) texts.set(keyOf(each), `${texts.get(keyOf(each))}\0${each.text.trim()}`)
    return texts
  })
  return [before, after]
    .flatMap((surface) => surface?.bindings ?? [])
    .filter((each) => old?.get(keyOf(each)) !== now?.get(keyOf(each)))
}

/** The bindings that depend on any of these names or marks, directly or through each other. */
export function dependents({ bindings }: Surface, changed: Iterable<string>): ReadonlySet<Binding> {
  const users = new Map<string, Array<Binding>>()
  for (const each of bindings) for (const word of each.uses) if (!users.get(word)?.push(each)) users.set(word, [each])
  const found = new Set<Binding>()
  const words = new Set(changed)
  for (const word of words) {
    for (const each of word === ANY ? bindings : (users.get(word) ?? [])) {
      if (found.has(each)) continue
      found.add(each)
      for (const name of each.names) words.add(name)
    }
  }
  return found
}
