/** A file that taking a change back did not leave simply as it was. */
import * as Schema from "effect/Schema"

export const Leftover = Schema.Struct({
  path: Schema.String,
  /**
   * `changed`: it may still hold the change. `unknown`: a write got no answer, or the file cannot be read.
   * `foreign`: it holds someone else's later work. `displaced`: it was restored over content that may have been
   * someone's work. `reformatted`: it was restored, and an editor laid it out anew. `otherMode`: it was made
   * again, where its mode cannot be set.
   */
  state: Schema.Literals(["changed", "unknown", "foreign", "displaced", "reformatted", "otherMode"]),
  /** A copy of what the file held before the change or, if `displaced`, before it was restored. */
  savedAt: Schema.optional(Schema.String),
})
export type Leftover = typeof Leftover.Type

const states = {
  changed: "may still hold the change",
  unknown: "is in an unknown state",
  foreign: "was changed by someone else too, and was left alone",
  displaced: "was restored, over content that emend did not write",
  reformatted: "was restored, but reformatted by the editor",
  otherMode: "was restored, but not its mode, which this file system cannot set",
}

export const describeLeftover = ({ path, state, savedAt }: Leftover): string =>
  `${path} ${states[state]}${savedAt ? ` (what it held before is saved as ${savedAt})` : ""}`
