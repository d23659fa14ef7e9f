/** Reading and writing one name, as compensation does both ways. */
import { hashOf } from "@emend/fs-service/FileState"
import { type Failure, FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { dirname } from "node:path"
import { sameBytes, view } from "../../bytes.ts"
import { failedAs, ignoreReasons } from "../../effects.ts"
import { isTail, type NameStep, type Step, type Summary } from "../../formats.ts"
import type { Files } from "../../state/folder.ts"
import type { Transaction } from "../transaction.ts"

export const NOTHING = new Uint8Array()

export const writesAmong = (steps: Iterable<Step>) => [...steps].flatMap((step) => (isTail(step) ? [] : [step]))

/** A step is about a folder or about a file, never both. */
export const isOfFolder = ({ before, after }: NameStep) => before.kind === "folder" || after.kind === "folder"

export const kindAt = (fs: Files, path: string) => Effect.map(fs.stat(path), (info) => info?.kind ?? "absent")

/** The content of the file at a path, if a file is there. */
export const contentAt = (fs: Files, path: string) =>
  ignoreReasons(fs.readFile(path), "NotFound", "NotAFolder", "IsAFolder")

/** Some editors read a missing file as empty. They remove nothing, so there the two need not be told apart. */
export const isState = ({ capabilities }: Files, found: Uint8Array | undefined, state: Summary): boolean => {
  if (capabilities.remove && (found === undefined) === (state.kind === "file")) return false
  return state.kind === "file" ? hashOf(found ?? NOTHING) === state.hash : !found?.length
}

/** Drops what formatters add, remove and exchange. It only ever judges an editor's answer to emend's own write. */
const substance = (bytes: Uint8Array) =>
  view(bytes)
    .toString()
    .replace(/[\s;,()]/g, "")
    .replace(/'/g, '"')

export const sameButForLayout = (found: Uint8Array | undefined, written: Uint8Array) =>
  found !== undefined && (sameBytes(found, written) || substance(found) === substance(written))

/** One that fails may have been made all the same. */
const makeFolder = ({ fs, madeFolders }: Transaction, path: string) =>
  Effect.matchEffect(fs.makeFolder(path), {
    onSuccess: () => Effect.sync(() => void madeFolders.push(path)),
    onFailure: (failure) => {
      if (failedAs(failure, "Other")) madeFolders.push(path)
      return Effect.fail(failure)
    },
  })

/** Where no step makes missing parents, editors do. Other layers are asked to, once they have missed one. */
const withParents = (tx: Transaction, path: string, make: Effect.Effect<void, Failure>): Effect.Effect<void, Failure> =>
  Effect.catch(make, (failure) => {
    const parent = dirname(path)
    if (!failedAs(failure, "NotFound") || parent === path) return Effect.fail(failure)
    const made = Effect.catchTag(withParents(tx, parent, makeFolder(tx, parent)), "Unsupported", () =>
      Effect.fail(failure),
    )
    return Effect.andThen(made, make)
  })

/** Writes a file, or removes it if there is no content. */
export const send = (tx: Transaction, path: string, bytes: Uint8Array | undefined, mode: number | undefined) =>
  bytes === undefined ? tx.fs.remove(path) : withParents(tx, path, tx.fs.writeFile(path, bytes, { mode, sync: true }))

export const isUnanswered = (error: unknown) => error instanceof FileSystemError && error.reason === "Unanswered"
