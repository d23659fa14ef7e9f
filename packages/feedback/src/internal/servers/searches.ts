/** The searches of a check. They cover ignored files too, since generated code is part of a project. */
import type { Found, Searches, Sources } from "@emend/tools/ports/Sources"
import * as Effect from "effect/Effect"
import { JAVASCRIPT, type TsProject } from "./modules/projects.ts"
import type { Server } from "./server.ts"

/** The files through which a change can pass, whether or not the server is to check them. */
export const globsOf = ({ program: { files, preset } }: Server): Array<string> => [
  ...files.filter((glob) => !glob.startsWith("!")),
  ...(preset?.files ?? []),
  ...(preset?.fragments ?? []),
]

export function searchesOf(server: Server, sources: Sources, projects: ReadonlyArray<TsProject>): Searches {
  // Their extensions are enough to keep the search out of logs and data.
  const kinds = globsOf(server).map((glob) => /\*\.(?:\w+|\{[\w,]+\})$/.exec(glob)?.[0] ?? "*")
  const globs = [...new Set(kinds), "!**/site-packages/**"]
  const [everywhere, unignored] = [sources.among(globs, { includeIgnored: true }), sources.among(globs)]

  /** Bundles and caches hold every name. Ignored, they count only by an import or by a project's word. */
  const mayBeOutput = (path: string) =>
    (JAVASCRIPT.test(path) || /[\\/]\./.test(path.slice(server.root.length))) &&
    !projects.some(({ isRoot, checksJs }) => (checksJs || !JAVASCRIPT.test(path)) && isRoot(path))

  const withoutOutput = Effect.fnUntraced(function* (search: (among: Searches) => Effect.Effect<Found>) {
    const found = yield* search(everywhere)
    if (!found?.some(mayBeOutput)) return found
    const kept = yield* search(unignored)
    return kept && [...new Set([...kept, ...found.filter((path) => !mayBeOutput(path))])]
  })

  return {
    all: withoutOutput((among) => among.all),
    holding: (names) => withoutOutput((among) => among.holding(names)),
    importing: (paths) => everywhere.importing(paths),
  }
}
