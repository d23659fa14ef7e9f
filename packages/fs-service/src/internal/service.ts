/** The operations of the contract, and what they take and give. */
import type * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type { Failure } from "./errors.ts"

/** What a layer can do. An operation that it cannot do fails as `Unsupported`. */
export interface Capabilities {
  /** Files hold any bytes. When false, only UTF-8 text can be read and written. */
  readonly bytes: boolean
  /** `setMode` works. Without it, a file still keeps its mode when written or renamed. It is `bytes` if left out. */
  readonly modes?: boolean | undefined
  /** Folders are real: `makeFolder` works, and a file needs its parent. It is `bytes` if left out. */
  readonly folders?: boolean | undefined
  /** `writeFile` works. */
  readonly write: boolean
  /** `list` works. */
  readonly list: boolean
  /** `remove` and `removeFolder` work. */
  readonly remove: boolean
  /** `rename` works, and replaces its target atomically. */
  readonly rename: boolean
  /** `link` and `symlink` work. */
  readonly link: boolean
  /** Syncing makes data survive a power cut. When false, a sync does nothing. */
  readonly sync: boolean
  /** Files outlive this process, so journals and checkpoints should too. */
  readonly persistent: boolean
  /** Programs on this machine, such as ripgrep, see these files at these paths. */
  readonly shared: boolean
}

/** Whether a layer can set modes. @unstable */
export const hasModes = ({ bytes, modes = bytes }: Capabilities): boolean => modes

/** Whether a layer's folders are real, and can be made. @unstable */
export const hasFolders = ({ bytes, folders = bytes }: Capabilities): boolean => folders

/** What a path names. The last three are never opened. */
export type Kind = "file" | "folder" | "symlink" | "fifo" | "socket" | "device"

/** The user and group that own a file. */
export interface Owner {
  readonly uid: number
  readonly gid: number
}

/** Extended attributes, with their values in base64. On Linux an ACL is one of them. */
export type Attributes = Readonly<Record<string, string>>

/** What `attributes` could learn. */
export interface FoundAttributes {
  readonly values: Attributes
  /** If false there may be more, such as an ACL, so the file is changed in place and never replaced. */
  readonly complete: boolean
}

/** What `stat` tells about a path. */
export interface Info {
  readonly kind: Kind
  readonly size: number
  /** Permission bits, without the file type. */
  readonly mode: number
  readonly owner?: Owner | undefined
  /** How many hard links the file has. */
  readonly links: number
  /** Milliseconds since 1970. It orders search results, and never decides whether a file changed. */
  readonly modified: number
  /** When anything about it last changed, if no program can set that. Without it, tracking reads every file each time. */
  readonly changed?: number | undefined
  /** When it was made, if a rename leaves that alone. With `identity`, it lets tracking follow a rename. */
  readonly created?: number | undefined
  /** Equal for two names of one file, such as hard links, or two spellings on a disk that ignores case. */
  readonly identity?: string | undefined
}

/** One name in a folder. */
export interface Entry {
  readonly name: string
  readonly kind: Kind
}

/** How `writeFile` writes. By default it replaces the content in place, creating the file if needed. */
export interface WriteOptions {
  /** `"create"` fails as `AlreadyExists` if the name is taken; `"append"` adds to the end. */
  readonly how?: "replace" | "create" | "append" | undefined
  /** The exact mode, whatever the umask. A layer without `modes` ignores it. */
  readonly mode?: number | undefined
  readonly owner?: Owner | undefined
  /** For a new file. It gets these, and no ACL from its folder. */
  readonly attributes?: Attributes | undefined
  /** The `modified` time to leave it with. A layer that cannot set one ignores it. */
  readonly modified?: number | undefined
  /** Sync the content before returning. The file's name is made durable by `syncFolder`. */
  readonly sync?: boolean | undefined
}

/** A program to run beside the files. Its arguments are a list, and never pass through a shell unquoted. */
export interface Command {
  readonly program: string
  readonly args: ReadonlyArray<string>
  readonly cwd?: string | undefined
  /** Added to the environment there. */
  readonly env?: Readonly<Record<string, string>> | undefined
  /** Its standard input. */
  readonly input?: string | undefined
}

/** How a program ended, and all that it printed. */
export interface Output {
  readonly exitCode: number
  readonly stdout: Buffer
  readonly stderr: Buffer
}

/** What a layer provides. Every path is absolute. */
export interface Service {
  readonly capabilities: Capabilities
  /**
   * Names these files among all that share a state folder, such as by a sandbox's id. Locks, history and records of
   * reads are kept by identity and root. A layer that is `shared` is `THIS_MACHINE` unless it says otherwise.
   */
  readonly identity?: string | undefined
  /** What `~` stands for. Without it, only a layer that is `shared` has a home folder: this user's. */
  readonly home?: string | undefined
  /** Describes the name itself, so a symlink is a symlink. `undefined` if nothing is there, or a parent is a file. */
  stat(path: string): Effect.Effect<Info | undefined, Failure>
  /** The path of an existing file, with every symlink resolved and spelled as it is stored. */
  realPath(path: string): Effect.Effect<string, Failure>
  /** Those of a file or a folder. A layer whose files have none leaves this out, and is never given any. */
  attributes?(path: string): Effect.Effect<FoundAttributes, Failure>
  /** Those of some paths that are sure to have no ACL, by slower means. Asked only where `attributes` is incomplete. */
  lackingAcl?(paths: ReadonlyArray<string>): Effect.Effect<ReadonlySet<string>, Failure>
  /** The mode that a file has once it is given this one, on a disk that cannot store them all. */
  storedMode?(mode: number): number
  readLink(path: string): Effect.Effect<string, Failure>
  readFile(path: string): Effect.Effect<Uint8Array, Failure>
  /** The bytes from `start` up to but not including `end`, in constant memory. */
  stream(path: string, range?: { readonly start?: number; readonly end?: number }): Stream.Stream<Uint8Array, Failure>
  /** A folder's entries, in any order. */
  list(path: string): Effect.Effect<ReadonlyArray<Entry>, Failure>
  /** Follows a symlink, unless it is told to `"create"`. The parent must exist. */
  writeFile(path: string, bytes: Uint8Array, options?: WriteOptions): Effect.Effect<void, Failure>
  /** Cuts a file to `size` bytes, and syncs it. */
  truncate(path: string, size: number): Effect.Effect<void, Failure>
  setMode(path: string, mode: number): Effect.Effect<void, Failure>
  /** Makes one folder, whose parent exists. It is given to `owner` if the system permits. */
  makeFolder(path: string, mode?: number, owner?: Owner, attributes?: Attributes): Effect.Effect<void, Failure>
  /** Removes a file or a symlink. */
  remove(path: string): Effect.Effect<void, Failure>
  /** Removes an empty folder. */
  removeFolder(path: string): Effect.Effect<void, Failure>
  rename(from: string, to: string): Effect.Effect<void, Failure>
  /** Gives the file `existing` a second name; fails as `AlreadyExists` if `path` is taken. */
  link(existing: string, path: string): Effect.Effect<void, Failure>
  /** Makes a link. It is given to `owner` if the system permits. */
  symlink(target: string, path: string, owner?: Owner): Effect.Effect<void, Failure>
  /** Makes a file's content and mode durable. */
  syncFile(path: string): Effect.Effect<void, Failure>
  /** Makes the names in a folder durable. */
  syncFolder(path: string): Effect.Effect<void, Failure>
  /** For files that are not `shared`: runs a program that sees them. Any exit code is a success. */
  run?(command: Command): Effect.Effect<Output, Failure>
}
