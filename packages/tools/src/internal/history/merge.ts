/** A three-way merge of files in which every line that stays or comes back is the very bytes that it was. Pure. */
import { looksBinary } from "@emend/text/Encoding"
import * as Merge from "@emend/text/Merge"
import * as TextFile from "@emend/text/TextFile"

type Versions<A> = Readonly<Record<keyof Merge.Texts, A>>

const each = <A, B>({ base, ours, now }: Versions<A>, map: (version: A) => B): Versions<B> => ({
  base: map(base),
  ours: map(ours),
  now: map(now),
})

const endings = [
  ["\n", /\r\n/],
  ["\r\n", /(?<!\r)\n/],
] as const

/** The one ending that all of a file's lines have, if they do. */
const endingOf = ({ raw, text }: TextFile.TextFile): TextFile.Style["ending"] =>
  raw.includes("\n") ? endings.find(([, other]) => !other.test(raw))?.[0] : raw === text ? undefined : "\r"

const styleOf = (file: TextFile.TextFile): TextFile.Style => ({
  encoding: file.encoding,
  bom: file.bom,
  ending: endingOf(file),
})

/** Where the file has since been saved in another style, as with CRLF, the change is made in that style too. */
const restyled = (files: Versions<TextFile.TextFile>): Versions<TextFile.TextFile> => {
  const styles = each(files, styleOf)
  const { base, ours, now } = each(styles, (style) => JSON.stringify(style))
  const { ending } = styles.now
  if (base === now || base !== ours || !styles.base.ending || !ending || !files.base.fits || !files.ours.fits)
    return files
  const made = each(files, ({ text }) => TextFile.create(text, styles.now))
  return made.base.ok && made.ours.ok ? { base: made.base.value, ours: made.ours.value, now: files.now } : files
}

/** Bytes as text that turns back into the same bytes: a character for each code unit, with lines that end in LF. */
const verbatim = (like: TextFile.TextFile, onlyCr: boolean) => {
  const wide = like.encoding.startsWith("utf-16")
  const unit = wide ? "utf16le" : "latin1"
  const ordered = (bytes: Buffer) => (like.encoding === "utf-16be" ? bytes.swap16() : bytes)
  return {
    bomLength: wide ? 2 : 3,
    fits: ({ encoding, bytes }: TextFile.TextFile) =>
      wide ? encoding === like.encoding && bytes.length % 2 === 0 : !encoding.startsWith("utf-16"),
    read: (bytes: Uint8Array) => {
      const text = ordered(Buffer.from(bytes)).toString(unit)
      return onlyCr ? text.replaceAll("\r", "\n") : text
    },
    write: (text: string) => ordered(Buffer.from(onlyCr ? text.replaceAll("\n", "\r") : text, unit)),
  }
}

const mergeFiles = (files: Versions<TextFile.TextFile>, path: string): Uint8Array | undefined => {
  const all = Object.values(files)
  const onlyCr = all.every(({ raw }) => !raw.includes("\n"))
  const { bomLength, fits, read, write } = verbatim(files.now, onlyCr)
  if (!all.every(fits)) return undefined
  const texts = each(files, ({ bytes, bom }) => read(bytes.subarray(bom ? bomLength : 0)))
  const merged = Merge.merge(texts, path)
  if (!merged.ok) return undefined
  const kept = merged.value.map(({ start, text }, at) => texts.now.slice(merged.value[at - 1]?.end ?? 0, start) + text)
  const body = write(kept.join("") + texts.now.slice(merged.value.at(-1)?.end ?? 0))
  const { bom, bytes } = files.base.bom === files.ours.bom ? files.now : files.ours
  return Buffer.concat([bytes.subarray(0, bom ? bomLength : 0), body])
}

const decoded = (versions: Versions<Uint8Array>, encoding: string | undefined) =>
  Object.values(versions).some((bytes) => looksBinary(bytes, encoding))
    ? undefined
    : each(versions, (bytes) => TextFile.decode(bytes, encoding))

/** Makes the change from `base` to `ours` in `now`. Gives `undefined` if they conflict, or are not text. */
export const mergeBytes = (versions: Versions<Uint8Array>, path: string, encoding: string | undefined) => {
  const files = decoded(versions, encoding)
  return files && mergeFiles(restyled(files), path)
}

/** The lines of `now` at which they conflict, for showing, if they are text. */
export const conflictLines = (versions: Versions<Uint8Array>, path: string, encoding: string | undefined) => {
  const files = decoded(versions, encoding)
  const merged =
    files &&
    Merge.merge(
      each(files, ({ text }) => text),
      path,
    )
  return merged === undefined || merged.ok ? undefined : merged.error.message
}
