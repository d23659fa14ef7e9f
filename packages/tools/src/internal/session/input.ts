/** Tool input as models really send it: brought to the schema's own spelling, then decoded strictly. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import * as SchemaIssue from "effect/SchemaIssue"
import * as SchemaParser from "effect/SchemaParser"
import { InvalidInput } from "../../ToolError.ts"
import { listed } from "../words.ts"

type Aliases = Readonly<Record<string, string>>

const commonAliases: Aliases = { path: "file_path" }

export const parseJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

const snakeCase = (key: string) => key.replace(/(?<=[a-z])[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)

const tidyObject = (object: object, ast: SchemaAST.Objects, aliases: Aliases, problems: Array<string>) => {
  const fields = new Map(ast.propertySignatures.map(({ name, type }) => [String(name), type]))
  const tidied: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(object)) {
    const spellings = [key, aliases[key], snakeCase(key), aliases[snakeCase(key)], commonAliases[key]]
    const name = spellings.find((spelling) => spelling !== undefined && fields.has(spelling))
    const type = fields.get(name ?? key)
    if (name === undefined || type === undefined) {
      problems.push(`"${key.slice(0, 80)}" is not a parameter (they are ${listed([...fields.keys()], "and", 20)})`)
    } else if (Predicate.isNotNullish(value)) {
      const given = tidy(value, type, {}, problems)
      if (name in tidied && tidied[name] !== given) problems.push(`${name} is given twice, with different values`)
      tidied[name] = given
    }
  }
  return tidied
}

const tidy = (given: unknown, ast: SchemaAST.AST, aliases: Aliases, problems: Array<string>): unknown => {
  if (SchemaAST.isString(ast)) return Predicate.isNumber(given) ? String(given) : given
  if (SchemaAST.isUnion(ast)) return given === "utf8" ? "utf-8" : given
  const spelled = SchemaAST.isBoolean(ast) && Predicate.isString(given) ? given.toLowerCase() : given
  const value = Predicate.isString(spelled) ? Option.getOrElse(parseJson(spelled), () => given) : given
  if (SchemaAST.isObjects(ast) && Predicate.isObject(value)) return tidyObject(value, ast, aliases, problems)
  const item = SchemaAST.isArrays(ast) ? ast.rest[0] : undefined
  return item && Array.isArray(value) ? value.map((each) => tidy(each, item, aliases, problems)) : value
}

/** One clause for each issue. Values are left out: they can be huge, or secret. */
export const problemsOf = ({ issue }: Schema.SchemaError): ReadonlyArray<string> =>
  SchemaIssue.makeFormatterStandardSchemaV1()(issue).issues.map(({ path = [], message }) => {
    const place = path.map((key) => String(Predicate.isObject(key) ? key.key : key)).join(".") || "the input"
    return message === "Missing key" ? `${place} is missing` : `${place}: ${message.slice(0, 200)}`
  })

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
  const tidied = tidy(input ?? {}, parameters.ast, aliases, problems)
  const decoded = Schema.decodeUnknownResult(parameters)(tidied, { errors: "all" })
  if (Result.isSuccess(decoded) && problems.length === 0) return Effect.succeed(decoded.success)
  const all = [...new Set([...problems, ...(Result.isFailure(decoded) ? problemsOf(decoded.failure) : [])])]
  return Effect.fail(new InvalidInput({ tool: name, problem: `${all.slice(0, 10).join("; ")}.` }))
}

const strictly = { onExcessProperty: "error" } as const

/** Most input needs no tidying. */
export const decodeInput = <A>(tool: Input<A>, input: unknown): Effect.Effect<A, InvalidInput> =>
  Effect.catchEager(SchemaParser.decodeUnknownEffect(tool.parameters)(input, strictly), () => decodeTidied(tool, input))
