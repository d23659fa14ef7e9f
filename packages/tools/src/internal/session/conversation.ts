import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import { randomBytes } from "node:crypto"
import type { Action } from "../access/policy.ts"

/** An "always": an action, inside the roots or in one outside folder. */
export interface Grant {
  readonly action: Action
  readonly folder: string | undefined
}

/** What a session shares with its drafts. */
export class Conversation extends Context.Service<
  Conversation,
  {
    readonly id: string
    /** What a person has allowed for the whole session. */
    readonly grants: Array<Grant>
    /** The real paths that it has read under another name, and that may hold secrets. */
    readonly secrets: Set<string>
  }
>()("@emend/tools/Conversation") {
  static readonly layer = (id = randomBytes(6).toString("hex")) =>
    Layer.sync(Conversation, () => ({ id, grants: [], secrets: new Set<string>() }))
}
