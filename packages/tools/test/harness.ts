import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { StateStore } from "@emend/transaction/StateStore"
import * as NodeServices from "@effect/platform-node/NodeServices"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { describe, onTestFinished } from "vitest"
import { Call } from "../src/Call.ts"
import { Emend } from "../src/Emend.ts"

/** A real folder that is removed after the test. */
export const scratch = () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "emend-test-")))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** The person's side of a workspace: lays and reads files behind the tools' back. */
export const filesOf = (fs, root) => {
  const run = Effect.runPromise
  const makeFolders = async (path) => {
    if (await run(fs.stat(path))) return
    await makeFolders(dirname(path))
    await run(fs.makeFolder(path))
  }
  const bytes = async (name) => Buffer.from(await run(fs.readFile(resolve(root, name))))
  const tree = async (folder = "") => {
    const found = {}
    for (const { name, kind } of await run(fs.list(join(root, folder)))) {
      const path = folder + name
      if (kind === "folder") Object.assign(found, await tree(`${path}/`))
      else if (kind === "symlink") found[path] = { symlink: await run(fs.readLink(join(root, path))) }
      else found[path] = (await bytes(path)).toString()
    }
    return found
  }
  return {
    /** A file is text, bytes, `{ text, mode }`, `{ symlink }` or `{ folder: true }`. */
    async put(files) {
      await makeFolders(root)
      for (const [name, file] of Object.entries(files)) {
        const path = resolve(root, name)
        await makeFolders(file.folder ? path : dirname(path))
        if (file.symlink) await run(fs.symlink(file.symlink, path))
        else if (!file.folder) await run(fs.writeFile(path, Buffer.from(file.text ?? file), { mode: file.mode }))
      }
    },
    bytes,
    text: async (name) => (await bytes(name)).toString(),
    stat: (name) => run(fs.stat(resolve(root, name))),
    /** Every file and link under the root. */
    tree,
  }
}

/**
 * Makes `open(files, settings, ports)` for one kind of file system. `connect(root)` gives the layer that the tools get
 * and, if the test should reach the files another way, that service as `behind`. `through` wraps the tools' layer.
 */
export const opener =
  (connect) =>
  async (files = {}, settings = {}, ports = Layer.empty) => {
    const home = scratch()
    const root = join(home, "workspace")
    const state = join(home, "state")
    const { layer, behind, through = (workspace) => workspace } = await connect(root)
    const base = ManagedRuntime.make(layer)
    onTestFinished(() => base.dispose())
    const fs = await base.runPromise(FileSystemService.use(Effect.succeed))
    const person = filesOf(behind ?? fs, root)
    await person.put(files)

    /** Another process on the same files and state. */
    const start = async (more = {}) => {
      const services = Layer.mergeAll(Layer.succeed(FileSystemService, fs), StateStore.layer({ folder: state }), ports)
      const runtime = ManagedRuntime.make(
        Emend.layerNoDeps({ root, ...settings, ...more }).pipe(Layer.provide([services, NodeServices.layer]), through),
      )
      onTestFinished(() => runtime.dispose())
      const emend = await runtime.runPromise(Emend.use(Effect.succeed))
      const calling = (tool, input, options = {}) => Effect.provideService(emend.call(tool, input), Call, options)
      return {
        emend,
        run: (effect) => runtime.runPromise(effect),
        /** The result of a call that must succeed. */
        call: (tool, input, options) => runtime.runPromise(calling(tool, input, options)),
        /** The error of a call that must fail. */
        refusal: (tool, input, options) => runtime.runPromise(Effect.flip(calling(tool, input, options))),
      }
    }
    return { root, home, state, fs, ...person, ...(await start()), start }
  }

export const openLocal = opener(() => ({ layer: LocalFileSystem.layer }))
export const openMemory = opener(() => ({ layer: MemoryFileSystem.layer() }))

/** Runs a suite, given as a function of `open`, on the local and the memory layer. */
export const onEachLayer = (name, suite) => {
  describe(`${name}, on the local layer`, () => suite(openLocal))
  describe(`${name}, on the memory layer`, () => suite(openMemory))
}
