/** What `Emend.events` publishes. */
import type { FileChange } from "./Result.ts"

/** A path was added, changed, removed or moved. Published after the commit. */
export interface FileEvent extends Pick<FileChange, "kind" | "type" | "path" | "absolutePath" | "from"> {
  readonly _tag: "FileEvent"
  readonly session: string
  readonly checkpoint: string | undefined
}

/** A draft came to its end. */
export interface DraftEvent {
  readonly _tag: "DraftEvent"
  readonly draft: string
  readonly session: string
  readonly outcome: "accepted" | "discarded" | "timed-out"
}

/** Any event. */
export type Event = FileEvent | DraftEvent
