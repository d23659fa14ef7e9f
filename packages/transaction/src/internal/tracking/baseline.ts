/**
 * The tree as it was last seen: an index and a pack, which are appended to, and a manifest that says how much of them
 * counts. Each is replaced once it is half stale. All of it needs the workspace's lock.
 */
import * as Effect from "effect/Effect"
import { join } from "node:path"
import { crc32 } from "node:zlib"
import { view } from "../bytes.ts"
import { jsonLines } from "../formats.ts"
import * as Folder from "../state/folder.ts"
import * as Folders from "./folders.ts"
import { Manifest, type OpenSpan, type Point } from "./formats.ts"
import * as Pack from "./pack.ts"
import type { Rows } from "./rows.ts"

export interface Baseline {
  readonly manifest: Manifest
  readonly folders: Folders.Folders
  readonly pack: Pack.Pack
}

/** What the next baseline holds. */
interface Next {
  readonly folders: Folders.Folders
  /** At least those of the folders that have changed. */
  readonly rows: Rows
  readonly at: Point
  readonly spans: ReadonlyArray<OpenSpan>
  /** The pack has content that must not be kept. */
  readonly purge: boolean
}

type Places = ReadonlyMap<string, Pack.Place>

const MANIFEST = "manifest.json"
/** Less waste than this is not worth a new file. */
const SLACK = { index: 16 * 1024, pack: 1024 * 1024 }

const sizeOf = (places: Iterable<Pack.Place>) => [...places].reduce((sum, { size }) => sum + size, 0)

/** Where the pack has the content that these spans name, and no row does. */
const heldFor = (spans: ReadonlyArray<OpenSpan>, pack: Pack.Pack, inRows: Pack.Find): Places =>
  new Map(
    spans
      .flatMap(({ found }) => found.flatMap(({ differences }) => differences))
      .flatMap(({ before, after }) => [before, after].filter((state) => state.kind === "file"))
      .flatMap(({ hash }) => {
        const place = inRows(hash) ? undefined : pack.placeOf(hash)
        return place === undefined ? [] : [[hash, place] as const]
      }),
  )

/** How much of the pack this change leaves unwanted, at most: a folder that is unchanged may have the same content. */
const wasteOf = ({ manifest, folders, pack }: Baseline, next: Next, held: Places) => {
  const replaced = [...folders].filter(([path, folder]) => next.folders.get(path) !== folder)
  const released = Folders.placesIn(replaced.map(([, { rows }]) => rows()))
  for (const [hash, place] of [...Object.entries(manifest.held), ...pack.added]) released.set(hash, place)
  for (const { content, offset } of next.rows.values()) if (offset !== undefined) released.delete(content)
  for (const hash of held.keys()) released.delete(hash)
  return sizeOf(released.values())
}

/** About how many bytes a new index would take. */
const indexBytesOf = (folders: Folders.Folders) =>
  [...folders].reduce(
    (sum, [path, { heading, line }]) => sum + path.length + heading.hashes.length + line.length + 200,
    0,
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
  const indexPath = ({ id }: Manifest["index"]) => join(folder, `${id}.jsonl`)
  const packPath = ({ id }: Manifest["pack"]) => join(folder, `${id}.pack`)
  const newIndex = () => ({ id: Folder.newId(), bytes: 0, crc: 0 })
  /** The index as this process last wrote it. */
  let last: { readonly index: Manifest["index"]; readonly folders: Folders.Folders } | undefined

  const baselineOf = (manifest: Manifest, folders: Folders.Folders): Baseline => {
    const [held, inRows] = [new Map(Object.entries(manifest.held)), Folders.finder(folders)]
    const find = (hash: string) => held.get(hash) ?? inRows(hash)
    return { manifest, folders, pack: Pack.open(fs, packPath(manifest.pack), manifest.pack.bytes, find) }
  }

  const empty = () => {
    const pack = { id: Folder.newId(), bytes: 0, waste: 0 }
    return baselineOf({ index: newIndex(), pack, at: { time: 0 }, spans: [], held: {} }, new Map())
  }

  const readIndex = Effect.fnUntraced(function* (index: Manifest["index"]) {
    if (last?.index.id === index.id && last.index.bytes === index.bytes) return last.folders
    const bytes = (yield* Folder.read(fs, indexPath(index)))?.subarray(0, index.bytes)
    return bytes && crc32(bytes) === index.crc ? Folders.decode(view(bytes)) : undefined
  })

  const removeAllBut = Effect.fnUntraced(function* (...kept: ReadonlyArray<string>) {
    for (const name of yield* Folder.namesIn(fs, folder)) {
      if (!kept.includes(join(folder, name))) yield* Folder.removeTree(fs, join(folder, name))
    }
  })

  const readManifest = Folder.readHint(fs, join(folder, MANIFEST), Manifest)

  /** One that is damaged is made again. */
  const load = Effect.gen(function* () {
    const manifest = yield* readManifest
    const folders = manifest && (yield* readIndex(manifest.index))
    const stored = manifest && (yield* Folder.inState(fs.stat(packPath(manifest.pack))))
    if (manifest && folders && (stored?.size ?? 0) >= manifest.pack.bytes) return baselineOf(manifest, folders)
    yield* removeAllBut()
    return empty()
  })

  /** Copies what is wanted to a new baseline. A file whose content turns out to be damaged will be read again. */
  const compacted = Effect.fnUntraced(function* (old: Pack.Pack, folders: Folders.Folders, held: Places) {
    const base = empty()
    const wanted = [...Folders.placesIn(Array.from(folders.values(), ({ rows }) => rows())), ...held]
    for (const [hash] of wanted.sort(([, a], [, b]) => a.offset - b.offset)) {
      const bytes = yield* old.read(hash)
      if (bytes !== undefined) yield* base.pack.add(hash, bytes)
    }
    return { base, waste: 0, folders: Folders.relocated(folders, (hash) => base.pack.placeOf(hash)?.offset) }
  })

  const writeIndex = Effect.fnUntraced(function* (old: Baseline, folders: Folders.Folders) {
    const isStale = old.manifest.index.bytes > 2 * indexBytesOf(folders) + SLACK.index
    const index = isStale ? newIndex() : old.manifest.index
    const lines = Folders.encode(isStale ? new Map() : old.folders, folders)
    if (lines.length === 0) return index
    yield* Pack.appendAt(fs, indexPath(index), index.bytes, lines)
    return { id: index.id, bytes: index.bytes + lines.length, crc: crc32(lines, index.crc) }
  })

  const save = Effect.fnUntraced(function* (old: Baseline, next: Next) {
    const inRows = Folders.finder(next.folders)
    let { spans } = next
    while (sizeOf(heldFor(spans, old.pack, inRows).values()) > room / 2) spans = spans.slice(1)
    const held = heldFor(spans, old.pack, inRows)
    const unwanted = old.manifest.pack.waste + wasteOf(old, next, held)
    const live = old.pack.size() - unwanted
    const isStale = next.purge || unwanted > Math.min(Math.max(live, SLACK.pack), Math.max(room - live, room / 10))
    const { base, waste, folders } = isStale
      ? yield* compacted(old.pack, next.folders, held)
      : { base: old, waste: unwanted, folders: next.folders }

    yield* base.pack.sync
    const index = yield* writeIndex(base, folders)
    const pack = { id: base.manifest.pack.id, bytes: base.pack.size(), waste }
    const manifest: Manifest = {
      index,
      pack,
      at: next.at,
      spans,
      held: Object.fromEntries(heldFor(spans, base.pack, inRows)),
    }
    yield* Folder.replace(fs, join(folder, MANIFEST), jsonLines([manifest]), true)
    last = { index, folders }
    yield* removeAllBut(join(folder, MANIFEST), indexPath(index), packPath(pack))
  })

  return { readManifest, load, save }
}
