/** How the JavaScript and TypeScript of a workspace are set up. */
import type { Sources } from "@emend/tools/ports/Sources"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { readSmall } from "../../programs/locate.ts"
import { upwards } from "../../programs/project.ts"
import type { Server } from "../server.ts"
import { makeAliases } from "./aliases.ts"
import { projectsOf, type ReadJson, type TsProject } from "./projects.ts"

export interface Layout {
  readonly projects: ReadonlyArray<TsProject>
  /** The specifiers that may lead to a file although they are unlike its path. */
  readonly aliasesOf: (path: string) => ReadonlyArray<string>
}

const NAMES = ["tsconfig.json", "jsconfig.json", "package.json"]

const none: Layout = { projects: [], aliasesOf: () => [] }

/** From the disk, as servers do. Nothing, if the workspace cannot be searched. */
export const readLayout = Effect.fnUntraced(function* ({ root, program }: Server, sources: Sources) {
  if (program.preset && !program.matches(Path.join(root, "index.ts"))) return none
  const found = yield* sources.among(NAMES.map((name) => `**/${name}`)).all
  const jsonc = yield* Effect.orElseSucceed(
    Effect.tryPromise(() => import("jsonc-parser")),
    () => undefined,
  )
  if (found === undefined || jsonc === undefined) return undefined

  const values = new Map<string, unknown>()
  const read: ReadJson = (path) => {
    if (!values.has(path)) values.set(path, jsonc.parse(readSmall(path).trim()))
    return values.get(path)
  }
  const above = NAMES.flatMap(
    (name) =>
      upwards(root)
        .map((folder) => Path.join(folder, name))
        .find((path) => read(path) !== undefined) ?? [],
  )
  const files = [...new Set([...found, ...above])]
  const isManifest = (path: string) => Path.basename(path) === "package.json"
  const projects = projectsOf(
    files.filter((path) => !isManifest(path)),
    read,
  )
  const layout: Layout = { projects, aliasesOf: makeAliases(projects, files.filter(isManifest), read) }
  return layout
})
