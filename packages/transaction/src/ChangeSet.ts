/** What a transaction is asked to do, in bytes. Planners make change sets; only publishing acts on them. */
import type { FileState } from "@emend/fs-service/FileState"
import type { Owner } from "@emend/fs-service/FileSystemService"

/** The name `path` goes from the state that the plan was made from to another. */
export interface Replace {
  readonly kind: "replace"
  /** Absolute, with no symlink among its parents. */
  readonly path: string
  readonly before: FileState
  readonly after: FileState
  /** Set on the destination of a move. The source is a change of its own, to `absent`. */
  readonly movedFrom?: string | undefined
  /** Another file takes the name, so the hard links of the one that had it must keep their content. */
  readonly renewed?: boolean | undefined
  /** Whose the file that comes to this name was. It is theirs again if the system permits. */
  readonly owner?: Owner | undefined
}

/** Bytes are added to an existing file in place, whatever its size, and whoever else is adding to it. */
export interface Append {
  readonly kind: "append"
  readonly path: string
  readonly bytes: Uint8Array
}

/** The reverse of an append, which only a rewind plans: the file ends in `bytes`, from offset `at`, and loses them. */
export interface Retract {
  readonly kind: "retract"
  readonly path: string
  readonly at: number
  readonly bytes: Uint8Array
}

/** One path's part in a transaction. */
export type Change = Replace | Append | Retract

/**
 * Changes that land together or not at all: each path once, in any order. Missing parents are created. A folder goes
 * only if all of its entries go too.
 */
export type ChangeSet = ReadonlyArray<Change>
