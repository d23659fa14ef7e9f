import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as OverlayFileSystem from "@emend/fs-service/OverlayFileSystem"
import { rgPath } from "@vscode/ripgrep"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { chmodSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { inMemory, lay, onDisk, putOnPath, searcher } from "./harness.ts"

/** Puts an `rg` on PATH that runs `body`, and then the real one. `$here` is its own folder. */
function standIn(body, options = {}) {
  const here = lay()
  const script = `#!/bin/sh\nhere='${here}'\nif [ "$1" != --version ]; then\n${body}\nfi\nexec '${rgPath}' "$@"\n`
  const bin = lay({ rg: script })
  chmodSync(join(bin, "rg"), 0o755)
  putOnPath(bin)
  const search = searcher(lay({ a: "hit\n" }), { backends: ["rg"], ...options })
  return { ...search, noted: (name) => readFileSync(join(here, name), "utf8").trim() }
}

const isAlive = (pid) => {
  try {
    return process.kill(Number(pid), 0)
  } catch {
    return false
  }
}

describe("choosing a backend", () => {
  test("prefers the bundled ripgrep", async () => {
    expect(await searcher(lay(), {}).backend()).toEqual({ name: "bundled", detail: expect.stringContaining(rgPath) })
  })

  test("passes over what is not installed", async () => {
    putOnPath(lay(), { alone: true })
    expect((await searcher(lay(), { backends: ["rg", "git", "javascript"] }).backend()).name).toBe("javascript")
    await expect(searcher(lay(), { backends: ["rg", "grep"] }).grep("a")).rejects.toMatchObject({
      _tag: "NoSearchBackend",
      tried: ["rg", "grep"],
    })
  })

  test("never looks at the disk for a file system that is not shared", async () => {
    const root = lay({ disk: "hit" })
    const search = searcher(root, { backends: ["bundled"] }, MemoryFileSystem.layer({ [join(root, "memory")]: "hit" }))
    expect(await search.files("hit")).toEqual(["memory"])
    expect(await search.names("*")).toEqual(["memory"])
  })

  test("sees an overlay's files and ignore rules", async () => {
    const root = lay({ changed: "hit", removed: "hit", ignored: "hit", kept: "hit" })
    const overlay = Effect.gen(function* () {
      const { fs } = yield* OverlayFileSystem.make(yield* LocalFileSystem.make)
      yield* fs.remove(join(root, "removed"))
      for (const [name, text] of Object.entries({ changed: "", added: "hit", ".gitignore": "ignored" })) {
        yield* fs.writeFile(join(root, name), Buffer.from(text))
      }
      return fs
    })
    expect(await searcher(root, {}, Layer.effect(FileSystemService, overlay)).files("hit")).toEqual(["added", "kept"])
  })

  test("is unsupported on a file system that cannot list", async () => {
    const unlisted = Effect.map(MemoryFileSystem.make(), (fs) => ({
      ...fs,
      capabilities: { ...fs.capabilities, list: false },
    }))
    const search = searcher(lay({ a: "hit" }), {}, Layer.effect(FileSystemService, unlisted))
    await expect(search.grep("hit")).rejects.toMatchObject({ _tag: "Unsupported" })
    await expect(search.glob("*")).rejects.toMatchObject({ _tag: "Unsupported" })
  })

  test("disregards the user's ripgrep configuration", async () => {
    vi.stubEnv("RIPGREP_CONFIG_PATH", join(lay({ config: "--ignore-case\n" }), "config"))
    onTestFinished(() => void vi.unstubAllEnvs())
    expect(await onDisk("bundled")({ a: "HIT" }).files("hit")).toEqual([])
  })
})

describe.skipIf(process.platform === "win32")("a misbehaving ripgrep", () => {
  const eagain = `echo 'rg: Resource temporarily unavailable (os error 11)' >&2; exit 2`

  test("is retried with one thread after EAGAIN, without counting twice", async () => {
    const search = standIn(`case "$*" in *--threads=1*) ;; *) '${rgPath}' "$@"; ${eagain} ;; esac`)
    expect(await search.grep("hit", { mode: "content" })).toMatchObject({ total: 1 })
    expect(await search.names("*")).toEqual(["a"])
  })

  test("is retried only once", async () => {
    const search = standIn(`echo run >>"$here/runs"; ${eagain}`)
    await expect(search.grep("hit")).rejects.toMatchObject({ _tag: "SearchFailed", busy: true })
    expect(search.noted("runs")).toBe("run\nrun")
  })

  test.for(["kill -KILL $$", "exit 101", "exit 2"])("gives no partial result after `%s`", async (ending) => {
    await expect(standIn(`'${rgPath}' "$@"; ${ending}`).grep("hit")).rejects.toMatchObject({ _tag: "SearchFailed" })
  })

  test("is ended when time runs out", async () => {
    const search = standIn(`echo $$ >"$here/pid"; exec sleep 60`, { timeoutMs: 1500 })
    await expect(search.grep("hit")).rejects.toMatchObject({ _tag: "SearchTimeout", milliseconds: 1500 })
    expect(isAlive(search.noted("pid"))).toBe(false)
  })

  test("is killed if it outlasts a cancel", async () => {
    const search = standIn(`trap '' TERM; echo $$ >"$here/pid"; exec sleep 60`)
    const cancel = new AbortController()
    const running = search.grep("hit", {}, { signal: cancel.signal })
    await vi.waitFor(() => expect(isAlive(search.noted("pid") || "none")).toBe(true), 30_000)
    cancel.abort()
    await expect(running).rejects.toThrow(/interrupt/i)
    expect(isAlive(search.noted("pid"))).toBe(false)
  })
})

test("the walker stops when time runs out", async () => {
  const search = inMemory({ a: "x\n".repeat(5_000_000) }, { timeoutMs: 1 })
  await expect(search.grep("y")).rejects.toMatchObject({ _tag: "SearchTimeout", milliseconds: 1 })
})

describe("a runaway pattern", () => {
  const files = { a: `${"a".repeat(60)}b\n`, ["a".repeat(200)]: "" }

  test("is stopped in the walker, which goes on serving", async () => {
    const search = inMemory(files)
    await expect(search.grep("^(a+)+$")).rejects.toMatchObject({ _tag: "SearchTimeout", runaway: "^(a+)+$" })
    expect(await search.files("b$")).toEqual(["a"])
  })

  test("is stopped in a glob", async () => {
    await expect(onDisk("bundled")(files).glob(`${"*a".repeat(12)}*[b]`)).rejects.toMatchObject({
      _tag: "SearchTimeout",
    })
  })

  test("is an error, and not an empty result, when PCRE2 gives up", async () => {
    const search = onDisk("bundled")(files)
    await expect(search.grep("(?=a)(a+)+$")).rejects.toThrow("backtracks")
    expect(await search.files("(?=a)(a+)+$", { visible: () => false })).toEqual([])
  })
})
