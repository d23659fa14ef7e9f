/** Works out a rename, and tries it on the server first: servers accept a new name that is invalid or taken. */
import { type FileEdit, type Span, Unsafe } from "@emend/tools/ports/References"
import { wholeWords } from "@emend/text/Words"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { compareWithBefore, textsAfter } from "./check.ts"
import { applied, fileEdits } from "./fileEdits.ts"
import { positionAt } from "./positions.ts"
import { type Query, queryOn, type Replacement } from "./query.ts"

const keyOf = ({ absolutePath, start, end }: Span) => `${start} ${end} ${absolutePath}`

const textAt = ({ texts }: Query, { absolutePath, start, end }: Span) =>
  texts.get(absolutePath)?.slice(start, end) ?? ""

const unsafeAt = (query: Query, problem: string, { absolutePath, start }: Span) => {
  const line = positionAt(query.texts.get(absolutePath) ?? "", start).line + 1
  return new Unsafe({ problem, at: { absolutePath, line } })
}

/** Renamed where it is imported, a symbol would only get a local alias. */
const definitionOf = Effect.fnUntraced(function* (query: Query, name: Span) {
  if (!query.ready.capabilities.definitionProvider) return name
  const { found } = yield* query.locations("textDocument/definition", query.at(name))
  const named = found.filter((span) => textAt(query, span) === textAt(query, name))
  if (named.some((span) => keyOf(span) === keyOf(name))) return name
  return named.find(({ absolutePath: path }) => query.server.covers(path) && !query.server.isInstalled(path)) ?? name
})

/** TypeScript stops at a re-export, as `new as old`. That alias is renamed too, which reaches the files behind it. */
const replacementsFor = Effect.fnUntraced(function* (query: Query, name: Span, newName: string) {
  const alias = `${newName} as ${textAt(query, name)}`
  const replacements = new Map<string, Replacement>()
  const places = [name]
  for (const place of places) {
    const { found, unread } = yield* query.edits("textDocument/rename", { ...query.at(place), newName })
    if (unread.length > 0) return yield* new Unsafe({ problem: "it is also used in a file that cannot be read" })
    const installed = found.find(({ absolutePath }) => query.server.isInstalled(absolutePath))
    if (installed) return yield* unsafeAt(query, "it belongs to an installed package", installed)
    for (const each of found) {
      const known = replacements.get(keyOf(each))
      if (known === undefined) {
        replacements.set(keyOf(each), each)
        if (each.text === alias) places.push(each)
      } else if (keyOf(each) === keyOf(place) && each.text.endsWith(newName)) {
        replacements.set(keyOf(each), { ...each, text: newName })
      }
    }
  }
  return [...replacements.values()]
})

/** A keyword or a second declaration shows as an error: in the symbol's own file, or one that had the name already. */
const checkErrors = Effect.fnUntraced(function* (query: Query, name: Span, newName: string, edits: Array<FileEdit>) {
  const revisions = edits
    .filter(({ absolutePath }) => query.server.covers(absolutePath))
    .map((edit) => ({
      before: { path: edit.absolutePath, text: edit.text },
      after: { path: edit.absolutePath, text: applied(edit).text },
    }))
  const change = { revisions, events: [] }
  const edited = new Set(edits.map(({ absolutePath }) => absolutePath))
  const drafted = new Set(yield* query.sources.drafted)
  const others = new Map([...query.texts].filter(([path]) => drafted.has(path) && !edited.has(path)))
  const taken = wholeWords([newName])
  const paths = revisions
    .filter(({ before }) => before.path === name.absolutePath || before.text.search(taken) >= 0)
    .map(({ after }) => after.path)

  query.ready.show(textsAfter(change, others))
  const renamed = wholeWords([textAt(query, name), newName])
  const results = yield* query.timed(
    Effect.flatMap(query.ready.errors(paths), (after) =>
      compareWithBefore(query.ready, change, others, after, { renamed }),
    ),
  )
  const [error] = [...results.values()].flatMap(({ introduced }) => introduced)
  if (error === undefined) return
  const { absolutePath, line, message } = error
  return yield* new Unsafe({ problem: `that would cause the error "${message}"`, at: { absolutePath, line } })
})

/** The first of `spans` that touches none of `others`. */
const strayAmong = (spans: ReadonlyArray<Span>, others: ReadonlyArray<Span>) => {
  const byFile = Arr.groupBy(others, ({ absolutePath }) => absolutePath)
  return spans.find(
    (span) => !byFile[span.absolutePath]?.some(({ start, end }) => start <= span.end && span.start <= end),
  )
}

/** Shadowing raises no error. But renaming back then touches other places than the rename did. */
const checkBindings = Effect.fnUntraced(function* (query: Query, name: Span, newName: string, edits: Array<FileEdit>) {
  const results = new Map(edits.map((edit) => [edit.absolutePath, applied(edit)]))
  const texts = new Map([...query.texts, ...Array.from(results, ([path, { text }]) => [path, text] as const)])
  const renamed = queryOn(query.server, query.ready, query.sources, texts)

  const { absolutePath } = name
  const splices = edits.find((edit) => edit.absolutePath === absolutePath)?.splices ?? []
  const above = splices.filter(({ end }) => end < name.start)
  const from = above.reduce((offset, { start, end, text }) => offset + text.length - (end - start), name.start)
  const start = from + (texts.get(absolutePath) ?? "").slice(from).search(wholeWords([newName]))
  const place = { absolutePath, start, end: start + newName.length }
  const back = yield* replacementsFor(renamed, place, textAt(query, name))

  const forth = [...results.values()].flatMap(({ spans }) => spans)
  const gained = strayAmong(back, forth)
  if (gained) return yield* unsafeAt(renamed, `${newName} is already in use`, gained)
  const lost = strayAmong(forth, back)
  if (lost) return yield* unsafeAt(renamed, `another ${newName} would hide it`, lost)
})

export const rename = Effect.fnUntraced(
  function* (query: Query, named: Span, newName: string) {
    const name = yield* definitionOf(query, named)
    const { renameProvider } = query.ready.capabilities
    // Only this request refuses a symbol of a library.
    const isRenamable =
      typeof renameProvider !== "object" ||
      !renameProvider?.prepareProvider ||
      (yield* query.timed(query.ready.request(Schema.Unknown, "textDocument/prepareRename", query.at(name))))
    const edits = isRenamable ? yield* fileEdits(query.texts, yield* replacementsFor(query, name, newName)) : []
    if (edits.length === 0) return yield* unsafeAt(query, "the language server finds nothing to rename", named)
    yield* checkErrors(query, name, newName, edits)
    yield* checkBindings(query, name, newName, edits)
    return edits
  },
  Effect.catchTag("Declined", ({ reason }) =>
    Effect.fail(new Unsafe({ problem: `the language server says "${reason}"` })),
  ),
)
