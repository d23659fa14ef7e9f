/** Changes as a patch from which `git apply` makes the very same bytes. Pure. */
import { absent, type FileState } from "@emend/fs-service/FileState"
import { toBytes } from "@emend/fs-service/WorkspacePath"
import * as Diff from "@emend/text/Diff"
import { createHash } from "node:crypto"
import { isAbsolute } from "node:path"
import { deflateSync } from "node:zlib"
import type { Described } from "../changes/describe.ts"

/** The patch is built with a character for each byte, whatever the encodings of its files. */
const asBytes = (content: Uint8Array) => Buffer.from(content).toString("latin1")

const quoted = (name: string) => {
  const bytes = asBytes(toBytes(name))
  const escaped = bytes.replace(/[^ -~]|["\\]/g, (byte) =>
    /["\\]/.test(byte) ? `\\${byte}` : `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`,
  )
  return escaped === bytes && !bytes.includes(" ") ? bytes : `"${escaped}"`
}

/** A file or a link, as git knows it. */
interface Blob {
  readonly mode: string
  readonly content: string
}

const blobOf = (state: FileState): Blob | undefined => {
  if (state.kind === "symlink") return { mode: "120000", content: asBytes(toBytes(state.target)) }
  if (state.kind !== "file") return undefined
  return { mode: (state.mode ?? 0) & 0o100 ? "100755" : "100644", content: asBytes(state.bytes) }
}

const idOf = (blob: Blob | undefined) =>
  blob
    ? createHash("sha1").update(`blob ${blob.content.length}\0${blob.content}`, "latin1").digest("hex")
    : "0".repeat(40)

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
const PLACES = [85 ** 4, 85 ** 3, 85 ** 2, 85, 1]
const LINE_BYTES = 52

/** Deflated, in base 85. Each line starts with a letter for its length. */
const literal = (content = "") => {
  const packed = deflateSync(Buffer.from(content, "latin1"))
  const padded = Buffer.concat([packed, Buffer.alloc(3)])
  const lines = [`literal ${content.length}`]
  for (let start = 0; start < packed.length; start += LINE_BYTES) {
    const length = Math.min(LINE_BYTES, packed.length - start)
    let line = DIGITS.charAt(9 + length)
    for (let at = start; at < start + length; at += 4) {
      for (const place of PLACES) line += DIGITS.charAt(Math.floor(padded.readUInt32BE(at) / place) % 85)
    }
    lines.push(line)
  }
  return `${lines.join("\n")}\n\n`
}

const hunksOf = (hunks: ReadonlyArray<Diff.Hunk>, from: string, to: string) =>
  Diff.unified(hunks, { from: undefined, to: undefined }).replace(/^.*\n.*\n/, () => `--- ${from}\n+++ ${to}\n`)

const sectionOf = (from: string, to: string, before: Blob | undefined, after: Blob | undefined) => {
  const [a, b] = [quoted(`a/${from}`), quoted(`b/${to}`)]
  const [old, fresh] = [before?.content ?? "", after?.content ?? ""]
  const facts = [
    after && !before && `new file mode ${after.mode}\n`,
    before && !after && `deleted file mode ${before.mode}\n`,
    before && after && before.mode !== after.mode && `old mode ${before.mode}\nnew mode ${after.mode}\n`,
    from !== to && `rename from ${quoted(from)}\nrename to ${quoted(to)}\n`,
  ].filter(Boolean)
  const head = `diff --git ${a} ${b}\n${facts.join("")}`
  if (old === fresh) return facts.length > 0 ? head : ""
  if (old.includes("\0") || fresh.includes("\0")) {
    return `${head}index ${idOf(before)}..${idOf(after)}\nGIT binary patch\n${literal(fresh)}${literal(old)}`
  }
  return head + hunksOf(Diff.hunks(old, fresh), before ? a : "/dev/null", after ? b : "/dev/null")
}

/** Git puts a hunk without context at the end of the file, unless its number says that the file was empty. */
const appendOf = (path: string, bytes: Uint8Array) => {
  const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)]
  const hunks = Diff.hunks("", asBytes(bytes)).map((hunk) => ({ ...hunk, oldStart: 3, newStart: 3 }))
  return `diff --git ${a} ${b}\n${hunksOf(hunks, a, b)}`
}

const asComment = (text: string) => text.replace(/[^\n]*\n/g, "# $&")

const isOutside = (path: string) => isAbsolute(path) || path.startsWith("../")

/** Git refuses the `./` with which a name such as `~` is shown. */
const gitPath = (shown: string) => shown.replace(/^\.\//, "")

const partOf = ({ step: { change }, before = absent, file }: Described) => {
  const [from, to] = [gitPath(file.from?.path ?? file.path), gitPath(file.path)]
  if (change.kind === "retract") return `# ${quoted(to)} lost its last ${change.bytes.length} bytes\n`
  const isUnread = before.kind === "unread" || (change.kind === "replace" && change.after.kind === "unread")
  if (isUnread && (from === to || file.type === "folder")) return `# ${quoted(to)} was ${file.kind}, and is not shown\n`
  if (file.type === "folder") return ""
  const section =
    change.kind === "append" ? appendOf(to, change.bytes) : sectionOf(from, to, blobOf(before), blobOf(change.after))
  if (isOutside(from) || isOutside(to)) return asComment(`Outside the workspace:\n${section}`)
  if (section !== "" || file.mode === undefined) return section
  return `# ${quoted(to)} went from mode ${file.mode.old.toString(8)} to ${file.mode.new.toString(8)}\n`
}

/** Git knows no folders, no mode but the executable bit, and no path outside its tree. The last two become comments. */
export const patchOf = (described: ReadonlyArray<Described>): Uint8Array =>
  Buffer.concat(described.map((each) => Buffer.from(partOf(each), "latin1")))
