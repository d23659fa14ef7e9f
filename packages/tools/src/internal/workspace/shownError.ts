/** The layers below know absolute paths only. A tool's errors name paths as its results do. */
import { FileSystemError, Unsupported } from "@emend/fs-service/FileSystemService"
import { InvalidSearch } from "@emend/search/SearchError"
import { RewindConflict, RollbackFailed } from "@emend/transaction/TransactionError"
import * as Path from "node:path"
import type { Wording } from "../../ports/Remedies.ts"
import type { ToolError } from "../../ToolError.ts"
import type { Workspace } from "./workspace.ts"

type Names = Pick<Workspace["Service"], "root" | "display">

export const shownRollback = ({ files, detail }: RollbackFailed, { root, display }: Names): RollbackFailed =>
  new RollbackFailed({
    files: files.map((file) => ({ ...file, path: display(file.path) })),
    detail: ` ${detail}`.replaceAll(` ${root}${Path.sep}`, " ").slice(1),
  })

/** The same kind of error. */
export function shownError<E extends ToolError>(error: E, names: Names, remedies: Wording): E
export function shownError(error: ToolError, names: Names, remedies: Wording): ToolError {
  const { display } = names
  if (error._tag === "RollbackFailed") return shownRollback(error, names)
  if (error._tag === "Unsupported") return new Unsupported({ operation: error.operation, path: display(error.path) })
  if (error._tag === "RewindConflict") {
    return new RewindConflict({
      action: error.action,
      paths: error.paths.map(display),
      forcible: error.forcible,
      lines: error.lines || undefined,
      option: remedies.force,
    })
  }
  if (error._tag === "InvalidSearch" && error.field === "path") {
    return new InvalidSearch({ field: error.field, value: display(error.value), problem: error.problem })
  }
  if (error._tag !== "FileSystemError") return error
  const { reason, operation, path, detail, cause } = error
  return new FileSystemError({ reason, operation, path: display(path), detail, cause })
}
