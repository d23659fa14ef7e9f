import * as Path from "node:path"
import { Search } from "@emend/search/Search"
import type * as SearchResult from "@emend/search/SearchResult"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { type Located, noMatches, printable, type SearchPage, toPage } from "../search/page.ts"
import { Count, IncludeIgnored, Offset, pageSize, within } from "../search/parameters.ts"
import { Workspace } from "../workspace/workspace.ts"
import * as Tool from "../../Tool.ts"

/** A page of names: files before folders, and each newest first. */
export type GlobResult = SearchPage<SearchResult.GlobResult["entries"][number] & Located>

export const glob = Tool.make("glob", {
  description:
    "Find files by name, newest first. A pattern without a slash (*.ts) matches at any depth; one with a slash " +
    "(src/**/*.{ts,tsx}) starts at path. Hidden files are included, ignored ones are not.",
  kind: "search",
  needs: ["search"],
  parameters: Schema.Struct({
    pattern: Tool.required(Schema.String, "A glob"),
    path: Tool.optional(Schema.String, "The folder to search. Default: the workspace root"),
    kind: Tool.optional(Schema.Literals(["files", "folders", "all"]), "What to list. Default: files"),
    include_ignored: IncludeIgnored,
    limit: Tool.optional(Count, "The most paths to list; 0 for as many as fit"),
    offset: Offset,
  }),
  aliases: { head_limit: "limit" },
  run: Effect.fnUntraced(function* (input) {
    const [workspace, access, search] = [yield* Workspace, yield* Access, yield* Search]
    const { folder, pattern } = splitFolder(input.path || ".", input.pattern)
    const target = yield* access.open(folder)
    if (target.info.kind !== "folder") {
      return yield* new WrongKind({ path: target.name, found: target.info.kind, expected: "folder" })
    }
    const found = yield* search.glob({
      ...within(target, workspace),
      pattern,
      kind: input.kind,
      includeIgnored: input.include_ignored,
      offset: input.offset,
      limit: pageSize(input.limit, workspace.settings.limits.glob_results),
    })
    const page: GlobResult = toPage(workspace, found, {
      noun: "path",
      nothing: noMatches(target.name, pattern) + (/[*?]/.test(Path.basename(pattern)) ? "" : unlisted(input.kind)),
      show: ({ path, kind }) => printable(kind === "folder" ? `${path}/` : path),
    })
    return page
  }),
})

/** Whoever looks for one name would otherwise conclude that nothing has it. */
const unlisted = (kind = "files") =>
  kind === "files" ? ' Symlinks are not listed, and folders only with kind "all".' : " Symlinks are not listed."

/** A pattern that starts outside `folder`, such as `/app/src/*.ts` or `../*.md`, names its own folder to authorise. */
function splitFolder(folder: string, pattern: string): { folder: string; pattern: string } {
  const slashed = pattern.replaceAll(Path.sep, "/")
  const isAbsolute = Path.isAbsolute(pattern) || slashed.startsWith("~/")
  if (!isAbsolute && !slashed.startsWith("../")) return { folder, pattern }
  const fixed = /^[^*?{]*\//.exec(slashed.replace(/(?<=.)\/$/, ""))?.[0] ?? ""
  return { folder: isAbsolute ? fixed : `${folder}/${fixed}`, pattern: `/${slashed.slice(fixed.length)}` }
}
