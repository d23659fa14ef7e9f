/** Finding what a missing path may have meant. A folder that cannot be listed only has nothing to offer. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type { Entry, FileSystemService } from "../FileSystemService.ts"
import * as SideBySide from "../SideBySide.ts"
import { appearanceOf, nearnessTo } from "./similarNames.ts"
import { namesIn } from "./store.ts"

type Service = FileSystemService["Service"]
type Visible = (path: string) => boolean

/**
 * How much of the workspace is searched for a file of the same name. A round lists folders side by side, and after the
 * first `rounds` the search goes on only within its time. So a slow layer gives up early.
 */
const searchBudget = { folders: 400, entries: 20_000, rounds: 4, milliseconds: 100 }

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
    const lists = yield* SideBySide.forEach(variants, (parent) => entriesOf(fs, parent.path))
    for (const [index, parent] of variants.entries()) {
      for (const entry of lists[index] ?? []) {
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
  let [entries, room] = [0, searchBudget.folders - 1]
  const visit = Effect.fnUntraced(function* (folder: string) {
    const inner: Array<string> = []
    for (const entry of entries > searchBudget.entries ? [] : yield* entriesOf(fs, folder)) {
      entries++
      const { name, kind } = entry
      const matches = name.toLowerCase() === wanted
      const descends = kind === "folder" && inner.length < room && !unsearched.test(name)
      if ((!matches && !descends) || !shows(visible, folder, entry)) continue
      if (matches) found.push(Path.join(folder, name))
      if (descends) inner.push(Path.join(folder, name))
    }
    return inner
  })
  const deadline = (yield* Clock.currentTimeMillis) + searchBudget.milliseconds
  for (let round = 0; folders.length > 0; round++) {
    if (round >= searchBudget.rounds && (yield* Clock.currentTimeMillis) > deadline) break
    const inner = (yield* SideBySide.forEach(folders.splice(0, SideBySide.AT_ONCE), visit)).flat().slice(0, room)
    folders.push(...inner)
    room -= inner.length
  }
  const names = new Set(namesIn(path))
  const shared = (other: string) => namesIn(other).filter((name) => names.has(name)).length
  return found.sort((a, b) => shared(b) - shared(a) || a.length - b.length || (a < b ? -1 : 1))
})
