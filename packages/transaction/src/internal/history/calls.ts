import * as Effect from "effect/Effect"
import type { Workspace } from "../state/folder.ts"
import * as Log from "./log.ts"

/** Whether a host's call has changed the files. A rewind or a redo makes no checkpoint unless it was forced. */
export const madeBy = (workspace: Workspace, call: string) =>
  Effect.map(Log.read(workspace), ({ entries }) => {
    const entry = entries.findLast((each) => each.call === call)
    return entry && { checkpoint: entry.kind === "change" || entry.forced ? entry.checkpoint : undefined }
  })
