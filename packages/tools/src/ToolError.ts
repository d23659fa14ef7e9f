/**
 * Why a tool refused. Every error has a tag, its data, and a `message` written for the model that names the cause and
 * the next step. An error means that nothing changed; `RollbackFailed` is the one exception.
 */
import type { Failure } from "@emend/fs-service/FileSystemService"
import type { InvalidPath } from "@emend/fs-service/WorkspacePath"
import type { SearchError } from "@emend/search/SearchError"
import type { LockError, PublishError, TransactionError } from "@emend/transaction/TransactionError"
import * as Schema from "effect/Schema"
import { listed, quantity } from "./internal/words.ts"

// A host's declaration files must be able to name each member of an error type, without depending on these packages.
export type { FileSystemError, Unsupported } from "@emend/fs-service/FileSystemService"
export type { InvalidPath } from "@emend/fs-service/WorkspacePath"
export type * from "@emend/search/SearchError"
export type * from "@emend/transaction/TransactionError"

const path = Schema.String
const Paths = Schema.Array(Schema.String)
/** Which item of a `multi_edit` failed, from 1. */
const item = Schema.optional(Schema.Int)

/** Later items of that `multi_edit`, in other files, that would fail too. */
const alsoFailing = Schema.optional(Schema.Array(Schema.Struct({ path, item: Schema.Int, report: Schema.String })))

interface Misfit {
  readonly path: string
  readonly item?: number | undefined
  readonly alsoFailing?: typeof alsoFailing.Type
}

const misfit = ({ path, item, alsoFailing = [] }: Misfit, report: string) =>
  [
    `${item === undefined ? path : `No edit was applied. Edit ${item} failed in ${path}`}: ${report}`,
    ...alsoFailing.map((later) => `Edit ${later.item} would fail too, in ${later.path}: ${later.report}`),
  ].join("\n\n")

/** The options given to the layer cannot work. */
export class InvalidSettings extends Schema.TaggedError<InvalidSettings>()("InvalidSettings", {
  problem: Schema.String,
}) {
  override get message(): string {
    return `Invalid settings: ${this.problem}`
  }
}

/** No tool of that name is offered. */
export class UnknownTool extends Schema.TaggedError<UnknownTool>()("UnknownTool", {
  tool: Schema.String,
  available: Schema.Array(Schema.String),
}) {
  override get message(): string {
    return `No tool named "${this.tool}" is offered. Use one of: ${this.available.join(", ")}.`
  }
}

/** The input does not fit the tool's schema, or asks for something that makes no sense. */
export class InvalidInput extends Schema.TaggedError<InvalidInput>()("InvalidInput", {
  tool: Schema.String,
  problem: Schema.String,
}) {
  override get message(): string {
    return `Invalid input for ${this.tool}: ${this.problem}`
  }
}

/** Nothing is at the path. */
export class NotFound extends Schema.TaggedError<NotFound>()("NotFound", { path, suggestions: Paths }) {
  override get message(): string {
    const next = this.suggestions.length > 0 ? `Did you mean ${listed(this.suggestions, "or")}?` : "Check the path."
    return `${this.path} does not exist. ${next}`
  }
}

/** A create or a move would replace something. */
export class AlreadyExists extends Schema.TaggedError<AlreadyExists>()("AlreadyExists", { path }) {
  override get message(): string {
    return `${this.path} already exists, and was not replaced. Edit it, delete it first, or choose another path.`
  }
}

/** The path names a folder, a device or the like where a file is needed, or the reverse. */
export class WrongKind extends Schema.TaggedError<WrongKind>()("WrongKind", {
  path,
  found: Schema.String,
  expected: Schema.String,
  /** The folder that was to be moved or deleted, if `path` is something in it. */
  inside: Schema.optional(Schema.String),
}) {
  override get message(): string {
    if (this.inside !== undefined) {
      return `${this.inside} holds a ${this.found}, ${this.path}, which could not be restored. Remove that by other means first.`
    }
    return `${this.path} is a ${this.found}, not a ${this.expected}. Give the path of a ${this.expected}.`
  }
}

/** The file is not text. */
export class BinaryFile extends Schema.TaggedError<BinaryFile>()("BinaryFile", {
  path,
  type: Schema.optional(Schema.String),
  size: Schema.Int,
  version: Schema.optional(Schema.String),
}) {
  override get message(): string {
    const facts = [this.type, quantity(this.size, "byte"), this.version && `version ${this.version}`].filter(Boolean)
    return (
      `${this.path} is a binary file (${facts.join(", ")}), so it cannot be read or changed as text. ` +
      `It can be moved, deleted, or written as base64.${this.type ? "" : " If it is text, and not UTF-32, name its encoding under `encodings`."}`
    )
  }
}

/** An image, a PDF or a notebook is damaged or locked, or the library that opens it is missing. */
export class Unreadable extends Schema.TaggedError<Unreadable>()("Unreadable", { path, problem: Schema.String }) {
  override get message(): string {
    return `Cannot open ${this.path}: ${this.problem}`
  }
}

/** Input is past one of the `limits`. */
export class TooLarge extends Schema.TaggedError<TooLarge>()("TooLarge", {
  /** What is too large: a path, or words such as "The patch". */
  subject: Schema.String,
  size: Schema.Finite,
  limit: Schema.Finite,
  /** In the singular: "byte", "page". */
  unit: Schema.String,
  advice: Schema.String,
}) {
  override get message(): string {
    const [size, limit] = [this.size, this.limit].map((count) => quantity(count, this.unit))
    return `${this.subject} has ${size}; the limit is ${limit}. ${this.advice}`
  }
}

/** The file's mode forbids writing. */
export class ReadOnlyFile extends Schema.TaggedError<ReadOnlyFile>()("ReadOnlyFile", { path }) {
  override get message(): string {
    return `${this.path} is read-only. If it should change, ask the user to make it writable.`
  }
}

/** The new text cannot be stored in the file's encoding. */
export class Unencodable extends Schema.TaggedError<Unencodable>()("Unencodable", { path, problem: Schema.String }) {
  override get message(): string {
    return `${this.path}: ${this.problem}`
  }
}

/** `require_read` wants the file read before this change. */
export class NotRead extends Schema.TaggedError<NotRead>()("NotRead", {
  path,
  /** The first line that was not shown whole, if part of the file was. */
  nextLine: Schema.optional(Schema.Int),
  /** The change replaces the whole file. */
  replacing: Schema.Boolean,
}) {
  override get message(): string {
    if (!this.replacing) return `${this.path} has not been read. Read it, then send the change again.`
    const state =
      this.nextLine === undefined ? "has not been read" : `has not been read in full (line ${this.nextLine})`
    return (
      `${this.path} exists and ${state}, so writing it could lose content. Read it first, or use edit. ` +
      "To replace it without reading all of it, pass the `version` that any read of it names."
    )
  }
}

/** Someone else changed the files since the model read them, or since the change was planned. */
export class Stale extends Schema.TaggedError<Stale>()("Stale", {
  paths: Paths,
  /** What happened, continuing from the list of paths. */
  problem: Schema.String,
}) {
  override get message(): string {
    return `${listed(this.paths)} ${this.problem}`
  }
}

/** `old_string` is not in the file. */
export class NoMatch extends Schema.TaggedError<NoMatch>()("NoMatch", {
  path,
  item,
  alsoFailing,
  /** What was sought, the nearest lines and the first difference. */
  report: Schema.String,
  alreadyApplied: Schema.Boolean,
  nearestLine: Schema.optional(Schema.Int),
  /** Another file that held the text when the session read it. */
  foundIn: Schema.optional(Schema.String),
}) {
  override get message(): string {
    const elsewhere = this.foundIn === undefined ? "" : `\nThat text was in ${this.foundIn}. Did you mean that file?`
    return misfit(this, this.report + elsewhere)
  }
}

/** `old_string` fits several places. */
export class AmbiguousMatch extends Schema.TaggedError<AmbiguousMatch>()("AmbiguousMatch", {
  path,
  item,
  alsoFailing,
  report: Schema.String,
  lines: Schema.Array(Schema.Int),
}) {
  override get message(): string {
    return misfit(this, this.report)
  }
}

/** The file's definitions cannot be found: it is too long, has no parser, or a syntax error hides them. */
export class NoOutline extends Schema.TaggedError<NoOutline>()("NoOutline", { path, problem: Schema.String }) {
  override get message(): string {
    return `${this.path} has no outline: ${this.problem}. Use grep and line numbers instead.`
  }
}

/** The file defines nothing of that name. */
export class NoSuchSymbol extends Schema.TaggedError<NoSuchSymbol>()("NoSuchSymbol", {
  path,
  symbol: Schema.String,
  suggestions: Schema.Array(Schema.String),
}) {
  override get message(): string {
    const next = this.suggestions.length > 0 ? `Did you mean ${listed(this.suggestions, "or")}?` : "Read its outline."
    return `${this.path} does not define ${this.symbol}. ${next}`
  }
}

/** The name fits several definitions. */
export class AmbiguousSymbol extends Schema.TaggedError<AmbiguousSymbol>()("AmbiguousSymbol", {
  path,
  symbol: Schema.String,
  count: Schema.Int,
  /** The first of them. */
  candidates: Schema.Array(
    Schema.Struct({ symbol: Schema.String, start: Schema.Int, end: Schema.Int, head: Schema.String }),
  ),
}) {
  override get message(): string {
    return [
      `${this.symbol} fits ${this.count} definitions in ${this.path}:`,
      ...this.candidates.map(({ symbol, start, end, head }) => `${symbol}, lines ${start}-${end}: ${head}`),
      "Give the whole name, add its parameters, or go by lines.",
    ].join("\n")
  }
}

/** The edit was located, but making it could change what was not meant, or it changes nothing. */
export class EditRefused extends Schema.TaggedError<EditRefused>()("EditRefused", {
  path,
  item,
  alsoFailing,
  report: Schema.String,
}) {
  override get message(): string {
    return misfit(this, this.report)
  }
}

/** `replace` found no match, or not as many as `expected_count`. */
export class WrongCount extends Schema.TaggedError<WrongCount>()("WrongCount", {
  expected: Schema.optional(Schema.Int),
  count: Schema.Int,
  /** What a dry run would show. */
  preview: Schema.String,
}) {
  override get message(): string {
    const why =
      this.expected === undefined ? "" : `: expected_count is ${this.expected}, but the count is ${this.count}`
    return `Nothing was changed${why}.\n${this.preview}`
  }
}

/** The patch cannot be parsed, or is past a limit. */
export class InvalidPatch extends Schema.TaggedError<InvalidPatch>()("InvalidPatch", {
  line: Schema.optional(Schema.Int),
  problem: Schema.String,
}) {
  override get message(): string {
    return `Invalid patch${this.line === undefined ? "" : ` at line ${this.line}`}: ${this.problem}`
  }
}

const REPORTS_IN_FULL = 8

/** Parts of a patch do not fit the files. Every one is listed. */
export class PatchFailed extends Schema.TaggedError<PatchFailed>()("PatchFailed", {
  failures: Schema.Array(
    Schema.Struct({ path, hunk: Schema.optional(Schema.Int), line: Schema.Int, report: Schema.String }),
  ),
}) {
  override get message(): string {
    const place = ({ path, hunk, line }: PatchFailed["failures"][number]) =>
      `${path}${hunk === undefined ? "" : `, hunk ${hunk}`} (patch line ${line})`
    const rest = this.failures.slice(REPORTS_IN_FULL).map(place)
    return [
      `The patch was not applied, and no file changed. Correct the ${this.failures.length === 1 ? "part" : quantity(this.failures.length, "part")} below, and send the whole patch again.`,
      ...this.failures.slice(0, REPORTS_IN_FULL).map((failure) => `${place(failure)}: ${failure.report}`),
      ...(rest.length > 0 ? [`Also failing: ${listed(rest, "and", 200)}.`] : []),
    ].join("\n\n")
  }
}

/** A guard that is set to "refuse" found something in what the change adds. */
export class GuardRefused extends Schema.TaggedError<GuardRefused>()("GuardRefused", {
  findings: Schema.Array(Schema.Struct({ guard: Schema.String, path, line: Schema.Int, problem: Schema.String })),
}) {
  override get message(): string {
    const guards = [...new Set(this.findings.map(({ guard }) => `\`guards.${guard}\``))]
    return [
      ...this.findings.slice(0, 10).map(({ path, line, problem }) => `${path}:${line}: ${problem}`),
      `Nothing was changed. If this is meant, the user can set ${listed(guards)} to "warn".`,
    ].join("\n")
  }
}

/** A rule forbids the action. No approval overrides it. */
export class Denied extends Schema.TaggedError<Denied>()("Denied", {
  action: Schema.Literals(["read", "edit"]),
  path,
  reason: Schema.String,
}) {
  override get message(): string {
    return `Not allowed to ${this.action} ${this.path}: ${this.reason}. Leave it alone, or ask the user to change that.`
  }
}

/** The action needs a yes, and got a no, or there was nobody to ask. */
export class NotApproved extends Schema.TaggedError<NotApproved>()("NotApproved", {
  action: Schema.Literals(["read", "edit"]),
  paths: Paths,
  /** Why approval is needed. */
  why: Schema.String,
  /** Set when nobody answered: the rule or flag that would allow it. */
  remedy: Schema.optional(Schema.String),
  /** What the person gave as their reason. */
  reason: Schema.optional(Schema.String),
}) {
  override get message(): string {
    const request = `${this.action} ${listed(this.paths)}`
    return this.remedy === undefined
      ? `The user declined the request to ${request}. ${this.reason ? `Their reason: ${this.reason}` : "Ask what they want instead."}`
      : `Approval is needed to ${request} (${this.why}), and there is nobody to ask, or nobody answered. The user can allow it: ${this.remedy}.`
  }
}

/** A hook vetoed the change, or failed before it. */
export class HookRefused extends Schema.TaggedError<HookRefused>()("HookRefused", { reason: Schema.String }) {
  override get message(): string {
    return `A hook refused the change, and nothing was changed: ${this.reason}`
  }
}

/** The draft was accepted, discarded or timed out, or none of that name is kept. */
export class DraftClosed extends Schema.TaggedError<DraftClosed>()("DraftClosed", { problem: Schema.String }) {
  override get message(): string {
    return this.problem
  }
}

/** A host's own tool refused, or failed. */
export class ToolFailed extends Schema.TaggedError<ToolFailed>()("ToolFailed", {
  /** For the model: the cause, and the next step. */
  problem: Schema.String,
  cause: Schema.optional(Schema.Defect()),
}) {
  override get message(): string {
    return this.problem
  }
}

/** A path cannot be resolved, or may not be used. */
export type PathError = InvalidPath | Failure | Denied | NotApproved

/** What is at a path cannot be opened. */
export type OpenError = PathError | NotFound | WrongKind | TooLarge

/** A file's text cannot be changed. */
export type EditError = BinaryFile | ReadOnlyFile | Unencodable | NotRead | Stale

/** A change that was planned did not land. */
export type ChangeError =
  | Denied
  | NotApproved
  | EditRefused
  | GuardRefused
  | HookRefused
  | Stale
  | TooLarge
  | WrongKind
  | PublishError
  | LockError

/** A draft cannot take the call. */
export type DraftError = DraftClosed | Stale | PublishError | LockError

/** Every way in which a tool call can fail. */
export type ToolError =
  | UnknownTool
  | InvalidInput
  | OpenError
  | EditError
  | ChangeError
  | DraftError
  | AlreadyExists
  | Unreadable
  | NoOutline
  | NoSuchSymbol
  | AmbiguousSymbol
  | NoMatch
  | AmbiguousMatch
  | EditRefused
  | WrongCount
  | InvalidPatch
  | PatchFailed
  | ToolFailed
  | SearchError
  | TransactionError
