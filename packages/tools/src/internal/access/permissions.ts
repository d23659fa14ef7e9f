/** Policy's verdicts together with what a person has said: judging a path, and asking where policy says to. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { isScratchName } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import { Call } from "../../Call.ts"
import { Approval } from "../../ports/Approval.ts"
import { Remedies } from "../../ports/Remedies.ts"
import type { FileChange } from "../../Result.ts"
import { Denied, NotApproved } from "../../ToolError.ts"
import { diffOf } from "../changes/wording.ts"
import { Conversation } from "../session/conversation.ts"
import { CurrentTool } from "../session/currentTool.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Action, Question } from "./policy.ts"

/** A path that needs a yes. */
export interface PendingApproval extends Question {
  readonly action: Action
  readonly path: string
  /** The folder that an "always" would open, if it is outside the roots. */
  readonly folder: string
}

/** What rules need to know of a real path. */
export interface Naming {
  /** The other names by which it was reached, the one that was given first. */
  readonly names?: ReadonlyArray<string>
  readonly isFolder?: boolean
}

/** Rules know a folder by the separator at its end. */
export const asFolder = (path: string) => (path.endsWith(Path.sep) ? path : path + Path.sep)

export const makePermissions = Effect.gen(function* () {
  const { boundaries, policy, display } = yield* Workspace
  const { id: session, grants } = yield* Conversation
  const port = yield* Approval
  const remedies = yield* Remedies

  const granted = (action: Action, path: string): boolean =>
    grants.some(
      (grant) =>
        grant.action === action &&
        (grant.folder === undefined ? boundaries.roots : [grant.folder]).some((folder) => isWithin(folder, path)),
    )

  /** Whether an absolute path may be shown without asking. Pass a folder with a trailing separator. */
  const visible = (path: string, names?: ReadonlyArray<string>, excused?: string) => {
    if (isScratchName(Path.basename(path))) return false
    const decision = policy("read", path, names)
    if (decision.verdict !== "ask") return decision.verdict === "allow"
    return decision.why === excused || granted("read", path)
  }

  const denied = (path: string): boolean =>
    [path, asFolder(path)].some((name) => policy("read", name).verdict === "deny")

  /** Fails if a rule denies the action, and returns the question if one must be put. */
  const judge = (
    action: Action,
    path: string,
    { names = [], isFolder = false }: Naming = {},
  ): Effect.Effect<PendingApproval | undefined, Denied> => {
    const decision = isFolder ? policy(action, asFolder(path), names.map(asFolder)) : policy(action, path, names)
    if (decision.verdict === "deny") {
      return Effect.fail(new Denied({ action, path: display(names[0] ?? path), reason: decision.why }))
    }
    if (decision.verdict === "allow" || granted(action, path)) return Effect.undefined
    return Effect.succeed({ ...decision, action, path, folder: isFolder ? path : Path.dirname(path) })
  }

  /** Puts one question for all that is pending, and fails unless the answer is yes. */
  const approve = Effect.fnUntraced(function* (
    action: Action,
    pending: ReadonlyArray<PendingApproval>,
    files: ReadonlyArray<FileChange> = [],
  ) {
    const [first] = pending
    if (first === undefined) return
    const [{ ask = port, callId }, { name: tool }] = [yield* Call, yield* CurrentTool]
    const paths = [...new Set(pending.map(({ path }) => display(path)))]
    const why = [...new Set(pending.map((each) => each.why))].join("; ")
    const answer = yield* ask({ action, tool, session, callId, paths, why, files, diff: diffOf(files) })
    if (answer === "always") {
      const asked = pending.map(({ action, outside, folder }) => ({ action, folder: outside ? folder : undefined }))
      grants.push(...new Map(asked.map((grant) => [`${grant.action} ${grant.folder}`, grant])).values())
    } else if (answer !== "once") {
      const remedy = answer === "nobody" ? `${first.remedy}, or ${remedies.approve}` : undefined
      const reason = typeof answer === "object" ? answer.reason : undefined
      return yield* new NotApproved({ action, paths, why, remedy, reason })
    }
  })

  /** The changes that may be shown: none to denied paths, and those that need a yes only after asking. */
  const showable = Effect.fnUntraced(function* <Item extends { readonly file: FileChange }>(
    changes: ReadonlyArray<Item>,
  ) {
    const pathsOf = ({ file }: Item) => [file.absolutePath, ...(file.from ? [file.from.absolutePath] : [])]
    const shown = changes.filter((change) => !pathsOf(change).some(denied))
    const pending = yield* Effect.forEach(shown.flatMap(pathsOf), (path) => judge("read", path))
    yield* approve(
      "read",
      pending.filter((each) => each !== undefined),
    )
    return shown
  })

  return { granted, visible, denied, judge, approve, showable }
})
