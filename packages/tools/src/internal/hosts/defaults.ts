/** Fills in the `default` values of a JSON Schema, which Effect keeps only as annotations. */
import * as Predicate from "effect/Predicate"
import * as SchemaAST from "effect/SchemaAST"
import { fits } from "../session/input.ts"

const defaultOf = (ast: SchemaAST.AST): unknown => {
  const own = [ast, ...(ast.checks ?? [])].find(({ annotations }) => annotations?.["default"] !== undefined)
    ?.annotations?.["default"]
  return own === undefined && SchemaAST.isSuspend(ast) ? defaultOf(ast.thunk()) : own
}

/**
 * At any depth of a value that fits the schema. Each is a copy, since a tool may change its input. `within` are the
 * defaults that the value is a part of, which a recursive schema would otherwise fill in for ever.
 */
export function withDefaults(value: unknown, ast: SchemaAST.AST, within: ReadonlyArray<unknown> = []): unknown {
  if (SchemaAST.isSuspend(ast)) return withDefaults(value, ast.thunk(), within)
  if (SchemaAST.isUnion(ast)) {
    const member = ast.types.find((type) => fits(value, type))
    return member ? withDefaults(value, member, within) : value
  }
  if (SchemaAST.isArrays(ast) && Array.isArray(value)) {
    return value.map((item, index) => {
      const type = ast.elements[index] ?? ast.rest[0]
      return type ? withDefaults(item, type, within) : item
    })
  }
  if (!SchemaAST.isObjects(ast) || !Predicate.isObject(value)) return value
  const types = new Map(ast.propertySignatures.map(({ name, type }) => [String(name), type]))
  const given = Object.entries(value).map(([name, each]) => {
    const type = types.get(name) ?? ast.indexSignatures[0]?.type
    return [name, type ? withDefaults(each, type, within) : each]
  })
  const missing = [...types].flatMap(([name, type]) => {
    const filling = Object.hasOwn(value, name) ? undefined : defaultOf(type)
    if (filling === undefined || within.includes(filling)) return []
    return [[name, withDefaults(structuredClone(filling), type, [...within, filling])]]
  })
  return Object.fromEntries([...given, ...missing])
}
