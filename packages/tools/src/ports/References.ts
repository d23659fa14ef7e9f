/** The port behind the tools `references` and `rename`, and behind `move` taking importers along. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Sources } from "./Sources.ts"

/** A stretch of the text that `Sources` gives for a file, in UTF-16 units. */
export interface Span {
  readonly absolutePath: string
  readonly start: number
  readonly end: number
}

/** One place where a symbol is named. */
export interface Reference extends Span {
  readonly isDefinition: boolean
}

/** What to change in one file. */
export interface FileEdit {
  readonly absolutePath: string
  /** The text that the splices are for. If the file no longer has it, nothing is changed. */
  readonly text: string
  /** In order, and not overlapping. */
  readonly splices: ReadonlyArray<{ readonly start: number; readonly end: number; readonly text: string }>
}

/** A file or folder that is about to move. */
export interface Move {
  readonly from: string
  readonly to: string
  /** The file itself, or some of those in the folder. */
  readonly files: ReadonlyArray<string>
  /** The files that seem to import it. */
  readonly importers: ReadonlyArray<string>
}

/** There is no answer that can be relied on. `problem` is a sentence for the model, without its full stop. */
export class Unanswered extends Schema.TaggedError<Unanswered>()("Unanswered", { problem: Schema.String }) {}

/** The rename would be wrong. `problem` completes "Cannot rename a to b: ". */
export class Unsafe extends Schema.TaggedError<Unsafe>()("Unsafe", {
  problem: Schema.String,
  /** Where it shows. Lines count from 1. */
  at: Schema.optional(Schema.Struct({ absolutePath: Schema.String, line: Schema.Int })),
}) {}

/** Something that knows what each name refers to, such as a set of language servers. It changes no file. */
export interface Service {
  /** Every reference to the symbol that is named at `name`, in the files that `sources` shows. */
  find(name: Span, sources: Sources): Effect.Effect<ReadonlyArray<Reference>, Unanswered>
  rename(name: Span, newName: string, sources: Sources): Effect.Effect<ReadonlyArray<FileEdit>, Unanswered | Unsafe>
  /** The edits that keep imports right, by the paths before the move. None, where that cannot be worked out. */
  move(move: Move, sources: Sources): Effect.Effect<ReadonlyArray<FileEdit>, Unanswered>
}

/** By default there is none, and the two tools are not offered. */
export const References = Context.Reference<Service | undefined>("@emend/tools/References", {
  defaultValue: () => undefined,
})
