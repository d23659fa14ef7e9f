/** Fills in the `default` values of a JSON Schema, which Effect keeps only as annotations. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"

const defaultOf = (ast: SchemaAST.AST): unknown => {
  const own = [ast, ...(ast.checks ?? [])].find(({ annotations }) => annotations?.["default"] !== undefined)
    ?.annotations?.["default"]
  return own === undefined && SchemaAST.isSuspend(ast) ? defaultOf(ast.thunk()) : own
}

/** At any depth of a value that fits the schema. Each is a copy, since a tool may change its input. */
export function withDefaults(value: unknown, ast: SchemaAST.AST): unknown {
  if (SchemaAST.isSuspend(ast)) return withDefaults(value, ast.thunk())
  if (SchemaAST.isUnion(ast)) {
    const member = ast.types.find((type) => Schema.is(Schema.make<Schema.Codec<unknown>>(type))(value))
    return member ? withDefaults(value, member) : value
  }
  if (SchemaAST.isArrays(ast) && Array.isArray(value)) {
    return value.map((item, index) => {
      const type = ast.elements[index] ?? ast.rest[0]
      return type ? withDefaults(item, type) : item
    })
  }
  if (!SchemaAST.isObjects(ast) || !Predicate.isObject(value)) return value
  const types = new Map(ast.propertySignatures.map(({ name, type }) => [String(name), type]))
  const given = Object.entries(value).map(([name, each]) => {
    const type = types.get(name) ?? ast.indexSignatures[0]?.type
    return [name, type ? withDefaults(each, type) : each]
  })
  const missing = [...types].flatMap(([name, type]) => {
    const filling = Object.hasOwn(value, name) ? undefined : defaultOf(type)
    return filling === undefined ? [] : [[name, structuredClone(filling)]]
  })
  return Object.fromEntries([...given, ...missing])
}
