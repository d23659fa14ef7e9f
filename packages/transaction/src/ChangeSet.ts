/** What a transaction is asked to do, in bytes. Planners make change sets; only publishing acts on them. @unstable */
import type { FileState } from "@emend/fs-service/FileState"
import type { Attributes, Kind, Owner } from "@emend/fs-service/FileSystemService"

/** Something that was deleted by moving it into the state folder, unread. */
export interface Kept {
  /** Its name there. A delete may leave the choice to publishing. */
  readonly id?: string | undefined
  /** How many bytes it holds. */
  readonly size: number
  /** Of its names and content when it was brought back, by which a redo knows it again. */
  readonly digest?: string | undefined
  /** Of its names, sizes and times when it went, by which a rewind tells that it was written to since. */
  readonly stamp?: string | undefined
  /** What a folder that is brought back holds, by what follows its own path in theirs. */
  readonly entries?: ReadonlyMap<string, Kind> | undefined
}

/**
 * The name `path` goes from the state that the plan was made from to another. From `unread` to `absent` and from
 * `absent` to `unread` are the two ends of a rename, which takes along whatever is there by then.
 */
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
  /** It is written in place even if it has no other name now, since the history knows it by its inode. */
  readonly keepsInode?: boolean | undefined
  /** Only the mode changes, and the history is not to keep the content, which may be a secret. */
  readonly modeOnly?: boolean | undefined
  /** Whose the file that comes to this name was. It is theirs again if the system permits. */
  readonly owner?: Owner | undefined
  /** The attributes that it had. Without them, it takes those of the file that it was moved from or replaces. */
  readonly attributes?: Attributes | undefined
  /** Why an ACL that it may have had is not among them. It then gets a narrower mode, and the result says so. */
  readonly lostAcl?: "unreadable" | "unrecorded" | undefined
  /** When it was last modified, if it comes back just as it was deleted. */
  readonly modified?: number | undefined
  /** Set by tracking, for a file that went and had other names. */
  readonly inode?: string | undefined
  /** Another name that it still has. */
  readonly linkTo?: string | undefined
  /** Where that file is now, if it moves but not to a free name, or not from one that stays free. */
  readonly origin?: string | undefined
  /** The other end of this rename is in the state folder. */
  readonly kept?: Kept | undefined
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
 * only if all of its entries go too, or if it goes `unread`. Where there are renames, what exists is named as it is
 * before them and what is new as it is after them, so a path can come once in each sense, and once more to be renamed.
 */
export type ChangeSet = ReadonlyArray<Change>

/**
 * Whether a path lies among installed packages, whose files may be hard links into a store that other projects share.
 * A change there gives the name a file of its own.
 */
export const isInstalled = (path: string): boolean => /[\\/](node_modules|site-packages|dist-packages)[\\/]/i.test(path)
