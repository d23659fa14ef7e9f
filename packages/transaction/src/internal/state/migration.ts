/**
 * Brings a state folder up to date. Reading needs no migration, so only taking a lock runs it. It can be cut short, or
 * run by several processes at once.
 *
 * Format 1 had one kernel lock, on the file `lock`. Its taker skipped reading the format if the file still held its own
 * signature. In format 2 `lock` is a folder, which such a process cannot open.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { LockTimeout } from "../../TransactionError.ts"
import { FORMAT } from "../formats.ts"
import { inLock, withOpen } from "../locks/board.ts"
import * as Kernel from "../locks/kernel.ts"
import * as Folder from "./folder.ts"

/** The new version number keeps out the processes that would misread what is stored from now on. */
export const raiseFormat = Effect.fnUntraced(function* (state: Folder.StateFolder) {
  const format = yield* Folder.formatOf(state)
  if (format !== FORMAT) yield* Folder.open(state)
  if (format === 1) yield* Folder.share(state, state.places.format, { format: FORMAT }, true)
})

/** Waits out a change that an earlier version is making, and makes `lock` a folder. */
export const replaceOldLock = Effect.fnUntraced(function* (state: Folder.StateFolder, timeoutMs: number) {
  const { fs } = state
  const path = state.places.lock
  const kernel = yield* Kernel.load
  const deadline = (yield* Clock.currentTimeMillis) + timeoutMs
  const isOld = Effect.map(Folder.inState(fs.stat(path)), (info) => info?.kind === "file")
  const isHeld = inLock(path, () => withOpen(path, (open) => kernel.isLocked(path, open, kernel.self) ?? true))
  const waitUntilFree = Effect.gen(function* () {
    while ((yield* isOld) && (yield* isHeld)) {
      if ((yield* Clock.currentTimeMillis) >= deadline) return yield* new LockTimeout({ path, timeoutMs })
      yield* Effect.interruptible(Effect.sleep(16))
    }
  })

  yield* Folder.open(state)
  // This first wait only lets a change that is under way record its result.
  yield* waitUntilFree
  yield* raiseFormat(state)
  // Until the folder is there, a process of the earlier version can make the file again.
  for (let round = 0; round === 0 || (round < 10 && (yield* isOld)); round++) {
    // From here on, whoever takes the old lock reads the format. Someone who has it already must finish first.
    Kernel.attempt(() => Fs.truncateSync(path))
    yield* waitUntilFree
    // Another process may just have put the folder there, which this cannot remove.
    yield* Effect.ignore(fs.remove(path))
    yield* Folder.inState(Folder.makeShared(state, path))
  }
})
