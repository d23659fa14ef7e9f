/** Questions to a server about names and imports, put so that its answers are complete and fit the session's texts. */
import { type Span, Unanswered } from "@emend/tools/ports/References"
import type { Sources } from "@emend/tools/ports/Sources"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import { timingOut } from "../programs/run.ts"
import type { Ready } from "./client.ts"
import { offsetsIn, positionAt } from "./positions.ts"
import * as Protocol from "./protocol.ts"
import type { Server } from "./server.ts"

/** The most files that are opened only because they may be concerned. Those that an answer names are all opened. */
const CANDIDATES = 1000

/** A check only adds to a result, but a question is what the call is for, and may have to wait for a cold server. */
export const patiently = ({ program }: Server) => timingOut(3 * program.timeoutMs)

/** A span, and what is to take its place. */
export interface Replacement extends Span {
  readonly text: string
}

interface Located {
  readonly path: string
  readonly range: Protocol.Range
  readonly text: string
}

/** An open file makes a server load its project, so the first file of each folder comes before the rest. */
const spread = (paths: ReadonlyArray<string>) => {
  const folders = Object.values(Arr.groupBy(paths, dirname))
  return [...folders.map(([first]) => first), ...folders.flatMap(([, ...rest]) => rest)].slice(0, CANDIDATES)
}

const editsIn = (answer: typeof Protocol.WorkspaceEdit.Type): Effect.Effect<Array<Located>, Unanswered> => {
  const changes =
    answer?.documentChanges ??
    Object.entries(answer?.changes ?? {}).map(([uri, edits]) => ({ textDocument: { uri }, edits }))
  const located: Array<Located> = []
  for (const change of changes) {
    if ("kind" in change) return Effect.fail(new Unanswered({ problem: "This would also move or create files" }))
    const path = Protocol.pathOf(change.textDocument.uri)
    for (const { range, newText } of change.edits) located.push({ path, range, text: newText })
  }
  return Effect.succeed(located)
}

/** Asks about the files as `texts` has them, and reads into it those that the answers name. */
export const queryOn = (server: Server, ready: Ready, sources: Sources, texts: Map<string, string>) => {
  const timed = patiently(server)
  const show = () => ready.show(new Map([...texts].filter(([path]) => server.covers(path))))

  /** Says whether the server is to get any new document. */
  const read = Effect.fnUntraced(function* (paths: Iterable<string>) {
    let opened = false
    for (const path of new Set(paths)) {
      const text = texts.has(path) ? undefined : yield* sources.text(path)
      if (text !== undefined) texts.set(path, text)
      opened ||= text !== undefined && server.covers(path)
    }
    return opened
  })

  /**
   * A server's own reading of a file can differ from emend's, by a byte order mark, an encoding or an unsaved change.
   * So the question is repeated until each file in the answer was open.
   */
  const settle = Effect.fnUntraced(function* <E>(ask: Effect.Effect<ReadonlyArray<Located>, E>) {
    let answer: ReadonlyArray<Located>
    do {
      show()
      answer = yield* timed(ask)
    } while (yield* read(answer.map(({ path }) => path)))
    const found: Array<Replacement> = []
    const unread: Array<string> = []
    for (const [absolutePath, items] of Object.entries(Arr.groupBy(answer, ({ path }) => path))) {
      const content = texts.get(absolutePath)
      if (content === undefined) unread.push(absolutePath)
      else {
        const offsets = offsetsIn(content)
        for (const { range, text } of items) found.push({ absolutePath, ...offsets(range), text })
      }
    }
    return { found, unread }
  })

  return {
    server,
    ready,
    sources,
    texts,
    timed,
    read,
    show,

    /** The parameters that name a place. */
    at: ({ absolutePath, start }: Span) => ({
      textDocument: { uri: Protocol.uriOf(absolutePath) },
      position: positionAt(texts.get(absolutePath) ?? "", start),
    }),

    locations: (method: string, params: object) =>
      ready.request(Protocol.Locations, method, params).pipe(
        Effect.map((answer) =>
          [answer ?? []].flat().map(({ uri, range }) => ({ path: Protocol.pathOf(uri), range, text: "" })),
        ),
        settle,
      ),

    edits: (method: string, params: object) =>
      settle(Effect.flatMap(ready.request(Protocol.WorkspaceEdit, method, params), editsIn)),
  }
}

export type Query = ReturnType<typeof queryOn>

/** Opens `first` and a draft's files, waits until the server is ready, and then opens the `candidates`. */
export const openQuery = Effect.fnUntraced(function* (
  server: Server,
  ready: Ready,
  sources: Sources,
  first: string,
  candidates: ReadonlyArray<string>,
) {
  const texts = new Map<string, string>()
  // A file that a draft has removed is still on the disk.
  for (const path of (yield* sources.drafted).filter(server.covers)) texts.set(path, (yield* sources.text(path)) ?? "")
  const query = queryOn(server, ready, sources, texts)
  yield* query.read([first])
  query.show()
  // Until its first diagnostics, pyright answers from the open files alone, with no sign that it does.
  if (texts.has(first) && !ready.hasChecked()) yield* query.timed(ready.errors([first]))
  // An editor's unsaved text is found by no search, so the files that the model met lately are opened too.
  yield* query.read([...spread(candidates.filter(server.covers)), ...server.recent().filter(server.covers)])
  return query
})
