import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import * as SearchResult from "@emend/search/SearchResult"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { encodingsInSearch } from "../workspace/encodings.ts"
import { type Located, noMatches, printable, type SearchPage, toPage } from "../search/page.ts"
import { Count, IncludeIgnored, Offset, pageSize, within } from "../search/parameters.ts"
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
}

const Context = Count.check(Schema.isLessThanOrEqualTo(200))

const FILES_NOTICED = 20

const OTHER_ENCODINGS = " In a file that is not UTF-8, such text is found only once `encodings` names its encoding."

export const grep = Tool.make("grep", {
  description:
    "Search file contents with a regular expression (ripgrep's syntax), or for plain text with literal. Lists the " +
    'matching files, newest first; output_mode "content" shows the lines. Hidden files are included; ignored and ' +
    "binary ones are not.",
  kind: "search",
  needs: ["search"],
  parameters: Schema.Struct({
    pattern: Tool.required(Schema.String, "A regular expression"),
    path: Tool.optional(Schema.String, "The folder or file to search. Default: the workspace root"),
    glob: Tool.optional(Schema.String, "Only files that match, such as *.{ts,tsx}; a leading ! excludes"),
    type: Tool.optional(Schema.String, "Only this type of file, such as js, py or rust"),
    output_mode: Tool.optional(SearchResult.OutputMode, "Default: files_with_matches"),
    before: Tool.optional(Context, "Lines to show before each match"),
    after: Tool.optional(Context, "Lines to show after each match"),
    context: Tool.optional(Context, "Lines to show before and after each match"),
    ignore_case: Tool.optional(Schema.Boolean, "Match either case"),
    line_numbers: Tool.optional(Schema.Boolean, "Number the lines. Default: true"),
    literal: Tool.optional(Schema.Boolean, "Take the pattern as plain text"),
    multiline: Tool.optional(Schema.Boolean, "Let a match span lines; . then matches a line break"),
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
    include: "glob",
    limit: "head_limit",
  },
  run: Effect.fnUntraced(function* (input) {
    const [workspace, access, search] = [yield* Workspace, yield* Access, yield* Search]
    const { settings } = workspace
    const target = yield* access.open(input.path || ".")
    if (target.info.kind !== "folder" && target.info.kind !== "file") {
      return yield* new WrongKind({ path: target.name, found: target.info.kind, expected: "file or folder" })
    }
    const { before = input.context ?? 0, after = input.context ?? 0 } = input
    const filter = input.glob && asFilter(input.glob, target.given)
    const hasContext = before + after > 0
    const found = yield* search.grep({
      ...within(target, workspace),
      pattern: input.pattern,
      glob: filter,
      type: input.type,
      // Whoever asks for context wants to see lines.
      mode: input.output_mode ?? (hasContext ? "content" : undefined),
      before,
      after,
      ignoreCase: input.ignore_case,
      literal: input.literal,
      multiline: input.multiline,
      includeIgnored: input.include_ignored,
      encodingFor: encodingsInSearch(workspace, (yield* FileSystemService).capabilities),
      offset: input.offset,
      limit: pageSize(input.head_limit, settings.limits.grep_results),
    })
    const { mode, matchingLines, total } = found
    const binary = found.binary.map(workspace.display)
    const room = answerLimit(settings.limits) - REMARKS
    const entries = found.entries.map((entry) => withContextThatFits(entry, workspace.display(entry.path), room))
    const page = toPage(
      workspace,
      { ...found, entries },
      {
        noun: mode === "content" ? "matching line" : "file",
        nothing: noMatches(target.name, filter) + (/\P{ASCII}/u.test(input.pattern) ? OTHER_ENCODINGS : ""),
        show: (entry, previous) =>
          `${hasContext && previous && hasGap(previous, entry) ? "--\n" : ""}${show(entry, input.line_numbers ?? true)}`,
        notes: [
          matchingLines ? `${quantity(matchingLines, "matching line")} in ${quantity(total, "file")}.` : undefined,
          entries[0] !== found.entries[0] && "Some context did not fit; read the file for it.",
          binary.length > 0 &&
            `Skipped as binary for a NUL byte, though matching: ${listed(binary.map(printable), "and", 5)}.`,
        ],
      },
    )
    // A model that renames what it has searched for breaks these files, whether or not it reads them.
    const files = new Set(page.entries.map(({ absolutePath }) => absolutePath))
    for (const path of [...files].slice(0, FILES_NOTICED)) yield* (yield* Diagnostics).noticed?.(path) ?? Effect.void
    const result: GrepResult = { ...page, mode, binary }
    return result
  }),
})

/** An absolute glob would otherwise match no file. */
const asFilter = (glob: string, folder: string) => (glob.startsWith(`${folder}/`) ? glob.slice(folder.length) : glob)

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
