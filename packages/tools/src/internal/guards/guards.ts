/** Runs emend's own checks and the host's on what a change adds. */
import { ParserMissing } from "@emend/syntax/ParserError"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { type Candidate, type Check, Guard } from "../../ports/Guard.ts"
import { GuardRefused } from "../../ToolError.ts"
import { collect } from "../ports/cumulative.ts"
import { faultOf } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { placeholders } from "./placeholders.ts"
import { secrets } from "./secrets.ts"
import { syntax } from "./syntax.ts"

const names = ["placeholders", "secrets", "syntax"] as const

type Checks = { readonly [Name in (typeof names)[number]]?: Check }

const builtIn: Checks = { placeholders, secrets, syntax }

/** Line by line, since a diff puts its own marks between the lines of a key. */
export const concealing = (secrets: ReadonlyArray<string>, text: string): string =>
  secrets
    .flatMap((secret) => secret.split("\n").map((line) => line.trim()))
    .reduce((rest, line) => (line.length < 8 ? rest : rest.replaceAll(line, "[secret]")), text)

const make = Effect.gen(function* () {
  const { settings, display } = yield* Workspace
  const provided: ReadonlyArray<Checks> = [builtIn, ...(yield* collect(Guard))]
  const active = names
    .filter((name) => settings.guards[name] !== "off")
    .flatMap((name) => provided.flatMap((checks) => checks[name] ?? []).map((check) => ({ name, check })))
  const missingParsers = new Set<string>()

  /** A parser that is missing stays so, and is reported once. */
  const isNews = (error: unknown) => {
    if (!(error instanceof ParserMissing)) return true
    if (missingParsers.has(error.library)) return false
    missingParsers.add(error.library)
    return true
  }

  return {
    /** Gives the warnings, and the text that the result must not repeat. */
    check: Effect.fnUntraced(function* (candidates: ReadonlyArray<Candidate>) {
      const refusals: Array<GuardRefused["findings"][number]> = []
      const warnings: Array<string> = []
      const secrets: Array<string> = []
      for (const candidate of candidates) {
        const path = display(candidate.absolutePath)
        for (const { name, check } of active) {
          const checked = yield* Effect.exit(Effect.suspend(() => check(candidate)))
          if (checked._tag === "Failure") {
            if (Cause.hasInterrupts(checked.cause)) return yield* Effect.interrupt
            const error = Option.getOrUndefined(Cause.findErrorOption(checked.cause))
            const problem = error?.message ?? faultOf(Cause.squash(checked.cause))
            if (isNews(error)) warnings.push(`The ${name} guard could not check ${path}: ${problem}`)
            continue
          }
          for (const { line, problem, conceal } of checked.value) {
            if (conceal) secrets.push(conceal)
            if (settings.guards[name] === "refuse") refusals.push({ guard: name, path, line, problem })
            else warnings.push(`${path}:${line}: ${problem}`)
          }
        }
      }
      if (refusals.length === 0) return { warnings, secrets }
      const findings = refusals.map((finding) => ({ ...finding, problem: concealing(secrets, finding.problem) }))
      return yield* new GuardRefused({ findings })
    }),
  }
})

export class Guards extends Context.Service<Guards>()("@emend/tools/Guards", { make }) {
  static readonly layer = Layer.effect(this, make)
}
