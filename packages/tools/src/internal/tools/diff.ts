import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { dirname } from "node:path"
import type { FileChange, Result } from "../../Result.ts"
import * as Tool from "../../Tool.ts"
import { diffOf } from "../changes/wording.ts"
import { changesSince } from "../history/review.ts"
import { shorten } from "../read/answer.ts"
import { budgetOf } from "../read/budget.ts"
import { invalidInput } from "../session/currentTool.ts"
import { quantity } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"

/** One page of all that a session changed. */
export interface DiffResult extends Result {
  /** On all pages together. */
  readonly files: ReadonlyArray<Pick<FileChange, "kind" | "path" | "absolutePath" | "added" | "removed">>
  /** The `offset` of the next page, if there is one. */
  readonly nextOffset?: number | undefined
}

/** A folder that moved stands for all that moved with it unchanged. */
const withoutCarried = (files: ReadonlyArray<FileChange>) => {
  const sources = new Map(files.map(({ absolutePath, from }) => [absolutePath, from?.absolutePath]))
  const isCarried = ({ absolutePath: to, from, diff, mode }: FileChange) =>
    diff === "" && !mode && from?.absolutePath === `${sources.get(dirname(to))}${to.slice(dirname(to).length)}`
  return files.filter((file) => !isCarried(file))
}

export const diff = Tool.make("diff", {
  description: "Show all that you have changed in this session, as a diff.",
  kind: "read",
  needs: ["write"],
  parameters: Schema.Struct({
    path: Tool.optional(Tool.Name, "Only this file or folder"),
    offset: Tool.optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)), "Lines to skip"),
  }),
  aliases: { file_path: "path" },
  run: Effect.fnUntraced(function* ({ path, offset = 0 }) {
    const { limits } = (yield* Workspace).settings
    const { described, pruned } = yield* changesSince({ paths: path === undefined ? [] : [path] })
    const changed = described.map(({ file }) => file)
    const lines = diffOf(withoutCarried(changed), false).split("\n").slice(0, -1)
    if (offset > 0 && offset >= lines.length) {
      return yield* invalidInput(`The diff has ${quantity(lines.length, "line")}. Give a smaller \`offset\`.`)
    }

    const { total, costOf } = budgetOf(limits)
    const page: Array<string> = []
    let left = total
    for (const line of lines.slice(offset)) {
      const shown = shorten(line, limits.line_length).replaceAll("\n", " ")
      if ((left -= costOf(`${shown}\n`)) < 0 && page.length > 0) break
      page.push(shown)
    }
    const end = offset + page.length
    const nextOffset = end < lines.length ? end : undefined
    const count = new Set(changed.flatMap(({ type, path }) => (type === "folder" ? [] : [path]))).size
    const notes = [
      lines.length === 0
        ? `No changes of this session are in effect${path ? " there" : ""}.`
        : `${quantity(count, "file")} changed.`,
      nextOffset && `Lines ${offset + 1}-${end} of ${lines.length}. Continue with offset=${nextOffset}.`,
      pruned && `Changes up to checkpoint ${pruned} were pruned from the history, and may be missing here.`,
    ]
    const files = changed.map(({ kind, path, absolutePath, added, removed }) => ({
      kind,
      path,
      absolutePath,
      added,
      removed,
    }))
    const result: DiffResult = { files, nextOffset, text: [...page, `[${notes.filter(Boolean).join(" ")}]`].join("\n") }
    return result
  }),
})
