/** What a plan moves or deletes by renaming, without reading it. */
import type { Unread as State } from "@emend/fs-service/FileState"
import { FileSystemService, type Kind } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { canStage } from "@emend/transaction/Transactions"

/** A file, or a folder with all that it holds. An entry that the plan goes on to use gets a slot of its own. */
export interface Unread {
  readonly from: string
  /** Absent for a delete. */
  readonly to?: string | undefined
  /** Its entries, parents first, by what follows `from` in their paths. Its own is the empty string. */
  readonly entries: ReadonlyMap<string, State["type"]>
  /** In bytes, for a delete. */
  readonly size?: number | undefined
}

export const typeOf = (kind: Kind): State["type"] => (kind === "folder" || kind === "symlink" ? kind : "file")

/** Files that are only in memory, as a draft's are, go entry by entry. */
export const canRename = FileSystemService.useSync(
  ({ capabilities }) => canStage(capabilities) && capabilities.persistent,
)

/** The one that has this path among its entries, at either end. */
export const holding = (all: ReadonlySet<Unread>, path: string) => {
  for (const unread of all) {
    const end = [unread.from, unread.to].find((each) => each !== undefined && isWithin(each, path))
    const tail = end === undefined ? undefined : path.slice(end.length)
    if (tail !== undefined && unread.entries.has(tail)) return { unread, tail }
  }
  return undefined
}
