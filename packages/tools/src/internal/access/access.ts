/** Turns a path from the model into one that this call may use. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "node:path"
import { Call } from "../../Call.ts"
import { NotFound } from "../../ToolError.ts"
import { Conversation } from "../session/conversation.ts"
import { Workspace } from "../workspace/workspace.ts"
import { asFolder, makePermissions, type PendingApproval } from "./permissions.ts"

type Resolved = WorkspacePath.WorkspacePath

/** An existing path that may be read. */
export interface Readable extends Resolved {
  readonly info: NonNullable<Resolved["info"]>
  /** As results show it. */
  readonly name: string
  /** Nothing has the name that was given, and this one looks the same. */
  readonly isLookalike: boolean
  /** Whether a real path at or under this one may be shown. Pass a folder with a trailing separator. */
  readonly visible: (path: string) => boolean
}

export const aliasesOf = ({ given, entry, real }: Resolved): ReadonlyArray<string> =>
  [given, entry].filter((name) => name !== real)

const make = Effect.gen(function* () {
  const fs = yield* FileSystemService
  const { root, display, mayHoldSecrets } = yield* Workspace
  const { secrets } = yield* Conversation
  const permissions = yield* makePermissions
  const { visible, judge, approve, granted } = permissions

  /** Names are found as they are spelled, but a symlink among their parents may lead to where none may be shown. */
  const isMentionable = ({ given, entry, info }: Resolved) =>
    info?.kind === "folder" ? visible(asFolder(entry), [asFolder(given)]) : visible(entry, [given])

  const lookalikeOf = Effect.fnUntraced(function* (path: Resolved) {
    const meant = yield* WorkspacePath.lookalike(fs, path, (name) => visible(name))
    if (meant === undefined) return path
    const found = yield* WorkspacePath.resolve(fs, root, meant)
    return isMentionable(found) ? found : path
  })

  /** A line break around a path is a slip, unless something has that very name, as macOS's `Icon\r` does. */
  const withoutBreaks = Effect.fnUntraced(function* (base: string, path: string) {
    if (path === path.trim() || !/^\s*[\r\n]|[\r\n][ \t]*$/.test(path)) return path
    const exact = yield* Effect.orElseSucceed(WorkspacePath.resolve(fs, base, path), () => undefined)
    return exact?.info === undefined ? path.trim() : path
  })

  /** With `lookalike`, a missing path means the one file whose name differs only in how it was typed. */
  const resolve = Effect.fnUntraced(function* (written: string, lookalike = false) {
    const base = (yield* Call).folder ?? root
    const input = yield* withoutBreaks(base, written)
    const path = yield* WorkspacePath.resolve(fs, base, input)
    if (path.risky !== undefined) {
      const question = { verdict: "ask", why: path.risky, remedy: "use an ordinary local path", outside: true } as const
      yield* judge("read", path.real)
      const pending: PendingApproval = { ...question, action: "read", path: path.real, folder: Path.dirname(path.real) }
      yield* approve("read", granted("read", path.real) ? [] : [pending])
      return yield* WorkspacePath.resolve(fs, base, input, { approved: true })
    }
    return path.info !== undefined || !lookalike ? path : yield* lookalikeOf(path)
  })

  /** A yes to a missing path covers the name that looks the same, unless that is a link to somewhere else. */
  const approvedLookalike = Effect.fnUntraced(function* (path: Resolved, { why }: PendingApproval) {
    const meant = yield* WorkspacePath.lookalike(fs, { ...path, given: path.real }, (name) => visible(name, [], why))
    if (meant === undefined) return path
    const found = yield* WorkspacePath.resolve(fs, root, meant)
    return found.real === meant ? found : path
  })

  const notFound = Effect.fnUntraced(function* (path: Resolved) {
    const near = yield* WorkspacePath.suggest(fs, root, path, (name) => visible(name))
    const suggestions = yield* Effect.filter(near, (name) =>
      Effect.match(WorkspacePath.resolve(fs, root, name), { onSuccess: isMentionable, onFailure: () => false }),
    )
    return yield* new NotFound({ path: display(path.given), suggestions: suggestions.map(display) })
  })

  /** Resolves a path to read or search. Policy comes before existence, so that a refusal reveals nothing. */
  const open = Effect.fnUntraced(function* (input: string) {
    const exact = yield* resolve(input)
    const asked = exact.info === undefined ? yield* lookalikeOf(exact) : exact
    const pending = yield* judge("read", asked.real, {
      names: aliasesOf(asked),
      isFolder: asked.info?.kind === "folder",
    })
    if (pending !== undefined) yield* approve("read", [pending])
    const path = pending !== undefined && asked.info === undefined ? yield* approvedLookalike(asked, pending) : asked
    const { given, entry, real, info } = path
    if (info === undefined) return yield* notFound(path)
    const names = aliasesOf(path)
    if (names.length > 0 && mayHoldSecrets(real, names)) secrets.add(real)
    const namesOf = (inner: string) => names.map((name) => name + inner.slice(real.length))
    const readable: Readable = {
      given,
      entry,
      real,
      info,
      name: display(WorkspacePath.isWithin(root, given) ? given : entry),
      isLookalike: exact.info === undefined,
      visible: (inner) => visible(inner, namesOf(inner), pending?.why),
    }
    return readable
  })

  return { ...permissions, resolve, notFound, open }
})

/** A session's way to the files: resolving paths, policy, approval and grants. */
export class Access extends Context.Service<Access>()("@emend/tools/Access", { make }) {
  static readonly layer = Layer.effect(this, make)
}
