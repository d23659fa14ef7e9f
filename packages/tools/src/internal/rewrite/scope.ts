/** What grep and replace share: which files are searched, and how the pattern is read. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { Search } from "@emend/search/Search"
import type { GrepRequest } from "@emend/search/SearchRequest"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Tool from "../../Tool.ts"
import { TooLarge, WrongKind } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { within } from "../search/parameters.ts"
import { invalidInput } from "../session/currentTool.ts"
import { encodingsInSearch } from "../workspace/encodings.ts"
import { Workspace } from "../workspace/workspace.ts"

export const scopeFields = {
  pattern: Tool.required(Schema.String, "A regular expression"),
  path: Tool.optional(Schema.String, "A folder or file. Default: the root"),
  glob: Tool.optional(Schema.String, "Such as *.{ts,tsx}; a leading ! excludes"),
  type: Tool.optional(Schema.String, "Such as js, py or rust"),
  literal: Tool.optional(Schema.Boolean, "The pattern is plain text"),
  word: Tool.optional(Schema.Boolean, "Whole words only"),
  syntax: Tool.optional(Schema.Boolean, "The pattern is code, as in f($A, $$$REST)"),
  ignore_case: Tool.optional(Schema.Boolean, "Match either case"),
  multiline: Tool.optional(Schema.Boolean, "A match, and ., may span lines"),
}

export type ScopeInput = Schema.Struct<typeof scopeFields>["Type"] & { readonly include_ignored?: boolean | undefined }

const MOST_FILES = 100_000

/** An absolute glob would otherwise match no file. */
const asFilter = (glob: string, folder: string) => (glob.startsWith(`${folder}/`) ? glob.slice(folder.length) : glob)

export const openScope = Effect.fnUntraced(function* (input: ScopeInput) {
  if (input.syntax && (input.literal || input.ignore_case)) {
    return yield* invalidInput("a syntax pattern is code, so it takes neither `literal` nor `ignore_case`.")
  }
  const [workspace, access] = [yield* Workspace, yield* Access]
  const target = yield* access.open(input.path || ".")
  if (target.info.kind !== "folder" && target.info.kind !== "file") {
    return yield* new WrongKind({ path: target.name, found: target.info.kind, expected: "file or folder" })
  }
  const files = {
    ...within(target, workspace),
    glob: input.glob && asFilter(input.glob, target.given),
    type: input.type,
    includeIgnored: input.include_ignored,
    encodingFor: encodingsInSearch(workspace, (yield* FileSystemService).capabilities),
  }
  const { pattern, literal, word, multiline, ignore_case: ignoreCase } = input
  const request: GrepRequest = { ...files, pattern, literal, word, multiline, ignoreCase }
  return { target, files, request }
})

export type Scope = Effect.Success<ReturnType<typeof openScope>>

/** Every file that matches, newest first. */
export const allFiles = Effect.fnUntraced(function* (request: GrepRequest) {
  const found = yield* (yield* Search).grep({ ...request, limit: MOST_FILES })
  if (found.total <= MOST_FILES) return { ...found, paths: found.entries.map(({ path }) => path) }
  const advice = "Narrow it with path, glob or type."
  return yield* new TooLarge({ subject: "The search", size: found.total, limit: MOST_FILES, unit: "file", advice })
})
