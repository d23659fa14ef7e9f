import { Search } from "@emend/search/Search"
import * as SearchResult from "@emend/search/SearchResult"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { openScope, scopeFields } from "../rewrite/scope.ts"
import { syntaxSearch } from "../rewrite/syntaxSearch.ts"
import { encodingHint, type Located, noMatches, printable, type SearchPage, toPage } from "../search/page.ts"
import { Count, IncludeIgnored, Offset, pageSize } from "../search/parameters.ts"
import * as Tool from "../../Tool.ts"
import { answerLimit, REMARKS } from "../read/answer.ts"
import { listed, quantity } from "../words.ts"
import { Diagnostics } from "../../ports/Diagnostics.ts"
import { Workspace } from "../workspace/workspace.ts"

type Entry = SearchResult.GrepEntry & Located

/** A page of files (newest first), or of matching lines or counts (by path). */
export interface GrepResult extends SearchPage<Entry> {
  readonly mode: SearchResult.OutputMode
  /** Source files that match, but were skipped because they hold a NUL. */
  readonly binary: ReadonlyArray<string>
  /** With `syntax`, the files that did not wholly parse, in which matches may be missed. */
  readonly unparsed?: ReadonlyArray<string>
}

const Context = Count.check(Schema.isLessThanOrEqualTo(200))

const FILES_NOTICED = 20

export const grep = Tool.make("grep", {
  description:
    "Search file contents (ripgrep's regex syntax). Lists the matching files, newest first; output_mode " +
    '"content" shows the lines. Hidden files are included; ignored and binary ones are not.',
  kind: "search",
  needs: ["search"],
  parameters: Schema.Struct({
    ...scopeFields,
    output_mode: Tool.optional(SearchResult.OutputMode, "Default: files_with_matches"),
    before: Tool.optional(Context, "Lines before each match"),
    after: Tool.optional(Context, "Lines after each match"),
    context: Tool.optional(Context, "Lines on both sides"),
    line_numbers: Tool.optional(Schema.Boolean, "Default: true"),
    include_ignored: IncludeIgnored,
    head_limit: Tool.optional(Count, "The most entries to show; 0 for as many as fit"),
    offset: Offset,
  }),
  aliases: {
    "-A": "after",
    "-B": "before",
    "-C": "context",
    "-i": "ignore_case",
    "-n": "line_numbers",
    "-w": "word",
    include: "glob",
    limit: "head_limit",
  },
  run: Effect.fnUntraced(function* (input) {
    const workspace = yield* Workspace
    const { settings } = workspace
    const scope = yield* openScope(input)
    const { before = input.context ?? 0, after = input.context ?? 0 } = input
    const hasContext = before + after > 0
    const paging = {
      // Whoever asks for context wants to see lines.
      mode: input.output_mode ?? (hasContext ? "content" : undefined),
      before,
      after,
      offset: input.offset,
      limit: pageSize(input.head_limit, settings.limits.grep_results),
    }
    const parsed = input.syntax ? yield* syntaxSearch(scope, paging) : undefined
    const found = parsed ?? (yield* (yield* Search).grep({ ...scope.request, ...paging }))
    const { mode, matchingLines, total } = found
    const binary = found.binary.map(workspace.display)
    const room = answerLimit(settings.limits) - REMARKS
    const entries = found.entries.map((entry) => withContextThatFits(entry, workspace.display(entry.path), room))
    const page = toPage(
      workspace,
      { ...found, entries },
      {
        noun: mode === "content" ? "matching line" : "file",
        nothing: noMatches(scope.target.name, scope.files.glob) + encodingHint(input.pattern),
        show: (entry, previous) =>
          `${hasContext && previous && hasGap(previous, entry) ? "--\n" : ""}${show(entry, input.line_numbers ?? true)}`,
        notes: [
          matchingLines ? `${quantity(matchingLines, "matching line")} in ${quantity(total, "file")}.` : undefined,
          entries[0] !== found.entries[0] && "Some context did not fit; read the file for it.",
          binary.length > 0 &&
            `Skipped as binary for a NUL byte, though matching: ${listed(binary.map(printable), "and", 5)}.`,
          ...(parsed?.notes ?? []),
        ],
      },
    )
    // A model that renames what it has searched for breaks these files, whether or not it reads them.
    const files = new Set(page.entries.map(({ absolutePath }) => absolutePath))
    for (const path of [...files].slice(0, FILES_NOTICED)) yield* (yield* Diagnostics).noticed?.(path) ?? Effect.void
    const result: GrepResult = { ...page, mode, binary, ...(parsed && { unparsed: parsed.unparsed }) }
    return result
  }),
})

/** A page always holds one match, so a match keeps only as much of its nearest context as fits an answer. */
function withContextThatFits(entry: SearchResult.GrepEntry, name: string, room: number): SearchResult.GrepEntry {
  if (!entry.match) return entry
  const { before, line, after } = entry.match
  const costOf = (each: SearchResult.Line | undefined) => (each ? `${name}:${each.number}:${each.text}\n`.length : 0)
  let left = room - costOf(line)
  for (let reach = 0; reach < Math.max(before.length, after.length); reach++) {
    left -= costOf(before.at(-1 - reach)) + costOf(after[reach])
    if (left >= 0) continue
    return {
      ...entry,
      match: { before: before.slice(Math.max(0, before.length - reach)), line, after: after.slice(0, reach) },
    }
  }
  return entry
}

/** As grep prints it: `path:line:text` for a match, and `path-line-text` for context. */
function show({ path, count, match }: Entry, numbered: boolean): string {
  const name = printable(path)
  if (!match) return count === undefined ? name : `${name}:${count}`
  return [...match.before, match.line, ...match.after]
    .map((line) => [name, ...(numbered ? [line.number] : []), line.text].join(line === match.line ? ":" : "-"))
    .join("\n")
}

function hasGap(above: Entry, below: Entry): boolean {
  if (!above.match || !below.match) return false
  const next = above.match.line.number + above.match.after.length + 1
  return above.path !== below.path || next < below.match.line.number - below.match.before.length
}
