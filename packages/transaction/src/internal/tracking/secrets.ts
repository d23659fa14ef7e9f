/** A secret stays one under another name, be that by a move, a copy or a hard link. Pure. */
import type { Listed } from "../../Tracking.ts"
import { sameContent } from "../history/entry.ts"
import type { Difference } from "./formats.ts"
import type { Find } from "./pack.ts"
import type { Rows } from "./rows.ts"

/** The hashes of the secrets among these rows, apart from what an ordinary file has too, such as their template. */
export const withheldIn = (rows: Rows, placeOf: Find): ReadonlySet<string> => {
  const hashes = new Set<string>()
  rows.forEach(({ secret, size, content }) => secret && size > 0 && !placeOf(content) && hashes.add(content))
  return hashes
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
