import * as NodeServices from "@effect/platform-node/NodeServices"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { rgPath } from "@vscode/ripgrep"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { spawnSync } from "node:child_process"
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, dirname, join, relative, resolve } from "node:path"
import { onTestFinished, vi } from "vitest"
import { Search } from "../src/Search.ts"

/** A real folder, removed after the test. A file is text, bytes, `{ symlink }` or `{ folder: true }`. */
export function lay(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "emend-search-")))
  onTestFinished(() => rmSync(root, { recursive: true, force: true }))
  for (const [name, file] of Object.entries(files)) {
    const path = join(root, name)
    mkdirSync(file.folder ? path : dirname(path), { recursive: true })
    if (file.symlink) symlinkSync(file.symlink, path)
    else if (!file.folder) writeFileSync(path, file)
  }
  return root
}

export function putOnPath(folder, { alone = false } = {}) {
  vi.stubEnv("PATH", alone ? folder : `${folder}${delimiter}${process.env.PATH}`)
  onTestFinished(() => void vi.unstubAllEnvs())
}

export const isInstalled = (command) => spawnSync(command, ["--version"]).status === 0

/** Searches under `root`, with paths relative to it in both directions. */
export function searcher(root, options, fileSystem = LocalFileSystem.layer) {
  const runtime = ManagedRuntime.make(Search.layer(options).pipe(Layer.provide([fileSystem, NodeServices.layer])))
  onTestFinished(() => runtime.dispose())
  const call =
    (method) =>
    (pattern, request = {}, runOptions = {}) =>
      runtime.runPromise(
        Search.use((search) => search[method]({ ...request, pattern, path: resolve(root, request.path ?? ".") })),
        runOptions,
      )
  const [glob, grep] = [call("glob"), call("grep")]
  const name = ({ path }) => relative(root, path).replaceAll("\\", "/")
  const show = (entry) => {
    const { before, line, after } = entry.match
    return [...before, line, ...after].map(
      (each) => `${name(entry)}:${each.number}${each === line ? ":" : "-"}${each.text}`,
    )
  }
  return {
    root,
    glob,
    grep,
    name,
    backend: () => runtime.runPromise(Effect.flatMap(Search.use(Effect.succeed), (search) => search.backend)),
    /** Sorted, since files laid together may or may not share a time. */
    names: async (pattern, request = {}) => (await glob(pattern, request)).entries.map(name).sort(),
    files: async (pattern, request = {}) => (await grep(pattern, request)).entries.map(name).sort(),
    lines: async (pattern, request = {}) =>
      (await grep(pattern, { ...request, mode: "content" })).entries.flatMap(show),
  }
}

export const onDisk =
  (backend) =>
  (files, options = {}) => {
    if (backend === "rg") putOnPath(dirname(rgPath))
    return searcher(lay(files), { backends: [backend], ...options })
  }

export function inMemory(files, options = {}) {
  const root = resolve("/emend-memory")
  const placed = Object.entries({ ".": { folder: true }, ...files }).map(([name, file]) => [join(root, name), file])
  return searcher(root, options, MemoryFileSystem.layer(Object.fromEntries(placed)))
}

const hasGnuGrep = spawnSync("grep", ["--version"]).stdout?.includes("(GNU grep)") ?? false

/** Every way to search. One that this machine lacks is skipped. */
export const backends = [
  { title: "bundled ripgrep", name: "bundled", open: onDisk("bundled") },
  { title: "rg on PATH", name: "rg", open: onDisk("rg") },
  { title: "the walker on disk", name: "javascript", open: onDisk("javascript") },
  { title: "the walker in memory", name: "javascript", open: inMemory, memory: true },
  { title: "git grep", name: "git", open: onDisk("git"), missing: !isInstalled("git"), linewise: true },
  { title: "system grep", name: "grep", open: onDisk("grep"), missing: !hasGnuGrep, linewise: true },
]
