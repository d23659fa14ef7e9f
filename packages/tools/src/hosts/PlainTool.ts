/** A tool for `extra_tools`, written without Effect: a Standard Schema or a JSON Schema, and an async function. */
import * as Effect from "effect/Effect"
import * as JsonSchema from "effect/JsonSchema"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { AST } from "effect/SchemaAST"
import * as SchemaRepresentation from "effect/SchemaRepresentation"
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "effect/StandardSchema"
import { Changes } from "../Changes.ts"
import { Files } from "../Files.ts"
import { bridge } from "../internal/hosts/bridge.ts"
import { withDefaults } from "../internal/hosts/defaults.ts"
import { invalidInput } from "../internal/session/currentTool.ts"
import { clausesOf } from "../internal/session/input.ts"
import { Planner } from "../Planner.ts"
import type { ChangeResult, Result } from "../Result.ts"
import * as Tool from "../Tool.ts"
import { ToolFailed } from "../ToolError.ts"

type Async<Service> = {
  readonly [Name in keyof Service]: Service[Name] extends (...input: infer In) => Effect.Effect<infer Out, unknown>
    ? (...input: In) => Promise<Out>
    : Service[Name]
}

/** What a tool's function works with. A refusal rejects with its tagged error, which is best left to propagate. */
export interface Context {
  readonly files: Async<Files["Service"]>
  /**
   * Publishes all that `plan` lays out, or none of it. The plan may run more than once, so it must do nothing but plan.
   * Text that it returns is the first line of the result.
   */
  readonly change: (plan: (planner: Async<Planner["Service"]>) => Promise<string | void>) => Promise<ChangeResult>
  readonly signal: AbortSignal
}

/** A tool, without its name. */
export interface Options<Input, Parameters> extends Pick<Tool.Tool, "description" | "kind" | "needs" | "aliases"> {
  readonly parameters: Parameters
  /** Gives the text for the model, or a result. If it throws, the model is given the error's message. */
  readonly run: (input: Input, context: Context) => Promise<string | Result>
}

/** A schema that both validates and converts to JSON Schema, as those of Zod and ArkType do. */
export type Standard<Input> = StandardSchemaV1<unknown, Input> & StandardJSONSchemaV1<unknown, Input>

type Parameters = Standard<unknown> | JsonSchema.JsonSchema

const isStandard = (parameters: Parameters): parameters is Standard<unknown> =>
  Predicate.hasProperty(parameters, "~standard")

function jsonSchemaOf(name: string, parameters: Parameters): JsonSchema.JsonSchema {
  if (!isStandard(parameters)) return parameters
  const { vendor, jsonSchema } = parameters["~standard"]
  if (jsonSchema !== undefined) return jsonSchema.input({ target: "draft-2020-12" })
  throw new Error(`The ${vendor} schema of ${name} does not convert to JSON Schema. Upgrade it, or give JSON Schema.`)
}

/** A misspelt key is refused. Generators still write draft 7, which has other names for some keywords. */
function documentOf(json: JsonSchema.JsonSchema) {
  const isDraft7 = "definitions" in json || String(json["$schema"]).includes("draft-07")
  const { $schema: _dialect, ...closed }: JsonSchema.JsonSchema = { additionalProperties: false, ...json }
  return isDraft7 ? JsonSchema.fromSchemaDraft07(closed) : JsonSchema.fromSchemaDraft2020_12(closed)
}

/** The model is shown the host's own schema. As an Effect schema, it tidies input like that of emend's own tools. */
function inputOf(name: string, parameters: Parameters): Pick<Tool.Tool, "parameters" | "jsonSchema"> {
  const jsonSchema = documentOf(jsonSchemaOf(name, parameters))
  // A Standard Schema applies its own patterns, with the flags that JSON Schema cannot hold.
  const patterns = isStandard(parameters) ? "ignore" : "apply"
  const { ast } = SchemaRepresentation.fromJsonSchemaDocument(jsonSchema, { patterns })
  return { parameters: Schema.make<Schema.Codec<unknown>>(ast), jsonSchema }
}

/** Fills in defaults. A Standard Schema may also refine and transform. */
const validate = Effect.fnUntraced(function* (parameters: Parameters, ast: AST, input: unknown) {
  if (!isStandard(parameters)) return withDefaults(input, ast)
  const result = yield* Effect.promise(async () => parameters["~standard"].validate(input))
  return result.issues ? yield* invalidInput(`${clausesOf(result.issues).join("; ")}.`) : result.value
})

const change = (plan: (planner: Async<Planner["Service"]>) => Promise<string | void>) =>
  Changes.apply(
    Planner.use((planner) =>
      bridge(async (run) => {
        const summary = await plan({
          text: (path) => run(planner.text(path)),
          splice: (path, splices) => run(planner.splice(path, splices)),
          write: (path, content) => run(planner.write(path, content)),
          move: (from, to) => run(planner.move(from, to)),
          remove: (path, options) => run(planner.remove(path, options)),
        })
        return { summary: Predicate.isString(summary) ? summary : undefined }
      }),
    ),
  )

/** Makes a tool. With a JSON Schema, `Input` is what you declare it to be, and each `default` is filled in. */
export function make<Input>(name: string, tool: Options<Input, Standard<Input>>): Tool.Tool
export function make<Input>(name: string, tool: Options<Input, JsonSchema.JsonSchema>): Tool.Tool
export function make(name: string, { parameters, run: work, ...rest }: Options<unknown, Parameters>): Tool.Tool {
  const schemas = inputOf(name, parameters)
  return Tool.make(name, {
    ...rest,
    ...schemas,
    run: Effect.fnUntraced(function* (given) {
      const [input, files, changes] = [
        yield* validate(parameters, schemas.parameters.ast, given),
        yield* Files,
        yield* Changes,
      ]
      const result = yield* bridge((run, signal) =>
        work(input, {
          files: {
            roots: files.roots,
            stat: (path) => run(files.stat(path)),
            list: (path) => run(files.list(path)),
            readBytes: (path) => run(files.readBytes(path)),
            readText: (path) => run(files.readText(path)),
            makeFolder: (path) => run(files.makeFolder(path)),
            remember: (...what) => run(files.remember(...what)),
          },
          change: (plan) => run(Effect.provideService(change(plan), Changes, changes)),
          signal,
        }),
      )
      if (Predicate.isString(result)) return { text: result }
      if (Predicate.hasProperty(result, "text") && Predicate.isString(result.text)) return result
      return yield* new ToolFailed({ problem: "The tool's `run` must return a string, or a result with `text`." })
    }),
  })
}
