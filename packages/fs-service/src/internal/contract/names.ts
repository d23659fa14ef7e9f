/** What the contract promises about folders, removing, renaming and links. */
import { type Expectation, seed } from "./probe.ts"

export const nameChecks: ReadonlyArray<Expectation> = [
  {
    name: "lists a folder, and nothing but a folder",
    when: { list: true },
    *body({ fs, at, has, lists, fails }) {
      yield* has(".", "kind", "folder")
      yield* lists(".", ["a.txt:file", "b.txt:file", "empty.txt:file"])
      yield* fails(fs.list(at("a.txt")), "NotAFolder")
      yield* fails(fs.list(at("free")), "NotFound")
    },
  },
  {
    name: "makes one folder at a time",
    when: { write: true, list: true, folders: true },
    *body({ fs, at, write, lists, fails }) {
      yield* fails(fs.makeFolder(at("free/inner")), "NotFound")
      yield* fails(write("free/inner", ""), "NotFound")
      yield* fs.makeFolder(at("sub"))
      yield* fs.makeFolder(at("sub/inner"))
      yield* write("sub/file", "")
      yield* lists("sub", ["file:file", "inner:folder"])
      yield* fails(fs.makeFolder(at("sub")), "AlreadyExists")
      yield* fails(fs.readFile(at("sub")), "IsAFolder")
      yield* fails(write("sub", ""), "IsAFolder", "PermissionDenied")
    },
  },
  {
    name: "removes a file, whose name can then be used again",
    when: { write: true, remove: true },
    *body({ fs, at, write, has, holds, fails }) {
      yield* fs.remove(at("a.txt"))
      yield* has("a.txt", "kind", undefined)
      yield* fails(fs.remove(at("a.txt")), "NotFound")
      yield* write("a.txt", "again", { how: "create" })
      yield* holds("a.txt", "again")
    },
  },
  {
    name: "removes a folder only when it is empty",
    when: { write: true, remove: true, list: true, folders: true },
    *body({ fs, at, write, lists, fails }) {
      yield* fs.makeFolder(at("sub"))
      yield* write("sub/file", "")
      yield* fails(fs.removeFolder(at("sub")), "NotEmpty")
      yield* fails(fs.remove(at("sub")), "IsAFolder", "PermissionDenied")
      yield* fails(fs.removeFolder(at("a.txt")), "NotAFolder", "NotFound")
      yield* fs.remove(at("sub/file"))
      yield* fs.removeFolder(at("sub"))
      yield* fs.remove(at("b.txt"))
      yield* lists(".", ["a.txt:file", "empty.txt:file"])
    },
  },
  {
    name: "renames a file, replacing its target",
    when: { rename: true },
    *body({ fs, at, has, holds, fails }) {
      yield* fs.rename(at("a.txt"), at("b.txt"))
      yield* holds("b.txt", seed["a.txt"])
      yield* has("a.txt", "kind", undefined)
      yield* fails(fs.rename(at("a.txt"), at("b.txt")), "NotFound")
      yield* holds("b.txt", seed["a.txt"])
    },
  },
  {
    name: "renames a folder with everything in it",
    when: { write: true, rename: true, list: true, folders: true },
    *body({ fs, at, write, has, holds, fails }) {
      yield* fs.makeFolder(at("old"))
      yield* fs.makeFolder(at("old/inner"))
      yield* write("old/inner/file", "deep")
      yield* fs.rename(at("old"), at("new"))
      yield* holds("new/inner/file", "deep")
      yield* has("old/inner/file", "kind", undefined)
      yield* fails(fs.rename(at("a.txt"), at("new")), "IsAFolder", "PermissionDenied")
      yield* fails(fs.rename(at("new"), at("new/inner/self")), "Other", "PermissionDenied")
    },
  },
  {
    name: "gives one file two names",
    when: { write: true, link: true },
    *body({ fs, at, write, same, has, holds, fails }) {
      yield* fs.link(at("a.txt"), at("twin"))
      yield* has("a.txt", "links", 2)
      yield* same("the identity", (yield* fs.stat(at("twin")))?.identity, (yield* fs.stat(at("a.txt")))?.identity)
      yield* write("twin", "shared")
      yield* holds("a.txt", "shared")
      yield* fails(fs.link(at("a.txt"), at("b.txt")), "AlreadyExists")
      yield* holds("b.txt", seed["b.txt"])
    },
  },
  {
    name: "keeps the old content under a link when a name is replaced",
    when: { write: true, link: true, rename: true },
    *body({ fs, at, write, has, holds }) {
      yield* write("stage", "new", { how: "create", sync: true })
      yield* fs.link(at("a.txt"), at("backup"))
      yield* fs.rename(at("stage"), at("a.txt"))
      yield* holds("a.txt", "new")
      yield* holds("backup", seed["a.txt"])
      yield* has("backup", "links", 1)
    },
  },
  {
    name: "reads and writes through a symlink, and removes the link itself",
    when: { write: true, link: true, remove: true },
    *body({ fs, at, write, same, has, holds }) {
      yield* fs.symlink("a.txt", at("alias"))
      yield* has("alias", "kind", "symlink")
      yield* same("the target", yield* fs.readLink(at("alias")), "a.txt")
      yield* same("the real path", yield* fs.realPath(at("alias")), at("a.txt"))
      yield* write("alias", "through")
      yield* holds("alias", "through")
      yield* fs.remove(at("alias"))
      yield* holds("a.txt", "through")
    },
  },
  {
    name: "resolves a link's target from the link's own folder",
    when: { write: true, link: true, list: true },
    *body({ fs, at, same }) {
      yield* fs.makeFolder(at("sub"))
      yield* fs.makeFolder(at("sub/inner"))
      yield* fs.symlink("../../a.txt", at("sub/inner/up"))
      yield* fs.symlink(at("sub/inner"), at("short"))
      yield* same("the real path", yield* fs.realPath(at("short/up")), at("a.txt"))
    },
  },
  {
    name: "treats a dangling link as a taken name, and reports a loop",
    when: { write: true, link: true },
    *body({ fs, at, write, holds, fails }) {
      yield* fs.symlink("later", at("dangling"))
      yield* fails(fs.realPath(at("dangling")), "NotFound")
      yield* fails(write("dangling", "", { how: "create" }), "AlreadyExists")
      yield* write("dangling", "made")
      yield* holds("later", "made")
      yield* fs.symlink("loop", at("loop"))
      yield* fails(fs.readFile(at("loop")), "Loop")
    },
  },
]
