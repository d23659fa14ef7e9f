/** One running language server: the documents that it has open, and their errors. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { basename } from "node:path"
import { pathToFileURL } from "node:url"
import type { Launch } from "../programs/locate.ts"
import type { Program } from "../programs/program.ts"
import type { DiskEvent } from "./change.ts"
import { connect } from "./connection.ts"
import type { Checked } from "./errors.ts"
import * as Protocol from "./protocol.ts"

/** Nothing marks the end of pushed errors, so the server must be silent for this long. */
const QUIET_MS = 120

interface Document {
  readonly text: string
  readonly version: number
  /** It was sent with one more line break than it has. */
  readonly padded: boolean
  /** The server's latest word on it. */
  pushed: Protocol.Items
  /** Whether that word was on this text. */
  answered: boolean
}

const uriOf = (path: string) => pathToFileURL(path).href

/** Servers differ in what they escape, and in the case of a drive letter. */
const canonical = (uri: string) =>
  decodeURIComponent(uri).replace(/^file:\/+([a-z]:)?/i, (_, drive = "") => `/${drive.toLowerCase()}`)

/** What a dotted section of the settings holds. */
const sectionOf = (settings: unknown, section: string | null | undefined): unknown =>
  (section ? section.split(".") : []).reduce<unknown>(
    (value, key) => (Predicate.hasProperty(value, key) ? value[key] : null),
    settings ?? null,
  )

export const startClient = Effect.fnUntraced(function* (root: string, program: Program, launch: Launch) {
  const settings = program.entry.settings ?? program.preset?.settings
  const workspaceFolders = [{ uri: uriOf(root), name: basename(root) }]
  const documents = new Map<string, Document>()
  const byUri = new Map<string, Document>()
  /** Work that the server has announced and not ended. */
  const working = new Set<string | number>()
  let announcesWork = false
  let lastActive = 0
  // One counter for all documents, so that a late word on a closed one is never taken for its successor's.
  let version = 0

  const onProgress = (params: unknown) => {
    if (!Protocol.isProgress(params) || params.value?.kind === "report") return
    if (params.value?.kind === "end") working.delete(params.token)
    else working.add(params.token)
    announcesWork = true
    lastActive = performance.now()
  }

  const rpc = yield* connect(launch, {
    onNotification(method, params) {
      if (method === "$/progress") onProgress(params)
      if (method !== "textDocument/publishDiagnostics" || !Protocol.isPublished(params)) return
      const document = byUri.get(canonical(params.uri))
      if (document === undefined || (params.version ?? document.version) !== document.version) return
      document.pushed = params.diagnostics
      document.answered = true
      lastActive = performance.now()
    },
    onRequest(method, params) {
      if (method === "window/workDoneProgress/create") onProgress(params)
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

  // Forked, so that a slow start goes on past one change's timeout and serves the next.
  const handshake = yield* rpc
    .request(Protocol.Initialized, "initialize", {
      processId: process.pid,
      clientInfo: { name: "emend" },
      rootUri: uriOf(root),
      workspaceFolders,
      capabilities: Protocol.clientCapabilities,
      initializationOptions: settings,
    })
    .pipe(
      Effect.tap(() => Effect.sync(() => rpc.notify("initialized", {}))),
      Effect.forkScoped,
    )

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

  const put = (path: string, content: string, padded: boolean) => {
    const open = documents.has(path)
    const document = { text: content, version: ++version, padded, pushed: [], answered: false }
    const text = padded ? `${content}\n` : content
    const textDocument = { uri: uriOf(path), version }
    documents.set(path, document)
    byUri.set(canonical(textDocument.uri), document)
    if (open) return rpc.notify("textDocument/didChange", { textDocument, contentChanges: [{ text }] })
    const languageId = program.entry.language_id ?? Protocol.languageId(path)
    rpc.notify("textDocument/didOpen", { textDocument: { ...textDocument, languageId, text } })
  }

  const close = (path: string) => {
    documents.delete(path)
    byUri.delete(canonical(uriOf(path)))
    rpc.notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } })
  }

  /**
   * A server that pushes says nothing of a document that stays clean, and nothing while it thinks. Where there would be
   * no other sign that it has finished, each document is altered harmlessly, so that the server must answer for it.
   */
  const askAgain = () => {
    for (const [path, { text, padded, answered }] of documents) if (answered) put(path, text, !padded)
  }

  const until = (done: () => boolean) =>
    Effect.whileLoop({ while: () => !done(), body: () => Effect.sleep("10 millis"), step: () => {} }).pipe(
      rpc.whileAlive,
    )

  const settled = until(
    () =>
      working.size === 0 &&
      performance.now() - lastActive >= QUIET_MS &&
      [...documents.values()].every(({ answered }) => answered),
  )

  const pull = (path: string) =>
    rpc.request(Protocol.Pulled, "textDocument/diagnostic", { textDocument: { uri: uriOf(path) } })

  /** The operations, once the server has said what it can do. */
  const ready = Effect.map(Fiber.join(handshake), ({ capabilities: { diagnosticProvider, textDocumentSync } }) => ({
    /** Makes `texts` the open documents. */
    show(texts: ReadonlyMap<string, string>): void {
      for (const path of documents.keys()) if (!texts.has(path)) close(path)
      for (const [path, text] of texts) if (documents.get(path)?.text !== text) put(path, text, false)
    },

    /** Tells the server what happened on the disk. */
    announce(events: ReadonlyArray<DiskEvent>): void {
      if (events.length === 0) return
      const changes = events.map(({ path, type }) => ({ uri: uriOf(path), type }))
      rpc.notify("workspace/didChangeWatchedFiles", { changes })
      const wantsSaves = typeof textDocumentSync !== "object" || textDocumentSync?.save
      for (const { path } of wantsSaves ? events : []) {
        const text = documents.get(path)?.text
        if (text !== undefined) rpc.notify("textDocument/didSave", { textDocument: { uri: uriOf(path) }, text })
      }
      const onlyEdits = events.every(({ path, type }) => type === Protocol.FileEvent.changed && documents.has(path))
      if (!diagnosticProvider && !(onlyEdits && announcesWork)) askAgain()
    },

    /** The errors of every open document. */
    check: Effect.gen(function* () {
      yield* diagnosticProvider ? until(() => working.size === 0) : settled
      const checked = yield* Effect.forEach(
        documents,
        Effect.fnUntraced(function* ([path, { text, pushed }]) {
          const items = diagnosticProvider ? (yield* pull(path)).items : pushed
          return [path, { text, errors: Protocol.errorsOf(path, items) }] as const
        }),
        { concurrency: "unbounded" },
      )
      return new Map<string, Checked>(checked)
    }),
  }))

  return { ready, isBroken: rpc.isBroken }
})

export type Client = Effect.Success<ReturnType<typeof startClient>>
