/** From the text of a path, as a model or a person gives it, to the file that it means. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { homedir } from "node:os"
import * as Path from "node:path"
import { type Failure, FileSystemError, type FileSystemService, type Info } from "./FileSystemService.ts"
import { fromNative, toNative } from "./internal/nativeName.ts"
import * as NearPaths from "./internal/nearPaths.ts"
import { maxLinks, namesIn } from "./internal/store.ts"
import * as WindowsPath from "./internal/windowsPath.ts"
import * as SideBySide from "./SideBySide.ts"

type Service = FileSystemService["Service"]

/** The folders that make up a workspace, as real paths. */
export interface Roots {
  readonly root: string
  readonly others: ReadonlyArray<string>
}

/** A path in its three meanings. */
export interface WorkspacePath {
  /** Absolute and normalised, with symlinks left as they are unless `..` follows them. */
  readonly given: string
  /** With its parents resolved and its last name as given: what deleting and moving act on. */
  readonly entry: string
  /** Fully resolved, even if it does not exist yet: the file's identity, and what reading and writing act on. */
  readonly real: string
  /** What is at `real`. */
  readonly info: Info | undefined
  /** Why Windows calls for asking first. Such a path has not been touched, so it is unresolved and has no `info`. */
  readonly risky?: string | undefined
}

/** The text cannot be a path. */
export class InvalidPath extends Schema.TaggedError<InvalidPath>()("InvalidPath", {
  path: Schema.String,
  reason: Schema.String,
}) {
  override get message(): string {
    const shown = JSON.stringify(this.path.length > 200 ? `${this.path.slice(0, 200)}…` : this.path)
    return `${shown} is not a valid path: ${this.reason}. Give a path that is absolute, or relative to the root.`
  }
}

const onWindows = process.platform === "win32"

const longestPath = onWindows ? 32_767 : 4096

const flawOf = (input: string): string | undefined => {
  if (input === "") return "it is empty"
  if (input.includes("\0")) return "it contains a NUL character"
  return input.length > longestPath ? `it is longer than ${longestPath} characters` : undefined
}

/** What `~` stands for on a file system, if anything. This user's home means nothing in a sandbox. */
export const homeOf = (fs: Service): string | undefined => fs.home ?? (fs.capabilities.shared ? homedir() : undefined)

/** Where `input` starts, and its way from there. */
const partsOf = (fs: Service, root: string, input: string): readonly [start: string | undefined, way: string] => {
  if (input === "~" || input.startsWith("~/") || input.startsWith(`~${Path.sep}`))
    return [homeOf(fs), `.${input.slice(1)}`]
  return [root, onWindows ? WindowsPath.fromShell(input) : input]
}

/** Resolves name by name, so that it can go on where a name is missing or a link dangles. */
const resolveMissing = Effect.fnUntraced(function* (fs: Service, path: string): Effect.fn.Return<string, Failure> {
  const names = namesIn(path)
  let existing = Path.parse(path).root
  const missing: Array<string> = []
  let links = 0
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    if (missing.length > 0) {
      if (name === "..") missing.pop()
      else missing.push(name)
      continue
    }
    const next = Path.join(existing, name)
    const info = yield* fs.stat(next)
    if (info === undefined) missing.push(name)
    else if (info.kind !== "symlink") existing = next
    else {
      if (++links > maxLinks) return yield* new FileSystemError({ reason: "Loop", operation: "resolve", path })
      const target = yield* fs.readLink(next)
      if (Path.isAbsolute(target)) existing = Path.parse(Path.resolve(existing, target)).root
      names.unshift(...namesIn(target))
    }
  }
  return Path.join(existing === Path.parse(existing).root ? existing : yield* fs.realPath(existing), ...missing)
})

const orIfMissing = (real: Effect.Effect<string, Failure>, instead: () => Effect.Effect<string, Failure>) =>
  Effect.catchTag(real, "FileSystemError", (error) =>
    error.reason === "NotFound" || error.reason === "NotAFolder" ? instead() : Effect.fail(error),
  )

const realOf = (fs: Service, path: string) => orIfMissing(fs.realPath(path), () => resolveMissing(fs, path))

/** For a name at which there is nothing, not even a link. Its folder is nearly always there. */
const realOfFree = (fs: Service, path: string) =>
  orIfMissing(
    Effect.map(fs.realPath(Path.dirname(path)), (folder) => Path.join(folder, Path.basename(path))),
    () => resolveMissing(fs, path),
  )

/** Normalises a path as POSIX does, where `..` after a symlink leads to the parent of its target. */
const climb = Effect.fnUntraced(function* (fs: Service, start: string, way: string) {
  let path = Path.isAbsolute(way) ? Path.sep : Path.resolve(start)
  for (const name of namesIn(way)) {
    if (name === ".." && (yield* fs.stat(path))?.kind === "symlink") path = yield* realOf(fs, path)
    path = Path.join(path, name)
  }
  return path
})

/**
 * Resolves `input`, which may start with `~`, against `root`. A symlink that leads round in a loop is its own `real`,
 * so that it can still be deleted. Pass `approved` to resolve a path that came back `risky`, once a person has agreed.
 */
export const resolve = Effect.fnUntraced(function* (
  fs: Service,
  root: string,
  input: string,
  options?: { readonly approved?: boolean | undefined },
): Effect.fn.Return<WorkspacePath, InvalidPath | Failure> {
  const reason = flawOf(input)
  if (reason !== undefined) return yield* new InvalidPath({ path: input, reason })
  const [start, way] = partsOf(fs, root, input)
  if (start === undefined) return yield* new InvalidPath({ path: input, reason: "this file system has no home folder" })
  const mayLeaveLink = way.includes("..") && fs.capabilities.link && !onWindows
  const given = mayLeaveLink ? yield* climb(fs, start, way) : Path.resolve(start, way)
  const flaw = onWindows ? WindowsPath.flawOf(given) : undefined
  if (flaw !== undefined) return yield* new InvalidPath({ path: input, reason: flaw })
  const risky = onWindows && !options?.approved ? WindowsPath.riskOf(root, given) : undefined
  if (risky !== undefined) return { given, entry: given, real: given, info: undefined, risky }

  // Most paths are their own real paths, so both questions are asked at once.
  const [found, there] = yield* SideBySide.both(Effect.result(fs.realPath(given)), Effect.result(fs.stat(given)))
  const isFree = there._tag === "Success" && there.success === undefined
  const resolving = orIfMissing(Effect.fromResult(found), () => (isFree ? realOfFree : resolveMissing)(fs, given))
  const resolved = yield* Effect.catchTag(resolving, "FileSystemError", (error) =>
    error.reason === "Loop" ? Effect.undefined : Effect.fail(error),
  )
  const entry = resolved === given ? given : Path.join(yield* realOf(fs, Path.dirname(given)), Path.basename(given))
  const real = resolved ?? entry
  return { given, entry, real, info: yield* real === given ? Effect.fromResult(there) : fs.stat(real) }
})

/**
 * The one existing path that differs from a missing one only in Unicode form, quote style, kind of space or spaces
 * around a name. It is absolute and unresolved: resolve and authorise it like any other input.
 */
export const lookalike = Effect.fnUntraced(function* (
  fs: Service,
  path: WorkspacePath,
  visible: (path: string) => boolean,
): Effect.fn.Return<string | undefined> {
  let found = yield* NearPaths.lookingLike(fs, path.given, visible)
  // A space before an absolute path has made it a relative one.
  const padded = /\/\s+(\/.*)$/s.exec(path.given)?.[1]
  if (found.length === 0 && padded !== undefined) found = yield* NearPaths.lookingLike(fs, padded, visible)
  // A dangling link looks like itself.
  return found.length === 1 && found[0] !== path.given ? found[0] : undefined
})

/** Up to three existing paths that a missing one may have meant, absolute and nearest first. The work is bounded. */
export const suggest = Effect.fnUntraced(function* (
  fs: Service,
  root: string,
  path: WorkspacePath,
  visible: (path: string) => boolean,
): Effect.fn.Return<Array<string>> {
  const [near, elsewhere] = yield* SideBySide.both(
    NearPaths.misspelledAs(fs, path.given, visible),
    NearPaths.namesakesOf(fs, root, path.given, visible),
  )
  return [...new Set([...near, ...elsewhere])].filter((other) => other !== path.given).slice(0, 3)
})

/** Whether `path` is `folder` or lies inside it. Both are absolute and normalised; symlinks are not looked at. */
export const isWithin = (folder: string, path: string): boolean => {
  const [outer, inner] = onWindows ? [folder.toLowerCase(), path.toLowerCase()] : [folder, path]
  return inner === outer || inner.startsWith(outer.endsWith(Path.sep) ? outer : outer + Path.sep)
}

/** A path as results show it: relative with `/` inside the root, `.` for the root itself, and else absolute. */
export const display = (root: string, path: string): string => {
  if (!isWithin(root, path)) return path
  const relative = path.slice(root.endsWith(Path.sep) ? root.length : root.length + 1).replaceAll(Path.sep, "/")
  // Given back as input, a bare `~` would mean the home folder.
  return /^~(?:\/|$)/.test(relative) ? `./${relative}` : relative || "."
}

/** The path that stands for a name's bytes, as another program prints them. They need not be UTF-8. */
export const fromBytes: (bytes: Buffer) => string = fromNative

/**
 * The bytes that a path stands for.
 * @unstable
 */
export const toBytes = (path: string): Buffer => Buffer.from(toNative(path))
