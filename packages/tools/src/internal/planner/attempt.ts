/** What one run of a plan has loaded, decided and yet to ask. The `Planner`'s verbs and emend's own tools work on it. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import type { WorkspacePath } from "@emend/fs-service/WorkspacePath"
import * as Context from "effect/Context"
import type { Planner } from "../../Planner.ts"
import type { Access } from "../access/access.ts"
import type { PendingApproval } from "../access/permissions.ts"
import type { Step } from "../changes/step.ts"
import type { Seen } from "../seen/seen.ts"
import type { Workspace } from "../workspace/workspace.ts"
import type { Slot } from "./slot.ts"
import type { Unread } from "./unread.ts"

export class Attempt extends Context.Service<
  Attempt,
  {
    readonly slots: Map<string, Slot>
    readonly unread: Set<Unread>
    /** Steps that are already complete, on paths that are authorised. */
    readonly given: Array<Step>
    readonly pending: Readonly<Record<"read" | "edit", Map<string, PendingApproval>>>
    /** The names that were given for real paths, where they differ. */
    readonly aliases: Map<string, ReadonlyArray<string>>
    /** No other change is under way while it plans. */
    readonly locked: boolean
    /** The links that the plan has loaded, and that `withoutLinks` still has. */
    readonly links: Set<Slot>
    /** The files without the links that the plan has taken away, once there are any. */
    withoutLinks?: FileSystemService["Service"]
    /** What `readAhead` found: paths by how they were written, contents by real path, and configurations by folder. */
    readonly ahead: {
      readonly paths: Map<string, WorkspacePath>
      readonly contents: Map<string, Uint8Array>
      readonly editorConfigs: Map<string, string | undefined>
    }
    bytesLoaded: number
    /** It has read a file of the kind that emend writes in place, and so may have caught half written. */
    readHardLink: boolean
  }
>()("@emend/tools/Attempt") {
  static readonly start = (locked: boolean) =>
    Attempt.of({
      slots: new Map(),
      unread: new Set(),
      given: [],
      pending: { read: new Map(), edit: new Map() },
      aliases: new Map(),
      locked,
      links: new Set(),
      ahead: { paths: new Map(), contents: new Map(), editorConfigs: new Map() },
      bytesLoaded: 0,
      readHardLink: false,
    })
}

/** What `Changes.apply` provides to a plan. */
export type PlanServices = Planner | Attempt | Workspace | Access | Seen | FileSystemService
