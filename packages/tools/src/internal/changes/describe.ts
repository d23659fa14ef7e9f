/** From steps in bytes to the changes that people, hooks and hosts are shown. Pure. */
import { absent, type FileState } from "@emend/fs-service/FileState"
import * as Diff from "@emend/text/Diff"
import { looksBinary } from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import type { Append, Replace, Retract } from "@emend/transaction/ChangeSet"
import type { FileChange } from "../../Result.ts"
import { versionOf } from "../words.ts"
import type { Workspace } from "../workspace/workspace.ts"
import type { Step } from "./step.ts"

type Names = Pick<Workspace["Service"], "display" | "encodingFor">

/** A step as it is shown, with what it came from. For a move, `before` is the state of the source. */
export interface Described {
  readonly step: Step
  readonly before: FileState | undefined
  readonly file: FileChange
}

export const textOf = (bytes: Uint8Array, encoding: string | undefined) =>
  looksBinary(bytes, encoding) ? undefined : TextFile.decode(bytes, encoding).text

const describeTail = (step: Step, change: Append | Retract, { display, encodingFor }: Names): FileChange => {
  const path = display(change.path)
  const text = step.appended ?? textOf(change.bytes, encodingFor(change.path))
  const appending = change.kind === "append"
  const hunks = appending ? Diff.hunks("", text ?? "") : Diff.hunks(text ?? "", "")
  // The file's lines were never counted, and made-up numbers would apply at its start.
  const diff = hunks
    .map(({ lines }) => `${Diff.unified([], { from: path, to: path })}@@\n${lines.join("\n")}\n`)
    .join("")
  return {
    kind: "changed",
    type: text === undefined ? "binary" : "text",
    path,
    absolutePath: change.path,
    appended: appending ? text : undefined,
    hunks,
    diff,
    ...Diff.count(hunks),
    matchers: [],
    forgiven: [],
  }
}

const typeOf = (state: FileState, text: string | undefined): FileChange["type"] => {
  if (state.kind === "unread") return state.type
  return state.kind === "folder" || state.kind === "symlink" ? state.kind : text === undefined ? "binary" : "text"
}

const describeReplace = (step: Step, change: Replace, source: Step, before: FileState, names: Names): FileChange => {
  const { after, movedFrom } = change
  const path = names.display(change.path)
  const from = movedFrom === undefined ? undefined : { path: names.display(movedFrom), absolutePath: movedFrom }
  const contentOf = (state: FileState, known: TextFile.TextFile | undefined) =>
    state.kind === "file" ? (known?.text ?? textOf(state.bytes, names.encodingFor(change.path))) : undefined
  const oldContent = contentOf(before, source.oldText)
  const unaltered = before.kind === "file" && after.kind === "file" && before.hash === after.hash
  const newContent = unaltered ? oldContent : contentOf(after, step.newText)

  const [state, content] = after.kind === "absent" ? [before, oldContent] : [after, newContent]
  const type = typeOf(state, content)
  // As in git, a link is compared by its target.
  const compared = (side: FileState, text = "") => (side.kind === "symlink" ? `${side.target}\n` : text)
  const oldMode = "mode" in before ? before.mode : undefined
  const newMode = "mode" in after ? after.mode : undefined
  const modeChanged =
    before.kind === after.kind && oldMode !== undefined && newMode !== undefined && oldMode !== newMode
  const hunks = state.kind === "unread" ? [] : Diff.hunks(compared(before, oldContent), compared(after, newContent))
  const { added, removed } = Diff.count(hunks)
  const sides = {
    from: before.kind === "absent" ? undefined : (from?.path ?? path),
    to: after.kind === "absent" ? undefined : path,
  }
  return {
    kind: from ? "moved" : before.kind === "absent" ? "added" : after.kind === "absent" ? "removed" : "changed",
    type,
    path,
    absolutePath: change.path,
    from,
    oldContent,
    newContent,
    mode: modeChanged ? { old: oldMode, new: newMode } : undefined,
    hunks,
    diff: hunks.length === 0 ? "" : Diff.unified(hunks, sides),
    added,
    removed,
    matchers: step.matchers ?? [],
    forgiven: step.forgiven ?? [],
    version: after.kind === "file" ? versionOf(after.hash) : undefined,
  }
}

/** As in git, a name that comes to mean another thing is removed and then added. */
const apart = (step: Step): ReadonlyArray<Step> => {
  const { change, oldText } = step
  if (change.kind !== "replace" || change.before.kind === "absent" || change.after.kind === "absent") return [step]
  if (change.before.kind === change.after.kind && change.movedFrom === undefined) return [step]
  return [
    { change: { ...change, after: absent, movedFrom: undefined }, oldText },
    { ...step, change: { ...change, before: absent }, oldText: undefined },
  ]
}

/** One entry for each thing that is added, changed or removed. The two ends of a move make one. */
export const describe = (planned: ReadonlyArray<Step>, names: Names): ReadonlyArray<Described> => {
  const steps = planned.flatMap(apart)
  const removals = new Map<string, Step>()
  for (const step of steps) {
    if (step.change.kind === "replace" && step.change.after.kind === "absent") removals.set(step.change.path, step)
  }
  const sourceOf = ({ change }: Step) => (change.kind === "replace" ? removals.get(change.movedFrom ?? "") : undefined)
  const sources = new Set(steps.map(sourceOf))
  return steps.flatMap((step): ReadonlyArray<Described> => {
    const { change } = step
    if (change.kind !== "replace") return [{ step, before: undefined, file: describeTail(step, change, names) }]
    if (sources.has(step)) return []
    const source = sourceOf(step) ?? step
    const { before } = source.change.kind === "replace" ? source.change : change
    return [{ step, before, file: describeReplace(step, change, source, before, names) }]
  })
}

/** Equal for two plans that change the same lines of the same files, wherever those lines now stand. */
export const essenceOf = (described: ReadonlyArray<Described>): string =>
  JSON.stringify(
    described.map(({ file, before }) => [
      file.kind,
      file.absolutePath,
      file.from?.absolutePath,
      file.mode,
      file.hunks.flatMap((hunk) => hunk.lines.filter((line) => !line.startsWith(" "))),
      // Without a diff to go by, the content itself must be the same.
      file.oldContent === undefined && before?.kind === "file" ? before.hash : undefined,
      file.newContent === undefined ? file.version : undefined,
    ]),
  )
