/** JavaScript and TypeScript. */
import { parseScript } from "../oxc.ts"
import type { Parse } from "./verdict.ts"

export const parse: Parse = async (text, path) => {
  const parsed = await parseScript(path, text, "errors")
  return "fault" in parsed ? parsed.fault : "valid"
}
