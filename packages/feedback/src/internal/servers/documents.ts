/** The documents that a server has open. For these it believes emend, and not the disk. */
import { serverIdOf } from "@emend/syntax/Languages"
import { type Items, pathOf, uriOf } from "./protocol.ts"

/** The text of each document, by path. */
export type Texts = ReadonlyMap<string, string>

interface Document {
  readonly text: string
  readonly version: number
  /** It was sent with one more line break than it has. */
  readonly padded: boolean
  /** The errors that the server last pushed for this version. */
  pushed?: Items
}

/** Some servers count these two as line breaks, which the protocol does not. */
const withoutSeparators = (text: string) => text.replace(/[\u2028\u2029]/g, " ")

export const makeDocuments = (notify: (method: string, params: object) => void, language: string | undefined) => {
  const documents = new Map<string, Document>()
  const byUri = new Map<string, Document>()
  // One counter for all documents, so that a late word on a closed one is never taken for its successor's.
  let version = 0
  /** Versions up to this one were sent before the latest `show`. */
  let outdated = 0
  let numbersPushes = false

  const put = (path: string, content: string, padded: boolean) => {
    const isOpen = documents.has(path)
    const document = { text: content, version: ++version, padded }
    const text = withoutSeparators(padded ? `${content}\n` : content)
    const textDocument = { uri: uriOf(path), version }
    documents.set(path, document)
    byUri.set(pathOf(textDocument.uri), document)
    if (isOpen) return notify("textDocument/didChange", { textDocument, contentChanges: [{ text }] })
    notify("textDocument/didOpen", {
      textDocument: { ...textDocument, languageId: language ?? serverIdOf(path), text },
    })
  }

  const close = (path: string) => {
    documents.delete(path)
    byUri.delete(pathOf(uriOf(path)))
    notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } })
  }

  return {
    get: (path: string): Readonly<Document> | undefined => documents.get(path),

    /** Makes `texts` the open documents. */
    show(texts: Texts): void {
      outdated = version
      for (const path of documents.keys()) if (!texts.has(path)) close(path)
      for (const [path, text] of texts) if (documents.get(path)?.text !== text) put(path, text, false)
    },

    /**
     * A server that pushes says nothing of a document whose errors stay the same, and nothing while it thinks. So each
     * document that the latest `show` did not send is altered harmlessly, and the server must answer for it.
     */
    askAgain(paths: ReadonlyArray<string>): void {
      for (const path of paths) {
        const document = documents.get(path)
        if (document && document.version <= outdated) put(path, document.text, !document.padded)
      }
    },

    onPush(uri: string, version: number | null | undefined, items: Items): void {
      const document = byUri.get(pathOf(uri))
      // From a server that numbers its answers, one without a number clears a document that was closed meanwhile.
      numbersPushes ||= typeof version === "number"
      if (document && (!numbersPushes || version === document.version)) document.pushed = items
    },
  }
}
