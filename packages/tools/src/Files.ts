/** Plain access under a session's permissions, for tools of a host's own. */
import type { Entry, Info } from "@emend/fs-service/FileSystemService"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { ChangeResult } from "./Result.ts"
import type { BinaryFile, ChangeError, OpenError, PathError } from "./ToolError.ts"

/** The operations. Only `remember` records anything as seen. `E` is what a draft adds to their failures. */
export interface Service<E = never> {
  /** Follows symlinks. */
  stat(path: string): Effect.Effect<Info & { readonly absolutePath: string }, OpenError | E>
  /** The entries that may be shown, sorted by name. */
  list(path: string): Effect.Effect<ReadonlyArray<Entry>, OpenError | E>
  readBytes(path: string): Effect.Effect<Uint8Array, OpenError | E>
  /** The whole text, with LF endings. Pass `bytes` to `remember` if the model is shown it. */
  readText(
    path: string,
  ): Effect.Effect<
    { readonly text: string; readonly version: string; readonly bytes: Uint8Array },
    OpenError | BinaryFile | E
  >
  /** Creates a folder and its parents, as a change like any other. One that exists is left alone. */
  makeFolder(path: string): Effect.Effect<ChangeResult, OpenError | ChangeError | E>
}

/** Records that the model was shown a file by other means than `read`. `content` is the whole file, even with `lines`. */
export type Remember = (
  path: string,
  content: string | Uint8Array,
  lines?: { readonly first: number; readonly last: number },
) => Effect.Effect<void, PathError>

/** The files, as a tool's effect asks for them. */
export class Files extends Context.Service<
  Files,
  Service & {
    /** The real paths of the workspace, and then of `add_dirs`. */
    readonly roots: ReadonlyArray<string>
    readonly remember: Remember
  }
>()("@emend/tools/Files") {}
