/** Languages in which a name may be used without an import, from their outlines. */
import type { Findings, Found } from "../outline/definition.ts"
import { ANY, type Binding, hiding, markOf, type Surface, wordsIn } from "./binding.ts"

/** `infers` matches the start of a function whose body others can notice. Without it, they all can. */
export function surfaceOf(text: string, path: string, { found, comments }: Findings, infers?: RegExp): Surface {
  const sealedBody = ({ kind, start, head, end, hasErrors }: Found) =>
    kind !== "function" || hasErrors || typeof head === "string" || (infers?.test(text.slice(start, head.end)) ?? true)
      ? []
      : { start: head.end, end }
  const remarks = comments.filter(({ start }) => !text.startsWith("//go:", start))
  // A header's bodies are compiled with each file that includes it.
  const hidden = [...remarks, ...(/\.h\w*$/i.test(path) ? [] : found.flatMap(sealedBody))]
  const visible = hiding(text, hidden)

  const groups: Array<[Found, ...Array<Found>]> = []
  for (const each of found.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const group = groups.at(-1)
    if (group && each.start < group[0].end) group.push(each)
    else if (each.kind !== "namespace") groups.push([each])
  }
  const definitions = groups.map(([outer, ...inner], index): Binding => {
    // A name alone repeats the definition above, as in Go's constants.
    const above = visible(outer) === outer.name ? `${groups[index - 1]?.[0].name} ` : ""
    const seen = above + visible(outer)
    // Data in a type may need no owner, as with C's enumerators.
    const bare = inner.filter(({ start }) => start === outer.start || /\benum\b/.test(seen))
    const names = [...(outer.owner ?? []), outer.name, ...bare.map(({ name }) => name)].flatMap(wordsIn)
    // An operator is used without its name.
    const scope = outer.name.startsWith("operator") && !outer.owner?.length ? "project" : "global"
    return { names, scope, uses: new Set(wordsIn(seen)), text: seen }
  })

  // Imports and directives can change the meaning of anything.
  const rest = hiding(text, [...hidden, ...groups.map(([outer]) => outer)])()
  const included = Array.from(rest.matchAll(/#\s*include\s*["<]([^">]+)/g), ([, file = ""]) => ANY + markOf(file))
  const uses = new Set([...wordsIn(rest.replace(/#\s*include.*/g, "")), ...included])
  const mentions = new Set(wordsIn(hiding(text, remarks)()))
  return {
    bindings: [...definitions, { names: [ANY], scope: "importers", uses, text: rest }],
    mentions,
    imported: mentions,
    forwards: [],
  }
}
