/** The steps of what goes unread. One rename is published; everything that it carries is only shown. */
import { absent, type Unread as State } from "@emend/fs-service/FileState"
import type { Replace } from "@emend/transaction/ChangeSet"
import type { Step } from "../changes/step.ts"

/** The ends of a rename that are in the workspace. */
export const endsOf = (type: State["type"], from: string | undefined, to: string | undefined): Array<Replace> => {
  const unread: State = { kind: "unread", type }
  const ends: Array<Replace> = []
  if (from !== undefined) ends.push({ kind: "replace", path: from, before: unread, after: absent })
  if (to !== undefined) ends.push({ kind: "replace", path: to, before: absent, after: unread, movedFrom: from })
  return ends
}

const NOTHING: ReadonlyArray<Replace> = []

export const carried = (change: Replace): Step => ({ change, published: NOTHING })
