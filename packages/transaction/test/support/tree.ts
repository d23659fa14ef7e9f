/**
 * Trees as plain objects, by relative path. A string is a file's text; otherwise `{ text, mode, uid }`, `{ symlink }`,
 * `{ hardlink }` or `{ folder: mode }`.
 */
import * as FileState from "@emend/fs-service/FileState"
import * as Effect from "effect/Effect"
import { dirname, join } from "node:path"

export const bytes = (text) => new TextEncoder().encode(text)
export const text = (content) => Buffer.from(content).toString()
export const folder = { folder: 0o755 }

/** The same tree with every parent folder named. */
export const complete = (tree) => {
  const parents = {}
  for (const name of Object.keys(tree)) for (let up = dirname(name); up !== "."; up = dirname(up)) parents[up] = folder
  return Object.fromEntries(Object.entries({ ...parents, ...tree }).sort(([a], [b]) => (a < b ? -1 : 1)))
}

export const lay = Effect.fnUntraced(function* (fs, root, tree) {
  if ((yield* fs.stat(root)) === undefined) yield* fs.makeFolder(root)
  const entries = Object.entries(complete(tree))
  for (const [name, item] of entries) {
    const path = join(root, name)
    if (item.folder && (yield* fs.stat(path)) === undefined) yield* fs.makeFolder(path, item.folder)
    else if (item.symlink) yield* fs.symlink(item.symlink, path)
    else if (!item.folder && !item.hardlink) {
      const owner = item.uid && { uid: item.uid, gid: 0 }
      yield* fs.writeFile(path, bytes(item.text ?? item), { mode: item.mode ?? 0o644, owner })
    }
  }
  for (const [name, { hardlink }] of entries) if (hardlink) yield* fs.link(join(root, hardlink), join(root, name))
})

/** What is there, in the same notation. Hard links show as plain files, and owners not at all. */
export const snapshot = Effect.fnUntraced(function* (fs, root, within = "") {
  const tree = {}
  for (const { name, kind } of yield* fs.list(join(root, within))) {
    const relative = within === "" ? name : `${within}/${name}`
    const path = join(root, relative)
    const { mode } = yield* fs.stat(path)
    if (kind === "folder") Object.assign(tree, { [relative]: { folder: mode } }, yield* snapshot(fs, root, relative))
    else if (kind === "symlink") tree[relative] = { symlink: yield* fs.readLink(path) }
    else
      tree[relative] = mode === 0o644 ? text(yield* fs.readFile(path)) : { text: text(yield* fs.readFile(path)), mode }
  }
  return tree
})

const stateOf = (item) => {
  if (item === undefined || item === null) return FileState.absent
  if (item.folder) return { kind: "folder", mode: item.folder }
  if (item.symlink) return { kind: "symlink", target: item.symlink }
  return FileState.file(bytes(item.text ?? item), item.mode ?? 0o644)
}

/**
 * The change set that applies `edits` to the tree `now`. Beside the above, `null` removes a path, `{ append }` adds to
 * a file, `{ from }` is the destination of a move, `{ renamed }` is a move unread, and `{ kept }` a delete unread.
 */
export const changeSet = (root, now, edits) =>
  Object.entries(edits).flatMap(([name, item]) => {
    const path = join(root, name)
    if (item?.renamed || item?.kept) {
      const from = item.renamed ?? name
      const unread = { kind: "unread", type: now[from].folder ? "folder" : "file" }
      const departure = { kind: "replace", path: join(root, from), before: unread, after: FileState.absent }
      const arrival = { kind: "replace", path, before: FileState.absent, after: unread, movedFrom: departure.path }
      return item.kept ? { ...departure, kept: { size: 1 } } : [departure, arrival]
    }
    if (item?.append) return { kind: "append", path, bytes: bytes(item.append) }
    const after = stateOf(item?.from && item.text === undefined ? now[item.from] : item)
    const [movedFrom, linkTo] = [item?.from, item?.hardlink].map((other) => other && join(root, other))
    return { kind: "replace", path, before: stateOf(now[name]), after, movedFrom, linkTo }
  })
