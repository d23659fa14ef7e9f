/** What a changing tool hands to the pipeline. */
import type { TextFile } from "@emend/text/TextFile"
import type { Change } from "@emend/transaction/ChangeSet"
import type { HistoryEffect } from "@emend/transaction/Transactions"

/** How a text came to be. */
export interface Provenance {
  readonly matchers?: ReadonlyArray<string> | undefined
  readonly forgiven?: ReadonlyArray<string> | undefined
  /** Set if all of the content is new: true if the model wrote it, and so has seen it, and false if a tool did. */
  readonly whole?: boolean | undefined
}

/** One path's change in bytes, with what the planner knows of it as text. */
export interface Step extends Provenance {
  readonly change: Change
  /** What is published in place of `change`, which is then only shown: a rename needs no content. */
  readonly published?: ReadonlyArray<Change> | undefined
  /** The old content, if the planner had to decode it. */
  readonly oldText?: TextFile | undefined
  /** Set if the model wrote or edited the text, which is then formatted and guarded. */
  readonly newText?: TextFile | undefined
  /** The text as the model wrote it, if a formatter then changed it. */
  readonly unformatted?: string | undefined
  /** What an append adds. */
  readonly appended?: string | undefined
  /** What it is added to, if that is source code and short enough to check. */
  readonly appendedTo?: string | undefined
}

/** What a planner says besides its steps. */
export interface Remarks {
  /** The first line of the result. */
  readonly summary?: string | undefined
  /** Lines that stand in for the list of files, and for a dry run's diffs. */
  readonly listing?: ReadonlyArray<string> | undefined
  /** The change was a move, so a file that it only edited is an importer, and is merely named. */
  readonly updatesImports?: boolean | undefined
  /** Lines that follow the list of files, also in a dry run. */
  readonly notes?: ReadonlyArray<string> | undefined
  /** Why the result is no change, if it is not simply that the content is as asked. */
  readonly idle?: string | undefined
  /** What a rewind or a redo does to the history. */
  readonly effect?: HistoryEffect | undefined
}
