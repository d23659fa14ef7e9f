/** One look at the tree: what it holds now, and how that differs from the baseline. */
import * as Effect from "effect/Effect"
import { CannotTrack, type Known, type Listed, type Listing, type Tree } from "../../Tracking.ts"
import type { Log } from "../history/log.ts"
import type { Files } from "../state/folder.ts"
import type { Baseline } from "./baseline.ts"
import { catchUp, hasOwnChanges } from "./catchUp.ts"
import { compare } from "./compare.ts"
import * as Folders from "./folders.ts"
import type { Batch, Difference, Point } from "./formats.ts"
import { importsIn, sparing } from "./imports.ts"
import { refresh } from "./refresh.ts"
import { absent, inodeOf, isOpaque, type Rows } from "./rows.ts"
import { ignoredSecretsIn, withheldIn, withoutCopies } from "./secrets.ts"

interface Occasion {
  readonly at: Point
  readonly log: Log
  /** How much content may be stored. */
  readonly room: number
  readonly isEnd: boolean
  /** Whether a span is open, to which differences would go. */
  readonly isWatched: boolean
}

const bytesIn = (listing: ReadonlyArray<Listed>, { fileBytes }: Tree) =>
  listing
    .filter(({ cover, info }) => cover === "plain" && info.kind === "file" && info.size <= fileBytes)
    .reduce((sum, { info }) => sum + info.size, 0)

const tooLarge = (bytes: number, room: number) =>
  new CannotTrack({
    reason:
      `The workspace's files take ${bytes} bytes, and tracking may use ${Math.floor(room)}, half of ` +
      "limits.checkpoint_bytes. Raise that, or list what needs no undo in an ignore file.",
  })

const knownOf = ({ folders, manifest }: Baseline, { log, isEnd, isWatched }: Occasion): Known => {
  // emend's own changes are replayed on the rows, and may name any folder.
  const needsAllRows = isWatched && hasOwnChanges(log.entries, manifest.at)
  return {
    wasCovered: (path) => {
      const row = isEnd ? Folders.rowAt(folders, path) : undefined
      return row !== undefined && !isOpaque(row)
    },
    filesIfUnchanged: (path, signature) => {
      const heading = folders.get(path)?.heading
      return !needsAllRows && heading?.signature === signature ? heading.files : undefined
    },
  }
}

/** The folders that were covered, under any name, and now drop out of sight as repositories. */
const newRepositories = (listings: ReadonlyArray<Listing>, known: Rows, { folders }: Baseline) =>
  listings.flatMap(({ folder: { path, info }, isRepository }): ReadonlyArray<Difference> => {
    if (!isRepository || known.get(path)?.kind === "ignored") return []
    const inode = inodeOf(info)
    const wasCovered =
      known.get(path)?.kind === "folder" ||
      (inode !== "" && [...folders.values()].some(({ row }) => row.kind === "folder" && inodeOf(row) === inode))
    return wasCovered ? [{ path, before: absent, after: absent, uncovered: "repository" }] : []
  })

/** What is inside an unchanged folder is left out of the rows on both sides, and so of all comparing. */
export const look = Effect.fnUntraced(function* (fs: Files, tree: Tree, baseline: Baseline, occasion: Occasion) {
  const { at, log, room, isEnd, isWatched } = occasion
  // It is compared with the times of files, which no `Clock` of a host's has set.
  const listedAt = Date.now()
  const listings = yield* tree.list(knownOf(baseline, occasion))
  const listing = listings.flatMap(({ folder, entries = [] }) => [folder, ...entries])
  const unchanged = new Set(listings.filter(({ entries }) => !entries).map(({ folder }) => folder.path))
  const taken = [...unchanged].reduce((sum, path) => sum + (baseline.folders.get(path)?.heading.bytes ?? 0), 0)
  const bytes = taken + bytesIn(listing, tree)
  // An end must record what it can, however much the work has added.
  if (!isEnd && bytes > room) return yield* tooLarge(bytes, room)

  const [known, { pack }] = [Folders.rowsOf(baseline.folders, unchanged), baseline]
  // At the first look, nothing tells a secret's copy from its template.
  const ignoredSecrets = [...baseline.folders.values()]
    .flatMap(({ heading }) => heading.ignoredSecrets ?? [])
    .concat((known.size > 0 && ignoredSecretsIn(listing)) || [])
  const earlier = { known, pack, ignoredSecrets, at: baseline.manifest.at, withheld: withheldIn(known, pack.placeOf) }
  const { rows, secrets, copied, purge } = yield* refresh(fs, tree, earlier, { listing, listedAt, room: room - taken })
  const seen = { folders: Folders.updated(baseline.folders, listings, rows), rows, secrets, purge }
  if (!isWatched) return { ...seen, found: [] }

  const own = yield* catchUp(earlier, rows, log)
  const imports = importsIn(tree.hasTrueBirths ? listing : [], earlier.known, earlier.at.time)
  const latest = [...compare(own.rows, rows), newRepositories(listings, known, baseline)].filter(
    ({ length }) => length > 0,
  )
  const batches = [...own.batches, ...latest.map((differences) => ({ at, differences }))]
  const withheld = new Set([...earlier.withheld, ...copied])
  const found = batches.map((batch): Batch => ({
    ...batch,
    differences: withoutCopies(batch.differences, withheld).map(sparing(imports)),
  }))
  return { ...seen, found }
})
