/** Turns a path from the model into one that this call may use, asking a person where policy says to. */
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type { FileChange } from "../Result.ts"
import { Denied, NotApproved, NotFound, type ToolError } from "../ToolError.ts"
import { diffOf } from "./change/wording.ts"
import type { Action, Question } from "./policy.ts"
import type { ToolContext } from "./tool.ts"

/** An "always": an action, inside the roots or in one outside folder. */
export interface Grant {
  readonly action: Action
  readonly folder: string | undefined
}

/** A path that needs a yes. */
export interface Doubt extends Question {
  readonly action: Action
  readonly path: string
  /** The folder that an "always" would open, if it is outside the roots. */
  readonly folder: string
}

/** An existing path that may be read. */
export interface Readable extends WorkspacePath.WorkspacePath {
  readonly info: NonNullable<WorkspacePath.WorkspacePath["info"]>
  /** As results show it. */
  readonly name: string
  /** Nothing has the name that was given, and this one looks the same. */
  readonly isLookalike: boolean
  /** Whether a real path at or under this one may be shown. Pass a folder with a trailing separator. */
  readonly visible: (path: string) => boolean
}

/** Rules know a folder by the separator at its end. */
const asFolder = (path: string) => (path.endsWith(Path.sep) ? path : path + Path.sep)

export const aliasesOf = ({ given, entry, real }: WorkspacePath.WorkspacePath): ReadonlyArray<string> =>
  given === real && entry === real ? [] : [given, entry].filter((name) => name !== real)

/** What rules need to know of a real path. */
export interface Naming {
  /** The other names by which it was reached, the one that was given first. */
  readonly names?: ReadonlyArray<string>
  readonly isFolder?: boolean
}

export const granted = ({ grants, workspace }: ToolContext, action: Action, path: string): boolean =>
  grants.some(
    (grant) =>
      grant.action === action &&
      (grant.folder === undefined ? workspace.boundaries.roots : [grant.folder]).some((folder) =>
        WorkspacePath.isWithin(folder, path),
      ),
  )

/** Whether an absolute path may be shown without asking. Pass a folder with a trailing separator. */
export const visible = (context: ToolContext, path: string, names?: ReadonlyArray<string>, excused?: string) => {
  if (isScratchName(Path.basename(path))) return false
  const decision = context.workspace.policy("read", path, names)
  if (decision.verdict !== "ask") return decision.verdict === "allow"
  return decision.why === excused || granted(context, "read", path)
}

export const denied = ({ workspace }: ToolContext, path: string): boolean =>
  [path, asFolder(path)].some((name) => workspace.policy("read", name).verdict === "deny")

/** Fails if a rule denies the action, and returns the question if one must be put. */
export const judge = (
  context: ToolContext,
  action: Action,
  path: string,
  { names = [], isFolder = false }: Naming = {},
): Effect.Effect<Doubt | undefined, Denied> => {
  const { policy, display } = context.workspace
  const decision = isFolder ? policy(action, asFolder(path), names.map(asFolder)) : policy(action, path, names)
  if (decision.verdict === "deny") {
    return Effect.fail(new Denied({ action, path: display(names[0] ?? path), reason: decision.why }))
  }
  if (decision.verdict === "allow" || granted(context, action, path)) return Effect.undefined
  return Effect.succeed({ ...decision, action, path, folder: isFolder ? path : Path.dirname(path) })
}

/** Puts one question for all the doubts, and fails unless the answer is yes. */
export const approve = Effect.fnUntraced(function* (
  { workspace, call, tool, grants }: ToolContext,
  action: Action,
  doubts: ReadonlyArray<Doubt>,
  files: ReadonlyArray<FileChange> = [],
) {
  const [first] = doubts
  if (first === undefined) return
  const paths = [...new Set(doubts.map((doubt) => workspace.display(doubt.path)))]
  const why = [...new Set(doubts.map((doubt) => doubt.why))].join("; ")
  const ask = call.ask ?? workspace.ask
  const answer = yield* ask({ action, tool, callId: call.callId, paths, why, files, diff: diffOf(files) })
  if (answer === "always") {
    const asked = doubts.map(({ action, outside, folder }) => ({ action, folder: outside ? folder : undefined }))
    grants.push(...new Map(asked.map((grant) => [`${grant.action} ${grant.folder}`, grant])).values())
  } else if (answer !== "once") {
    const remedy = answer === "nobody" ? `${first.remedy}, or pass --yes` : undefined
    const reason = typeof answer === "object" ? answer.reason : undefined
    return yield* new NotApproved({ action, paths, why, remedy, reason })
  }
})

/** Names are found as they are spelled, but a symlink among their parents may lead to where none may be shown. */
const isMentionable = (context: ToolContext, { given, entry, info }: WorkspacePath.WorkspacePath) =>
  info?.kind === "folder" ? visible(context, asFolder(entry), [asFolder(given)]) : visible(context, entry, [given])

/** With `lookalike`, a missing path means the one file whose name differs only in how it was typed. */
export const resolve = Effect.fnUntraced(function* (context: ToolContext, input: string, lookalike: boolean) {
  const { fs, root } = context.workspace
  const base = context.call.folder ?? root
  const path = yield* WorkspacePath.resolve(fs, base, input)
  if (path.risky !== undefined) {
    const question = { verdict: "ask", why: path.risky, remedy: "use an ordinary local path", outside: true } as const
    yield* judge(context, "read", path.real)
    const doubt: Doubt = { ...question, action: "read", path: path.real, folder: Path.dirname(path.real) }
    yield* approve(context, "read", granted(context, "read", path.real) ? [] : [doubt])
    return yield* WorkspacePath.resolve(fs, base, input, { approved: true })
  }
  return path.info !== undefined || !lookalike ? path : yield* lookalikeOf(context, path)
})

const lookalikeOf = Effect.fnUntraced(function* (context: ToolContext, path: WorkspacePath.WorkspacePath) {
  const { fs, root } = context.workspace
  const meant = yield* WorkspacePath.lookalike(fs, path, (name) => visible(context, name))
  if (meant === undefined) return path
  const found = yield* WorkspacePath.resolve(fs, root, meant)
  return isMentionable(context, found) ? found : path
})

/** A yes to a missing path covers the name that looks the same, unless that is a link to somewhere else. */
const approvedLookalike = Effect.fnUntraced(function* (
  context: ToolContext,
  path: WorkspacePath.WorkspacePath,
  { why }: Doubt,
) {
  const { fs, root } = context.workspace
  const isVisible = (name: string) => visible(context, name, [], why)
  const meant = yield* WorkspacePath.lookalike(fs, { ...path, given: path.real }, isVisible)
  if (meant === undefined) return path
  const found = yield* WorkspacePath.resolve(fs, root, meant)
  return found.real === meant ? found : path
})

export const notFound = Effect.fnUntraced(function* (context: ToolContext, path: WorkspacePath.WorkspacePath) {
  const { fs, root, display } = context.workspace
  const near = yield* WorkspacePath.suggest(fs, root, path, (name) => visible(context, name))
  const suggestions = yield* Effect.filter(near, (name) =>
    Effect.match(WorkspacePath.resolve(fs, root, name), {
      onSuccess: (found) => isMentionable(context, found),
      onFailure: () => false,
    }),
  )
  return yield* new NotFound({ path: display(path.given), suggestions: suggestions.map(display) })
})

/** Resolves a path to read or search. Policy comes before existence, so that a refusal reveals nothing. */
export const open = Effect.fnUntraced(function* (
  context: ToolContext,
  input: string,
): Effect.fn.Return<Readable, ToolError> {
  const { root, display } = context.workspace
  const exact = yield* resolve(context, input, false)
  const asked = exact.info === undefined ? yield* lookalikeOf(context, exact) : exact
  const isFolder = asked.info?.kind === "folder"
  const doubt = yield* judge(context, "read", asked.real, { names: aliasesOf(asked), isFolder })
  if (doubt !== undefined) yield* approve(context, "read", [doubt])
  const path = doubt !== undefined && asked.info === undefined ? yield* approvedLookalike(context, asked, doubt) : asked
  const { given, entry, real, info } = path
  if (info === undefined) return yield* notFound(context, path)
  const names = aliasesOf(path)
  const namesOf = (inner: string) => names.map((name) => name + inner.slice(real.length))
  const name = display(WorkspacePath.isWithin(root, given) ? given : entry)
  const isLookalike = exact.info === undefined
  return {
    given,
    entry,
    real,
    info,
    name,
    isLookalike,
    visible: (inner) => visible(context, inner, namesOf(inner), doubt?.why),
  }
})

/** The changes that may be shown: none to denied paths, and those in doubt only after asking. */
export const showable = Effect.fnUntraced(function* <Change extends { readonly file: FileChange }>(
  context: ToolContext,
  changes: ReadonlyArray<Change>,
) {
  const pathsOf = ({ file }: Change) => [file.absolutePath, ...(file.from ? [file.from.absolutePath] : [])]
  const shown = changes.filter((change) => !pathsOf(change).some((path) => denied(context, path)))
  const doubts = yield* Effect.forEach(shown.flatMap(pathsOf), (path) => judge(context, "read", path))
  yield* approve(
    context,
    "read",
    doubts.filter((doubt) => doubt !== undefined),
  )
  return shown
})
