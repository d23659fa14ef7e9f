/** Tool input as models really send it: brought to the schema's own spelling, then decoded strictly. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import * as SchemaIssue from "effect/SchemaIssue"
import * as SchemaParser from "effect/SchemaParser"
import type { StandardSchemaV1 } from "effect/StandardSchema"
import { InvalidInput } from "../../ToolError.ts"
import { listed } from "../words.ts"
import { jsonText, writesJsonFile } from "./jsonContent.ts"

type Aliases = Readonly<Record<string, string>>

const commonAliases: Aliases = {
  path: "file_path",
  old_text: "old_string",
  new_text: "new_string",
  old_str: "old_string",
  new_str: "new_string",
}

/** Gemini CLI adds this to every tool, orders its calls by it, and passes it on. */
const CLIENT_KEY = "wait_for_previous"

/** The parameters that hold a whole file. */
const contentKeys = ["content", "file_text"]

const strictly = { onExcessProperty: "error" } as const

/** With no key to spare. */
export const fits = (value: unknown, type: SchemaAST.AST) =>
  Result.isSuccess(Schema.decodeUnknownResult(Schema.make<Schema.Codec<unknown>>(type))(value, strictly))

/** `null` and `""` are a model's ways to leave an option out, unless they are values of that option. */
const isAbsent = (value: unknown, type: SchemaAST.AST) =>
  value === undefined || ((value === null || (value === "" && SchemaAST.isOptional(type))) && !fits(value, type))

export const parseJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

const snakeCase = (key: string) => key.replace(/(?<=[a-z])[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)

const tidyObject = (object: object, ast: SchemaAST.Objects, aliases: Aliases, problems: Array<string>) => {
  const fields = new Map(ast.propertySignatures.map(({ name, type }) => [String(name), type]))
  const isOpen = ast.indexSignatures.some(({ type }) => !SchemaAST.isNever(type))
  const tidied: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(object)) {
    const spellings = [key, aliases[key], snakeCase(key), aliases[snakeCase(key)], commonAliases[snakeCase(key)]]
    const name = spellings.find((spelling) => spelling !== undefined && fields.has(spelling))
    const type = fields.get(name ?? key)
    if (name === undefined && key === CLIENT_KEY) continue
    if (isOpen && (name === undefined || (name !== key && name in object))) tidied[key] = value
    else if (name === undefined || type === undefined) {
      const known = fields.size > 0 ? `they are ${listed([...fields.keys()], "and", 20)}` : "there are none"
      problems.push(`"${key.slice(0, 80)}" is not a parameter (${known})`)
    } else if (!isAbsent(value, type)) {
      const given = tidy(value, type, {}, problems)
      if (name in tidied && tidied[name] !== given) problems.push(`${name} is given twice, with different values`)
      tidied[name] = given
    }
  }
  for (const name of writesJsonFile(tidied) ? contentKeys : []) {
    const [content, type] = [tidied[name], fields.get(name)]
    if ((!Predicate.isObject(content) && !Array.isArray(content)) || !type || fits(content, type)) continue
    const text = jsonText(content)
    if (text === undefined) problems.push(`${name} has a number that may have lost digits; send the JSON as a string`)
    tidied[name] = text ?? ""
  }
  return tidied
}

/** As the first member that it can be made to fit. */
const tidyUnion = (given: unknown, { types }: SchemaAST.Union, aliases: Aliases) => {
  for (const type of types) {
    const problems: Array<string> = []
    const value = tidy(given, type, aliases, problems)
    if (problems.length === 0 && fits(value, type)) return value
  }
  return given === "utf8" ? "utf-8" : given
}

/** What fits already is never respelled. */
const tidy = (given: unknown, ast: SchemaAST.AST, aliases: Aliases, problems: Array<string>): unknown => {
  if (fits(given, ast)) return given
  if (SchemaAST.isSuspend(ast)) return tidy(given, ast.thunk(), aliases, problems)
  // Any other number may have been spelled differently, as 1.10 is.
  if (SchemaAST.isString(ast)) return Number.isSafeInteger(given) ? String(given) : given
  if (SchemaAST.isUnion(ast)) return tidyUnion(given, ast, aliases)
  const spelled = SchemaAST.isBoolean(ast) && Predicate.isString(given) ? given.toLowerCase() : given
  const value = Predicate.isString(spelled) ? Option.getOrElse(parseJson(spelled), () => given) : given
  if (SchemaAST.isObjects(ast) && Predicate.isObject(value)) return tidyObject(value, ast, aliases, problems)
  const item = SchemaAST.isArrays(ast) ? ast.rest[0] : undefined
  return item && Array.isArray(value) ? value.map((each) => tidy(each, item, aliases, problems)) : value
}

/** One clause for each issue. Values are left out: they can be huge, or secret. */
export const clausesOf = (issues: ReadonlyArray<StandardSchemaV1.Issue>): ReadonlyArray<string> =>
  issues.map(({ path = [], message }) => {
    const place = path.map((key) => String(Predicate.isObject(key) ? key.key : key)).join(".") || "the input"
    return message === "Missing key" ? `${place} is missing` : `${place}: ${message.slice(0, 200)}`
  })

export const problemsOf = ({ issue }: Schema.SchemaError) =>
  clausesOf(SchemaIssue.makeFormatterStandardSchemaV1()(issue).issues)

interface Input<A> {
  readonly name: string
  readonly parameters: Schema.Decoder<A>
  readonly aliases?: Aliases
}

const decodeTidied = <A>(
  { name, parameters, aliases = {} }: Input<A>,
  input: unknown,
): Effect.Effect<A, InvalidInput> => {
  const problems: Array<string> = []
  const tidied = tidy(input ?? {}, SchemaAST.toEncoded(parameters.ast), aliases, problems)
  const decoded = Schema.decodeUnknownResult(parameters)(tidied, { ...strictly, errors: "all" })
  if (Result.isSuccess(decoded) && problems.length === 0) return Effect.succeed(decoded.success)
  const all = [...new Set([...problems, ...(Result.isFailure(decoded) ? problemsOf(decoded.failure) : [])])]
  return Effect.fail(new InvalidInput({ tool: name, problem: `${all.slice(0, 10).join("; ")}.` }))
}

/** Most input needs no tidying. */
export const decodeInput = <A>(tool: Input<A>, input: unknown): Effect.Effect<A, InvalidInput> =>
  Effect.catchEager(SchemaParser.decodeUnknownEffect(tool.parameters)(input, strictly), () => decodeTidied(tool, input))
