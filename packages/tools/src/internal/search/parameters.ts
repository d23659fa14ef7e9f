/** What the glob and grep tools take in common. */
import * as Path from "node:path"
import * as Schema from "effect/Schema"
import type { Readable } from "../access/access.ts"
import { optional } from "../../Tool.ts"
import type { Workspace } from "../workspace/workspace.ts"

export const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))

export const IncludeIgnored = optional(Schema.Boolean, "Also search what .gitignore and .ignore exclude")

export const Offset = optional(Count, "Entries to skip, for the next page")

/** No more than this would fit the text of a result. */
const largestPage = 5000

/** Models send 0 for "no limit". */
export const pageSize = (asked: number | undefined, byDefault: number): number =>
  asked === undefined ? byDefault : Math.min(asked || largestPage, largestPage)

/** The part of a search request that says where to search, and what may be shown. */
export const within = (target: Readable, { boundaries }: Workspace["Service"]) => ({
  path: target.real,
  roots: boundaries.roots,
  visible: (path: string, kind: "file" | "folder") => target.visible(kind === "folder" ? path + Path.sep : path),
})
