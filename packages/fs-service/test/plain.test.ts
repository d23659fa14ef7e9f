import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import { FileSystem } from "effect/FileSystem"
import * as Fs from "node:fs/promises"
import { describe, expect, it } from "vitest"
import * as ContractKit from "../src/ContractKit.ts"
import { FileSystemService } from "../src/FileSystemService.ts"
import * as SideBySide from "../src/SideBySide.ts"
import { failure, local, run, text } from "./layers.ts"

const kindOf = (stats) => (stats.isSymbolicLink() ? "symlink" : stats.isDirectory() ? "folder" : "file")

/** As careless as an API can be: it makes parents, removes whole trees, and has errors of its own. */
const careless = {
  stat: (path) =>
    Fs.lstat(path).then(
      (it) => ({ kind: kindOf(it), size: it.size, mode: it.mode, links: it.nlink, identity: String(it.ino) }),
      () => undefined,
    ),
  readFile: (path) =>
    Fs.readFile(path).catch((error) => Promise.reject(error.code === "ELOOP" ? error : new Error("status 400"))),
  writeFile: (path, bytes) => Fs.writeFile(path, bytes),
  list: (path) => Fs.readdir(path).catch(() => []),
  makeFolder: (path) => Fs.mkdir(path, { recursive: true }),
  remove: (path) => Fs.rm(path, { recursive: true, force: true }),
  rename: Fs.rename,
  setMode: Fs.chmod,
  readLink: (path) => Fs.readlink(path),
  link: Fs.link,
  symlink: (target, path) => Fs.symlink(target, path),
}

const only = (...names) => Object.fromEntries(["stat", "readFile", ...names].map((name) => [name, careless[name]]))

const effectFileSystem = await run(Effect.provide(FileSystem.use(Effect.succeed), NodeFileSystem.layer))

const layers = {
  "every function": FileSystemService.make(careless),
  "two functions": FileSystemService.make(only()),
  "no modes": FileSystemService.make(only("writeFile", "list", "makeFolder", "remove", "rename")),
  "modes, but no folders": FileSystemService.make(only("writeFile", "setMode", "list", "remove")),
  "only text": FileSystemService.make({
    ...only("list", "remove"),
    writeText: (path, text) => Fs.writeFile(path, text),
  }),
  "Effect's FileSystem": FileSystemService.fromFileSystem(effectFileSystem),
}

describe.each(Object.entries(layers))("%s", (_, fs) => {
  it.for(ContractKit.checks.filter((check) => check.appliesTo(fs.capabilities)))("$name", async (check) => {
    const { folder } = await local(ContractKit.files)
    await expect(run(check.run(fs, folder))).resolves.toBeUndefined()
  })
})

it("derives the capabilities", () => {
  const able = ({ capabilities }) => Object.keys(capabilities).filter((name) => capabilities[name])
  expect(able(layers["two functions"])).toEqual(["bytes"])
  expect(able(layers["no modes"])).toEqual(["bytes", "folders", "write", "list", "remove", "rename"])
  expect(able(layers["only text"])).toEqual(["write", "list", "remove"])
  expect(able(FileSystemService.make({ ...only("writeFile"), identity: "box" }))).toEqual([
    "bytes",
    "write",
    "persistent",
  ])
})

it("refuses a file that the host has decoded with loss", async () => {
  const { at } = await local({ latin: Buffer.from("café", "latin1"), marked: "\uFFFD" })
  const fs = FileSystemService.make({ ...only(), readFile: (path) => Fs.readFile(path, "utf8") })
  expect(await failure(fs.readFile(at("latin")))).toMatchObject({ _tag: "Unsupported" })
  expect(await text(fs, at("marked"))).toBe("\uFFFD")
})

it("follows a link in a path that the host cannot resolve", async () => {
  const { at } = await local({ "out/deep/a": "", "in/door": { symlink: "../out/deep" }, up: { symlink: "in/door/.." } })
  expect(await run(layers["every function"].realPath(at("in/door/a")))).toBe(at("out/deep/a"))
  expect(await run(layers["every function"].realPath(at("up")))).toBe(at("out"))
  expect(await failure(layers["two functions"].realPath(at("in/door/a")))).toMatchObject({ _tag: "Unsupported" })
})

it("never lets others read a file that is to be private", async () => {
  const { at } = await local()
  const modes = []
  const writeFile = async (path, bytes) => {
    await Fs.writeFile(path, bytes)
    if (bytes.length > 0) modes.push((await Fs.stat(path)).mode & 0o777)
  }
  const fs = FileSystemService.make({ ...careless, writeFile })
  await run(fs.writeFile(at("key"), Buffer.from("secret"), { how: "create", mode: 0o400 }))
  expect([modes, await text(fs, at("key"))]).toEqual([[0o600], "secret"])
})

it("says that a write without an answer may have happened", async () => {
  const { at } = await local()
  const writeFile = () => Promise.reject(new Error("fetch failed", { cause: { code: "ECONNRESET" } }))
  const writing = FileSystemService.make({ ...careless, writeFile }).writeFile(at("a"), Buffer.from("a"))
  expect(await failure(writing)).toMatchObject({ reason: "Unanswered" })
})

it("refuses to guess a mode that it would go on to set", async () => {
  const fs = FileSystemService.make({ ...careless, stat: () => ({ kind: "file", size: 0 }) })
  expect((await failure(fs.stat("/a"))).message).toContain("must give a file's mode")
})

it("keeps to its limit of calls at once", async () => {
  let [now, most] = [0, 0]
  const readFile = async () => {
    most = Math.max(most, ++now)
    await new Promise(setImmediate)
    return String(now--)
  }
  const fs = FileSystemService.make({ ...only(), readFile, concurrency: 3 })
  await run(SideBySide.forEach("abcdefghij".split(""), (path) => fs.readFile(path)))
  expect(most).toBe(3)
})
