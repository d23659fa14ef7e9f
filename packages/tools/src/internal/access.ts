/** Turns a path from the model into one that this call may use, asking a person where policy says to. */
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type * as Call from "../Call.ts"
import type { FileChange } from "../Result.ts"
import { Denied, NotApproved, NotFound, type ToolError } from "../ToolError.ts"
import { diffOf } from "./change/wording.ts"
import { type Action, makePolicy, type Question } from "./policy.ts"
import type { Workspace } from "./workspace.ts"

/** An "always": an action, inside the roots or in one outside folder. */
export interface Grant {
  readonly action: Action
  readonly folder: string | undefined
}

/** A path that needs a yes. */
export interface Doubt extends Question {
  readonly path: string
  /** The folder that an "always" would open, if it is outside the roots. */
  readonly folder: string
}

/** An existing path that may be read. */
export interface Readable extends WorkspacePath.WorkspacePath {
  readonly info: NonNullable<WorkspacePath.WorkspacePath["info"]>
  /** As results show it. */
  readonly name: string
  /** Whether a real path at or under this one may be shown. Pass a folder with a trailing separator. */
  readonly visible: (path: string) => boolean
}

const asFolder = (path: string) => (path.endsWith(Path.sep) ? path : path + Path.sep)

/** Rules know a folder by the separator at its end. */
const spelling = (isFolder: boolean) => (isFolder ? asFolder : (path: string) => path)

const aliasesOf = ({ given, entry, real }: WorkspacePath.WorkspacePath) =>
  [given, entry].filter((name) => name !== real)

export const makeAccess = (workspace: Workspace, grants: Array<Grant>, tool: string, call: Call.Options) => {
  const { fs, root, display } = workspace
  const policy = makePolicy(workspace.settings.permissions, workspace.boundaries)

  const isInside = (path: string) => workspace.boundaries.roots.some((each) => WorkspacePath.isWithin(each, path))

  const granted = (action: Action, path: string) =>
    grants.some(
      (grant) =>
        (grant.action === action || grant.action === "edit") &&
        (grant.folder === undefined ? isInside(path) : WorkspacePath.isWithin(grant.folder, path)),
    )

  /** Whether an absolute path may be shown without asking. Pass a folder with a trailing separator. */
  const visible = (path: string, names?: ReadonlyArray<string>, excused?: string): boolean => {
    if (isScratchName(Path.basename(path))) return false
    const decision = policy("read", path, names)
    if (decision.verdict !== "ask") return decision.verdict === "allow"
    return decision.why === excused || granted("read", path)
  }

  /** Fails if a rule denies the action, and returns the question if one must be put. */
  const judge = (
    action: Action,
    path: string,
    about: { readonly names?: ReadonlyArray<string>; readonly isFolder?: boolean } = {},
  ): Effect.Effect<Doubt | undefined, Denied> => {
    const { names = [], isFolder = false } = about
    const spell = spelling(isFolder)
    const decision = policy(action, spell(path), names.map(spell))
    if (decision.verdict === "deny") {
      return Effect.fail(new Denied({ action, path: display(names[0] ?? path), reason: decision.why }))
    }
    const settled = decision.verdict === "allow" || granted(action, path)
    return Effect.succeed(settled ? undefined : { ...decision, path, folder: isFolder ? path : Path.dirname(path) })
  }

  /** Puts one question for all the doubts, and fails unless the answer is yes. */
  const approve = Effect.fnUntraced(function* (
    action: Action,
    doubts: ReadonlyArray<Doubt>,
    files: ReadonlyArray<FileChange> = [],
  ) {
    const [first] = doubts
    if (first === undefined) return
    const paths = [...new Set(doubts.map((doubt) => display(doubt.path)))]
    const why = [...new Set(doubts.map((doubt) => doubt.why))].join("; ")
    const ask = call.ask ?? workspace.ask
    const answer = yield* ask({ action, tool, callId: call.callId, paths, why, files, diff: diffOf(files) })
    if (answer === "always") {
      const folders = new Set(doubts.map((doubt) => (doubt.outside ? doubt.folder : undefined)))
      grants.push(...[...folders].map((folder) => ({ action, folder })))
    } else if (answer !== "once") {
      const remedy = answer === "nobody" ? `${first.remedy}, or pass --yes` : undefined
      const reason = typeof answer === "object" ? answer.reason : undefined
      return yield* new NotApproved({ action, paths, why, remedy, reason })
    }
  })

  /** Names are found as they are spelled, but a symlink among their parents may lead to where none may be shown. */
  const isMentionable = ({ given, entry, info }: WorkspacePath.WorkspacePath) => {
    const spell = spelling(info?.kind === "folder")
    return visible(spell(entry), [spell(given)])
  }

  /** With `lookalike`, a missing path means the one file whose name differs only in how it was typed. */
  const resolve = Effect.fnUntraced(function* (input: string, lookalike: boolean) {
    const path = yield* WorkspacePath.resolve(fs, call.folder ?? root, input)
    if (path.risky !== undefined) {
      const question = { verdict: "ask", why: path.risky, remedy: "use an ordinary local path", outside: true } as const
      yield* judge("read", path.real)
      const doubt = { ...question, path: path.real, folder: Path.dirname(path.real) }
      yield* approve("read", granted("read", path.real) ? [] : [doubt])
      return yield* WorkspacePath.resolve(fs, call.folder ?? root, input, { approved: true })
    }
    if (path.info !== undefined || !lookalike) return path
    const meant = yield* WorkspacePath.lookalike(fs, path, visible)
    if (meant === undefined) return path
    const found = yield* WorkspacePath.resolve(fs, root, meant)
    return isMentionable(found) ? found : path
  })

  /** A yes to a missing path covers the name that looks the same, unless that is a link to somewhere else. */
  const approvedLookalike = Effect.fnUntraced(function* (path: WorkspacePath.WorkspacePath, { why }: Doubt) {
    const meant = yield* WorkspacePath.lookalike(fs, { ...path, given: path.real }, (name) => visible(name, [], why))
    if (meant === undefined) return path
    const found = yield* WorkspacePath.resolve(fs, root, meant)
    return found.real === meant ? found : path
  })

  const notFound = Effect.fnUntraced(function* (path: WorkspacePath.WorkspacePath) {
    const near = yield* WorkspacePath.suggest(fs, root, path, visible)
    const suggestions = yield* Effect.filter(near, (name) =>
      Effect.match(WorkspacePath.resolve(fs, root, name), { onSuccess: isMentionable, onFailure: () => false }),
    )
    return yield* new NotFound({ path: display(path.given), suggestions: suggestions.map(display) })
  })

  /** Resolves a path to read or search. Policy comes before existence, so that a refusal reveals nothing. */
  const open = Effect.fnUntraced(function* (input: string): Effect.fn.Return<Readable, ToolError> {
    const asked = yield* resolve(input, true)
    const doubt = yield* judge("read", asked.real, { names: aliasesOf(asked), isFolder: asked.info?.kind === "folder" })
    if (doubt !== undefined) yield* approve("read", [doubt])
    const path = doubt !== undefined && asked.info === undefined ? yield* approvedLookalike(asked, doubt) : asked
    const { given, entry, real, info } = path
    if (info === undefined) return yield* notFound(path)
    const names = aliasesOf(path)
    const namesOf = (inner: string) => names.map((name) => name + inner.slice(real.length))
    const name = display(WorkspacePath.isWithin(root, given) ? given : entry)
    return { ...path, info, name, visible: (inner) => visible(inner, namesOf(inner), doubt?.why) }
  })

  const denied = (path: string) => [path, asFolder(path)].some((name) => policy("read", name).verdict === "deny")

  /** The changes that may be shown: none to denied paths, and those in doubt only after asking. */
  const showable = Effect.fnUntraced(function* <Change extends { readonly file: FileChange }>(
    changes: ReadonlyArray<Change>,
  ) {
    const pathsOf = ({ file }: Change) => [file.absolutePath, ...(file.from ? [file.from.absolutePath] : [])]
    const open = changes.filter((change) => !pathsOf(change).some(denied))
    const doubts = yield* Effect.forEach(open.flatMap(pathsOf), (path) => judge("read", path))
    yield* approve(
      "read",
      doubts.filter((doubt) => doubt !== undefined),
    )
    return open
  })

  return {
    visible: (path: string) => visible(path),
    denied,
    granted,
    judge,
    approve,
    resolve,
    notFound,
    open,
    showable,
  }
}

export type Access = ReturnType<typeof makeAccess>
