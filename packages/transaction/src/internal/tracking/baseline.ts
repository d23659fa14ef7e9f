/**
 * The tree as it was last seen: an index and a pack, which are appended to, and a manifest that says how much of them
 * counts. Once they are half stale, a new generation replaces them. All of it needs the workspace's lock.
 */
import * as Effect from "effect/Effect"
import { join } from "node:path"
import { view } from "../bytes.ts"
import { jsonLines, parse } from "../formats.ts"
import * as Folder from "../state/folder.ts"
import { IndexLine, Manifest, type OpenSpan, type Point } from "./formats.ts"
import * as Pack from "./pack.ts"
import type { Row, Rows } from "./rows.ts"

/** What an index amounts to, and how many rows it has had written to it. */
interface Index {
  readonly rows: Rows
  readonly written: number
}

export interface Baseline extends Index {
  readonly manifest: Manifest
  readonly pack: Pack.Pack
}

/** What the next baseline holds. */
interface Next {
  readonly rows: Rows
  readonly at: Point
  readonly spans: ReadonlyArray<OpenSpan>
  /** The pack has content that must not be kept. */
  readonly purge: boolean
}

const MANIFEST = "manifest.json"
const ROWS_A_LINE = 5000
/** Less waste than this is not worth a new generation. */
const SLACK = { rows: 1000, bytes: 1024 * 1024 }

const linesOf = (rows: ReadonlyArray<readonly [string, Row]>, gone: ReadonlyArray<string>) =>
  Buffer.concat(
    Array.from({ length: Math.floor(rows.length / ROWS_A_LINE) + 1 }, (_, line) => {
      const encoded = rows
        .slice(line * ROWS_A_LINE, (line + 1) * ROWS_A_LINE)
        .map(([path, { kind, mode = -1, size, content, identity, created, stamp, offset = -1 }]) => {
          return [path, kind, mode, size, content, identity, created, stamp, offset] as const
        })
      return jsonLines([{ rows: encoded, gone: line === 0 ? gone : [] } satisfies typeof IndexLine.Type])
    }),
  )

const given = (number: number) => (number < 0 ? undefined : number)

const indexOf = (bytes: Buffer): Index | undefined => {
  const rows = new Map<string, Row>()
  let written = 0
  for (let start = 0, end; start < bytes.length; start = end) {
    end = bytes.indexOf("\n", start) + 1
    const line = end === 0 ? undefined : parse(IndexLine, bytes.toString("utf8", start, end))
    if (line === undefined) return undefined
    for (const path of line.gone) rows.delete(path)
    for (const [path, kind, mode, size, content, identity, created, stamp, offset] of line.rows) {
      rows.set(path, { kind, mode: given(mode), size, content, identity, created, stamp, offset: given(offset) })
    }
    written += line.rows.length + line.gone.length
  }
  return { rows, written }
}

const placesIn = (rows: Rows) => {
  const places = new Map<string, Pack.Place>()
  for (const { content, offset, size } of rows.values()) if (offset !== undefined) places.set(content, { offset, size })
  return places
}

const sizeOf = (places: Iterable<Pack.Place>) => [...places].reduce((sum, { size }) => sum + size, 0)

/** Where the pack has the content that these spans name, and no row does. */
const heldFor = (spans: ReadonlyArray<OpenSpan>, pack: Pack.Pack, inRows: ReadonlyMap<string, Pack.Place>) =>
  new Map(
    spans
      .flatMap(({ found }) => found.flatMap(({ differences }) => differences))
      .flatMap(({ before, after }) => [before, after].filter((state) => state.kind === "file"))
      .flatMap(({ hash }) => {
        const place = inRows.has(hash) ? undefined : pack.placeOf(hash)
        return place === undefined ? [] : [[hash, place] as const]
      }),
  )

/** How many bytes a workspace's baseline takes, and when it was last written. */
export const usageOf = Effect.fnUntraced(function* ({ state: { fs }, baseline }: Folder.Workspace) {
  let [bytes, modified] = [0, 0]
  for (const name of yield* Folder.namesIn(fs, baseline)) {
    const info = yield* Folder.inState(fs.stat(join(baseline, name)))
    bytes += info?.size ?? 0
    modified = Math.max(modified, info?.modified ?? 0)
  }
  return { bytes, modified }
})

/** `room` is how much content the rows may name. Open spans may hold half as much again. */
export const make = ({ state: { fs }, baseline: folder }: Folder.Workspace, room: number) => {
  const indexPath = (generation: string) => join(folder, `${generation}.jsonl`)
  const packPath = (generation: string) => join(folder, `${generation}.pack`)
  const versionOf = ({ generation, indexBytes }: Manifest) => `${generation}:${indexBytes}`
  let last: (Index & { readonly version: string }) | undefined

  const empty = (): Baseline => {
    const generation = Folder.newId()
    const manifest = { generation, indexBytes: 0, packBytes: 0, at: { time: 0 }, spans: [], held: {} }
    return { manifest, rows: new Map(), written: 0, pack: Pack.open(fs, packPath(generation), 0, new Map()) }
  }

  const readIndex = Effect.fnUntraced(function* (manifest: Manifest) {
    if (last?.version === versionOf(manifest)) return last
    const bytes = yield* Folder.read(fs, indexPath(manifest.generation))
    return bytes && bytes.length >= manifest.indexBytes
      ? indexOf(view(bytes).subarray(0, manifest.indexBytes))
      : undefined
  })

  const removeAllBut = Effect.fnUntraced(function* (generation: string | undefined) {
    for (const name of yield* Folder.namesIn(fs, folder)) {
      const isKept = generation !== undefined && (name === MANIFEST || name.startsWith(generation))
      if (!isKept) yield* Folder.removeTree(fs, join(folder, name))
    }
  })

  /** One that is damaged is made again. */
  const load = Effect.gen(function* () {
    const manifest = yield* Folder.readHint(fs, join(folder, MANIFEST), Manifest)
    const index = manifest && (yield* readIndex(manifest))
    const stored = manifest && (yield* Folder.inState(fs.stat(packPath(manifest.generation))))
    if (!manifest || !index || (stored?.size ?? 0) < manifest.packBytes)
      return yield* Effect.as(removeAllBut(undefined), empty())
    const places = placesIn(index.rows)
    for (const [hash, place] of Object.entries(manifest.held)) places.set(hash, place)
    const pack = Pack.open(fs, packPath(manifest.generation), manifest.packBytes, places)
    return { manifest, rows: index.rows, written: index.written, pack } satisfies Baseline
  })

  /** Copies what is wanted to a new generation. A file whose content turns out to be damaged will be read again. */
  const compacted = Effect.fnUntraced(function* (old: Pack.Pack, rows: Rows, wanted: Iterable<[string, Pack.Place]>) {
    const base = empty()
    for (const [hash] of [...wanted].sort(([, a], [, b]) => a.offset - b.offset)) {
      const bytes = yield* old.read(hash)
      if (bytes !== undefined) yield* base.pack.add(hash, bytes)
    }
    const moved = (row: Row) => ({ ...row, offset: base.pack.placeOf(row.content)?.offset })
    return { base, rows: new Map([...rows].map(([path, row]) => [path, row.offset === undefined ? row : moved(row)])) }
  })

  const save = Effect.fnUntraced(function* (old: Baseline, next: Next) {
    const inRows = placesIn(next.rows)
    let { spans } = next
    while (sizeOf(heldFor(spans, old.pack, inRows).values()) > room / 2) spans = spans.slice(1)
    const held = heldFor(spans, old.pack, inRows)
    const live = sizeOf(inRows.values()) + sizeOf(held.values())
    const waste = old.pack.size() - live
    const isStale =
      next.purge ||
      waste > Math.min(Math.max(live, SLACK.bytes), Math.max(room - live, room / 10)) ||
      old.written > 2 * next.rows.size + SLACK.rows
    const { base, rows } = isStale
      ? yield* compacted(old.pack, next.rows, [...inRows, ...held])
      : { base: old, rows: next.rows }

    const { generation, indexBytes } = base.manifest
    const changed: Array<readonly [string, Row]> = []
    rows.forEach((row, path) => base.rows.get(path) === row || changed.push([path, row]))
    const gone = [...base.rows.keys()].filter((path) => !rows.has(path))
    const lines = changed.length + gone.length === 0 ? new Uint8Array() : linesOf(changed, gone)
    yield* base.pack.sync
    yield* Pack.appendAt(fs, indexPath(generation), indexBytes, lines)
    const manifest: Manifest = {
      generation,
      indexBytes: indexBytes + lines.length,
      packBytes: base.pack.size(),
      at: next.at,
      spans,
      held: Object.fromEntries(heldFor(spans, base.pack, inRows)),
    }
    yield* Folder.replace(fs, join(folder, MANIFEST), jsonLines([manifest]), true)
    last = { version: versionOf(manifest), rows, written: base.written + changed.length + gone.length }
    yield* removeAllBut(generation)
  })

  return { load, save }
}
