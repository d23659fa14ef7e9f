import { readdirSync, readFileSync } from "node:fs"
import { join, resolve, sep } from "node:path"

export const project = resolve(import.meta.dirname, "../..")

export const read = (...path) => readFileSync(resolve(project, ...path), "utf8")

/** The files below a folder, from the project's root and with forward slashes, without what is installed or built. */
export const filesIn = (folder) =>
  readdirSync(join(project, folder), { withFileTypes: true })
    .filter(({ name }) => !/^(\.|(node_modules|dist|coverage|fixtures)$)/.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name).replaceAll(sep, "/")
      return entry.isDirectory() ? filesIn(path) : [path]
    })
    .sort((a, b) => (a < b ? -1 : 1))
