/** One transaction of every kind: a tree, the edits to it, and the tree that they give. */
import { folder } from "./tree.ts"

const script = (text) => ({ text, mode: 0o755 })
const large = (word) => `${word}\n`.repeat(35_000)

/** The scenarios that get every kind of sweep on every run. */
export const core = [
  "a create",
  "an update",
  "a delete",
  "a move into new folders",
  "an append",
  "a folder rename with edits inside",
  "a delete by renaming",
]

export const scenarios = {
  "a create": { before: {}, edits: { a: "new" }, after: { a: "new" } },
  "an update": { before: { a: script("one") }, edits: { a: script("two") }, after: { a: script("two") } },
  "an update of a large file": {
    before: { a: large("one") },
    edits: { a: `${large("one")}two` },
    after: { a: `${large("one")}two` },
  },
  "a delete": { before: { a: "one", b: "stays" }, edits: { a: null }, after: { b: "stays" } },
  "a move into new folders": {
    before: { a: script("one") },
    edits: { a: null, "x/y/b": { from: "a" } },
    after: { "x/y/b": script("one") },
  },
  "a patch of several files": {
    before: { a: "one", "src/b": script("two"), gone: "three", from: "four" },
    edits: {
      a: "ONE",
      "new/c": "five",
      gone: null,
      from: null,
      "src/to": { from: "from", text: "FOUR" },
      "src/b": script("TWO"),
    },
    after: { a: "ONE", "src/b": script("TWO"), "new/c": "five", "src/to": "FOUR" },
  },
  "a write to a hard link": {
    before: { a: "one one", twin: { hardlink: "a" } },
    edits: { a: "two" },
    after: { a: "two", twin: "two" },
  },
  "a new link to a file that is written": {
    before: { a: "one one", twin: { hardlink: "a" } },
    edits: { a: "two", b: { hardlink: "a", text: "two" } },
    after: { a: "two", b: "two", twin: "two" },
  },
  "an append": { before: { log: "1\n" }, edits: { log: { append: "2\n3\n" } }, after: { log: "1\n2\n3\n" } },
  "a change of mode": { before: { a: "one" }, edits: { a: script("one") }, after: { a: script("one") } },
  "changes to symlinks": {
    before: { a: "one", turned: { symlink: "a" }, gone: { symlink: "nowhere" }, solid: { symlink: "a" }, b: "two" },
    edits: { turned: { symlink: "b" }, gone: null, made: { symlink: "a" }, solid: "three", b: { symlink: "a" } },
    after: { a: "one", turned: { symlink: "b" }, made: { symlink: "a" }, solid: "three", b: { symlink: "a" } },
  },
  "a file and a folder that swap kinds": {
    before: { a: "one", "b/in": "two" },
    edits: { a: folder, "a/in": "three", "b/in": null, b: "four" },
    after: { "a/in": "three", b: "four" },
  },
  "a file that moves into a folder of its own name": {
    before: { e: "one", "d/old": "two" },
    edits: { e: null, "e/sub/g": { from: "e" }, d: null, "d/old": null, "d/new": "three" },
    after: { "e/sub/g": "one", "d/new": "three" },
  },
  "a symlink that becomes a folder": {
    before: { "real/sub/in": "one", link: { symlink: "real" } },
    edits: { link: folder, "link/sub/in": "one" },
    after: { "real/sub/in": "one", "link/sub/in": "one" },
  },
  "a folder move": {
    before: { d: { folder: 0o700 }, "d/e/a": "one", "d/empty": folder },
    edits: {
      ...Object.fromEntries(["d", "d/e", "d/e/a", "d/empty"].map((name) => [name, null])),
      ...Object.fromEntries(["", "/e", "/e/a", "/empty"].map((name) => [`z${name}`, { from: `d${name}` }])),
    },
    after: { z: { folder: 0o700 }, "z/e/a": "one", "z/empty": folder },
  },
  "a file rename into new folders": {
    before: { a: script("one") },
    edits: { "x/y/b": { renamed: "a" } },
    after: { "x/y/b": script("one") },
  },
  "a folder rename with edits inside": {
    before: { "d/a": "one", "d/e/b": "two", "d/gone": "three", main: "d" },
    edits: { z: { renamed: "d" }, "d/a": "ONE", "d/gone": null, "z/e/new": "four", "d/shim": "five", main: "z" },
    after: { "z/a": "ONE", "z/e/b": "two", "z/e/new": "four", "d/shim": "five", main: "z" },
  },
  "renames that swap names": {
    before: { a: "one", "d/in": "two", "d/out": "three" },
    edits: { a: { renamed: "d" }, d: { renamed: "a" }, out: { renamed: "d/out" } },
    after: { "a/in": "two", d: "one", out: "three" },
  },
  "renames to another disk": {
    disk: { mounts: ["/work/far"] },
    before: { a: script("one"), d: { folder: 0o750 }, "d/b": "two", "d/link": { symlink: "b" }, far: folder },
    edits: { "far/a": { renamed: "a" }, "far/d": { renamed: "d" } },
    after: { "far/a": script("one"), "far/d": { folder: 0o750 }, "far/d/b": "two", "far/d/link": { symlink: "b" } },
  },
  "renames on a layered disk": {
    disk: { layered: true },
    before: { d: { folder: 0o750 }, "d/a": "one", "d/e/b": "two", empty: folder },
    edits: { z: { renamed: "d" }, empty: null },
    after: { z: { folder: 0o750 }, "z/a": "one", "z/e/b": "two" },
  },
  "renames of case alone, without hard links": {
    disk: { caseInsensitive: true, noLinks: true },
    before: { a: "one", "dir/b": "two" },
    edits: { A: { renamed: "a" }, Dir: { renamed: "dir" } },
    after: { A: "one", "Dir/b": "two" },
  },
  "a delete by renaming": {
    before: { "d/a": "one", "d/e/b": "two", f: "three" },
    edits: { d: { kept: true }, f: { kept: true } },
    after: {},
  },
  "a delete by renaming, with the state on another disk": {
    disk: { mounts: ["/state"] },
    before: { "d/a": script("one"), f: "two" },
    edits: { d: { kept: true }, f: { kept: true } },
    after: {},
  },
  "a linked file that is edited and moved": {
    before: { a: "one", twin: { hardlink: "a" } },
    edits: { a: null, b: { from: "a", text: "two" } },
    after: { b: "two", twin: "two" },
  },
  "edits of installed files": {
    before: { a: "one", b: "1\n", "node_modules/a": { hardlink: "a" }, "node_modules/b": { hardlink: "b" } },
    edits: { "node_modules/a": "two", "node_modules/b": { append: "2\n" } },
    after: { a: "one", b: "1\n", "node_modules/a": "two", "node_modules/b": "1\n2\n" },
  },
  "changes where attributes cannot be read": {
    disk: { hiddenAttributes: true },
    before: { a: "one", from: "two", gone: "three", "d/e": "four" },
    edits: { a: "ONE", from: null, to: { from: "from", text: "TWO" }, gone: null, d: null, "d/e": null },
    after: { a: "ONE", to: "TWO" },
  },
  "a rename of case alone": {
    disk: { caseInsensitive: true },
    before: { a: "one", "dir/b": "two" },
    edits: { a: null, A: { from: "a" }, dir: null, "dir/b": null, Dir: { from: "dir" }, "Dir/b": { from: "dir/b" } },
    after: { A: "one", "Dir/b": "two" },
  },
  "changes on a disk without hard links": {
    disk: { noLinks: true },
    before: { a: "one", from: "two" },
    edits: { a: "ONE", from: null, to: { from: "from" } },
    after: { a: "ONE", to: "two" },
  },
  "an update of another user's file": {
    disk: { noChown: true },
    before: { a: { text: "one", uid: 7 } },
    edits: { a: "two" },
    after: { a: "two" },
  },
}
