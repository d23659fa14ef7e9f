/** The claim that a change to some paths needs. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import { spellingKey } from "../inspect.ts"
import type { Files, Workspace } from "../state/folder.ts"
import type { Claim } from "./claim.ts"

/** Every taker reads every claim, so past this many names it claims something wider. */
const MOST = 64

/** Stands for all files that have several names. */
const LINKED = "linked"

const foldersAbove = (path: string): ReadonlyArray<string> =>
  dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))]

/** The workspace's root, and the paths that are not in it. */
export const reachOf = ([root, ...others]: readonly [string, ...Array<string>], paths: ReadonlyArray<string>) => {
  const outside = paths.filter((path) => !isWithin(root, path))
  const widened = (path: string) => others.find((other) => isWithin(other, path)) ?? dirname(path)
  return [root, ...new Set(outside.length > MOST ? outside.map(widened) : outside)] as const
}

/**
 * Claims each place in `reach`, and shares the folders above it. Both go by path and by inode, since containers mount
 * one folder at different paths, and a hard link among `paths` is written in place under all of its names.
 */
export const claimFor = Effect.fnUntraced(function* (
  fs: Files,
  { key, identity }: Pick<Workspace, "key" | "identity">,
  reach: readonly [string, ...Array<string>],
  paths: ReadonlyArray<string>,
) {
  // On any other file system each look may be a request, and inodes mean nothing to another process.
  const stat = (path: string) =>
    fs.capabilities.shared && fs.capabilities.link
      ? Effect.orElseSucceed(fs.stat(path), () => undefined)
      : Effect.undefined
  const namesOf = Effect.fnUntraced(function* (places: Iterable<string>) {
    const names: Array<string> = []
    for (const place of places) {
      const inode = (yield* stat(place))?.identity
      names.push(spellingKey(place), ...(inode === undefined ? [] : [`inode ${inode}`]))
    }
    return names
  })
  const linked: Array<string> = []
  for (const path of paths) {
    const info = yield* stat(path)
    if (info?.kind === "file" && info.links > 1) linked.push(`inode ${info.identity}`)
  }
  const exclusive = [...(yield* namesOf(reach)), ...(linked.length > MOST ? [LINKED] : linked)]
  const shared = [...(yield* namesOf(new Set(reach.flatMap(foldersAbove)))), ...(linked.length > 0 ? [LINKED] : [])]
  return { key, root: reach[0], identity, exclusive, shared } satisfies Claim
})
