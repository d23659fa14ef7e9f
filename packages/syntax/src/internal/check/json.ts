/** JSON, with comments and trailing commas in the files that usually allow them or already have them. */
import { printParseErrorCode, visit } from "jsonc-parser"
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

export const parse: Parse = (path, text, before) => {
  if (isJson(text)) return "valid"
  const lenient = usuallyLenient.test(path) || !isJson(before)
  let fault: Fault | undefined
  const onError = (code: number, offset: number) => {
    const words = printParseErrorCode(code).replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    fault ??= faultAt(text, offset, words.toLowerCase())
  }
  try {
    visit(text, { onError }, { disallowComments: !lenient, allowTrailingComma: lenient, allowEmptyContent: lenient })
  } catch {
    // Nested too deeply for a recursive parser.
    return "unsure"
  }
  return fault ?? "valid"
}
