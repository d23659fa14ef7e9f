import { fail, type Outcome, succeed } from "../../Outcome.ts"
import { type Codec, missingPackage } from "./codec.ts"

/** Why text cannot be written into a file. The message names the next step but not the path. */
export interface EncodingProblem {
  readonly reason: "unencodable" | "unknown-encoding" | "half-character"
  readonly message: string
}

const nameTheEncoding = 'name the file\'s encoding under "encodings" in the configuration'

export const unknownEncoding = (name: string): EncodingProblem => ({
  reason: "unknown-encoding",
  message: `${missingPackage(name) ?? `The encoding "${name}" is not known. Use a name such as "utf-8", "utf-16le", "windows-1252" or "gbk"`}.`,
})

export const halfCharacter = (fits: boolean): EncodingProblem => ({
  reason: "half-character",
  message: fits
    ? "The change would cut a character in two. Quote whole characters."
    : "The change borders on a non-ASCII byte in a file of unknown encoding, so it may cut a character in two. " +
      `Change text further from that byte, or ${nameTheEncoding}.`,
})

function describe(character: string): string {
  const code = `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`
  return character.isWellFormed() ? `"${character}" (${code})` : code
}

const unencodable = (message: string) => fail({ reason: "unencodable", message })

/** The bytes of new text for a file. One whose bytes do not fit takes only ASCII, so that two encodings never mix. */
export function encodeNew(codec: Codec, text: string, fits: boolean): Outcome<Buffer, EncodingProblem> {
  if (!text.isWellFormed()) {
    const half = describe(/\p{Surrogate}/u.exec(text)?.[0] ?? "")
    return unencodable(`The new text holds ${half}, half of a surrogate pair. Send the whole character.`)
  }
  const foreign = fits ? undefined : /[^\0-\x7f]/u.exec(text)?.[0]
  if (foreign !== undefined) {
    return unencodable(
      `The file is not valid ${codec.name}, so only ASCII can be written into it, and the new text holds ` +
        `${describe(foreign)}. Leave that out, or ${nameTheEncoding}.`,
    )
  }
  const bytes = codec.encode(text)
  const survives = (part: string) => codec.decode(codec.encode(part)) === part
  if (codec.bom.length > 0 || codec.decode(bytes) === text) return succeed(bytes)
  const lost = [...new Set(text)].find((character) => !survives(character))
  return unencodable(
    `The file's encoding, ${codec.name}, cannot hold ${lost === undefined ? "the new text" : describe(lost)}. ` +
      "Write it as an escape, or use another character.",
  )
}
