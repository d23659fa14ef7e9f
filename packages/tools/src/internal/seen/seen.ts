/** What the model has seen: by content and never by time, each version that it read or wrote, and which lines. */
import { hashOf } from "@emend/fs-service/FileState"
import type { Region } from "@emend/text/Diff"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as LineSet from "./lineSet.ts"
import { SeenStore, type Version } from "./store.ts"

/** One version of a file. `text` has LF endings, and is absent for what is not text. */
export interface Content {
  readonly hash: string
  readonly text?: string | undefined
}

/** What one read showed. Without `lines`, it showed everything. */
export interface Showing {
  /** The lines that were shown, and how many the file has. For a PDF, count pages. */
  readonly lines?: { readonly first: number; readonly last: number; readonly total: number } | undefined
  /** Those among them that were not shown whole. */
  readonly cut?: ReadonlyArray<number> | undefined
  /** Names this exact request, so that `answered` knows it again. */
  readonly request?: string | undefined
}

const MOST_VERSIONS = 6
const MOST_PICTURES = 3
const MOST_REQUESTS = 50
/** Longer texts are known by their hash alone. */
const LONGEST_TEXT = 8_000_000
const FILES_SEARCHED = 200
const FILES_COMPARED = 20

const blank = (hash: string): Version => ({ hash, read: false, unseen: [], cut: [], requests: [] })

const withoutPictures = (versions: ReadonlyArray<Version>) => versions.filter(({ pictured }) => !pictured)

/** A draft's text and the file's differ without anyone else having done anything. */
const lastOf = (versions: ReadonlyArray<Version>, present: string | undefined) =>
  versions.find(({ drafted, hash }) => drafted && hash === present) ?? versions.find(({ drafted }) => !drafted)

/** What is known from both. */
const combine = (known: Version, more: Version): Version => {
  if (!known.read || !more.read) return known.read ? known : more
  const unseen = LineSet.subtract(known.unseen, LineSet.subtract(known.unseen, more.unseen))
  const cut = LineSet.union([...known.cut, ...more.cut])
  const requests = [...new Set([...more.requests, ...known.requests])].slice(0, MOST_REQUESTS)
  return { ...known, unseen, cut: LineSet.subtract(cut, LineSet.subtract(cut, unseen)), requests }
}

/** The newest few, and always the last that was read: the model goes on quoting that one. */
const trim = (versions: ReadonlyArray<Version>) => {
  const lastRead = versions.find((version) => version.read)
  return versions.filter((version, index) => index < MOST_VERSIONS || version === lastRead)
}

const recordOn = (store: SeenStore["Service"], drafted: boolean) => {
  const versions = (path: string) => Effect.map(store.get(path), withoutPictures)
  const find = (path: string, hashPrefix: string) =>
    Effect.map(versions(path), (versions) => versions.find(({ hash }) => hash.startsWith(hashPrefix)))

  const add = (path: string, { hash, text }: Content, version: Version) =>
    store.update(
      path,
      (all) => {
        const versions = withoutPictures(all)
        const known = versions.find((other) => other.hash === hash)
        const { read, unseen, cut, requests } = known === undefined ? version : combine(known, version)
        const next = {
          hash,
          read,
          unseen,
          cut,
          requests,
          drafted: drafted ? (known ? known.drafted : true) : undefined,
        }
        return trim([next, ...versions.filter((other) => other !== known)])
      },
      text !== undefined && text.length <= LONGEST_TEXT ? { hash, text } : undefined,
    )

  return {
    /** The versions of a file that the session read or wrote, newest first. */
    versions,
    /** The version that the model saw last, of a file whose content is now `hash`. */
    last: (path: string, hash: string) => Effect.map(versions(path), (all) => lastOf(all, hash)),

    /** The texts that the model may be quoting, likeliest first. The `present` one need not be loaded. */
    texts: Effect.fnUntraced(function* (path: string, present: Content | undefined, { older } = { older: true }) {
      const all = yield* store.get(path)
      const real = withoutPictures(all)
      const likeliest = [...all.filter(({ pictured }) => pictured), lastOf(real, present?.hash) ?? []].flat()
      const texts: Array<string> = []
      for (const { hash } of new Set([...likeliest, ...(older ? real : [])])) {
        const text = hash === present?.hash ? present.text : yield* store.getText(path, hash)
        if (text !== undefined) texts.push(text)
      }
      return texts
    }),

    /** Records how the model may picture a file, likeliest first. It holds until the file is next read or changed. */
    picture: Effect.fnUntraced(function* (path: string, texts: ReadonlyArray<string>) {
      for (const text of drafted ? [] : texts.slice(0, MOST_PICTURES)) {
        if (text.length > LONGEST_TEXT) continue
        // Its name must not be that of a version with this content.
        const hash = hashOf(Buffer.from(`picture\n${text}`))
        yield* store.update(path, (all) => [...all, { ...blank(hash), pictured: true }], { hash, text })
      }
    }),

    /** The version whose hash starts so. */
    find,
    textOf: store.getText,
    recall: store.recall,
    noteUnchecked: store.noteUnchecked,

    /** Records a read, or content that the model itself wrote whole. `path` is real. */
    shown(path: string, content: Content, { lines, cut = [], request }: Showing = {}) {
      const cutLines = LineSet.union(cut.map((line) => [line, line]))
      const around = lines ? LineSet.subtract(LineSet.union([[1, lines.total]]), [[lines.first, lines.last]]) : []
      const unseen = LineSet.union([...around, ...cutLines])
      const requests = request === undefined ? [] : [request]
      return add(path, content, { hash: content.hash, read: true, unseen, cut: cutLines, requests })
    },

    /** Whether this very read of this very content has been answered before. */
    answered: (path: string, hash: string, request: string) =>
      Effect.map(find(path, hash), (version) => version?.requests.includes(request) ?? false),

    /** Records a change by this session. What was seen of `from` stays seen; a blind change shows nothing. */
    changed: Effect.fnUntraced(function* (
      path: string,
      content: Content,
      from?: { readonly path: string; readonly hash: string; readonly regions: () => ReadonlyArray<Region> },
    ) {
      const old = from && (yield* find(from.path, from.hash))
      if (!from || !old) return yield* add(path, content, blank(content.hash))
      const regions = old.unseen.length === 0 ? [] : from.regions()
      const [unseen, cut] = [LineSet.follow(old.unseen, regions), LineSet.follow(old.cut, regions)]
      yield* add(path, content, { hash: content.hash, read: old.read, unseen, cut, requests: [] })
    }),

    /** Records that files have other names, by their old ones. What was seen of them stays seen. */
    moved: Effect.fnUntraced(function* (names: ReadonlyMap<string, string>) {
      const copies: Array<Effect.Effect<void>> = []
      for (const path of (yield* store.paths).toReversed()) {
        const to = names.get(path)
        if (to === undefined) continue
        const all = yield* store.get(path)
        for (const { hash } of all) {
          const text = yield* store.getText(path, hash)
          copies.push(store.update(to, () => all, text === undefined ? undefined : { hash, text }))
        }
      }
      yield* Effect.all(copies, { discard: true })
    }),

    /** Another file whose last seen text holds `quote`. */
    fileWith: Effect.fnUntraced(function* (quote: string, eligible: (path: string) => boolean) {
      for (const path of (yield* store.paths).filter(eligible).slice(0, FILES_SEARCHED)) {
        const [newest] = yield* store.get(path)
        if (newest && (yield* store.getText(path, newest.hash))?.includes(quote)) return path
      }
      return undefined
    }),

    /** The last seen versions of the files that were seen most recently. */
    newest: Effect.fnUntraced(function* (eligible: (path: string) => boolean) {
      const found: Array<Content> = []
      for (const path of (yield* store.paths).filter(eligible).slice(0, FILES_COMPARED)) {
        const [version] = yield* store.get(path)
        if (version) found.push({ hash: version.hash, text: yield* store.getText(path, version.hash) })
      }
      return found
    }),

    forget: Effect.fnUntraced(function* (path: string | undefined) {
      for (const each of path === undefined ? yield* store.paths : [path]) yield* store.update(each, () => [])
    }),
  }
}

export class Seen extends Context.Service<Seen, ReturnType<typeof recordOn>>()("@emend/tools/Seen") {
  static readonly layer = Layer.effect(
    this,
    SeenStore.useSync((store) => recordOn(store, false)),
  )

  /** Marks the versions that it adds as ones that the file itself may never have held. */
  static readonly layerDrafted = Layer.effect(
    this,
    SeenStore.useSync((store) => recordOn(store, true)),
  )
}
