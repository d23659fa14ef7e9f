/**
 * A simulated disk. Its failure model:
 *
 * - A file's content and mode are durable only once that file is synced. At a power cut, what was written since is
 *   dropped, kept, cut short, or kept with blocks of zeros.
 * - A name is durable only once its folder is synced; for a rename, the folder that it went to. At a power cut each
 *   other name operation is kept or dropped by itself. A rename is atomic, and operations on one name keep their order.
 * - Syncing a file does not make its name durable, nor the reverse.
 *
 * Before every system call the disk asks `onCall`, which may fail the call, change files as another program would, or
 * copy the disk as a crash at that moment would leave it. Syncs yield, so that concurrent work interleaves.
 */
import { FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { createHash } from "node:crypto"
import { posix } from "node:path"

const NOTHING = new Uint8Array()
const READS = new Set(["stat", "realPath", "readLink", "read", "list"])

class Refusal extends Error {}

/** A seeded source of numbers from 0 up to 1. */
export const seeded = (seed) => () => {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0
  return (Math.imul(seed ^ (seed >>> 15), 2_246_822_519) >>> 0) / 2 ** 32
}

const newNode = (id, kind, fields) => {
  const node = { id, kind, data: NOTHING, mode: kind === "folder" ? 0o755 : 0o644, uid: 0, links: 0, ...fields }
  const names = kind === "folder" ? { names: new Map(), durableNames: new Map() } : {}
  return { ...node, ...names, durable: { data: NOTHING, mode: node.mode }, modified: 0 }
}

/** What a power cut leaves of content that was not synced. */
const tear = (durable, live, random) => {
  const fate = random()
  if (fate < 0.25) return durable
  const truncated = Buffer.compare(live, durable.subarray(0, live.length)) === 0
  if (fate >= 0.75 || truncated) return live
  const appended = Buffer.compare(durable, live.subarray(0, durable.length)) === 0
  const safe = appended ? durable.length : 0
  const at = safe + Math.floor(random() * (live.length - safe))
  if (fate < 0.5) return live.subarray(0, at)
  return Uint8Array.from(live).fill(0, at, at + 1 + Math.floor(random() * 200))
}

export class Disk {
  /** Returns a reason to fail the call with, or nothing. */
  onCall = (_call) => undefined
  /** Returns true for a sync that should do nothing. */
  ignoresSync = (_call) => false

  constructor(options = {}, image = { root: newNode(1, "folder"), pending: [], clock: 1 }) {
    this.options = options
    this.image = image
    this.fs = this.#service()
  }

  /** The disk as a killed process leaves it: nothing is lost yet, and nothing more is durable. */
  afterKill() {
    return new Disk(this.options, structuredClone(this.image))
  }

  afterPowerCut(random) {
    const disk = this.afterKill()
    disk.#flush(() => random() >= 0.5)
    disk.image.pending = []
    const seen = new Set()
    const reboot = (node) => {
      if (seen.has(node)) {
        node.links++
        return
      }
      seen.add(node)
      node.links = 1
      if (Buffer.compare(node.data, node.durable.data) !== 0) node.data = tear(node.durable.data, node.data, random)
      if (node.mode !== node.durable.mode && random() < 0.5) node.mode = node.durable.mode
      node.durable = { data: node.data, mode: node.mode }
      if (node.kind !== "folder") return
      node.names = new Map(node.durableNames)
      for (const entry of node.names.values()) reboot(entry.node)
    }
    reboot(disk.image.root)
    return disk
  }

  /** Equal for two disks that hold the same names and content, durable or not. */
  fingerprint() {
    const digest = createHash("sha1")
    const visit = (name, node) => {
      digest.update(`${name}:${node.id}:${node.mode}:${node.data.length}:`).update(node.data)
      for (const entry of node.names?.values() ?? []) visit(`${name}/${entry.name}`, entry.node)
    }
    visit("", this.image.root)
    return digest.digest("hex")
  }

  /** Runs file operations at once and unobserved, as another program would, and makes them durable if asked. */
  outside(use, { durable = false } = {}) {
    const quiet = new Disk({ ...this.options, blocking: true, noLinks: false, noChown: false }, this.image)
    const result = Effect.runSync(use(quiet.fs))
    if (durable) this.image = Object.assign(this.image, this.afterPowerCut(() => 0.99).image)
    return result
  }

  /** Makes the chosen name operations durable, with all earlier ones on the same names. */
  #flush(chosen) {
    const slots = new Set()
    const kept = new Set()
    for (const operation of this.image.pending.toReversed()) {
      const names = operation.map(({ folder, key }) => `${folder.id}/${key}`)
      if (!chosen(operation) && !names.some((name) => slots.has(name))) continue
      kept.add(operation)
      for (const name of names) slots.add(name)
    }
    for (const { folder, key, entry } of this.image.pending.filter((operation) => kept.has(operation)).flat()) {
      if (entry) folder.durableNames.set(key, entry)
      else folder.durableNames.delete(key)
    }
    this.image.pending = this.image.pending.filter((operation) => !kept.has(operation))
  }

  #find(path, follow, depth = 0) {
    if (depth > 16) throw new Refusal("Loop")
    if (path === "/") return { node: this.image.root, real: "/" }
    const parent = this.#find(posix.dirname(path), true, depth)
    if (parent.node?.kind !== "folder") throw new Refusal(parent.node ? "NotAFolder" : "NotFound")
    const name = posix.basename(path)
    const key = this.options.caseInsensitive ? name.toLowerCase() : name
    const entry = parent.node.names.get(key)
    if (follow && entry?.node.kind === "symlink") {
      return this.#find(posix.resolve(parent.real, entry.node.target), true, depth + 1)
    }
    return { folder: parent.node, key, name, node: entry?.node, real: posix.join(parent.real, entry?.name ?? name) }
  }

  #existing(path, follow, kind) {
    const place = this.#find(path, follow)
    if (place.node === undefined) throw new Refusal("NotFound")
    if (kind && place.node.kind !== kind) throw new Refusal(kind === "folder" ? "NotAFolder" : "IsAFolder")
    return place
  }

  /** One atomic operation that points each place at a node, or at nothing. */
  #bind(...bindings) {
    const operation = bindings.map(([{ folder, key, name }, node]) => {
      const old = folder.names.get(key)
      if (old) old.node.links--
      if (node) node.links++
      if (node) folder.names.set(key, { name, node })
      else folder.names.delete(key)
      return { folder, key, entry: node && { name, node } }
    })
    this.image.pending.push(operation)
  }

  #add(path, node) {
    const place = this.#find(path, false)
    if (place.node) throw new Refusal("AlreadyExists")
    this.#bind([place, node])
    return node
  }

  #make = (path, kind, fields) => this.#add(path, newNode(++this.image.clock, kind, fields))

  #store(node, data) {
    node.data = data
    node.modified = ++this.image.clock
  }

  #call(name, path, run, onFault) {
    return Effect.suspend(() => {
      const reason = this.onCall({ name, path, writes: !READS.has(name) })
      try {
        if (reason === undefined) return Effect.succeed(run())
        onFault?.()
        throw new Refusal(reason)
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
        return Effect.fail(new FileSystemError({ reason: error.message, operation: name, path }))
      }
    })
  }

  /** A sync that reports a failure may have worked all the same, and here it has if `syncsDespiteFailure`. */
  #sync(name, path, find) {
    const run = () => {
      const node = find()
      if (this.ignoresSync({ name, path })) return
      node.durable = { data: node.data, mode: node.mode }
      if (node.kind === "folder") this.#flush((operation) => operation.at(-1).folder === node)
    }
    const call = this.#call(name, path, run, () => this.options.syncsDespiteFailure && run())
    return Effect.uninterruptible(this.options.blocking ? call : Effect.andThen(Effect.yieldNow, call))
  }

  #writeFile = Effect.fnUntraced(function* (disk, path, bytes, { how = "replace", mode, owner, sync } = {}) {
    if (owner && owner.uid !== 0 && disk.options.noChown) {
      return yield* new FileSystemError({ reason: "PermissionDenied", operation: "set the owner of", path })
    }
    const node = yield* disk.#call("open", path, () => {
      const found = how === "create" ? undefined : disk.#find(path, true).node
      if (found?.kind === "folder") throw new Refusal("IsAFolder")
      const opened = found ?? disk.#make(path, "file", { mode: mode ?? 0o644, uid: owner?.uid ?? 0 })
      if (how === "replace") disk.#store(opened, NOTHING)
      opened.mode = mode ?? opened.mode
      return opened
    })
    const add = (part) => disk.#store(node, Uint8Array.from(Buffer.concat([node.data, part])))
    const half = () => add(bytes.subarray(0, bytes.length >> 1))
    yield* disk.#call("write", path, () => add(bytes), half)
    if (sync) yield* disk.#sync("syncFile", path, () => node)
  }, Effect.uninterruptible)

  #service() {
    const read = (path) => this.#call("read", path, () => this.#existing(path, true, "file").node.data)
    const syncFile = (path) => this.#sync("syncFile", path, () => this.#existing(path, true).node)
    const able = ["bytes", "write", "list", "remove", "rename", "link", "sync", "persistent", "shared"]
    const describe = ({ kind, data, mode, uid, links, modified, id }) => {
      return { kind, size: data.length, mode, owner: { uid, gid: 0 }, links, modified, identity: String(id) }
    }
    // Folders that are laid from outside are those of a container's image, which cannot be renamed.
    const inImage = this.options.layered && this.options.blocking
    const mountOf = (path) => this.options.mounts?.find((mount) => path.startsWith(`${mount}/`))
    return {
      ...(this.options.hiddenAttributes && {
        attributes: () => Effect.succeed({ values: {}, complete: false }),
        lackingAcl: (paths) => Effect.succeed(new Set(paths)),
      }),
      capabilities: Object.fromEntries(able.map((name) => [name, true])),
      stat: (path) =>
        this.#call("stat", path, () => {
          try {
            return describe(this.#existing(path, false).node)
          } catch {
            return undefined
          }
        }),
      realPath: (path) => this.#call("realPath", path, () => this.#existing(path, true).real),
      readLink: (path) => this.#call("readLink", path, () => this.#existing(path, false).node.target),
      readFile: read,
      stream: (path, { start, end } = {}) =>
        Stream.fromEffect(Effect.map(read(path), (bytes) => bytes.subarray(start, end))),
      list: (path) =>
        this.#call("list", path, () =>
          [...this.#existing(path, true, "folder").node.names.values()].map(({ name, node }) => ({
            name,
            kind: node.kind,
          })),
        ),
      writeFile: (path, bytes, options) =>
        // Like the local layer, it removes a file that it created and could not fill.
        Effect.tapError(this.#writeFile(this, path, bytes, options), ({ operation }) =>
          options?.how === "create" && (operation === "write" || operation === "syncFile")
            ? Effect.ignore(this.fs.remove(path))
            : Effect.void,
        ),
      truncate: (path, size) =>
        this.#call("truncate", path, () => {
          const { node } = this.#existing(path, true, "file")
          this.#store(node, node.data.subarray(0, size))
        }).pipe(Effect.andThen(syncFile(path)), Effect.uninterruptible),
      setMode: (path, mode) => this.#call("setMode", path, () => void (this.#existing(path, true).node.mode = mode)),
      makeFolder: (path, mode = 0o755) =>
        this.#call("makeFolder", path, () => void this.#make(path, "folder", { mode, inImage })),
      symlink: (target, path) => this.#call("symlink", path, () => void this.#make(path, "symlink", { target })),
      link: (existing, path) =>
        this.#call("link", path, () => {
          if (mountOf(existing) !== mountOf(path)) throw new Refusal("CrossDevice")
          if (this.options.noLinks) throw new Refusal("PermissionDenied")
          this.#add(path, this.#existing(existing, false).node)
        }),
      remove: (path) =>
        this.#call("remove", path, () => {
          const place = this.#existing(path, false)
          if (place.node.kind === "folder") throw new Refusal("IsAFolder")
          this.#bind([place])
        }),
      removeFolder: (path) =>
        this.#call("removeFolder", path, () => {
          const place = this.#existing(path, false, "folder")
          if (place.node.names.size > 0) throw new Refusal("NotEmpty")
          this.#bind([place])
        }),
      rename: (from, to) =>
        this.#call("rename", to, () => {
          const [source, target] = [this.#existing(from, false), this.#find(to, false)]
          if (mountOf(from) !== mountOf(to) || source.node.inImage) throw new Refusal("CrossDevice")
          if (target.node === source.node) return
          if (target.node?.kind === "folder") throw new Refusal("IsAFolder")
          if (target.node && source.node.kind === "folder") throw new Refusal("NotAFolder")
          this.#bind([source], [target, source.node])
        }),
      syncFile,
      syncFolder: (path) => this.#sync("syncFolder", path, () => this.#existing(path, true, "folder").node),
    }
  }
}
