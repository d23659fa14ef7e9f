/** From a listing of the tree to its rows. Only files that may have changed are read. */
import { hashOf } from "@emend/fs-service/FileState"
import type { Failure, Info } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import type { Listed, Tree } from "../../Tracking.ts"
import { failedAs } from "../effects.ts"
import type { Files } from "../state/folder.ts"
import type { Pack } from "./pack.ts"
import { isOpaque, type Row, type Rows, tickOf, unknown } from "./rows.ts"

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
  a.offset === b.offset

/** A row that is unchanged stays the same object. New content goes into the pack while there is `room` for it. */
export const refresh = Effect.fnUntraced(function* (
  fs: Files,
  tree: Tree,
  { known, pack }: { known: Rows; pack: Pack },
  { listing, listedAt, room }: { listing: ReadonlyArray<Listed>; listedAt: number; room: number },
) {
  const rows = new Map<string, Row>()
  const secrets = new Map<string, Uint8Array>()
  const toRead: Array<Listed & { readonly row: Row }> = []
  let purge = false

  const put = (path: string, row: Row) => {
    const old = known.get(path)
    rows.set(path, old !== undefined && isSame(old, row) ? old : row)
    const isWithheld = isOpaque(row) || (row.kind === "file" && row.offset === undefined)
    purge ||= isWithheld && (old?.offset !== undefined || old?.kind === "folder")
  }
  const putUnread = (path: string, row: Row, kind: "large" | "unreadable", { size, modified }: Info, stamp = 0) =>
    put(path, { ...row, kind, content: `${size}:${modified}`, stamp })

  for (const { path, info, cover } of listing) {
    const { kind, size, identity = "", created = 0 } = info
    const mode = fs.capabilities.bytes ? info.mode : undefined
    const old = known.get(path)
    const stamp = stampOf(info, listedAt)
    const isAtHand = cover === "plain" && size <= tree.fileBytes && (old?.offset !== undefined || kind === "symlink")
    if (
      isAtHand &&
      stamp !== 0 &&
      old?.stamp === stamp &&
      old.size === size &&
      old.identity === identity &&
      old.mode === mode
    ) {
      rows.set(path, old)
      room -= size
      continue
    }
    const blank: Row = { ...unknown, mode, identity, created }
    if (cover === "ignored" || cover === "hidden") put(path, { ...blank, kind: cover })
    else if (kind === "folder") put(path, { ...blank, kind })
    else if (kind !== "file" && kind !== "symlink") put(path, blank)
    else if (size > tree.fileBytes) putUnread(path, blank, "large", info, stamp)
    else toRead.push({ path, info, cover, row: { ...blank, kind, size, stamp } })
  }

  // What was covered comes first, so that new files cannot crowd it out.
  const isNew = (path: string) => Number(!known.has(path) || isOpaque(known.get(path)))
  for (const { path, info, cover, row } of toRead.sort((a, b) => isNew(a.path) - isNew(b.path))) {
    if (row.size > room) {
      putUnread(path, row, "large", info)
      continue
    }
    const read = yield* Effect.result<string | Uint8Array, Failure, never>(
      row.kind === "symlink" ? fs.readLink(path) : fs.readFile(path),
    )
    if (read._tag === "Failure") {
      if (failedAs(read.failure, "Unanswered")) return yield* read.failure
      if (!failedAs(read.failure, "NotFound")) putUnread(path, row, "unreadable", info)
    } else if (typeof read.success === "string") put(path, { ...row, content: read.success })
    else {
      const bytes = read.success
      const content = hashOf(bytes)
      const isSecret = cover === "secret" || tree.holdsSecret(bytes)
      if (isSecret) secrets.set(content, bytes)
      room -= bytes.length
      const old = known.get(path)
      const stored = old?.content === content ? old.offset : undefined
      const offset = isSecret ? undefined : (stored ?? (yield* pack.add(content, bytes)))
      put(path, { ...row, content, size: bytes.length, offset })
    }
  }
  return { rows, secrets, purge }
})
