/**
 * The baseline's index, folder by folder. A folder's rows are decoded only when they are asked for, so the work follows
 * the number of folders that changed, and not the size of the tree. Pure.
 */
import { dirname, sep } from "node:path"
import type { Listing } from "../../Tracking.ts"
import { jsonLines, parse } from "../formats.ts"
import { type Heading, type Row as StoredRow, RowsLine, UpdateLine } from "./formats.ts"
import type { Place } from "./pack.ts"
import { isOpaque, type Row, type Rows } from "./rows.ts"
import { ignoredSecretsIn } from "./secrets.ts"

export interface Folder {
  readonly heading: Heading
  readonly row: Row
  /** The rows, as the index has them. */
  readonly line: Uint8Array
  readonly rows: () => Rows
}

/** By absolute path. */
export type Folders = ReadonlyMap<string, Folder>

const HASH_DIGITS = 6
/** Stored in place of a secret's offset. */
const SECRET = -2

const encodeRow = (name: string, row: Row): typeof StoredRow.Type => {
  const { kind, mode = -1, size, content, identity, created, stamp, offset = row.secret ? SECRET : -1 } = row
  const { uid = -1, gid = -1 } = row.owner ?? {}
  const stored = [name, kind, mode, size, content, identity, created, stamp, offset, uid, gid] as const
  return row.attributes === undefined ? stored : [...stored, row.attributes]
}

const given = (number: number) => (number < 0 ? undefined : number)

const decodeRow = (stored: typeof StoredRow.Type): Row => {
  const [, kind, mode, size, content, identity, created, stamp, offset, uid, gid, attributes] = stored
  const secret = offset === SECRET
  const owner = uid < 0 ? undefined : { uid, gid }
  return {
    kind,
    mode: given(mode),
    size,
    content,
    identity,
    created,
    stamp,
    offset: given(offset),
    secret,
    owner,
    attributes,
  }
}

const prefixOf = (folder: string) => (folder.endsWith(sep) ? folder : folder + sep)

const folderOf = (heading: Heading, line: Uint8Array): Folder => {
  let rows: Rows | undefined
  const decode = () => {
    const prefix = prefixOf(heading.self[0])
    const stored = parse(RowsLine, new TextDecoder().decode(line))
    // The index's checksum has held, so this is no damage to put up with. No rows would mean that every file is new.
    if (stored === undefined) throw new Error(`The baseline's rows for ${prefix} are malformed.`)
    return new Map(stored.map((row) => [prefix + row[0], decodeRow(row)]))
  }
  return { heading, row: decodeRow(heading.self), line, rows: () => (rows ??= decode()) }
}

/** Whether the row holds for as long as `stat` gives the same. A secret's does not: it is read at every look. */
const isSettled = (row: Row) =>
  isOpaque(row) || row.kind === "special" || (row.stamp !== 0 && (row.kind !== "file" || row.offset !== undefined))

const make = (
  path: string,
  self: Row,
  { signature, ignoredSecrets }: Pick<Heading, "signature" | "ignoredSecrets">,
  rows: Iterable<readonly [string, Row | undefined]>,
) => {
  const heading = { self: encodeRow(path, self), signature, files: 0, bytes: 0, hashes: "", ignoredSecrets }
  const [{ length }, stored] = [prefixOf(path), new Array<typeof StoredRow.Type>()]
  for (const [inner, row] of rows) {
    if (row === undefined || !isSettled(row)) heading.signature = ""
    if (row === undefined) continue
    stored.push(encodeRow(inner.slice(length), row))
    if (!isOpaque(row)) heading.files++
    if (row.kind === "file") heading.bytes += row.size
    if (row.offset !== undefined) heading.hashes += row.content.slice(0, HASH_DIGITS)
  }
  return folderOf(heading, jsonLines([stored]))
}

const isSame = (a: Folder, b: Folder) =>
  JSON.stringify(a.heading) === JSON.stringify(b.heading) && Buffer.compare(a.line, b.line) === 0

/** The folders of a tree that has these listings and rows. One that is unchanged stays the same object. */
export const updated = (known: Folders, listings: ReadonlyArray<Listing>, rows: Rows): Folders => {
  const folders = new Map<string, Folder>()
  for (const { folder, signature, entries } of listings) {
    const [old, self] = [known.get(folder.path), rows.get(folder.path)]
    const inner = entries?.map(({ path }) => [path, rows.get(path)] as const)
    const now =
      inner && self && make(folder.path, self, { signature, ignoredSecrets: ignoredSecretsIn(entries) }, inner)
    const kept = now === undefined || (old !== undefined && isSame(old, now)) ? old : now
    if (kept !== undefined) folders.set(folder.path, kept)
  }
  return folders
}

/** The same folders, with their content at other offsets. */
export const relocated = (folders: Folders, offsetOf: (hash: string) => number | undefined): Folders => {
  const moved = (row: Row) => (row.offset === undefined ? row : { ...row, offset: offsetOf(row.content) })
  return new Map(
    Array.from(folders, ([path, { row, heading, rows }]) => {
      const inner = Array.from(rows(), ([name, each]) => [name, moved(each)] as const)
      return [path, make(path, row, heading, inner)]
    }),
  )
}

/** Every folder's own row, and the rows inside those that are not `unchanged`. */
export const rowsOf = (folders: Folders, unchanged: ReadonlySet<string>): Rows => {
  const rows = new Map<string, Row>()
  for (const [path, folder] of folders) {
    rows.set(path, folder.row)
    if (!unchanged.has(path)) folder.rows().forEach((row, inner) => rows.set(inner, row))
  }
  return rows
}

export const rowAt = (folders: Folders, path: string): Row | undefined =>
  folders.get(path)?.row ?? folders.get(dirname(path))?.rows().get(path)

/** Where the pack has the content of these rows, by hash. */
export const placesIn = (groups: Iterable<Rows>): Map<string, Place> => {
  const places = new Map<string, Place>()
  for (const rows of groups) {
    for (const { content, offset, size } of rows.values())
      if (offset !== undefined) places.set(content, { offset, size })
  }
  return places
}

const byHashDigits = (folders: Folders) => {
  const holders = new Map<string, Array<Folder>>()
  for (const folder of folders.values()) {
    const { hashes } = folder.heading
    for (let at = 0; at < hashes.length; at += HASH_DIGITS) {
      const digits = hashes.slice(at, at + HASH_DIGITS)
      const others = holders.get(digits)
      if (others === undefined) holders.set(digits, [folder])
      else others.push(folder)
    }
  }
  return holders
}

/** Finds where a row has its content, and decodes only the folders that may hold it. */
export const finder = (folders: Folders): ((hash: string) => Place | undefined) => {
  let holders: ReadonlyMap<string, ReadonlyArray<Folder>> | undefined
  const opened = new Map<Folder, ReadonlyMap<string, Place>>()
  return (hash) => {
    for (const folder of (holders ??= byHashDigits(folders)).get(hash.slice(0, HASH_DIGITS)) ?? []) {
      const places = opened.get(folder) ?? placesIn([folder.rows()])
      opened.set(folder, places)
      if (places.has(hash)) return places.get(hash)
    }
    return undefined
  }
}

/** The lines that turn an index of `old` into one of `now`. */
export const encode = (old: Folders, now: Folders): Uint8Array => {
  const gone = [...old.keys()].filter((path) => !now.has(path))
  const changed = [...now].filter(([path, folder]) => old.get(path) !== folder).map(([, folder]) => folder)
  if (gone.length + changed.length === 0) return new Uint8Array()
  const update: typeof UpdateLine.Type = { gone, folders: changed.map(({ heading }) => heading) }
  return Buffer.concat([jsonLines([update]), ...changed.map(({ line }) => line)])
}

/** Gives `undefined` if the bytes are no index. */
export const decode = (bytes: Buffer): Folders | undefined => {
  const folders = new Map<string, Folder>()
  let at = 0
  const nextLine = () => bytes.subarray(at, (at = bytes.indexOf("\n", at) + 1 || bytes.length))
  while (at < bytes.length) {
    const update = parse(UpdateLine, nextLine().toString())
    if (update === undefined) return undefined
    for (const path of update.gone) folders.delete(path)
    for (const heading of update.folders) folders.set(heading.self[0], folderOf(heading, nextLine()))
  }
  return folders
}
