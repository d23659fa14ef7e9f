/** A workspace to test on, with a new instance of `Transactions` for every call, as separate processes would have. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished } from "vitest"
import { StateStore } from "../../src/StateStore.ts"
import { Transactions } from "../../src/Transactions.ts"
import { changeSet, lay, snapshot } from "./tree.ts"

export const localFs = Effect.runSync(LocalFileSystem.make)

export const underLock = (transactions, paths, body) =>
  Effect.scoped(Effect.flatMap(transactions.lock(paths), ({ publish }) => body(publish)))

export const publishing = (transactions, changes, about) =>
  underLock(
    transactions,
    changes.map(({ path }) => path),
    (publish) => publish(changes, { session: "s", tool: "edit", ...about }),
  )

/** Publishes a planned rewind or redo. */
export const reversing = (transactions, plan, session = "s") =>
  Effect.flatMap(plan, ({ changes, effect }) =>
    publishing(transactions, changes, { session, tool: effect.kind, effect }),
  )

export const workspace = ({ fs, root, store, options, provide = (effect) => effect }) => {
  const layer = Transactions.layer({ roots: [root], ...options }).pipe(
    Layer.provideMerge(store),
    Layer.provide(Layer.succeed(FileSystemService, fs)),
  )
  const effect = (body) => provide(Effect.provide(Effect.flatMap(Effect.service(Transactions), body), layer))
  const use = (body) => Effect.runPromise(effect(body))
  const plan = (edits) => Effect.map(snapshot(fs, root), (now) => changeSet(root, now, edits))
  return {
    fs,
    root,
    effect,
    use,
    path: (name) => join(root, name),
    /** The same files and state, with other settings. */
    with: (others) => workspace({ fs, root, store, options, provide, ...others }),
    lay: (tree) => Effect.runPromise(lay(fs, root, tree)),
    tree: () => Effect.runPromise(snapshot(fs, root)),
    plan: (edits) => Effect.runPromise(plan(edits)),
    publish: (changes, about) => use((it) => publishing(it, changes, about)),
    change: (edits, about) => use((it) => Effect.flatMap(plan(edits), (changes) => publishing(it, changes, about))),
    rewind: (request = {}) => use((it) => reversing(it, it.planRewind(request), request.session)),
    redo: (request = {}) => use((it) => reversing(it, it.planRedo(request), request.session)),
    history: (filter = {}) => use((it) => it.history(filter)),
    changesOf: (id, filter = {}) => use((it) => it.changesOf(id, filter)),
    recover: () => use((it) => it.recover),
  }
}

export const scratchFolder = () => {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "emend-transaction-")))
  onTestFinished(() => rmSync(path, { recursive: true, force: true }))
  return path
}

/** A workspace and a state folder on the real disk. */
export const onLocalDisk = async (tree = {}, options = {}) => {
  const home = scratchFolder()
  const state = join(home, "state")
  const made = workspace({ fs: localFs, root: join(home, "work"), store: StateStore.layer({ folder: state }), options })
  await made.lay(tree)
  return { ...made, home, state }
}

export const ROOT = "/work"

/** A workspace and a state folder on a simulated disk. */
export const onDisk = (disk, options = {}) =>
  workspace({ fs: disk.fs, root: ROOT, store: StateStore.layerOn(disk.fs, "/state"), options })

/** The error with which a call fails. */
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error("The call should have failed.")),
    (error) => error,
  )
