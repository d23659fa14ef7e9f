/** What a plan can do. Each verb checks permissions and sees what the earlier ones did, and none of them writes. */
import type { Splice } from "@emend/text/TextFile"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { AlreadyExists, BinaryFile, EditError, InvalidInput, OpenError } from "./ToolError.ts"

/** The files as one run of a plan sees them. `Changes.apply` provides it. */
export class Planner extends Context.Service<
  Planner,
  {
    /** A file's text, with LF endings. */
    text(path: string): Effect.Effect<string, OpenError | BinaryFile>
    /** Replaces parts of that text, given by UTF-16 offsets that do not overlap. Every other byte stays. */
    splice(path: string, splices: ReadonlyArray<Splice>): Effect.Effect<void, OpenError | EditError | InvalidInput>
    /** Creates or replaces a file. Text takes the encoding and line endings that the file has, or should have. */
    write(path: string, content: string | Uint8Array): Effect.Effect<void, OpenError | EditError>
    /** Moves a file or a folder. It never overwrites. */
    move(from: string, to: string): Effect.Effect<void, OpenError | AlreadyExists | InvalidInput>
    /** Removes a file, a link or a folder. */
    remove(
      path: string,
      options?: { readonly recursive?: boolean | undefined },
    ): Effect.Effect<void, OpenError | EditError | InvalidInput>
  }
>()("@emend/tools/Planner") {}
