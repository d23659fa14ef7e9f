/** One short value for all that `stat` says about the names in a folder. Pure. */
import type { Info } from "@emend/fs-service/FileSystemService"
import { createHash } from "node:crypto"

export interface Named {
  readonly name: string
  readonly info: Info
}

/** `context` is whatever else decides how the names are covered. */
export const signatureOf = (context: string, found: ReadonlyArray<Named>): string => {
  const numbers = new Float64Array(found.length * 5)
  let [text, at] = [context, 0]
  for (const { name, info } of found) {
    text += `\0${name}\0${info.kind}${info.identity}`
    numbers[at++] = info.mode
    numbers[at++] = info.created ?? 0
    // What happens inside a folder shows in its own signature.
    if (info.kind === "folder") continue
    numbers[at++] = info.size
    numbers[at++] = info.modified
    numbers[at++] = info.changed ?? 0
  }
  // UTF-8 would make one character of all the bytes that a name has outside it.
  return createHash("sha256").update(text, "utf16le").update(numbers).digest("base64url")
}
