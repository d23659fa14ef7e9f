/** What a command is. Parsing, `--help` and the hints are all derived from this one description. */
import type { FileChange } from "@emend/tools/Result"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"

export interface Flag {
  readonly help: string
  /** Names the flag's value in the help. A flag without one is a switch; "N" is a whole number. */
  readonly value?: string
  readonly short?: string
  readonly choices?: ReadonlyArray<string>
  readonly required?: boolean
  readonly repeatable?: boolean
  /** The tool parameter that takes the value. */
  readonly parameter?: string
}

/** Flags that every command takes. */
export const sharedFlags = {
  root: { value: "DIR", help: "The workspace. Default: the enclosing git work tree, else the current folder" },
  "add-dir": { value: "DIR", repeatable: true, help: "Another folder that counts as inside the workspace" },
  config: { value: "FILE", help: "Use this file, and trust it, in place of the workspace's emend.json" },
  session: { value: "ID", help: "Whose record of reads and checkpoints to use" },
  message: { value: "ID", help: "Changes with one message id share a checkpoint" },
  draft: { value: "NAME", help: "Work in this draft, and leave the disk as it is" },
  tools: { value: "A,B", repeatable: true, help: "Offer only these tools" },
  "read-only": { help: "Refuse every change" },
  "dry-run": { help: "Show what would change, and change nothing" },
  confirm: { help: "Ask before every change" },
  yes: { short: "y", help: "Answer yes to every question. A deny rule still holds" },
  json: { help: "Print one JSON object, on failure too" },
  "no-content": { help: "With --json, leave out the old and new content of large files" },
  help: { short: "h", help: "Show the help" },
} satisfies Record<string, Flag>

type SharedFlag = keyof typeof sharedFlags

/** The flags that were given. */
export interface Flags<Name extends string = never> {
  has(name: Name | SharedFlag): boolean
  value(name: Name | SharedFlag): string | undefined
  values(name: Name | SharedFlag): ReadonlyArray<string>
  /** The values of those that are tool parameters, by parameter. */
  readonly parameters: Readonly<Record<string, string | number | boolean>>
}

/** One run of a command. */
export interface Invocation<Name extends string = never> {
  readonly operands: ReadonlyArray<string>
  /** Whether all of them came after `--`. */
  readonly verbatim?: boolean
  readonly flags: Flags<Name>
  /** Call it as soon as files have changed, so that a signal arriving later cannot hide that. */
  readonly onSettled: (report: Report) => void
}

/** An expected failure. */
export interface Failure {
  readonly _tag: string
  readonly message: string
}

/** What a command has to say. `text` and `result` are what `--json` prints. */
export interface Report {
  readonly text: string
  readonly result: unknown
  /** Printed exactly, in place of the text. */
  readonly bytes?: Uint8Array | undefined
  /** A terminal is shown these as diffs, or the start of them, and then the text. */
  readonly files?: ReadonlyArray<FileChange> | undefined
  /** Set when the diffs are the point: a terminal then gets all of them, and this in place of the text. */
  readonly caption?: string | undefined
  /** Parts of the work that failed, while the rest was done. */
  readonly failures?: ReadonlyArray<Failure> | undefined
  readonly exitCode?: number | undefined
}

export interface Command<Name extends string = string> {
  readonly name: string
  readonly summary: string
  /** More for `--help`. */
  readonly details?: string
  /** As the usage line shows them: `[X]` is optional and `X...` repeats. */
  readonly operands?: ReadonlyArray<string>
  readonly flags?: Readonly<Record<Name, Flag>>
  /** Shared flags that this command cannot honour, and that it would be wrong to ignore. */
  readonly refuses?: ReadonlyArray<SharedFlag>
  /** A server has no report: stdout is its protocol. */
  run(invocation: Invocation<NoInfer<Name>>): Effect.Effect<Report | void, Failure, Scope.Scope>
}

/** Infers the names of the command's flags. */
export const defineCommand = <Name extends string = never>(command: Command<Name>): Command => command

/** Every flag that can be parsed after a command, by name. */
export const flagsOf = (command?: Command): ReadonlyMap<string, Flag> =>
  new Map(Object.entries({ ...command?.flags, ...sharedFlags }))
