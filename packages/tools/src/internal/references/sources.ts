/** The `Sources` of a session or a draft: its files and its search, under its permissions. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import type { GrepRequest } from "@emend/search/SearchRequest"
import * as Arr from "effect/Array"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { escape } from "effect/RegExp"
import type { Found, Sources } from "../../ports/Sources.ts"
import { Access } from "../access/access.ts"
import { asFolder } from "../access/permissions.ts"
import { textOf } from "../changes/describe.ts"
import { encodingsInSearch } from "../workspace/encodings.ts"
import { Workspace } from "../workspace/workspace.ts"
import { importerGlob, importPattern, importsAny } from "./imports.ts"

/** A search that finds more gives no answer, since part of one would pass for the whole. */
const MOST_MATCHES = 100_000

/** A pattern is one argument of a program, and Windows allows 32,767 characters for all. */
const NAMES_AT_ONCE = 500

const NOT_INSTALLED = "!**/node_modules/**"

/** The paths that the draft has changed, inside a draft. */
export const DraftedPaths = Context.Reference<Sources["drafted"]>("@emend/tools/DraftedPaths", {
  defaultValue: () => Effect.succeed([]),
})

/** Gives a function of the files that one call may use although they cannot be shown without asking. */
export const makeSources = Effect.gen(function* () {
  const [fs, search, workspace, access] = [yield* FileSystemService, yield* Search, yield* Workspace, yield* Access]
  const { root, settings, encodingFor } = workspace
  const drafted = yield* DraftedPaths

  return (approved: ReadonlySet<string> = new Set()) => {
    const isVisible = (path: string) => approved.has(path) || access.visible(path)
    const visible = (path: string, kind: "file" | "folder") => isVisible(kind === "folder" ? asFolder(path) : path)

    const among: Sources["among"] = (globs, options) => {
      const grep = (request: Pick<GrepRequest, "pattern" | "mode">, usual: ReadonlyArray<string> = []) =>
        search
          .grep({
            ...request,
            ...options,
            glob: [...(globs.length > 0 ? globs : usual), NOT_INSTALLED].join(" "),
            path: root,
            visible,
            encodingFor: encodingsInSearch(workspace, fs.capabilities),
            limit: MOST_MATCHES,
          })
          .pipe(
            Effect.map(({ entries, total, exact }) => (exact && entries.length === total ? entries : undefined)),
            Effect.orElseSucceed(() => undefined),
          )

      const matching = (pattern: string) => Effect.map(grep({ pattern }), (entries) => entries?.map(({ path }) => path))

      return {
        all: Effect.suspend(() => matching(".")),

        holding: Effect.fnUntraced(function* (names): Effect.fn.Return<Found> {
          const found = yield* Effect.forEach(Arr.chunksOf(names, NAMES_AT_ONCE), (some) =>
            matching(String.raw`(?:^|\W)(?:${some.map(escape).join("|")})(?:\W|$)`),
          )
          return found.every((paths) => paths !== undefined) ? [...new Set(found.flat())].toSorted() : undefined
        }),

        importing: Effect.fnUntraced(function* (paths): Effect.fn.Return<Found> {
          if (paths.length === 0) return []
          const entries = yield* grep({ pattern: importPattern(paths), mode: "content" }, [importerGlob(paths)])
          const imports = importsAny(paths)
          return (
            entries &&
            Object.entries(Arr.groupBy(entries, ({ path }) => path))
              .filter(([path, found]) =>
                imports(
                  path,
                  found.map(({ match }) => match?.line.text ?? ""),
                ),
              )
              .map(([path]) => path)
          )
        }),
      }
    }

    const sources: Sources = {
      ...among([]),
      among,
      drafted,
      text: (path) =>
        Effect.gen(function* () {
          if (!isVisible(path)) return undefined
          const real = yield* fs.realPath(path)
          const info = isVisible(real) ? yield* fs.stat(real) : undefined
          if (info?.kind !== "file" || info.size > settings.limits.file_bytes) return undefined
          return textOf(yield* fs.readFile(real), encodingFor(real))
        }).pipe(Effect.orElseSucceed(() => undefined)),
    }
    return { ...sources, visible }
  }
})
