/** The `References` port over a set of language servers. */
import {
  type FileEdit,
  type Reference,
  type Service,
  type Span,
  Unanswered,
  type Unsafe,
} from "@emend/tools/ports/References"
import type { Sources } from "@emend/tools/ports/Sources"
import * as Effect from "effect/Effect"
import type { ProgramFailed } from "../programs/run.ts"
import type { Ready } from "./client.ts"
import { fileEdits } from "./fileEdits.ts"
import { type Declined, uriOf } from "./protocol.ts"
import { openQuery, patiently, type Query } from "./query.ts"
import { rename } from "./rename.ts"
import type { Server } from "./server.ts"

interface Question<A, E> {
  /** A server that covers one of these is asked. */
  readonly about: ReadonlyArray<string>
  readonly candidates: ReadonlyArray<string>
  readonly isOffered: (capabilities: Ready["capabilities"]) => unknown
  readonly ask: (query: Query) => Effect.Effect<A, E | Unanswered | ProgramFailed | Declined>
}

const unanswered = ({ program }: Server, problem: string) =>
  Effect.fail(new Unanswered({ problem: `The language server ${program.name} ${problem}` }))

/** The answer of the first server that can give one. Nothing, if none that is installed takes such questions. */
const put = Effect.fnUntraced(function* <A, E extends Unsafe = never>(
  servers: ReadonlyArray<Server>,
  sources: Sources,
  { about, candidates, isOffered, ask }: Question<A, E>,
) {
  for (const server of servers) {
    const first = about.find(server.covers)
    if (first === undefined) continue
    const found = server.program.find()
    if (found.status === "missing" && server.program.auto) continue
    if (found.status !== "ready") return yield* unanswered(server, found.problem)
    const answer = yield* server
      .use(
        found.launch,
        Effect.fnUntraced(function* (connect) {
          const ready = yield* patiently(server)(connect)
          return isOffered(ready.capabilities)
            ? yield* ask(yield* openQuery(server, ready, sources, first, candidates))
            : undefined
        }),
      )
      .pipe(
        server.inTurn,
        Effect.catchIf(
          (error): error is ProgramFailed | Declined => error._tag === "ProgramFailed" || error._tag === "Declined",
          ({ problem }) => unanswered(server, problem),
        ),
      )
    if (answer !== undefined) return answer
  }
  return undefined
})

export const makeReferences = (servers: ReadonlyArray<Server>): Service => {
  /** A server searches only the projects that it has loaded, so the files that hold the name are opened first. */
  const aboutName = Effect.fnUntraced(function* <A, E extends Unsafe = never>(
    { absolutePath, start, end }: Span,
    sources: Sources,
    question: Pick<Question<A, E>, "isOffered" | "ask">,
  ) {
    const word = (yield* sources.text(absolutePath))?.slice(start, end) ?? ""
    const candidates = yield* sources.holding([word])
    if (candidates === undefined) return yield* new Unanswered({ problem: "The workspace cannot be searched" })
    const answer = yield* put(servers, sources, { ...question, about: [absolutePath], candidates })
    return answer ?? (yield* new Unanswered({ problem: "No language server does this for such a file" }))
  })

  return {
    find: (name, sources) =>
      aboutName<Array<Reference>>(name, sources, {
        isOffered: ({ referencesProvider }) => referencesProvider,
        ask: Effect.fnUntraced(function* (query) {
          const context = { includeDeclaration: true }
          const { found } = yield* query.locations("textDocument/references", { ...query.at(name), context })
          const definitions = query.ready.capabilities.definitionProvider
            ? (yield* query.locations("textDocument/definition", query.at(name))).found
            : []
          return found.map(({ absolutePath, start, end }) => {
            const isDefinition = definitions.some((each) => each.absolutePath === absolutePath && each.start === start)
            return { absolutePath, start, end, isDefinition }
          })
        }),
      }).pipe(Effect.withSpan("References.find")),

    rename: (name, newName, sources) =>
      aboutName(name, sources, {
        isOffered: ({ renameProvider }) => renameProvider,
        ask: (query) => rename(query, name, newName),
      }).pipe(Effect.withSpan("References.rename")),

    move: ({ from, to, files, importers }, sources) =>
      put<Array<FileEdit>>(servers, sources, {
        about: [...files, ...importers],
        candidates: [...importers, ...files],
        isOffered: ({ workspace }) => workspace?.fileOperations?.willRename,
        ask: (query) =>
          query
            .edits("workspace/willRenameFiles", { files: [{ oldUri: uriOf(from), newUri: uriOf(to) }] })
            .pipe(Effect.flatMap(({ found }) => fileEdits(query.texts, found))),
      }).pipe(
        Effect.map((edits) => edits ?? []),
        Effect.withSpan("References.move"),
      ),
  }
}
