/** Files, folders and symlinks held in memory. An inode has no name, so hard links are two names for one object. */
import type { Info, Owner } from "../FileSystemService.ts"

const defaultModes = { file: 0o644, folder: 0o755, symlink: 0o777 }

export class Inode {
  static #count = 0
  static #lastModified = 0

  readonly kind: "file" | "folder" | "symlink"
  readonly identity = `memory:${++Inode.#count}`
  /** Absent while nobody has chosen one, so that a draft's new file can follow the umask when it is published. */
  mode: number | undefined
  owner: Owner | undefined
  links = 1
  modified = 0
  /** Where a symlink points. */
  target = ""
  /** Joined when read, so that many appends take linear time. A piece is never changed. */
  #pieces: Array<Uint8Array> = []
  #size = 0

  constructor(kind: Inode["kind"], mode?: number) {
    this.kind = kind
    this.mode = mode
    this.#touch()
  }

  static file(bytes: Uint8Array, mode?: number): Inode {
    const inode = new Inode("file", mode)
    inode.append(bytes)
    return inode
  }

  static symlink(target: string): Inode {
    const inode = new Inode("symlink")
    inode.target = target
    return inode
  }

  get info(): Info {
    const { kind, mode = defaultModes[kind], owner, links, modified, identity } = this
    return { kind, size: this.#size + Buffer.byteLength(this.target), mode, owner, links, modified, identity }
  }

  /** The content, which the caller must not change. */
  get bytes(): Uint8Array {
    const [first, second] = this.#pieces
    if (first !== undefined && second === undefined) return first
    const joined = Buffer.concat(this.#pieces)
    this.#pieces = [joined]
    return joined
  }

  append(bytes: Uint8Array): void {
    this.#pieces.push(Buffer.from(bytes))
    this.#size += bytes.length
    this.#touch()
  }

  truncate(size: number): void {
    this.#pieces = size === 0 ? [] : [Buffer.concat(this.#pieces, size)]
    this.#size = size
    this.#touch()
  }

  /** No two writes get the same time, so "newest first" has one answer. */
  #touch(): void {
    this.modified = Inode.#lastModified = Math.max(Date.now(), Inode.#lastModified + 0.001)
  }
}
