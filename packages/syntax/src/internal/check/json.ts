/** JSON, with comments and trailing commas in the files that usually allow them or already have them. */
import { needing } from "../packages.ts"
import { type Fault, faultAt, type Parse } from "./verdict.ts"

const usuallyLenient =
  /(?:\.jsonc|\.code-workspace|[\\/]\.(?:vscode|devcontainer|zed)[\\/].*|[\\/](?:[tj]sconfig[^\\/]*|\.[^\\/]+|(?:emend|deno|turbo|biome|tslint|typedoc|devcontainer|api-extractor|rush|nx|renovate|pyrightconfig|cspell|appsettings[^\\/]*|launchSettings)\.json))$/i

const isJson = (text: string): boolean => {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

const loadParser = needing("jsonc-parser", () => import("jsonc-parser"))

export const parse: Parse = async (text, path, before) => {
  if (isJson(text)) return "valid"
  const lenient = usuallyLenient.test(path) || (before !== undefined && !isJson(before))
  const { printParseErrorCode, visit } = await loadParser()
  let fault: Fault | undefined
  const onError = (code: number, offset: number) => {
    const words = printParseErrorCode(code).replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    fault ??= faultAt(text, offset, words.toLowerCase())
  }
  visit(text, { onError }, { disallowComments: !lenient, allowTrailingComma: lenient, allowEmptyContent: lenient })
  return fault ?? "valid"
}
