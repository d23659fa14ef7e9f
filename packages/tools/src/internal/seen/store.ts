/** Where a session's record of files is kept: in memory within a fixed budget, or in the state folder. */
import { hashOf } from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { type Records, StateStore } from "@emend/transaction/StateStore"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Semaphore from "effect/Semaphore"
import { holdsPrivateKey } from "../access/secrets.ts"
import { mayHoldToken } from "../guards/secretKinds.ts"
import { Conversation } from "../session/conversation.ts"
import { Workspace } from "../workspace/workspace.ts"

const LineSet = Schema.Array(Schema.Tuple([Schema.Int, Schema.Int]))

const Version = Schema.Struct({
  hash: Schema.String,
  /** The model was shown some of this content, or of content that became this through its own changes. */
  read: Schema.Boolean,
  /** The lines that were not shown whole. Only meaningful if `read`. */
  unseen: LineSet,
  /** Those of them that were shown in part. */
  cut: LineSet,
  /** The reads that were answered from this content, for `dedupe_reads`. */
  requests: Schema.Array(Schema.String),
  /** It was only ever seen in a draft, so the file itself may never have held it. */
  drafted: Schema.optional(Schema.Boolean),
  /** No version of the file, but how the model may picture it. These come last, likeliest first. */
  pictured: Schema.optional(Schema.Boolean),
})
export type Version = typeof Version.Type

const FileRecord = Schema.Struct({
  format: Schema.Literal(1),
  path: Schema.String,
  /** When it was written, in milliseconds since 1970. */
  time: Schema.optional(Schema.Finite),
  /** Newest first. */
  versions: Schema.Array(Version),
})
export type FileRecord = typeof FileRecord.Type

type Versions = ReadonlyArray<Version>

interface Known {
  readonly hash: string
  readonly text: string
}

interface Store {
  readonly get: (path: string) => Effect.Effect<ReadonlyArray<Version>>
  readonly getText: (path: string, hash: string) => Effect.Effect<string | undefined>
  /** Revises a file's versions atomically. It keeps the text of `content`, and drops those no longer listed. */
  readonly update: (path: string, revise: (old: Versions) => Versions, content?: Known) => Effect.Effect<void>
  /** Newest first. */
  readonly paths: Effect.Effect<ReadonlyArray<string>>
  /** The first time, the `paths` of a store that outlives its process. Otherwise none. */
  readonly recall: Effect.Effect<ReadonlyArray<string>>
  /** Notes whether diagnostics are unknown, and says whether an earlier process left them so. */
  readonly noteUnchecked: (unchecked: boolean) => Effect.Effect<boolean>
}

const dropped = (old: ReadonlyArray<Version>, kept: ReadonlyArray<Version>) =>
  old.filter((version) => !kept.some(({ hash }) => hash === version.hash))

const MOST_FILES = 10_000
const MOST_CHARACTERS = 16_000_000

/** The least recently written go first. Losing a text costs only hints; losing a record costs another read. */
const inMemory = (): Store => {
  const records = new Map<string, ReadonlyArray<Version>>()
  const texts = new Map<string, string>()
  let characters = 0

  const dropText = (key: string) => {
    characters -= texts.get(key)?.length ?? 0
    texts.delete(key)
  }

  const setText = (key: string, text: string) => {
    dropText(key)
    texts.set(key, text)
    characters += text.length
    for (const oldest of texts.keys()) {
      if (characters <= MOST_CHARACTERS) break
      dropText(oldest)
    }
  }

  const set = (path: string, versions: ReadonlyArray<Version>) => {
    for (const { hash } of dropped(records.get(path) ?? [], versions)) dropText(hash + path)
    records.delete(path)
    if (versions.length > 0) records.set(path, versions)
    const [oldest] = records.size > MOST_FILES ? records.keys() : []
    if (oldest !== undefined) set(oldest, [])
  }

  return {
    get: (path) => Effect.sync(() => records.get(path) ?? []),
    getText: (path, hash) => Effect.sync(() => texts.get(hash + path)),
    update: (path, revise, content) =>
      Effect.sync(() => {
        if (content !== undefined) setText(content.hash + path, content.text)
        set(path, revise(records.get(path) ?? []))
      }),
    paths: Effect.sync(() => [...records.keys()].reverse()),
    recall: Effect.succeed([]),
    noteUnchecked: () => Effect.succeed(false),
  }
}

const UNCHECKED = "unchecked"

const decodeRecord = Schema.decodeUnknownOption(Schema.fromJsonString(FileRecord))

/** A record that cannot be read or written is one that the session does not have: that costs a read, never a file. */
const inState = (records: Records, isSecret: (path: string) => boolean): Store => {
  /** The text of a secret lasts only as long as the process. */
  const unwritten = inMemory()
  const nameOf = (path: string) => `seen-${hashOf(Buffer.from(path)).slice(0, 32)}`
  const textName = (path: string, hash: string) => `${nameOf(path)}-${hash.slice(0, 32)}.txt`
  const quietly = (write: Effect.Effect<void, { readonly message: string }>) =>
    Effect.catch(write, (error) => Effect.logDebug(error.message))

  const read = (name: string) =>
    records.read(name).pipe(
      Effect.map((bytes) => bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()),
      Effect.orElseSucceed(() => undefined),
    )
  const load = (name: string) => Effect.map(read(name), (json) => Option.getOrUndefined(decodeRecord(json)))
  const get = (path: string) => Effect.map(load(`${nameOf(path)}.json`), (record) => record?.versions ?? [])

  const set = Effect.fnUntraced(function* (path: string, revise: (old: Versions) => Versions) {
    const old = yield* get(path)
    const versions = revise(old)
    const name = `${nameOf(path)}.json`
    const record: FileRecord = { format: 1, path, time: yield* Clock.currentTimeMillis, versions }
    if (versions.length > 0) yield* records.write(name, Buffer.from(JSON.stringify(record)))
    else if (old.length > 0) yield* records.remove(name)
    for (const { hash } of dropped(old, versions)) yield* records.remove(textName(path, hash))
  }, quietly)
  const setText = (path: string, content: Known) => {
    const { hash, text } = content
    return isSecret(path) || holdsPrivateKey(text) || mayHoldToken(text)
      ? unwritten.update(path, () => [], content)
      : quietly(records.write(textName(path, hash), Buffer.from(`${hashOf(Buffer.from(text))}\n${text}`)))
  }
  /** The text is not synced, so a power cut may have torn it; its own hash, on the first line, tells. */
  const readText = (path: string, hash: string) =>
    Effect.map(read(textName(path, hash)), (stored) => {
      const text = stored?.slice(stored.indexOf("\n") + 1)
      return text !== undefined && stored?.startsWith(hashOf(Buffer.from(text))) ? text : undefined
    })
  const oneAtATime = Semaphore.makeUnsafe(1)
  const paths = Effect.gen(function* () {
    const names = (yield* Effect.orElseSucceed(records.names, () => [])).filter((name) => /^seen-\w+\.json$/.test(name))
    const loaded = (yield* Effect.forEach(names, load)).filter((record) => record !== undefined)
    return loaded.toSorted((a, b) => (b.time ?? 0) - (a.time ?? 0)).map(({ path }) => path)
  })
  let recalled = false
  let notedHere = false

  return {
    get,
    update: (path, revise, content) =>
      oneAtATime.withPermit(Effect.andThen(content ? setText(path, content) : Effect.void, set(path, revise))),
    getText: (path, hash) =>
      Effect.filterOrElse(
        unwritten.getText(path, hash),
        (text) => text !== undefined,
        () => readText(path, hash),
      ),
    paths,
    recall: Effect.suspend(() => {
      if (recalled) return Effect.succeed([])
      recalled = true
      return paths
    }),
    noteUnchecked: Effect.fnUntraced(function* (unchecked) {
      const wasNoted = (yield* read(UNCHECKED)) !== undefined
      const isInherited = wasNoted && !notedHere
      notedHere = unchecked && !isInherited
      if (unchecked !== wasNoted)
        yield* quietly(unchecked ? records.write(UNCHECKED, Buffer.from("1")) : records.remove(UNCHECKED))
      return isInherited
    }),
  }
}

export class SeenStore extends Context.Service<SeenStore, Store>()("@emend/tools/SeenStore") {
  static readonly layerMemory = Layer.sync(this, inMemory)

  static readonly layerStored = Layer.effect(
    this,
    Effect.gen(function* () {
      const [state, { root, mayHoldSecrets }, { id: session, secrets }] = [
        yield* StateStore,
        yield* Workspace,
        yield* Conversation,
      ]
      const { identity } = yield* FileSystemService
      return inState(state.records({ root, identity, session }), (path) => secrets.has(path) || mayHoldSecrets(path))
    }),
  )
}
