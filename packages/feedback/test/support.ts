import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Effect from "effect/Effect"
import { Emend } from "@emend/tools/Emend"
import { StateStore } from "@emend/transaction/StateStore"
import { spawnSync } from "node:child_process"
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { onTestFinished } from "vitest"
import * as Feedback from "../src/Feedback.ts"

export const here = (path) => fileURLToPath(new URL(path, import.meta.url))

/** A command that runs a few lines of JavaScript, with its stdin in `input`. */
export const script = (source, ...args) => [
  process.execPath,
  "-e",
  `const fs = require("fs"), input = fs.readFileSync(0, "utf8"); ${source}`,
  ...args,
]

/** A process that has ended but has not been reaped yet does not count. */
export const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout)

export const isInstalled = (program, ...args) => spawnSync(program, args, { input: "" }).status === 0

/** A real folder with these files. `{ package: name }` links a package that this one depends on. */
export const folderWith = (files) => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "emend-test-")))
  onTestFinished(() => rmSync(home, { recursive: true, force: true }))
  const root = join(home, "work space é")
  mkdirSync(root)
  const put = (name, content) => {
    const path = join(root, name)
    mkdirSync(dirname(path), { recursive: true })
    if (content.package) symlinkSync(realpathSync(here(`../node_modules/${content.package}`)), path, "junction")
    else writeFileSync(path, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 })
  }
  for (const [name, content] of Object.entries(files)) put(name, content)
  return {
    home,
    root,
    put,
    text: (name) => readFileSync(join(root, name), "utf8"),
    has: (name) => existsSync(join(root, name)),
  }
}

/** emend's tools on such a folder. `options` may be a function of the folder. */
export const open = (files, options = {}, settings = {}) => {
  const folder = folderWith(files)
  const { root } = folder
  const feedback = Feedback.layer({ root, ...(typeof options === "function" ? options(folder) : options) })
  const runtime = ManagedRuntime.make(
    Emend.layer({ root, ...settings }).pipe(Layer.provide([feedback, StateStore.layerMemory])),
  )
  onTestFinished(() => runtime.dispose())
  const calling = (tool, input) => Emend.use((emend) => emend.call(tool, input))
  const call = (tool, input, options) => runtime.runPromise(calling(tool, input), options)
  return {
    ...folder,
    call,
    run: (effect) => runtime.runPromise(effect),
    refusal: (tool, input) => runtime.runPromise(Effect.flip(calling(tool, input))),
    read: (file_path) => call("read", { file_path }),
    write: (file_path, content) => call("write", { file_path, content }),
    edit: (file_path, old_string, new_string) => call("edit", { file_path, old_string, new_string }),
    close: () => runtime.dispose(),
  }
}
