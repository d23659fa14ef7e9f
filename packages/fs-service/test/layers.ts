import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import * as Path from "node:path"
import { onTestFinished } from "vitest"
import { Unsupported } from "../src/FileSystemService.ts"
import * as LocalFileSystem from "../src/LocalFileSystem.ts"
import * as MemoryFileSystem from "../src/MemoryFileSystem.ts"
import * as OverlayFileSystem from "../src/OverlayFileSystem.ts"

export const run = Effect.runPromise
export const failure = (effect) => run(Effect.flip(effect))
export const text = async (fs, path) => Buffer.from(await run(fs.readFile(path))).toString()

const subject = (fs, folder) => ({ fs, folder, at: (name) => Path.join(folder, name) })

export const local = async (files = {}) => {
  const folder = Fs.realpathSync(Fs.mkdtempSync(Path.join(tmpdir(), "emend-fs-")))
  onTestFinished(() => Fs.rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) {
    const path = Path.join(folder, name)
    Fs.mkdirSync(content.folder ? path : Path.dirname(path), { recursive: true })
    if (content.symlink) Fs.symlinkSync(content.symlink, path)
    else if (!content.folder) Fs.writeFileSync(path, content)
  }
  return subject(await run(LocalFileSystem.make), folder)
}

export const memory = async (files = {}, options = {}) => {
  const folder = Path.resolve("/app")
  const entries = Object.entries(files).map(([name, content]) => [Path.join(folder, name), content])
  const fs = await run(MemoryFileSystem.make({ [folder]: { folder: true }, ...Object.fromEntries(entries) }, options))
  return subject(fs, folder)
}

export const overlay = async (base, options = {}) => {
  const { fs, changes } = await run(OverlayFileSystem.make(base.fs, options))
  return { ...subject(fs, base.folder), base: base.fs, changes: () => run(changes) }
}

/** A layer like an editor's: text files, and no knowledge of folders. */
export const textOnly = async (files, { write = true } = {}) => {
  const { fs, folder } = await memory(files)
  const refuse = (path) => Effect.fail(new Unsupported({ operation: "do that to", path }))
  const absent = ["list", "remove", "removeFolder", "rename", "link", "symlink", "setMode", "truncate"]
  const isText = (bytes) => Buffer.from(Buffer.from(bytes).toString()).equals(bytes)
  return subject(
    {
      ...fs,
      ...Object.fromEntries(absent.map((name) => [name, refuse])),
      capabilities: { ...fs.capabilities, write, bytes: false, list: false, remove: false, rename: false, link: false },
      stat: (path) =>
        Effect.map(fs.stat(path), (info) => (info?.kind === "file" || path === folder ? info : undefined)),
      writeFile: (path, bytes, options) => (write && isText(bytes) ? fs.writeFile(path, bytes, options) : refuse(path)),
    },
    folder,
  )
}
