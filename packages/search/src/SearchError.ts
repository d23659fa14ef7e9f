/** The ways in which a search fails. A search that fails gives no partial result. */
import type { Failure } from "@emend/fs-service/FileSystemService"
import * as Schema from "effect/Schema"

/** The request itself is wrong: a malformed pattern, a path that is missing, a page out of range. */
export class InvalidSearch extends Schema.TaggedError<InvalidSearch>()("InvalidSearch", {
  /** The part of the request that is wrong, as the tools name it. */
  field: Schema.Literals(["pattern", "glob", "type", "path", "offset"]),
  value: Schema.String,
  /** Sentences that give the cause and the next step. */
  problem: Schema.String,
}) {
  override get message(): string {
    const value = this.value.length > 200 ? `${this.value.slice(0, 200)}…` : this.value
    return `Cannot search with ${this.field} \`${value}\`. ${this.problem}`
  }
}

/** The backend in use cannot honour part of the request, and would otherwise give a wrong answer. */
export class UnsupportedSearch extends Schema.TaggedError<UnsupportedSearch>()("UnsupportedSearch", {
  backend: Schema.String,
  /** A noun phrase that fits "cannot handle …". */
  feature: Schema.String,
}) {
  override get message(): string {
    return `The ${this.backend} search backend cannot handle ${this.feature}. Search without that, or use ripgrep.`
  }
}

/** The search as a whole, or one step of a pattern that backtracks, ran out of time. */
export class SearchTimeout extends Schema.TaggedError<SearchTimeout>()("SearchTimeout", {
  milliseconds: Schema.Number,
  /** The pattern, when it was the cause. */
  runaway: Schema.optional(Schema.String),
}) {
  override get message(): string {
    const stopped = `The search was stopped after ${this.milliseconds / 1000} s`
    return this.runaway === undefined
      ? `${stopped}. Narrow it with path, glob or type, or simplify the pattern.`
      : `${stopped}: \`${this.runaway.slice(0, 200)}\` backtracks too much. Avoid nested or repeated wildcards, as in (a+)+.`
  }
}

/** A search program crashed, or reported an error that leaves its answer incomplete. */
export class SearchFailed extends Schema.TaggedError<SearchFailed>()("SearchFailed", {
  program: Schema.String,
  detail: Schema.String,
  /** The system was short of threads or processes (EAGAIN). */
  busy: Schema.Boolean,
}) {
  override get message(): string {
    const next = this.busy
      ? "The system is busy; try again shortly"
      : "Try a simpler search, or another of search.backends"
    return `The search with ${this.program} failed: ${this.detail}. ${next}.`
  }
}

/** None of the configured backends works on this machine. */
export class NoSearchBackend extends Schema.TaggedError<NoSearchBackend>()("NoSearchBackend", {
  tried: Schema.Array(Schema.String),
}) {
  override get message(): string {
    return `No search backend is available (tried: ${this.tried.join(", ")}). Install one, or add "javascript" to search.backends.`
  }
}

/** Any failure of a search. */
export type SearchError = InvalidSearch | UnsupportedSearch | SearchTimeout | SearchFailed | NoSearchBackend | Failure
