/** The attributes and ACLs of a tree, without which a rewind would open what it brings back to more people. */
import * as Effect from "effect/Effect"
import { attributesOf, mayHaveAcl } from "../attributes.ts"
import type { Files } from "../state/folder.ts"
import type { Row } from "./rows.ts"

/** By path, for those that have any, or may have an ACL that cannot be read. */
export const attributesAmong = Effect.fnUntraced(function* (fs: Files, paths: ReadonlyArray<string>) {
  const found = new Map<string, Row["attributes"]>()
  const incomplete: Array<string> = []
  for (const path of fs.attributes === undefined ? [] : paths) {
    const { values = {}, complete } = yield* attributesOf(fs, path)
    if (!complete) incomplete.push(path)
    if (Object.keys(values).length > 0) found.set(path, values)
  }
  for (const path of yield* mayHaveAcl(fs, incomplete)) found.set(path, "unknown")
  return found
})
