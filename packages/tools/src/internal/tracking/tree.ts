/** The workspace as tracking sees it: through the ignore files and policy, and never inside a repository's own folder. */
import { type Entry, type Failure, FileSystemService } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as IgnoreRules from "@emend/search/IgnoreRules"
import { CannotTrack, type Listed, type Tree } from "@emend/transaction/Tracking"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import { sep } from "node:path"
import { asFolder } from "../access/permissions.ts"
import { holdsPrivateKey } from "../access/secrets.ts"
import { quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"

/** One that is yet to be listed, and the rules around it. */
interface Folder extends Omit<Listed, "cover"> {
  readonly outer: IgnoreRules.IgnoreRules
  readonly isIgnored: boolean
}

/** Stands for a name that cannot be inspected, which must not seem to have been deleted. */
const special: Listed["info"] = { kind: "device", size: 0, mode: 0, links: 1, modified: 0 }

/** One name that cannot be read does not end the walk; a file system that stops answering does. */
const orElse = <A>(read: Effect.Effect<A, Failure>, fallback: A) =>
  Effect.catch(read, (error) =>
    error._tag === "Unsupported" || error.reason === "Unanswered" ? Effect.fail(error) : Effect.succeed(fallback),
  )

/** Git knows its own folder by what it holds. A bare repository has any name. */
const isGitFolder = (entries: ReadonlyArray<Entry>) =>
  ["HEAD", "objects", "refs"].every((part) => entries.some(({ name }) => name === part))

const tooMany = (most: number) =>
  new CannotTrack({
    reason:
      `The workspace has more than ${quantity(most, "file")}. ` +
      "Raise limits.track_files, or list what needs no undo in an ignore file.",
  })

export const workspaceTree = Effect.gen(function* () {
  const fs = yield* FileSystemService
  const { boundaries, policy, mayHoldSecrets, settings } = yield* Workspace
  const { track_files, track_file_bytes } = settings.limits
  const roots = [...new Set(boundaries.roots)].filter(
    (root) => !boundaries.roots.some((other) => other !== root && isWithin(other, root)),
  )

  const coverOf = (path: string, name: string, isFolder: boolean): Listed["cover"] => {
    if (IgnoreRules.isVcsFolder(name.toLowerCase()) || isScratchName(name)) return "hidden"
    if (!isFolder && !mayHoldSecrets(path)) return "plain"
    if (policy("read", isFolder ? path + sep : path).verdict === "deny") return "hidden"
    return isFolder ? "plain" : "secret"
  }

  /** If `.env` is a link, its secrets are in the file that it leads to. */
  const withLinkedSecrets = Effect.fnUntraced(function* (listing: ReadonlyArray<Listed>) {
    const links = listing.filter(({ path, info }) => info.kind === "symlink" && mayHoldSecrets(path))
    const targets = new Set(yield* Effect.forEach(links, ({ path }) => orElse(fs.realPath(path), path)))
    return listing.map((each): Listed =>
      each.cover === "plain" && each.info.kind === "file" && targets.has(each.path)
        ? { ...each, cover: "secret" }
        : each,
    )
  })

  const list: Tree["list"] = Effect.fnUntraced(function* (wasCovered) {
    const listing: Array<Listed> = []
    const pending: Array<Folder> = []
    let files = 0
    for (const path of roots) {
      const info = yield* fs.stat(path)
      if (info === undefined) return yield* new CannotTrack({ reason: `${path} has been moved or deleted.` })
      pending.push({ path, info, outer: yield* IgnoreRules.above(fs, path), isIgnored: false })
    }
    for (let folder: Folder | undefined; (folder = pending.pop());) {
      const entries = yield* orElse<ReadonlyArray<Entry> | undefined>(fs.list(folder.path), undefined)
      const isClosed = entries === undefined || (isGitFolder(entries) && !roots.includes(folder.path))
      listing.push({ path: folder.path, info: folder.info, cover: isClosed ? "ignored" : "plain" })
      if (isClosed) continue
      const rules = yield* IgnoreRules.inside(fs, folder.outer, folder.path, entries)
      const prefix = asFolder(folder.path)
      for (const { name } of entries) {
        const path = prefix + name
        const info = yield* orElse(fs.stat(path), special)
        if (info === undefined) continue
        const isFolder = info.kind === "folder"
        const isIgnored = folder.isIgnored || IgnoreRules.ignores(rules, path, isFolder)
        const byPolicy = coverOf(path, name, isFolder)
        const cover = isIgnored && byPolicy !== "hidden" && !wasCovered(path) ? "ignored" : byPolicy
        if (isFolder && cover === "plain") pending.push({ path, info, outer: rules, isIgnored })
        else listing.push({ path, info, cover })
        if (!isFolder && (cover === "plain" || cover === "secret") && ++files > track_files) {
          return yield* tooMany(track_files)
        }
      }
    }
    return yield* withLinkedSecrets(listing)
  })

  return {
    list,
    fileBytes: track_file_bytes,
    hasTrueBirths: process.platform === "linux",
    mayRestore: (path) => policy("edit", path).verdict !== "deny",
    holdsSecret: ({ buffer, byteOffset, length }) => {
      const bytes = Buffer.from(buffer, byteOffset, length)
      return bytes.includes("PRIVATE KEY") && holdsPrivateKey(bytes.toString("latin1"))
    },
  } satisfies Tree
})
