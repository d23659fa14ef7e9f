/** Whether a change breaks a file's syntax. */
import * as Effect from "effect/Effect"
import type { Fault, Parse } from "./internal/check/verdict.ts"
import { withParser } from "./internal/packages.ts"
import { type Support, supportOf } from "./internal/table.ts"
import type { ParserMissing } from "./ParserError.ts"

export type { Fault }

/** In characters. Larger files are not checked, since that would slow the change. */
const limits = { script: 512 * 1024, json: 1024 * 1024, grammar: 128 * 1024 }

const load = async ({ parser, grammar }: Support): Promise<Parse> => {
  if (parser === "grammar" && grammar) return (await import("./internal/check/tree.ts")).parserFor(grammar)
  return (await (parser === "json" ? import("./internal/check/json.ts") : import("./internal/check/script.ts"))).parse
}

/** The first error in `after`, if `before` had none. Both have LF endings. @unstable */
export const change = (
  path: string,
  before: string | undefined,
  after: string,
): Effect.Effect<Fault | undefined, ParserMissing> => {
  const support = supportOf(path)
  // Without earlier content, nothing shows that the parser knows this file's dialect.
  if (support.parser === undefined || before === undefined || !/\S/.test(before)) return Effect.undefined
  if (Math.max(before.length, after.length) > limits[support.parser]) return Effect.undefined
  return withParser(async () => {
    const parse = await load(support)
    const fault = await parse(path, after, before)
    return typeof fault === "string" || (await parse(path, before, before)) !== "valid" ? undefined : fault
  })
}
