/** The reading half of the contract, from a host's functions. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Path from "node:path"
import * as SideBySide from "../../SideBySide.ts"
import { type Failure, Unsupported } from "../errors.ts"
import type { Entry, Info } from "../service.ts"
import { bytesOf, type Call, failing } from "./calls.ts"
import type { Functions } from "./functions.ts"

/** As in Linux. */
const MOST_LINKS = 40

const CHUNK_BYTES = 256 * 1024

const ancestry = (path: string): Array<string> =>
  Path.dirname(path) === path ? [] : [...ancestry(Path.dirname(path)), path]

export type Reading = ReturnType<typeof makeReading>

export const makeReading = (host: Functions, call: Call) => {
  const stat = Effect.fnUntraced(function* (path: string): Effect.fn.Return<Info | undefined, Failure> {
    const found = yield* call("inspect", path, () => host.stat(path)).pipe(
      Effect.catchTag("FileSystemError", (error) =>
        error.reason === "NotFound" || error.reason === "NotAFolder" ? Effect.undefined : Effect.fail(error),
      ),
    )
    if (!found) return undefined
    const { kind, size, mode, owner, links = 1, modified = 0, identity } = found
    if (mode === undefined && host.setMode && kind === "file") {
      return yield* failing("Other", "inspect", path, "a layer that has setMode must give a file's mode from stat")
    }
    return { kind, size, mode: (mode ?? (kind === "file" ? 0o644 : 0o755)) & 0o7777, owner, links, modified, identity }
  })

  /** Most APIs have errors of their own, so what is at the path tells what such an error meant. */
  const explained = <A>(kind: "file" | "folder", path: string, effect: Effect.Effect<A, Failure>) =>
    Effect.catchTag(
      effect,
      "FileSystemError",
      Effect.fnUntraced(function* (error) {
        if (error.reason !== "Other") return yield* error
        const found = (yield* Effect.mapError(stat(path), () => error))?.kind
        if (found === kind || found === "symlink") return yield* error
        const reason = found === undefined ? "NotFound" : found === "folder" ? "IsAFolder" : "NotAFolder"
        return yield* failing(reason, error.operation, path)
      }),
    )

  const readLink = (path: string): Effect.Effect<string, Failure> => {
    const read = host.readLink?.bind(host)
    const operation = "read the link"
    return read ? call(operation, path, () => read(path)) : Effect.fail(new Unsupported({ operation, path }))
  }

  /** Follows the names of `way` from the real folder `from`. Up to the first link or `..`, all are looked at together. */
  const follow = Effect.fnUntraced(function* (
    from: string,
    way: ReadonlyArray<string>,
    links: number,
  ): Effect.fn.Return<string, Failure> {
    if (way.length === 0) return from
    if (way[0] === "..") return yield* follow(Path.dirname(from), way.slice(1), links)
    const names = way.includes("..") ? way.slice(0, way.indexOf("..")) : way
    const end = Path.join(from, ...names)
    const paths = ancestry(end).slice(-names.length)
    const infos = yield* SideBySide.forEach(paths, (path) => Effect.result(stat(path)))
    const at = infos.findIndex((info) => info._tag === "Success" && info.success?.kind === "symlink")
    const link = paths[at]
    if (link === undefined) {
      // A sandbox may not show the folders above its workspace, but one that fails to answer may be a link.
      if ((yield* Effect.forEach(infos, Effect.fromResult)).at(-1) === undefined)
        return yield* failing("NotFound", "resolve", end)
      return yield* follow(end, way.slice(names.length), links)
    }
    yield* Effect.forEach(infos.slice(0, at), Effect.fromResult)
    if (links === MOST_LINKS) return yield* failing("Loop", "resolve", link)
    return yield* resolve(Path.dirname(link), yield* readLink(link), way.slice(at + 1), links + 1)
  })

  const resolve = (from: string, target: string, rest: ReadonlyArray<string>, links: number) => {
    const { root } = Path.parse(target)
    const names = target
      .slice(root.length)
      .split(Path.sep)
      .filter((name) => name !== "" && name !== ".")
    return follow(root || from, [...names, ...rest], links)
  }

  const realPath = (path: string): Effect.Effect<string, Failure> => {
    const ask = host.realPath?.bind(host)
    if (!ask) return resolve(path, path, [], 0)
    // Only following the path can tell a missing target from any other error.
    return Effect.catchTag(
      call("resolve", path, () => ask(path)),
      "FileSystemError",
      (error) =>
        error.reason === "NotFound" || error.reason === "Unanswered" ? Effect.fail(error) : resolve(path, path, [], 0),
    )
  }

  /** A host that decodes a file replaces what is not UTF-8, and writing that back would damage it. */
  const whole = Effect.fnUntraced(function* (path: string, content: Uint8Array | string) {
    const bytes = bytesOf(content)
    const mayBeLossy = typeof content === "string" && content.includes("\uFFFD")
    if (!mayBeLossy || (yield* stat(path))?.size === bytes.length) return bytes
    return yield* new Unsupported({ operation: "read binary content from", path })
  })

  const readFile = (path: string): Effect.Effect<Uint8Array, Failure> =>
    Effect.flatMap(
      explained(
        "file",
        path,
        call("read", path, () => host.readFile(path)),
      ),
      (content) => (content === undefined ? failing("NotFound", "read", path) : whole(path, content)),
    )

  const stream = (path: string, range?: { readonly start?: number; readonly end?: number }) =>
    Stream.fromIterableEffect(
      Effect.map(readFile(path), (all) => {
        const bytes = all.subarray(range?.start, range?.end)
        return Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, index) =>
          bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
        )
      }),
    )

  const list = Effect.fnUntraced(function* (path: string): Effect.fn.Return<ReadonlyArray<Entry>, Failure> {
    const ask = host.list?.bind(host)
    if (!ask) return yield* new Unsupported({ operation: "list", path })
    const listed = yield* explained(
      "folder",
      path,
      call("list", path, () => ask(path)),
    )
    // A store of keys lists nothing under any name.
    const kind = listed.length === 0 ? (yield* stat(path))?.kind : "folder"
    if (kind === undefined || kind === "file") return yield* failing(kind ? "NotAFolder" : "NotFound", "list", path)
    const entries = yield* SideBySide.forEach(listed, (entry) =>
      typeof entry === "string"
        ? Effect.map(stat(Path.join(path, entry)), (info) => (info ? [{ name: entry, kind: info.kind }] : []))
        : Effect.succeed([entry]),
    )
    return entries.flat()
  })

  return { stat, readLink, realPath, readFile, stream, list }
}
