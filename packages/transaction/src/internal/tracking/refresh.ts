/** From a listing of the tree to its rows. Only files that may have changed are read. */
import { hashOf } from "@emend/fs-service/FileState"
import type { Failure, Info } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { isDeepStrictEqual } from "node:util"
import type { Listed, Tree } from "../../Tracking.ts"
import { failedAs } from "../effects.ts"
import type { Files } from "../state/folder.ts"
import { attributesAmong } from "./attributes.ts"
import type { IgnoredSecret } from "./formats.ts"
import type { Pack } from "./pack.ts"
import { isOpaque, type Row, type Rows, sameOwner, tickOf } from "./rows.ts"
import { matching, withSecretLinks } from "./secrets.ts"

/**
 * No program can set the time at which an inode changed. But a second write within one tick leaves it as it is, so it
 * proves nothing for a file that changed just before it was `listedAt`.
 */
const stampOf = ({ changed, modified }: Info, listedAt: number) =>
  // Some disks, such as FAT, keep only the time of the last write.
  changed === undefined || Math.max(changed, modified) + tickOf(changed) > listedAt ? 0 : changed + modified

const isSame = (a: Row, b: Row) =>
  a.kind === b.kind &&
  a.mode === b.mode &&
  a.size === b.size &&
  a.content === b.content &&
  a.identity === b.identity &&
  a.created === b.created &&
  a.stamp === b.stamp &&
  a.offset === b.offset &&
  a.secret === b.secret &&
  sameOwner(a, b) &&
  isDeepStrictEqual(a.attributes, b.attributes)

interface Earlier {
  readonly known: Rows
  readonly pack: Pack
  /** The hashes of secrets. */
  readonly withheld: ReadonlySet<string>
  readonly ignoredSecrets: ReadonlyArray<IgnoredSecret>
}

/** A row that is unchanged stays the same object. New content goes into the pack while there is `room` for it. */
export const refresh = Effect.fnUntraced(function* (
  fs: Files,
  tree: Tree,
  { known, pack, withheld, ignoredSecrets }: Earlier,
  { listing, listedAt, room }: { listing: ReadonlyArray<Listed>; listedAt: number; room: number },
) {
  const rows = new Map<string, Row>()
  const secrets = new Map<string, Uint8Array>()
  const [changed, added] = [new Array<Listed>(), new Array<Listed>()]
  const folders: Array<Listed> = []
  let attributes: ReadonlyMap<string, Row["attributes"]> = new Map()
  let purge = false
  const [isIgnoredSecret, copied] = [matching(fs, ignoredSecrets), new Set<string>()]

  const modeOf = ({ mode }: Info) => (fs.capabilities.bytes ? mode : undefined)
  const put = ({ path, info }: Listed, kind: Row["kind"], content = "", size = 0, stamp = 0, offset?: number) => {
    const { identity = "", created = 0 } = info
    const row: Row = {
      kind,
      mode: modeOf(info),
      size,
      content,
      identity,
      created,
      stamp,
      offset,
      secret: kind === "file" && offset === undefined,
      owner: info.owner,
      attributes: attributes.get(path),
    }
    const old = known.get(path)
    rows.set(path, old !== undefined && isSame(old, row) ? old : row)
    const isWithheld = isOpaque(row) || row.secret === true
    purge ||= isWithheld && (old?.offset !== undefined || old?.kind === "folder")
  }
  const putUnread = (listed: Listed, kind: "large" | "unreadable", stamp = 0) =>
    put(listed, kind, `${listed.info.size}:${listed.info.modified}`, 0, stamp)

  const isAtHand = (old: Row, { info, cover }: Listed) =>
    cover === "plain" &&
    (old.offset !== undefined || old.kind === "symlink" || old.kind === "folder") &&
    old.kind === info.kind &&
    old.stamp !== 0 &&
    old.stamp === stampOf(info, listedAt) &&
    (old.size === info.size || old.kind === "folder") &&
    old.identity === (info.identity ?? "") &&
    old.mode === modeOf(info)

  for (const listed of withSecretLinks(listing)) {
    const { path, info, cover } = listed
    const old = known.get(path)
    if (cover === "ignored" || cover === "hidden") put(listed, cover)
    else if (info.kind === "folder" && old !== undefined && isAtHand(old, listed)) rows.set(path, old)
    else if (info.kind === "folder") folders.push(listed)
    else if (info.kind !== "file" && info.kind !== "symlink") put(listed, "special")
    else if (info.size > tree.fileBytes) putUnread(listed, "large", stampOf(info, listedAt))
    else if (old === undefined || isOpaque(old)) added.push(listed)
    else if (!isAtHand(old, listed)) changed.push(listed)
    else {
      rows.set(path, old)
      room -= info.size
    }
  }

  const toRead = [...folders, ...changed, ...added].filter(({ info }) => info.kind !== "symlink")
  attributes = yield* attributesAmong(
    fs,
    toRead.map(({ path }) => path),
  )
  for (const listed of folders) put(listed, "folder", "", 0, stampOf(listed.info, listedAt))

  // What was covered comes first, so that new files cannot crowd it out.
  for (const listed of changed.concat(added)) {
    const { path, info, cover } = listed
    if (info.size > room) {
      putUnread(listed, "large")
      continue
    }
    const stamp = stampOf(info, listedAt)
    const read = yield* Effect.result<string | Uint8Array, Failure, never>(
      info.kind === "symlink" ? fs.readLink(path) : fs.readFile(path),
    )
    if (read._tag === "Failure") {
      if (failedAs(read.failure, "Unanswered")) return yield* read.failure
      if (!failedAs(read.failure, "NotFound")) putUnread(listed, "unreadable")
    } else if (typeof read.success === "string") put(listed, "symlink", read.success, info.size, stamp)
    else {
      const bytes = read.success
      const hash = hashOf(bytes)
      // What an ordinary file has too, such as their template, is no secret.
      if (ignoredSecrets.length > 0 && (yield* isIgnoredSecret(listed, hash)) && !pack.placeOf(hash)) copied.add(hash)
      const isSecret = cover === "secret" || withheld.has(hash) || copied.has(hash) || tree.holdsSecret(bytes)
      if (isSecret) secrets.set(hash, bytes)
      room -= bytes.length
      const old = known.get(path)
      const stored = old?.content === hash ? old.offset : undefined
      put(listed, "file", hash, bytes.length, stamp, isSecret ? undefined : (stored ?? (yield* pack.add(hash, bytes))))
    }
  }
  return { rows, secrets, copied, purge }
})
