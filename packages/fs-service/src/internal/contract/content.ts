/** What the contract promises about reading and writing. */
import { type Expectation, seed } from "./probe.ts"

/** Windows keeps only the bit that makes a file read-only. */
const keepsModes = process.platform !== "win32"

export const contentChecks: ReadonlyArray<Expectation> = [
  {
    name: "reads a file whole",
    when: {},
    *body({ holds }) {
      for (const [name, text] of Object.entries(seed)) yield* holds(name, text)
    },
  },
  {
    name: "describes a file, with its size in bytes",
    when: {},
    *body({ has }) {
      yield* has("b.txt", "kind", "file")
      yield* has("b.txt", "size", Buffer.byteLength(seed["b.txt"]))
      yield* has("b.txt", "links", 1)
    },
  },
  {
    name: "finds nothing at a free name, or below a file",
    when: {},
    *body({ fs, at, has, fails, streamed }) {
      for (const name of ["free", "free/inner", "a.txt/inner"]) yield* has(name, "kind", undefined)
      yield* fails(fs.readFile(at("free")), "NotFound")
      yield* fails(streamed("free"), "NotFound")
    },
  },
  {
    name: "gives a plain file's path as its real path",
    when: {},
    *body({ fs, at, same }) {
      yield* same("the real path", yield* fs.realPath(at("a.txt")), at("a.txt"))
    },
  },
  {
    name: "streams exactly the range asked for",
    when: {},
    *body({ same, streamed }) {
      const ranges = [
        {},
        { start: 2 },
        { end: 3 },
        { start: 1, end: 4 },
        { start: 3, end: 3 },
        { start: 99 },
        { end: 99 },
      ]
      for (const range of ranges) {
        const expected = Buffer.from(seed["b.txt"]).subarray(range.start, range.end)
        yield* same(`the range ${JSON.stringify(range)}`, yield* streamed("b.txt", range), expected)
      }
      yield* same("an empty file's length", (yield* streamed("empty.txt")).length, 0)
    },
  },
  {
    name: "creates a file, and replaces content with shorter content",
    when: { write: true },
    *body({ write, holds }) {
      yield* write("new.txt", "né\n", { sync: true })
      yield* write("a.txt", "z")
      yield* holds("new.txt", "né\n")
      yield* holds("a.txt", "z")
    },
  },
  {
    name: "never creates over a name that is taken",
    when: { write: true },
    *body({ write, holds, fails }) {
      yield* write("new.txt", "first", { how: "create" })
      yield* fails(write("new.txt", "second", { how: "create" }), "AlreadyExists")
      yield* fails(write("a.txt", "second", { how: "create" }), "AlreadyExists")
      yield* holds("new.txt", "first")
      yield* holds("a.txt", seed["a.txt"])
    },
  },
  {
    name: "appends, to a file or to a free name",
    when: { write: true },
    *body({ write, holds }) {
      yield* write("a.txt", "more", { how: "append" })
      yield* write("new.txt", "start", { how: "append" })
      yield* holds("a.txt", "alpha\nmore")
      yield* holds("new.txt", "start")
    },
  },
  {
    name: "shares no buffer with its caller",
    when: { write: true },
    *body({ fs, at, holds }) {
      const bytes = Buffer.from("kept")
      yield* fs.writeFile(at("new.txt"), bytes)
      bytes.fill(0)
      const read = yield* fs.readFile(at("new.txt"))
      read.fill(0)
      yield* holds("new.txt", "kept")
    },
  },
  {
    name: "keeps every byte of a large binary file",
    when: { write: true, bytes: true },
    *body({ fs, at, same, streamed }) {
      const bytes = Buffer.alloc(
        700_001,
        Uint8Array.from({ length: 257 }, (_, index) => index),
      )
      yield* fs.writeFile(at("a.txt"), bytes.subarray(0, 400_000))
      yield* fs.writeFile(at("a.txt"), bytes.subarray(400_000), { how: "append" })
      yield* same("the content", Buffer.from(yield* fs.readFile(at("a.txt"))), bytes)
      yield* same("the stream", yield* streamed("a.txt"), bytes)
      yield* same("a range", yield* streamed("a.txt", { start: 7, end: 600_000 }), bytes.subarray(7, 600_000))
    },
  },
  {
    name: "truncates",
    when: { write: true, bytes: true },
    *body({ fs, at, holds, fails }) {
      yield* fs.truncate(at("a.txt"), 2)
      yield* holds("a.txt", "al")
      yield* fails(fs.truncate(at("free"), 0), "NotFound")
    },
  },
  {
    name: "sets exact modes, and keeps them through a write",
    when: { write: true, modes: true },
    *body({ fs, at, write, has }) {
      if (!keepsModes) return
      yield* write("new.sh", "", { how: "create", mode: 0o777 })
      yield* has("new.sh", "mode", 0o777)
      yield* write("locked", "text", { how: "create", mode: 0o400 })
      yield* has("locked", "mode", 0o400)
      yield* fs.setMode(at("a.txt"), 0o750)
      yield* write("a.txt", "other")
      yield* has("a.txt", "mode", 0o750)
    },
  },
  {
    name: "makes a folder with an exact mode",
    when: { write: true, modes: true, folders: true },
    *body({ fs, at, has }) {
      if (!keepsModes) return
      yield* fs.makeFolder(at("open"), 0o777)
      yield* has("open", "mode", 0o777)
    },
  },
  {
    name: "writes in spite of a mode that it cannot set",
    when: { write: true, modes: false },
    *body({ write, holds }) {
      yield* write("new.sh", "text", { mode: 0o755 })
      yield* holds("new.sh", "text")
    },
  },
  {
    name: "gives a new file the attributes of an old one, if it knows any",
    when: { write: true, bytes: true },
    *body({ fs, at, write, same }) {
      if (fs.attributes === undefined) return
      const old = yield* fs.attributes(at("a.txt"))
      yield* write("copy", "text", { how: "create", attributes: old.values })
      yield* same("the attributes of the copy", yield* fs.attributes(at("copy")), old)
    },
  },
  {
    name: "accepts a sync of a file and of its folder",
    when: { write: true },
    *body({ fs, at, write, holds }) {
      yield* write("a.txt", "synced")
      yield* fs.syncFile(at("a.txt"))
      yield* fs.syncFolder(at("."))
      yield* holds("a.txt", "synced")
    },
  },
]
