/** Finding what a missing path may have meant. A folder that cannot be listed only has nothing to offer. */
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type { Entry, FileSystemService } from "../FileSystemService.ts"
import { appearanceOf, nearnessTo } from "./similarNames.ts"
import { namesIn } from "./store.ts"

type Service = FileSystemService["Service"]
type Visible = (path: string) => boolean

/** How much of the workspace is searched for a file of the same name. */
const searchBudget = { folders: 400, entries: 20_000 }

/** Folders that are large and seldom meant. */
const unsearched = /^(?:\..*|node_modules|target|vendor|venv|__pycache__)$/

const entriesOf = (fs: Service, folder: string): Effect.Effect<ReadonlyArray<Entry>> =>
  Effect.orElseSucceed(fs.list(folder), () => [])

/** A folder is asked about with a separator at its end, which is how a rule for folders alone knows it. */
const shows = (visible: Visible, folder: string, { name, kind }: Entry): boolean =>
  visible(Path.join(folder, name) + (kind === "folder" ? Path.sep : ""))

const exists = (fs: Service, path: string): Effect.Effect<boolean> =>
  Effect.match(fs.stat(path), { onSuccess: (info) => info !== undefined, onFailure: () => false })

/** The existing paths that `path` becomes when each name, from its first missing one on, may be any that `score` accepts. */
const variantsOf = Effect.fnUntraced(function* (
  fs: Service,
  path: string,
  visible: Visible,
  scorerFor: (wanted: string) => (name: string) => number | undefined,
) {
  let start = Path.dirname(path)
  while (start !== Path.dirname(start) && !(yield* exists(fs, start))) start = Path.dirname(start)
  let variants = [{ path: start, score: 0 }]
  for (const wanted of namesIn(Path.relative(start, path))) {
    const scoreOf = scorerFor(wanted)
    const next: typeof variants = []
    for (const parent of variants) {
      for (const entry of yield* entriesOf(fs, parent.path)) {
        const score = scoreOf(entry.name)
        if (score === undefined || !shows(visible, parent.path, entry)) continue
        next.push({ path: Path.join(parent.path, entry.name), score: parent.score + score })
      }
    }
    variants = next.sort((a, b) => a.score - b.score || (a.path < b.path ? -1 : 1)).slice(0, 16)
  }
  return variants.map((variant) => variant.path)
})

/** The paths that look exactly like `path`. */
export const lookingLike = (fs: Service, path: string, visible: Visible): Effect.Effect<ReadonlyArray<string>> =>
  variantsOf(fs, path, visible, (wanted) => {
    const appearance = appearanceOf(wanted)
    return (name) => (appearanceOf(name) === appearance ? 0 : undefined)
  })

/** The paths that differ from `path` by a slip, a case or an extension, nearest first. */
export const misspelledAs = (fs: Service, path: string, visible: Visible): Effect.Effect<ReadonlyArray<string>> =>
  variantsOf(fs, path, visible, nearnessTo)

/** Files with the name of `path` in other folders under `root`. Those that share more of its folders come first. */
export const namesakesOf = Effect.fnUntraced(function* (fs: Service, root: string, path: string, visible: Visible) {
  const wanted = Path.basename(path).toLowerCase()
  const found: Array<string> = []
  const folders = [root]
  let entries = 0
  for (const folder of folders) {
    if (entries > searchBudget.entries) break
    for (const { name, kind } of yield* entriesOf(fs, folder)) {
      entries++
      const matches = name.toLowerCase() === wanted
      const descends = kind === "folder" && folders.length < searchBudget.folders && !unsearched.test(name)
      if (!matches && !descends) continue
      if (!shows(visible, folder, { name, kind })) continue
      const inner = Path.join(folder, name)
      if (matches) found.push(inner)
      if (descends) folders.push(inner)
    }
  }
  const names = new Set(namesIn(path))
  const shared = (other: string) => namesIn(other).filter((name) => names.has(name)).length
  return found.sort((a, b) => shared(b) - shared(a) || a.length - b.length || (a < b ? -1 : 1))
})
