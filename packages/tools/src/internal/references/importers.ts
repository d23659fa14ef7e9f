/** A move that takes its importers along where a language server can, and names those that it leaves. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { Search } from "@emend/search/Search"
import * as Effect from "effect/Effect"
import { Planner } from "../../Planner.ts"
import { type FileEdit, References } from "../../ports/References.ts"
import type { Remarks } from "../changes/step.ts"
import { entryAt } from "../planner/files.ts"
import { printable } from "../search/page.ts"
import { listed, quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { makeSources } from "./sources.ts"

/** Enough of a folder's files for a server to load their projects. */
const FILES_OPENED = 100
const FILES_LISTED = 40

interface Findings {
  readonly importers: ReadonlyArray<string>
  readonly edits: ReadonlyArray<FileEdit>
  readonly problem?: string
}

const findImporters = Effect.fnUntraced(function* (from: string, to: string, isFolder: boolean) {
  const [sources, port, search] = [(yield* makeSources)(), yield* References, yield* Search]
  const importers = (yield* sources.importing([from])) ?? []
  const found: Findings = { importers, edits: [] }
  if (port === undefined) return found
  const files = isFolder
    ? yield* search.glob({ path: from, pattern: "*", visible: sources.visible, limit: FILES_OPENED }).pipe(
        Effect.map(({ entries }) => entries.map(({ path }) => path)),
        Effect.orElseSucceed(() => []),
      )
    : [from]
  return yield* Effect.match(port.move({ from, to, files, importers }, sources), {
    onSuccess: (edits): Findings => ({ importers, edits }),
    onFailure: ({ problem }): Findings => ({ ...found, problem }),
  })
})

/** An importer that may not be changed, or that has changed meanwhile, does not hold up the move. */
const update = Effect.fnUntraced(
  function* (path: string, { text, splices }: FileEdit) {
    const planner = yield* Planner
    if ((yield* planner.text(path)) !== text) return false
    yield* planner.splice(path, splices)
    return true
  },
  Effect.orElseSucceed(() => false),
)

/** Makes the plan. However often that runs, the search and the server are asked once, and only about a valid move. */
export const moveWithImporters = (fromInput: string, toInput: string) => {
  let findings: Findings | undefined
  return Effect.gen(function* () {
    const { display } = yield* Workspace
    const { stored: from, info } = yield* entryAt(fromInput)
    yield* (yield* Planner).move(fromInput, toInput)
    const { entry: to } = yield* entryAt(toInput, info?.kind === "folder")
    findings ??= yield* findImporters(from, to, info?.kind === "folder")
    const { importers, edits, problem } = findings

    const moved = (path: string) => (isWithin(from, path) ? to + path.slice(from.length) : path)
    const left = new Set(importers.filter((path) => path !== from))
    for (const edit of edits) {
      if (yield* update(moved(edit.absolutePath), edit)) left.delete(edit.absolutePath)
      else left.add(edit.absolutePath)
    }
    const names = [...left].map((path) => printable(display(moved(path))))
    const remarks: Remarks = {
      updatesImports: edits.length > 0,
      notes: [
        problem === undefined ? [] : `No imports were updated. ${problem}.`,
        left.size === 0
          ? []
          : `Check ${quantity(left.size, "file")} that may still import the old path: ${listed(names, "and", FILES_LISTED)}.`,
      ].flat(),
    }
    return remarks
  })
}
