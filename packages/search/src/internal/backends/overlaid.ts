/** Searches an overlay: a program takes the files that it leaves alone, and the walker only those that it changes. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { basename, dirname, join } from "node:path"
import { ancestry, repositoryMarkers } from "../area.ts"
import type { Area, Backend, Files } from "../backend.ts"
import { ignoreFiles } from "./ignoreRules.ts"
import { javascript } from "./javascript.ts"

const setsRules = (name: string) => [...ignoreFiles, ...repositoryMarkers].includes(name)

/** `beneath` searches the files under `overlay`, which differs from them at the `changed` paths. */
export function overlaid(beneath: Backend, overlay: Files, changed: ReadonlyArray<string>): Backend {
  if (beneath.name === "javascript") return javascript(overlay)
  const touched = new Set(changed)
  // Where the overlay changes the ignore rules, the program would go by the old ones.
  const reruled = changed.filter((path) => setsRules(basename(path))).map((path) => dirname(path))
  const isWalked = (path: string) => touched.has(path) || reruled.some((folder) => isWithin(folder, path))
  const onTheWay = new Set(changed.flatMap(ancestry))

  const walker = javascript({
    ...overlay,
    list: (folder) =>
      Effect.map(overlay.list(folder), (entries) =>
        entries.filter(
          ({ name }) => setsRules(name) || onTheWay.has(join(folder, name)) || isWalked(join(folder, name)),
        ),
      ),
  })

  const split = <A, E>(area: Area, search: (backend: Backend, part: Area) => Effect.Effect<A, E>) => {
    const part = (walked: boolean): Area => ({
      ...area,
      accepts: (path, kind) => isWalked(path) === walked && area.accepts(path, kind),
      reportBinary: (path) => (isWalked(path) === walked ? area.reportBinary(path) : undefined),
    })
    return Effect.all(
      isWalked(area.path)
        ? [search(javascript(overlay), area)]
        : [search(beneath, part(false)), search(walker, part(true))],
    )
  }

  return {
    ...beneath,
    list: (area) =>
      Effect.map(
        split(area, (backend, part) => backend.list(part)),
        (parts) => parts.flat(),
      ),
    grep: (area, query, report) => Effect.asVoid(split(area, (backend, part) => backend.grep(part, query, report))),
  }
}
