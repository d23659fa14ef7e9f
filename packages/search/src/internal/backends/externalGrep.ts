/**
 * `git grep` and the system's `grep`. Neither knows all the ignore files or UTF-16, so they only pick the matching files
 * from those that the walker lists, and the JavaScript backend reads the lines from these.
 */
import { dirname, join, relative } from "node:path"
import * as Encoding from "@emend/text/Encoding"
import * as Effect from "effect/Effect"
import { UnsupportedSearch } from "../../SearchError.ts"
import type { Area, Backend, Files, Query } from "../backend.ts"
import { batches, failure, fitsArgument, type Program, runForText, type Spawner, versionOf } from "../program.ts"
import { toJavaScript } from "../regex/toJavaScript.ts"
import { toPcre } from "../regex/toPcre.ts"
import { javascript } from "./javascript.ts"
import { readHead, scanFiles } from "./scanFiles.ts"
import { orReport } from "./walk.ts"

const baseArguments = {
  git: ["--literal-pathspecs", "grep", "--no-index", "--no-exclude-standard", "--no-full-name", "--no-color", "-z"],
  grep: ["--null"],
}

export const findExternalGrep = Effect.fnUntraced(function* (name: "git" | "grep", fs: Files, spawner: Spawner) {
  const program: Program = { spawner, command: name, env: { LC_ALL: "C.UTF-8" } }
  const version = yield* versionOf(program)
  // Only GNU's grep has Perl-style patterns.
  if (!version || (name === "grep" && !version.includes("(GNU grep)"))) return undefined
  const { list } = javascript(fs)

  const pick = Effect.fnUntraced(function* (area: Area, query: Query, paths: ReadonlyArray<string>) {
    const folder = area.isFile ? dirname(area.path) : area.path
    const args = [
      ...baseArguments[name],
      "-l",
      "-a",
      "-P",
      ...(query.ignoreCase ? ["-i"] : []),
      "-e",
      toPcre(query),
      "--",
    ]
    const picked: Array<string> = []
    for (const batch of batches(paths.map((path) => `./${relative(folder, path)}`))) {
      const { code, stdout, stderr } = yield* runForText(program, [...args, ...batch], folder)
      if (code > 1) return yield* failure(program, /[^:\n]*$/.exec(stderr.trim())?.[0] ?? "")
      for (const path of stdout.split("\0").slice(0, -1)) picked.push(join(folder, path))
    }
    return picked
  })

  const grep: Backend["grep"] = Effect.fnUntraced(function* (area, query, report) {
    if (query.multiline) return yield* new UnsupportedSearch({ backend: name, feature: "multiline" })
    yield* toJavaScript(query)
    const plain: Array<string> = []
    const unpicked: Array<string> = []
    for (const path of yield* list(area)) {
      const head = yield* orReport(readHead(fs, path, 4), area, path)
      if (head) (Encoding.detect(head).bomLength > 0 || !fitsArgument(path) ? unpicked : plain).push(path)
    }
    yield* scanFiles(fs, area, query, [...unpicked, ...(yield* pick(area, query, plain))], report)
  })

  return { name, detail: version, list, grep } satisfies Backend
})
