/** What was seen stays seen through the session's own appends, though an append itself never loads the file. */
import { hashOf } from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Diff from "@emend/text/Diff"
import type { Append, Retract } from "@emend/transaction/ChangeSet"
import * as Effect from "effect/Effect"
import { textOf } from "../changes/describe.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Seen } from "./seen.ts"

/** A larger file is a log, which is not read whole after each line that is added to it. */
const LARGEST_FOLLOWED = 1024 * 1024

/** Call it once the change is made. If anyone else has written to the file too, the record stays as it was. */
export const rememberTail = Effect.fnUntraced(
  function* ({ kind, path, bytes }: Append | Retract) {
    const [seen, fs, { encodingFor }] = [yield* Seen, yield* FileSystemService, yield* Workspace]
    const versions = yield* seen.versions(path)
    if (versions.length === 0 || ((yield* fs.stat(path))?.size ?? Infinity) > LARGEST_FOLLOWED) return
    const after = yield* fs.readFile(path)
    const before = kind === "append" ? after.subarray(0, -bytes.length) : Buffer.concat([after, bytes])
    const hash = hashOf(before)
    const isOurs = kind === "retract" || Buffer.compare(after.subarray(-bytes.length), bytes) === 0
    if (!isOurs || !versions.some((version) => version.hash === hash)) return
    const text = textOf(after, encodingFor(path))
    const regions = () => Diff.regions(textOf(before, encodingFor(path)) ?? "", text ?? "")
    yield* seen.changed(path, { hash: hashOf(after), text }, { path, hash, regions })
  },
  (following) => Effect.ignore(following),
)
