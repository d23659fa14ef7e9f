/** A secret stays one under another name, be that by a move, a copy or a hard link. */
import { hashOf } from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import type { Listed } from "../../Tracking.ts"
import { groupBy } from "../groupBy.ts"
import { sameContent } from "../history/entry.ts"
import type { Files } from "../state/folder.ts"
import type { Difference, IgnoredSecret } from "./formats.ts"
import type { Find } from "./pack.ts"
import { inodeOf, type Rows } from "./rows.ts"

/** The hashes of the secrets among these rows, apart from what an ordinary file has too, such as their template. */
export const withheldIn = (rows: Rows, placeOf: Find): ReadonlySet<string> => {
  const hashes = new Set<string>()
  rows.forEach(({ secret, size, content }) => secret && size > 0 && !placeOf(content) && hashes.add(content))
  return hashes
}

/** Nothing, if there are none. */
export const ignoredSecretsIn = (entries: ReadonlyArray<Listed> = []): ReadonlyArray<IgnoredSecret> | undefined => {
  const found = entries.filter(({ isIgnoredSecret, info }) => isIgnoredSecret && info.kind === "file" && info.size > 0)
  return found.length === 0
    ? undefined
    : found.map(({ path, info }) => ({ path, size: info.size, inode: inodeOf(info) }))
}

/** Tells whether a file is one of these under another name, or a copy. Each is read only if the size is the same. */
export const matching = (fs: Files, secrets: ReadonlyArray<IgnoredSecret>) => {
  const bySize = groupBy(secrets, ({ size }) => String(size))
  const hashes = new Map<string, string>()
  return Effect.fnUntraced(function* ({ info }: Listed, hash: string) {
    for (const { path, inode } of bySize.get(String(info.size)) ?? []) {
      if (inode !== "" && inode === inodeOf(info)) return true
      if (!hashes.has(path)) {
        // By now the name may lead to a FIFO, say.
        const read = Effect.flatMap(fs.stat(path), (now) =>
          now?.kind === "file" && now.size === info.size ? Effect.map(fs.readFile(path), hashOf) : Effect.succeed(""),
        )
        hashes.set(path, yield* Effect.orElseSucceed(read, () => ""))
      }
      if (hashes.get(path) === hash) return true
    }
    return false
  })
}

/** Marks the other names of each secret's inode. */
export const withSecretLinks = (listing: ReadonlyArray<Listed>): ReadonlyArray<Listed> => {
  const linked = listing.filter(({ cover, info }) => cover === "secret" && info.links > 1)
  const inodes = new Set(linked.flatMap(({ info }) => info.identity ?? []))
  if (inodes.size === 0) return listing
  return listing.map((each) =>
    each.cover === "plain" && inodes.has(each.info.identity ?? "") ? { ...each, cover: "secret" } : each,
  )
}

/** Leaves out each new copy of a secret, unless the original has changed and so is stored anyway. */
export const withoutCopies = (
  differences: ReadonlyArray<Difference>,
  withheld: ReadonlySet<string>,
): ReadonlyArray<Difference> => {
  const unchanged = new Set(withheld)
  for (const { before, after } of differences) {
    if (before.kind === "file" && !sameContent(before, after)) unchanged.delete(before.hash)
  }
  return differences.map((difference) => {
    const { before, after } = difference
    const isCopy = before.kind === "absent" && after.kind === "file" && unchanged.has(after.hash)
    return isCopy ? { ...difference, uncovered: "secretCopy" } : difference
  })
}
