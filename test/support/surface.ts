/** Reads the public surface from the sources, since types leave nothing to inspect at run time. */
import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { parseSync } from "oxc-parser"
import { filesIn, project, read } from "./project.ts"

/** A file's exports, with their doc comments. One that is passed on is followed to where it is declared. */
function exportsOf(file, textOf = read) {
  const text = textOf(file)
  const { program, comments } = parseSync(file, text)
  const docOf = ({ start }) =>
    comments
      .find(({ value, end }) => value.startsWith("*") && text.slice(end, start) === "\n")
      ?.value.replace(/^\*|\s*\n\s*\*?\s*/g, " ")
      .trim()
  // A declaration file gives the shape of a service or an error in a constant beside its class.
  const baseOf = ({ superClass }) =>
    program.body.filter(({ declarations }) => superClass?.name && declarations?.[0].id.name === superClass.name)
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
      const facts = {
        isClass: declaration.type === "ClassDeclaration",
        doc: docOf(node),
        code: [...baseOf(declaration), declaration].map(({ start, end }) => text.slice(start, end)).join("\n"),
      }
      return (declaration.declarations ?? [declaration]).map(({ id }) => ({ name: id.name, ...facts }))
    }
    return specifiers.flatMap(({ local, exported }) =>
      exportsOf(join(dirname(file), (node.source ?? importOf(local.name).source).value), textOf)
        .filter(({ name }) => name === local.name)
        .map((origin) => ({ ...origin, name: exported.name })),
    )
  })
}

const isUnstable = (doc = "") => doc.includes("@unstable")

/** Every module that a host can import. */
export const modules = filesIn("packages")
  .filter((file) => /^packages\/[^/]+\/src\/(?!internal\/)/.test(file))
  .map((file) => ({
    file,
    specifier: file.replace(/^packages\/([^/]+)\/src\/(.*)\.ts$/, "@emend/$1/$2"),
    exports: exportsOf(file),
    unstable: isUnstable(/^\/\*\*[^]*?\*\//.exec(read(file))?.[0]),
  }))

/** The tagged errors that one file exports, each with the names of its data. */
export async function errorsIn(file) {
  const values = await import(join(project, file))
  return exportsOf(file)
    .filter(({ isClass, name }) => isClass && values[name].prototype instanceof Error)
    .map(({ name, doc }) => {
      const { _tag, ...fields } = values[name].fields
      const data = Object.entries(fields).map(([key, { ast }]) => (ast.context?.isOptional ? `${key}?` : key))
      return { tag: _tag.ast.literal, data, doc }
    })
}

/** Each stable module's stable exports, as the compiler declares them in `folder`. */
export function signatures(folder) {
  const tsc = join(project, "node_modules", "typescript", "bin", "tsc")
  const emit = [
    "--noEmit",
    "false",
    "--emitDeclarationOnly",
    "--noCheck",
    "--removeComments",
    "--rootDir",
    ".",
    "--outDir",
    folder,
  ]
  execFileSync(process.execPath, [tsc, ...emit], { cwd: project })
  const declared = (file) => readFileSync(join(folder, file.replace(/\.ts$/, ".d.ts")), "utf8")
  return modules
    .filter(({ unstable }) => !unstable)
    .map(({ file, specifier, exports }) => ({
      specifier,
      declarations: exportsOf(file, declared)
        .filter(({ name }) => !exports.some((source) => source.name === name && isUnstable(source.doc)))
        .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
        // Where a type comes from is no part of the signature.
        .map(({ code }) => code.replace(/import\("[^"]+"\)\.|^declare /gm, "")),
    }))
}
