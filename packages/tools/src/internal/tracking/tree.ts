/** The workspace as tracking sees it: through the ignore files and policy, and never inside a repository's own folder. */
import { hashOf } from "@emend/fs-service/FileState"
import { type Entry, type Failure, FileSystemService } from "@emend/fs-service/FileSystemService"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as IgnoreRules from "@emend/search/IgnoreRules"
import { CannotTrack, type Known, type Listed, type Listing, type Tree } from "@emend/transaction/Tracking"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import { dirname, join, sep } from "node:path"
import { asFolder } from "../access/permissions.ts"
import { holdsPrivateKey, isKeyFolder, secretNames } from "../access/secrets.ts"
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
  listed.info.kind !== "file"
    ? listed
    : {
        ...listed,
        cover: listed.cover === "plain" ? "secret" : listed.cover,
        isIgnoredSecret: listed.cover === "ignored",
      }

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

  const { ask = [], deny = [] } = settings.permissions ?? {}
  /** Whether a link may give a secret's name to what it leads to. Any may, where there are rules of the user's. */
  const mayNameSecrets = (link: string) => ask.length + deny.length > 0 || mayHoldSecrets(link) || isKeyFolder(link)

  /** Lists one folder. Its files are judged only if it has changed, but its folders and links always. */
  const survey = Effect.fnUntraced(function* (folder: Folder, known: Known) {
    const { path: own, info: ownInfo } = folder
    const names = yield* orElse<ReadonlyArray<Entry> | undefined>(fs.list(own), undefined)
    const isRepository = names !== undefined && isGitFolder(names) && !roots.includes(own)
    if (names === undefined || (isRepository && !known.wasCovered(own))) {
      const listing: Listing = {
        folder: { path: own, info: ownInfo, cover: "ignored" },
        signature: "",
        entries: [],
        isRepository,
      }
      return { listing, files: 0, inner: [], links: [] }
    }
    // As under a new ignore rule, what a new repository held before is covered for this look.
    const ignoresAll = folder.isIgnored || isRepository
    const rules = yield* IgnoreRules.inside(fs, folder.outer, own, names)
    const prefix = asFolder(own)
    const found: Array<Named> = []
    for (const { name } of names) {
      const info = yield* orElse(fs.stat(prefix + name), unseen)
      if (info !== undefined) found.push({ name, info })
    }

    const context = `${folder.context}/${ownInfo.identity}@${ownInfo.created}`
    // A new ACL shows only in when the folder changed.
    const about = [context, ownInfo.mode, ownInfo.changed, ignoresAll, IgnoreRules.keyOf(rules)]
    let signature = signatureOf(about.join("\0"), found)
    const files = known.filesIfUnchanged(own, signature)
    const [entries, inner, links] = [new Array<Listed>(), new Array<Folder>(), new Array<string>()]
    for (const { name, info } of found) {
      if (files !== undefined && info.kind === "file") continue
      const [path, isFolder] = [prefix + name, info.kind === "folder"]
      const isIgnored = ignoresAll || IgnoreRules.ignores(rules, path, isFolder)
      const byPolicy = coverOf(path, name, isFolder)
      const isLeftOut = isIgnored && byPolicy !== "hidden"
      const isKept = isLeftOut && files === undefined && known.wasCovered(path)
      // It is covered for this look only.
      if (isKept) signature = ""
      const cover = (isLeftOut && !isKept) || info === unseen ? "ignored" : byPolicy
      if (info.kind === "symlink" && mayNameSecrets(path)) links.push(path)
      if (isFolder && cover === "plain") inner.push({ path, info, outer: rules, isIgnored, context })
      else if (cover === "ignored" && byPolicy === "secret") entries.push({ path, info, cover, isIgnoredSecret: true })
      else entries.push({ path, info, cover })
    }
    const listing: Listing = {
      folder: { path: own, info: ownInfo, cover: "plain" },
      signature,
      entries: files === undefined ? entries : undefined,
      isRepository,
    }
    return { listing, files: files ?? entries.filter(isCovered).length, inner, links }
  })

  /** The files that have a secret's name only by way of links, such as `.env` or `.aws`. */
  const reachedBy = Effect.fnUntraced(function* (links: ReadonlyArray<string>, isListed: (folder: string) => boolean) {
    const secrets = new Set<string>()
    for (const link of links) {
      const visited = new Set<string>()
      const pending = [{ name: link, path: link, isLink: true }]
      for (const { name, path, isLink } of pending) {
        const real = isLink ? yield* orElse(fs.realPath(path), path) : path
        if (!isListed(real) && mayHoldSecrets(name)) secrets.add(real)
        if (!isListed(real) || visited.has(real)) continue
        visited.add(real)
        for (const entry of yield* orElse(fs.list(real), [])) {
          pending.push({ name: join(name, entry.name), path: join(real, entry.name), isLink: entry.kind === "symlink" })
        }
      }
    }
    return secrets
  })

  const list: Tree["list"] = Effect.fnUntraced(function* (known) {
    const context = hashOf(
      Buffer.from(JSON.stringify([settings.permissions, boundaries, track_file_bytes, secretNames])),
    )
    const listed = new Map<string, { readonly folder: Folder; readonly listing: Listing }>()
    const [pending, allLinks] = [new Array<Folder>(), new Array<string>()]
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
      for (const link of links) allLinks.push(link)
    }
    const linked = yield* reachedBy(allLinks, (path) => listed.get(path)?.listing.folder.cover === "plain")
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
