/** What tracking stores, as schemas. docs/stored-formats.md describes the same for people. */
import * as Schema from "effect/Schema"
import { Reason } from "../../Tracking.ts"
import { Id, Path, Summary } from "../formats.ts"

/** One name in the baseline. It is an array, as there are very many. */
export const Row = Schema.Tuple([
  Schema.String,
  Schema.Literals(["file", "symlink", "folder", "large", "unreadable", "ignored", "hidden"]),
  Schema.Number,
  Schema.Number,
  Schema.String,
  Schema.String,
  Schema.Number,
  Schema.Number,
  Schema.Number,
])

/** One line of the index: the rows that are new or different, and the paths that have gone. */
export const IndexLine = Schema.Struct({ rows: Schema.Array(Row), gone: Schema.Array(Schema.String) })

/** A point in the history: after this entry or, if that has been pruned, at this time. */
const Point = Schema.Struct({ entry: Schema.optional(Id), time: Schema.Finite })
export type Point = typeof Point.Type

const Difference = Schema.Struct({
  path: Path,
  before: Summary,
  after: Summary,
  movedFrom: Schema.optional(Path),
  renewed: Schema.optional(Schema.Boolean),
  /** It is known already that this cannot be recorded. */
  uncovered: Schema.optional(Reason),
})
export type Difference = typeof Difference.Type

/** Differences that will make one history entry. */
const Batch = Schema.Struct({ at: Point, differences: Schema.Array(Difference) })
export type Batch = typeof Batch.Type

/** A span that has begun, and what was found to have changed while it was the newest. */
const OpenSpan = Schema.Struct({
  id: Schema.String,
  /** Whether the caller chose the id. */
  named: Schema.Boolean,
  time: Schema.Finite,
  session: Schema.String,
  message: Schema.optional(Schema.String),
  tool: Schema.String,
  command: Schema.optional(Schema.String),
  found: Schema.Array(Batch),
})
export type OpenSpan = typeof OpenSpan.Type

/** Replacing this file commits what has been appended to the index and the pack. */
export const Manifest = Schema.Struct({
  /** Names the index and the pack. */
  generation: Id,
  indexBytes: Schema.Natural,
  packBytes: Schema.Natural,
  /** When the tree was as the index has it. */
  at: Point,
  /** Oldest first. */
  spans: Schema.Array(OpenSpan),
  /** Where the pack has the content that only open spans name, by hash. */
  held: Schema.Record(Schema.String, Schema.Struct({ offset: Schema.Natural, size: Schema.Natural })),
})
export type Manifest = typeof Manifest.Type
