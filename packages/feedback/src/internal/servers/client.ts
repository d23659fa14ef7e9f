/** One running language server: the handshake, and answers that are taken only once it is ready to give them. */
import type { Diagnostic } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { basename } from "node:path"
import type { Launch } from "../programs/locate.ts"
import type { Program } from "../programs/program.ts"
import { excerpt, failed } from "../programs/run.ts"
import { makeActivity } from "./activity.ts"
import { type Connection, connect } from "./connection.ts"
import { makeDocuments, type Texts } from "./documents.ts"
import type { Checked } from "./errors.ts"
import * as Protocol from "./protocol.ts"
import { pullFromTsserver, TSSERVER_REQUEST } from "./tsserver.ts"

/** Requests for errors that are under way at once. Not every server drops one that is cancelled. */
const PULLS = 4

/** What a dotted section of the settings holds. */
const sectionOf = (settings: unknown, section: string | null | undefined): unknown =>
  (section ? section.split(".") : []).reduce<unknown>(
    (value, key) => (Predicate.hasProperty(value, key) ? value[key] : null),
    settings ?? null,
  )

const pullFromServer = (rpc: Connection, path: string) =>
  rpc
    .request(Protocol.Pulled, "textDocument/diagnostic", { textDocument: { uri: Protocol.uriOf(path) } })
    .pipe(Effect.map(({ items }) => items))

const isRustAnalyzer = ({ serverInfo }: Protocol.Initialized) => serverInfo?.name === "rust-analyzer"

export const startClient = Effect.fnUntraced(function* (root: string, program: Program, launch: Launch) {
  const settings = program.entry.settings ?? program.preset?.settings
  const workspaceFolders = [{ uri: Protocol.uriOf(root), name: basename(root) }]
  const activity = makeActivity()
  const documents = makeDocuments((method, params) => rpc.notify(method, params), program.entry.language_id)
  /** The errors last pushed for each file, open or not. */
  const pushed = new Map<string, ReadonlyArray<Diagnostic>>()
  /** How to ask for a document's errors, unless the server only pushes them. */
  let pull: typeof pullFromServer | undefined
  let hasChecked = false

  const rpc: Connection = yield* connect(launch, {
    onNotification(method, params) {
      if (method === "$/progress") activity.onProgress(params)
      if (method === "experimental/serverStatus") activity.onStatus(params)
      if (method !== "textDocument/publishDiagnostics" || !Protocol.isPublished(params)) return
      const path = Protocol.pathOf(params.uri)
      const errors = Protocol.errorsOf(path, params.diagnostics)
      if (errors.length > 0) pushed.set(path, errors)
      else pushed.delete(path)
      documents.onPush(params.uri, params.version, params.diagnostics)
      activity.heard()
    },
    onRequest(method, params) {
      if (method === "window/workDoneProgress/create") activity.onProgress(params)
      if (method === "client/registerCapability" && Protocol.registersPulls(params)) pull ??= pullFromServer
      if (method === "workspace/workspaceFolders") return workspaceFolders
      if (method === "workspace/applyEdit") return { applied: false }
      if (method === "workspace/configuration" && Protocol.isConfigurationRequest(params)) {
        return params.items.map(({ section }) => sectionOf(settings, section))
      }
      return /^client\/(?:un)?registerCapability$|^window\/(?:work|showMessage)|\/refresh$/.test(method)
        ? null
        : undefined
    },
  })

  const until = (done: () => boolean) =>
    Effect.whileLoop({ while: () => !done(), body: () => Effect.sleep("10 millis"), step: () => {} }).pipe(
      rpc.whileAlive,
      Effect.andThen(
        Effect.suspend(() => {
          const fault = activity.fault()
          return fault === undefined ? Effect.void : failed(`could not load the project: ${excerpt(fault)}`)
        }),
      ),
    )

  // Forked, so that a slow start goes on past one change's timeout and serves the next.
  const handshake = yield* Effect.gen(function* () {
    const server = yield* rpc.request(Protocol.Initialized, "initialize", {
      processId: process.pid,
      clientInfo: { name: "emend" },
      rootUri: Protocol.uriOf(root),
      workspaceFolders,
      capabilities: Protocol.clientCapabilities,
      initializationOptions: settings,
    })
    if (server.capabilities.diagnosticProvider) pull = pullFromServer
    if (server.capabilities.executeCommandProvider?.commands?.includes(TSSERVER_REQUEST)) pull = pullFromTsserver
    // It answers that there are no errors even before it has begun to load.
    if (isRustAnalyzer(server)) activity.expectStatus()
    rpc.notify("initialized", {})
    activity.heard()
    yield* Effect.ignore(until(activity.isQuiet))
    return server
  }).pipe(Effect.forkScoped)

  yield* Effect.addFinalizer(() =>
    rpc
      .request(Schema.Unknown, "shutdown")
      .pipe(
        Effect.andThen(Effect.sync(() => rpc.notify("exit"))),
        Effect.andThen(rpc.whileAlive(Effect.never)),
        Effect.timeout("200 millis"),
        Effect.interruptible,
        Effect.ignore,
      ),
  )

  /** An answer given while the server was at work may be partial, so the question is then put once more. */
  const whenIdle = Effect.fnUntraced(function* <A, E>(ask: Effect.Effect<A, E>) {
    yield* until(activity.isIdle)
    const { started } = activity.counts
    const answer = yield* ask
    if (activity.isIdle() && activity.counts.started === started) return answer
    return yield* Effect.andThen(until(activity.isIdle), ask)
  })

  const itemsOf = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    if (pull === undefined) documents.askAgain(paths)
    // A server may offer pulls only now, and then pushes nothing.
    yield* until(() => pull !== undefined || (activity.isQuiet() && paths.every((path) => documents.get(path)?.pushed)))
    const ask = pull
    if (ask === undefined) return paths.map((path) => documents.get(path)?.pushed ?? [])
    return yield* whenIdle(
      Effect.forEach(paths, (path) => Effect.tap(ask(rpc, path), Effect.sync(activity.onAnswer)), {
        concurrency: PULLS,
      }),
    )
  })

  /** rust-analyzer finds most errors only through `cargo check`, which reads the disk and covers every file. */
  const build = Effect.gen(function* () {
    yield* until(activity.isIdle)
    const { builds } = activity.counts
    rpc.notify("rust-analyzer/runFlycheck", { textDocument: null })
    yield* until(() => activity.counts.builds > builds && activity.isQuiet())
    return new Map(pushed)
  })

  /** The operations, once the server has said what it can do. */
  const ready = Effect.map(Fiber.join(handshake), (server) => {
    const { capabilities } = server
    const { textDocumentSync } = capabilities
    const wantsSaves = typeof textDocumentSync !== "object" || textDocumentSync?.save
    return {
      capabilities,
      show: (texts: Texts) => documents.show(texts),
      hasChecked: () => hasChecked,
      build: isRustAnalyzer(server) && settings?.checkOnSave !== false ? build : undefined,

      /** Tells the server what happened on the disk, and shows it the `texts` that go with that. */
      announce(events: ReadonlyArray<Protocol.DiskEvent>, texts?: Texts): void {
        // tsserver ignores the creation of a file that is open, and goes on saying that it cannot be found.
        const created = new Set(
          events.filter(({ type }) => type === Protocol.FileEvent.created).map(({ path }) => path),
        )
        if (texts) documents.show(new Map([...texts].filter(([path]) => !created.has(path) || documents.get(path))))
        const changes = events.map(({ path, type }) => ({ uri: Protocol.uriOf(path), type }))
        if (changes.length > 0) rpc.notify("workspace/didChangeWatchedFiles", { changes })
        if (texts && created.size > 0) documents.show(texts)
        for (const { path } of wantsSaves ? events : []) {
          const text = documents.get(path)?.text
          const textDocument = { uri: Protocol.uriOf(path) }
          if (text !== undefined) rpc.notify("textDocument/didSave", { textDocument, text })
        }
      },

      /** The errors of some of the open documents. */
      errors: Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
        const items = yield* itemsOf(paths)
        hasChecked = true
        const checked = paths.map((path, index): [string, Checked] => [
          path,
          { text: documents.get(path)?.text ?? "", errors: Protocol.errorsOf(path, items[index] ?? []) },
        ])
        return new Map(checked)
      }),

      request: <A>(answer: Schema.Decoder<A>, method: string, params: object) =>
        whenIdle(rpc.request(answer, method, params)),
    }
  })

  return { ready, isBroken: rpc.isBroken, progress: () => activity.counts.reports }
})

export type Client = Effect.Success<ReturnType<typeof startClient>>

/** A server that has shaken hands. */
export type Ready = Effect.Success<Client["ready"]>
