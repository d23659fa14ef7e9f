/** The workspace as tracking sees it: through the ignore files and policy, and never inside a repository's own folder. */
import { hashOf } from "@emend/fs-service/FileState"
import { type Entry, type Failure, FileSystemService } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as IgnoreRules from "@emend/search/IgnoreRules"
import { CannotTrack, type Known, type Listed, type Listing, type Tree } from "@emend/transaction/Tracking"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import { dirname, sep } from "node:path"
import { asFolder } from "../access/permissions.ts"
import { holdsPrivateKey, secretNames } from "../access/secrets.ts"
import { quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { type Named, signatureOf } from "./signature.ts"

/** One that is yet to be listed, and the rules around it. */
interface Folder extends Omit<Listed, "cover"> {
  readonly outer: IgnoreRules.IgnoreRules
  readonly isIgnored: boolean
  /** The settings, and the inodes of the folders above: if one of those has moved, this folder counts as changed. */
  readonly context: string
}

const PRIVATE_KEY = Buffer.from("PRIVATE KEY")

/** Stands for a name that cannot be inspected, which must not seem to have been deleted. */
const unseen: Listed["info"] = { kind: "device", size: 0, mode: 0, links: 1, modified: 0 }

/** One name that cannot be read does not end the walk; a file system that stops answering does. */
const orElse = <A>(read: Effect.Effect<A, Failure>, fallback: A) =>
  Effect.catch(read, (error) =>
    error._tag === "Unsupported" || error.reason === "Unanswered" ? Effect.fail(error) : Effect.succeed(fallback),
  )

/** Git knows its own folder by what it holds. A bare repository has any name. */
const isGitFolder = (entries: ReadonlyArray<Entry>) =>
  ["HEAD", "objects", "refs"].every((part) => entries.some(({ name }) => name === part))

const isCovered = ({ cover }: Listed) => cover === "plain" || cover === "secret"

const asSecret = (listed: Listed): Listed =>
  listed.cover === "plain" && listed.info.kind === "file" ? { ...listed, cover: "secret" } : listed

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

  /** Lists one folder. Its files are judged only if it has changed, but its folders and links always. */
  const survey = Effect.fnUntraced(function* (folder: Folder, known: Known) {
    const { path: own, info: ownInfo } = folder
    const names = yield* orElse<ReadonlyArray<Entry> | undefined>(fs.list(own), undefined)
    if (names === undefined || (isGitFolder(names) && !roots.includes(own))) {
      const listing: Listing = { folder: { path: own, info: ownInfo, cover: "ignored" }, signature: "", entries: [] }
      return { listing, files: 0, inner: [], links: [] }
    }
    const rules = yield* IgnoreRules.inside(fs, folder.outer, own, names)
    const prefix = asFolder(own)
    const found: Array<Named> = []
    for (const { name } of names) {
      const info = yield* orElse(fs.stat(prefix + name), unseen)
      if (info !== undefined) found.push({ name, info })
    }

    const context = `${folder.context}/${ownInfo.identity}@${ownInfo.created}`
    // A new ACL shows only in when the folder changed.
    const about = [context, ownInfo.mode, ownInfo.changed, folder.isIgnored, IgnoreRules.keyOf(rules)]
    let signature = signatureOf(about.join("\0"), found)
    const files = known.filesIfUnchanged(own, signature)
    const [entries, inner, links] = [new Array<Listed>(), new Array<Folder>(), new Array<string>()]
    for (const { name, info } of found) {
      if (files !== undefined && info.kind === "file") continue
      const [path, isFolder] = [prefix + name, info.kind === "folder"]
      const isIgnored = folder.isIgnored || IgnoreRules.ignores(rules, path, isFolder)
      const byPolicy = coverOf(path, name, isFolder)
      const isLeftOut = isIgnored && byPolicy !== "hidden"
      const isKept = isLeftOut && files === undefined && known.wasCovered(path)
      // It is covered for this look only.
      if (isKept) signature = ""
      const cover = (isLeftOut && !isKept) || info === unseen ? "ignored" : byPolicy
      if (info.kind === "symlink" && mayHoldSecrets(path)) links.push(path)
      if (isFolder && cover === "plain") inner.push({ path, info, outer: rules, isIgnored, context })
      else entries.push({ path, info, cover })
    }
    const listing: Listing = {
      folder: { path: own, info: ownInfo, cover: "plain" },
      signature,
      entries: files === undefined ? entries : undefined,
    }
    return { listing, files: files ?? entries.filter(isCovered).length, inner, links }
  })

  const list: Tree["list"] = Effect.fnUntraced(function* (known) {
    const context = hashOf(
      Buffer.from(JSON.stringify([settings.permissions, boundaries, track_file_bytes, secretNames])),
    )
    const listed = new Map<string, { readonly folder: Folder; readonly listing: Listing }>()
    const [pending, linked] = [new Array<Folder>(), new Set<string>()]
    let count = 0
    for (const path of roots) {
      const info = yield* fs.stat(path)
      if (info === undefined) return yield* new CannotTrack({ reason: `${path} has been moved or deleted.` })
      pending.push({ path, info, outer: yield* IgnoreRules.above(fs, path), isIgnored: false, context })
    }
    for (let folder: Folder | undefined; (folder = pending.pop());) {
      const { listing, files, inner, links } = yield* survey(folder, known)
      if ((count += files) > track_files) return yield* tooMany(track_files)
      listed.set(folder.path, { folder, listing })
      for (const each of inner) pending.push(each)
      for (const link of links) linked.add(yield* orElse(fs.realPath(link), link))
    }
    // If `.env` is a link, its secrets are in the file that it leads to.
    for (const path of new Set(Array.from(linked, (target) => dirname(target)))) {
      const folder = listed.get(path)?.folder
      if (folder === undefined) continue
      const { listing } = yield* survey(folder, { ...known, filesIfUnchanged: () => undefined })
      const entries = listing.entries?.map((each) => (linked.has(each.path) ? asSecret(each) : each))
      listed.set(path, { folder, listing: { ...listing, entries } })
    }
    return Array.from(listed.values(), ({ listing }) => listing)
  })

  return {
    list,
    fileBytes: track_file_bytes,
    hasTrueBirths: process.platform === "linux",
    mayRestore: (path) => policy("edit", path).verdict !== "deny",
    holdsSecret: ({ buffer, byteOffset, length }) => {
      const bytes = Buffer.from(buffer, byteOffset, length)
      return bytes.includes(PRIVATE_KEY) && holdsPrivateKey(bytes.toString("latin1"))
    },
  } satisfies Tree
})
