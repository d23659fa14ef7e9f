/** How work that needs a parser can fail. @unstable */
import * as Schema from "effect/Schema"

/** A parser's optional package is not installed, or does not load on this platform. */
export class ParserMissing extends Schema.TaggedError<ParserMissing>()("ParserMissing", {
  library: Schema.String,
  cause: Schema.Defect(),
}) {
  override get message(): string {
    return `${this.library} could not be loaded; install emend with its optional dependencies`
  }
}

/** A text was not parsed: it is too long, too deep or broken, or in a language that has no rules. */
export class NotParsed extends Schema.TaggedError<NotParsed>()("NotParsed", {
  /** A clause about the file, such as "it is over 1 MiB". */
  reason: Schema.String,
}) {
  override get message(): string {
    return this.reason
  }
}

/** A pattern cannot be used. */
export class BadPattern extends Schema.TaggedError<BadPattern>()("BadPattern", {
  /** Sentences that give the cause and the next step. */
  problem: Schema.String,
}) {
  override get message(): string {
    return this.problem
  }
}

/** A match cannot be rewritten without changing what was not meant. */
export class UnsafeRewrite extends Schema.TaggedError<UnsafeRewrite>()("UnsafeRewrite", {
  /** Where the match starts. */
  offset: Schema.Int,
  /** A clause about the match. */
  problem: Schema.String,
}) {
  override get message(): string {
    return this.problem
  }
}
