/** JavaScript and TypeScript. */
import { parseScript } from "../oxc.ts"
import type { Parse } from "./verdict.ts"

/** Flow's types are not JavaScript, though its files are named so. */
const flowPragma = /^\s*(?:\/\/|\/?\*+) *@(?:no)?flow\b/m

export const parse: Parse = async (text, path) => {
  const parsed = await parseScript(path, text, "errors")
  if (!("fault" in parsed)) return "valid"
  return flowPragma.test(text.slice(0, 2000)) ? "unsure" : parsed.fault
}
