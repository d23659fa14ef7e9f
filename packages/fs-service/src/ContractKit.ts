/**
 * The file system contract as a list of checks, for any test runner. For each check, make a fresh folder that holds
 * {@link files}, and run the check on it.
 */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Capabilities, type FileSystemService, hasFolders, hasModes } from "./FileSystemService.ts"
import { contentChecks } from "./internal/contract/content.ts"
import { nameChecks } from "./internal/contract/names.ts"
import { type Expectation, probe, seed } from "./internal/contract/probe.ts"
import { refusalChecks } from "./internal/contract/refusals.ts"

/** The text files that a check's folder must start with, by name. They are put there without the layer's help. */
export const files: Readonly<Record<string, string>> = seed

/** A layer broke the contract. */
export class ContractViolation extends Schema.TaggedError<ContractViolation>()("ContractViolation", {
  check: Schema.String,
  detail: Schema.String,
}) {
  override get message(): string {
    return `The layer fails the check "${this.check}": ${this.detail}`
  }
}

/** One promise of the contract. */
export interface Check {
  readonly name: string
  /** Whether the check concerns a layer with these capabilities. If it does not, `run` does nothing. */
  appliesTo(capabilities: Capabilities): boolean
  /** `folder` is a real path that holds {@link files} and nothing else. The check changes what is in it. */
  run(fs: FileSystemService["Service"], folder: string): Effect.Effect<void, ContractViolation>
}

const toCheck = ({ name, when, body }: Expectation): Check => {
  const appliesTo = (capabilities: Capabilities) => {
    const [modes, folders] = [hasModes(capabilities), hasFolders(capabilities)]
    const declared = new Map(Object.entries({ ...capabilities, modes, folders }))
    return Object.entries(when).every(([capability, value]) => declared.get(capability) === value)
  }
  return {
    name,
    appliesTo,
    run: (fs, folder) =>
      appliesTo(fs.capabilities)
        ? Effect.gen(() => body(probe(fs, folder))).pipe(
            Effect.mapError((error) => (typeof error === "string" ? error : error.message)),
            Effect.catchDefect((defect) => Effect.fail(`it threw ${String(defect)}`)),
            Effect.mapError((detail) => new ContractViolation({ check: name, detail })),
          )
        : Effect.void,
  }
}

/** Every check: what each capability promises, and that a layer refuses what it does not declare. */
export const checks: ReadonlyArray<Check> = [...contentChecks, ...nameChecks, ...refusalChecks].map(toCheck)
