/** Plain access to files under the session's policy, for hosts that offer tools of other shapes. */
import * as FileState from "@emend/fs-service/FileState"
import { looksBinary } from "@emend/text/Encoding"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Path from "node:path"
import type { Files } from "../Session.ts"
import { BinaryFile, TooLarge, WrongKind } from "../ToolError.ts"
import * as Access from "./access.ts"
import { change } from "./change/pipeline.ts"
import { entryAt, load } from "./change/planner.ts"
import type { ToolContext } from "./tool.ts"
import type { Within } from "./toolset.ts"
import { versionOf } from "./words.ts"

const reading = { name: "read", readOnly: true }

const readWhole = Effect.fnUntraced(function* (input: string, context: ToolContext) {
  const { workspace } = context
  const { real, info, name } = yield* Access.open(context, input)
  if (info.kind !== "file") return yield* new WrongKind({ path: name, found: info.kind, expected: "file" })
  const limit = workspace.settings.limits.file_bytes
  if (info.size > limit) {
    const advice = "Read part of it, or raise limits.file_bytes."
    return yield* new TooLarge({ subject: name, size: info.size, limit, unit: "byte", advice })
  }
  return { real, name, ...FileState.file(yield* workspace.fs.readFile(real)) }
})

export const makeFiles = (within: Within): Files => ({
  stat: (input) =>
    within(reading, (context) =>
      Effect.map(Access.open(context, input), ({ real, info }) => ({ ...info, absolutePath: real })),
    ),

  list: (input) =>
    within(
      reading,
      Effect.fnUntraced(function* (context) {
        const { real, info, name, visible } = yield* Access.open(context, input)
        if (info.kind !== "folder") return yield* new WrongKind({ path: name, found: info.kind, expected: "folder" })
        return (yield* context.workspace.fs.list(real))
          .filter((entry) => visible(Path.join(real, entry.name) + (entry.kind === "folder" ? Path.sep : "")))
          .sort((a, b) => (a.name < b.name ? -1 : 1))
      }),
    ),

  readBytes: (input) => within(reading, (context) => Effect.map(readWhole(input, context), ({ bytes }) => bytes)),

  readText: (input) =>
    within(
      reading,
      Effect.fnUntraced(function* (context) {
        const { real, name, bytes, hash } = yield* readWhole(input, context)
        const [encoding, version] = [context.workspace.encodingFor(real), versionOf(hash)]
        if (looksBinary(bytes, encoding)) return yield* new BinaryFile({ path: name, size: bytes.length, version })
        const { text } = TextFile.decode(bytes, encoding)
        return { text, version, bytes }
      }),
    ),

  makeFolder: (input) =>
    within({ name: "make_folder", readOnly: false }, (context) =>
      change(
        context,
        Effect.fnUntraced(function* (planner) {
          const { info, stored } = yield* entryAt(planner, input, true)
          const kind = (yield* Access.resolve(context, input, false)).info?.kind ?? info?.kind
          if (kind === "folder") return
          const path = context.workspace.display(stored)
          if (kind !== undefined) return yield* new WrongKind({ path, found: kind, expected: "folder" })
          const slot = yield* load(planner, stored, undefined)
          slot.now = { kind: "folder" }
        }),
      ),
    ),
})
