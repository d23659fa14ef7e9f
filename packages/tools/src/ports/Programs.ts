/** Tells formatters and hooks where their programs are to run. @unstable */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Context from "effect/Context"

/**
 * The workspace's file system, which may have a `run`. It is provided around each call of a formatter or a hook, and in
 * a draft it is the one underneath.
 */
export const WorkspaceFiles = Context.Reference<FileSystemService["Service"] | undefined>(
  "@emend/tools/WorkspaceFiles",
  { defaultValue: () => undefined },
)
