/** Many small contents in one file, which costs one sync: a line that lists them, then their bytes in that order. */
import { hashOf } from "@emend/fs-service/FileState"
import { view } from "../bytes.ts"
import { type Content, jsonLines, PackList, parse } from "../formats.ts"

export type Item = readonly [name: string, bytes: Uint8Array]

/** One content's place in a pack. */
export interface Member extends Content {
  readonly offset: number
}

const FEWEST = 16
const MOST = 256
const LARGEST_MEMBER = 64 * 1024

/** No pack's list is longer. */
export const LIST_BYTES = 32 * 1024

export const isPackName = (name: string): boolean => /^[0-9a-f]{64}\.pack$/.test(name)

const packOf = (members: ReadonlyArray<Item>): Item => {
  const list = jsonLines([members.map(([hash, bytes]) => ({ hash, size: bytes.length }))])
  return [`${hashOf(list)}.pack`, Buffer.concat([list, ...members.map(([, bytes]) => bytes)])]
}

/** The files in which to store these contents: packs where that pays, and otherwise one for each hash. */
export const filesFor = (contents: ReadonlyArray<Item>): ReadonlyArray<Item> => {
  const files = contents.filter(([, bytes]) => bytes.length > LARGEST_MEMBER)
  const small = contents.filter(([, bytes]) => bytes.length <= LARGEST_MEMBER)
  for (let first = 0; first < small.length; first += MOST) {
    const members = small.slice(first, first + MOST)
    files.push(...(members.length < FEWEST ? members : [packOf(members)]))
  }
  return files
}

/** What the pack that starts with `head` claims to hold. A torn list claims nothing. */
export const membersOf = (head: Uint8Array): ReadonlyArray<Member> => {
  let end = view(head).indexOf("\n") + 1
  const list = parse(PackList, view(head).toString("utf8", 0, end)) ?? []
  return list.map(({ hash, size }) => ({ hash, size, offset: (end += size) - size }))
}
