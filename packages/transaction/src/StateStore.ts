/** Where emend keeps what must outlive a call: journals, checkpoints, and the records of sessions and drafts. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { homedir } from "node:os"
import { isAbsolute, join, resolve } from "node:path"
import { boardOnDisk } from "./internal/locks/board.ts"
import * as Folder from "./internal/state/folder.ts"
import * as OwnedRecords from "./internal/state/records.ts"
import { folderFor, workspaceOf } from "./internal/state/users.ts"
import type { LockTimeout, StateError } from "./TransactionError.ts"

/** Whose records they are. Any text is safe as a session id or a draft name. */
export type Owner = {
  readonly root: string
  /** The file system's, if it names one. */
  readonly identity?: string | undefined
} & ({ readonly session: string } | { readonly draft: string })

/** Small private files with short names. A session's go once it has been idle for long; a draft's never expire. */
export interface Records {
  read(name: string): Effect.Effect<Uint8Array | undefined, StateError>
  /** Replaces the record atomically. Without `sync`, a power cut may lose it or leave it torn. */
  write(
    name: string,
    bytes: Uint8Array,
    options?: { readonly sync?: boolean | undefined },
  ): Effect.Effect<void, StateError>
  remove(name: string): Effect.Effect<void, StateError>
  readonly names: Effect.Effect<ReadonlyArray<string>, StateError>
  readonly clear: Effect.Effect<void, StateError>
  /** Runs `effect` under this owner's lock, which holds across processes and is not the publishing lock. */
  exclusive<A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E | StateError | LockTimeout, R>
}

const make = (storage: Folder.StateFolder, folder: string | undefined): StateStore["Service"] => ({
  folder,
  storage,
  drafts: Effect.fnUntraced(function* ({ root, identity }) {
    yield* Folder.exists(storage)
    const { drafts } = yield* workspaceOf(storage, root, identity)
    const keys = (yield* Folder.namesIn(storage.fs, drafts)).filter((name) => /^\w+$/.test(name))
    return keys.map((key) => OwnedRecords.make(storage, root, Effect.succeed(join(drafts, key))))
  }),
  records: (owner) => {
    const folder = Effect.map(workspaceOf(storage, owner.root, owner.identity), ({ sessions, drafts }) =>
      "session" in owner ? join(sessions, Folder.keyOf(owner.session)) : join(drafts, Folder.keyOf(owner.draft)),
    )
    return OwnedRecords.make(storage, owner.root, folder)
  },
})

const configuredFolder = (): string => {
  const { EMEND_STATE_DIR, XDG_STATE_HOME, LOCALAPPDATA } = process.env
  if (EMEND_STATE_DIR) return resolve(EMEND_STATE_DIR)
  if (XDG_STATE_HOME && isAbsolute(XDG_STATE_HOME)) return join(XDG_STATE_HOME, "emend")
  if (process.platform === "win32") return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "emend")
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "emend")
  return join(homedir(), ".local", "state", "emend")
}

/** The state folder. Nothing is created, and no native code is loaded, until it is first needed. */
export class StateStore extends Context.Service<
  StateStore,
  {
    /** Where it is on the local disk, if it is. */
    readonly folder: string | undefined
    records(owner: Owner): Records
    /** The records of each draft of a workspace. */
    drafts(workspace: Pick<Owner, "root" | "identity">): Effect.Effect<ReadonlyArray<Records>, StateError>
    /** The folder as `Transactions` uses it. Opaque: take it from one of the layers here. */
    readonly storage: Folder.StateFolder
  }
>()("@emend/transaction/StateStore") {
  /** `EMEND_STATE_DIR`, or else the platform's place for a program's state. */
  static defaultFolder(): string {
    return folderFor(configuredFolder())
  }

  /** State on the local disk, shared safely with every other process that uses the same folder. */
  static layer(options: { readonly folder?: string | undefined } = {}): Layer.Layer<StateStore> {
    return Layer.effect(
      StateStore,
      Effect.map(LocalFileSystem.make, (fs) => {
        const path = folderFor(resolve(options.folder ?? configuredFolder()))
        return make(Folder.at(fs, path, boardOnDisk(join(path, "lock")), process.geteuid?.()), path)
      }),
    )
  }

  /** State in a folder of any file system that holds bytes and can rename. Its locks hold within this layer only. */
  static layerOn(fs: FileSystemService["Service"], path: string): Layer.Layer<StateStore> {
    return Layer.sync(StateStore, () => make(Folder.at(fs, path), undefined))
  }

  /** State that ends with the layer. */
  static readonly layerMemory: Layer.Layer<StateStore> = Layer.effect(
    StateStore,
    Effect.map(Folder.inMemory, (storage) => make(storage, undefined)),
  )
}
