/** What a taker of a lock asks for, and when two of them must take turns. */
import * as Schema from "effect/Schema"

export const Claim = Schema.Struct({
  /** What it writes in the state folder: a workspace's key, or the records of a draft. */
  key: Schema.String,
  /** The workspace, as a timeout names it. */
  root: Schema.String,
  /** The file system that the names belong to. */
  identity: Schema.optional(Schema.String),
  /** What it may change. */
  exclusive: Schema.Array(Schema.String),
  /** The folders above that, which others may pass through but not change as a whole. */
  shared: Schema.Array(Schema.String),
})
export type Claim = typeof Claim.Type

/** Tells which other claims exclude this one. */
export const overlapping = (ours: Claim): ((theirs: Claim) => boolean) => {
  const exclusive = new Set(ours.exclusive)
  const all = new Set([...ours.exclusive, ...ours.shared])
  return (theirs) =>
    theirs.key === ours.key ||
    (theirs.identity === ours.identity &&
      (theirs.exclusive.some((name) => all.has(name)) || theirs.shared.some((name) => exclusive.has(name))))
}

/** A claim, with when its taker started to wait. The earlier of two goes first. */
export const Ticket = Schema.Struct({ ...Claim.fields, since: Schema.Finite })
export type Ticket = typeof Ticket.Type

/** Who is in the way. */
export const Holder = Schema.Struct({
  pid: Schema.Int,
  host: Schema.String,
  workspace: Schema.String,
  /** The file that a person must delete if that process has ended, where emend has no means to tell. */
  claim: Schema.optional(Schema.String),
})
export type Holder = typeof Holder.Type
