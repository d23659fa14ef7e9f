/** YAML. Tags and aliases are not resolved, since each application has its own. */
import { isScalar, type Document, parseAllDocuments, visit } from "yaml"
import { tooDeep } from "../limits.ts"
import { faultAt, type Parse } from "./verdict.ts"

/** The library's own check takes quadratic time. */
function repeatedKey(document: Document): number | undefined {
  let offset: number | undefined
  visit(document, {
    Map: (_, { items }) => {
      const seen = new Set<unknown>()
      for (const { key } of items) {
        if (!isScalar(key) || key.source === "<<") continue
        if (seen.has(key.value)) offset ??= key.range?.[0]
        seen.add(key.value)
      }
    },
  })
  return offset
}

export const parse: Parse = (text) => {
  for (const document of parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false })) {
    if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep()
    const [error] = document.errors
    // What follows a colon is quoted from the file.
    if (error) return faultAt(text, error.pos[0], error.message.replace(/: [^]*/, "").slice(0, 120))
    const repeated = repeatedKey(document)
    if (repeated !== undefined) return faultAt(text, repeated, "a key is repeated")
  }
  return "valid"
}
