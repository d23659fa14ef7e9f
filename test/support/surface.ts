/** Reads the public surface from the sources, since types leave nothing to inspect at run time. */
import { dirname, join } from "node:path"
import { parseSync } from "oxc-parser"
import { filesIn, project, read } from "./project.ts"

const KINDS = {
  ClassDeclaration: "class",
  FunctionDeclaration: "value",
  VariableDeclaration: "value",
  TSInterfaceDeclaration: "type",
  TSTypeAliasDeclaration: "type",
}

/** The members that are spelt out in a class, an interface, an object type or a service's shape. */
const membersOf = ({ body, typeAnnotation, superClass }) =>
  [body?.body, typeAnnotation?.members, superClass?.callee?.typeArguments?.params[1]?.members]
    .flat()
    .filter((member) => member?.key?.name && !member.override && member.accessibility !== "private")
    .map((member) => `${member.static ? "static " : ""}${member.key.name}${member.optional ? "?" : ""}`)

/** A file's exports, with their doc comments. One that is passed on is followed to where it is declared. */
function exportsOf(file) {
  const text = read(file)
  const { program, comments } = parseSync(file, text)
  const docOf = ({ start }) =>
    comments
      .find(({ value, end }) => value.startsWith("*") && text.slice(end, start) === "\n")
      ?.value.replace(/^\*|\s*\n\s*\*?\s*/g, " ")
      .trim()
  const importOf = (name) =>
    program.body.find(
      ({ type, specifiers }) => type === "ImportDeclaration" && specifiers.some(({ local }) => local.name === name),
    )

  return program.body.flatMap((node) => {
    // What comes from another package is pinned there.
    if (node.source?.value.startsWith("@emend/")) return []
    if (/^Export(All|Default)/.test(node.type)) throw new Error(`${file} must name each of its exports.`)
    if (node.type !== "ExportNamedDeclaration") return []
    const { declaration, specifiers } = node
    if (declaration) {
      const facts = { kind: KINDS[declaration.type], members: membersOf(declaration), doc: docOf(node) }
      return (declaration.declarations ?? [declaration]).map(({ id }) => ({ name: id.name, ...facts }))
    }
    return specifiers.flatMap(({ local, exported }) =>
      exportsOf(join(dirname(file), (node.source ?? importOf(local.name).source).value))
        .filter(({ name }) => name === local.name)
        .map((origin) => ({ ...origin, name: exported.name })),
    )
  })
}

/** Every module that a host can import. */
export const modules = filesIn("packages")
  .filter((file) => /^packages\/[^/]+\/src\/(?!internal\/)/.test(file))
  .map((file) => ({
    file,
    specifier: file.replace(/^packages\/([^/]+)\/src\/(.*)\.ts$/, "@emend/$1/$2"),
    exports: exportsOf(file),
  }))

/** The tagged errors that one file exports, each with the names of its data. */
export async function errorsIn(file) {
  const values = await import(join(project, file))
  return exportsOf(file)
    .filter(({ kind, name }) => kind === "class" && values[name].prototype instanceof Error)
    .map(({ name, doc }) => {
      const { _tag, ...fields } = values[name].fields
      const data = Object.entries(fields).map(([key, { ast }]) => (ast.context?.isOptional ? `${key}?` : key))
      return { tag: _tag.ast.literal, data, doc }
    })
}
