import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import type { Search } from "@emend/search/Search"
import type { Transactions } from "@emend/transaction/Transactions"
import type * as Effect from "effect/Effect"
import type { Event } from "../Event.ts"
import type { Ask } from "../ports/Approval.ts"
import type * as Diagnostics from "../ports/Diagnostics.ts"
import type { Format } from "../ports/Formatter.ts"
import type { Guard } from "../ports/Guard.ts"
import type { Hook } from "../ports/Hooks.ts"
import type { FullSettings } from "./defaults.ts"
import type { Boundaries, Policy } from "./policy.ts"

/** The services that are bound to one file system. A draft has a set of its own. */
export interface Storage {
  readonly fs: FileSystemService["Service"]
  readonly search: Search["Service"]
  readonly transactions: Transactions["Service"]
}

/** What all sessions share. */
export interface Workspace extends Storage {
  /** A real path. */
  readonly root: string
  readonly boundaries: Boundaries
  readonly policy: Policy
  readonly settings: FullSettings
  /** Changes go to an overlay, so asking, hooks and feedback wait until they are accepted. */
  readonly drafting: boolean
  /** The files can be listed, or the host has brought a search of its own. */
  readonly searchable: boolean
  readonly ask: Ask
  readonly format: Format
  readonly guards: Effect.Success<typeof Guard>
  readonly diagnostics: Diagnostics.Service
  readonly hooks: ReadonlyArray<Hook>
  /** Resolves what a crash has left, and says whether there was anything. It logs what it had to leave. */
  readonly recover: Effect.Effect<boolean>
  readonly announce: (events: ReadonlyArray<Event>) => Effect.Effect<void>
  /** The encoding that the settings name for an absolute path. */
  readonly encodingFor: (path: string) => string | undefined
  /** An absolute path as results show it. */
  readonly display: (path: string) => string
}
