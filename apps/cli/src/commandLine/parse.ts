/** From the arguments of the process to a command with checked flags and operands. */
import { hint } from "@emend/config/Spelling"
import * as Result from "effect/Result"
import { parseArgs } from "node:util"
import { UsageError } from "../errors.ts"
import { type Command, type Flag, type Flags, flagsOf } from "./command.ts"
import { usageOf } from "./help.ts"

export type Request =
  | { readonly kind: "help"; readonly command: Command | undefined }
  | { readonly kind: "version" }
  | {
      readonly kind: "run"
      readonly command: Command
      readonly operands: ReadonlyArray<string>
      readonly verbatim: boolean
      readonly flags: Flags<string>
    }

/** No argument can hold NUL, so it can mark those that start with a dash and yet cannot be flags: `->`, `--- a/x`. */
const shield = (arg: string) => (/^-(?!-$|-[a-z][\w-]*(=|$)|[a-z]\S*$)/i.test(arg) ? `\0${arg}` : arg)
const unshield = (arg: string) => (arg.startsWith("\0") ? arg.slice(1) : arg)

/** Not strict, since strict parsing refuses a value that starts with a dash, and its errors name no remedy. */
function tokenize(args: ReadonlyArray<string>, known: ReadonlyMap<string, Flag>) {
  const options = [...known].map(([name, { value, short }]) => {
    return [name, { type: value === undefined ? "boolean" : "string", ...(short && { short }) }] as const
  })
  return parseArgs({ args: args.map(shield), options: Object.fromEntries(options), strict: false, tokens: true }).tokens
}

type FlagToken = Extract<ReturnType<typeof tokenize>[number], { kind: "option" }>

function valueProblem(token: FlagToken, flag: Flag, known: ReadonlyMap<string, Flag>): string | undefined {
  const name = `--${token.name}`
  if (flag.value === undefined) return token.value === undefined ? undefined : `${name} takes no value.`
  if (token.value === undefined) return `${name} needs a value: ${name} ${flag.value}.`
  const value = unshield(token.value)
  // An empty shell variable in `--new $TEXT --dry-run` must not become a real edit that writes "--dry-run".
  if (!token.inlineValue && value.startsWith("--") && known.has(value.slice(2))) {
    return `${name} needs a value, but the flag ${value} follows it. If that is the value, write ${name}=${value}.`
  }
  if (flag.value === "N" && !/^-?\d{1,15}$/.test(value)) return `${name} takes a whole number, not "${value}".`
  if (flag.choices?.includes(value) === false) return `${name} takes one of ${flag.choices.join(", ")}, not "${value}".`
  if (value === "" && flag.parameter === undefined) return `${name} needs a value that is not empty.`
  return undefined
}

function unknownFlag(typed: string, command: Command, known: ReadonlyMap<string, Flag>): string {
  const names = [...known.keys()].map((name) => `--${name}`)
  const next =
    hint(typed, names) || ` If it is not meant as a flag, put -- before it. See emend ${command.name} --help.`
  return `emend ${command.name} has no flag ${typed}.${next}`
}

function operandProblem(command: Command, given: ReadonlyArray<string>): string | undefined {
  const { operands = [] } = command
  const missing = operands.filter((operand) => !operand.startsWith("["))[given.length]
  if (missing !== undefined) return `Missing ${missing.replace("...", "")}.`
  const extra = operands.some((operand) => operand.includes("...")) ? undefined : given[operands.length]
  return extra === undefined ? undefined : `Unexpected argument ${JSON.stringify(extra.slice(0, 80))}.`
}

function makeFlags(given: ReadonlyMap<string, ReadonlyArray<string>>, known: ReadonlyMap<string, Flag>): Flags<string> {
  const parameters: Record<string, string | number | boolean> = {}
  for (const [name, { parameter, value: kind }] of known) {
    const value = given.get(name)?.[0]
    if (parameter === undefined || value === undefined) continue
    parameters[parameter] = kind === undefined ? true : kind === "N" ? Number(value) : value
  }
  return {
    has: (name) => given.has(name),
    value: (name) => given.get(name)?.[0],
    values: (name) => given.get(name) ?? [],
    parameters,
  }
}

export const noFlags: Flags = makeFlags(new Map(), new Map())

const refuse = (problem: string) => Result.fail(new UsageError({ problem }))

function parseCommand(command: Command, args: ReadonlyArray<string>): Result.Result<Request, UsageError> {
  const known = flagsOf(command)
  const tokens = tokenize(args, known)
  if (tokens.some((token) => token.kind === "option" && token.name === "help" && args[token.index] === token.rawName)) {
    return Result.succeed({ kind: "help", command })
  }
  const operands: Array<string> = []
  const given = new Map<string, ReadonlyArray<string>>()
  for (const token of tokens) {
    if (token.kind === "positional") operands.push(unshield(token.value))
    if (token.kind !== "option") continue
    const flag = token.name === "help" ? undefined : known.get(token.name)
    if (flag === undefined) return refuse(unknownFlag(args[token.index]?.split("=")[0] ?? "", command, known))
    const problem = valueProblem(token, flag, known)
    if (problem !== undefined) return refuse(problem)
    const earlier = given.get(token.name) ?? []
    if (earlier.length > 0 && flag.value !== undefined && !flag.repeatable) {
      return refuse(`--${token.name} is given twice. Give it once.`)
    }
    given.set(token.name, [...earlier, unshield(token.value ?? "")])
  }
  const refused = command.refuses?.find((name) => given.has(name))
  if (refused !== undefined)
    return refuse(`emend ${command.name} does not work with --${refused}. Leave that flag out.`)
  const absent = [...known].find(([name, flag]) => flag.required && !given.has(name))
  const problem = operandProblem(command, operands) ?? (absent && `Missing --${absent[0]}.`)
  if (problem !== undefined) return refuse(`${problem} Usage: ${usageOf(command)}`)
  const verbatim = tokens.find(({ kind }) => kind !== "option")?.kind === "option-terminator"
  return Result.succeed({ kind: "run", command, operands, verbatim, flags: makeFlags(given, known) })
}

function commandNamed(name: string, commands: ReadonlyArray<Command>): Result.Result<Command, UsageError> {
  const command = commands.find((command) => command.name === name)
  if (command !== undefined) return Result.succeed(command)
  const names = commands.map((command) => command.name)
  return refuse(`There is no command "${name}".${hint(name, names)} See emend --help.`)
}

/** Shared flags may also come before the command's name. */
export function parse(
  args: ReadonlyArray<string>,
  commands: ReadonlyArray<Command>,
): Result.Result<Request, UsageError> {
  const tokens = tokenize(args, flagsOf())
  const [name, topic] = tokens.filter((token) => token.kind === "positional")
  if (name === undefined) {
    if (args.includes("--version") || args.includes("-V")) return Result.succeed({ kind: "version" })
    if (args.includes("--help") || args.includes("-h")) return Result.succeed({ kind: "help", command: undefined })
    return refuse(`Name a command: ${commands.map(({ name }) => name).join(", ")}. See emend --help.`)
  }
  if (name.value === "help") {
    const command = topic === undefined ? Result.succeed(undefined) : commandNamed(unshield(topic.value), commands)
    return Result.map(command, (command) => ({ kind: "help", command }))
  }
  const rest = args.toSpliced(name.index, 1)
  return Result.flatMap(commandNamed(unshield(name.value), commands), (command) => parseCommand(command, rest))
}

/** Whether arguments that could not be parsed ask for JSON. */
export const mentionsJson = (args: ReadonlyArray<string>): boolean =>
  args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json")
