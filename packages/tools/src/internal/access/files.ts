/** The layer of `Files`. */
import * as FileState from "@emend/fs-service/FileState"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as TextFile from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "node:path"
import { Changes } from "../../Changes.ts"
import { Files } from "../../Files.ts"
import { BinaryFile, TooLarge, WrongKind } from "../../ToolError.ts"
import { textOf } from "../changes/describe.ts"
import { makeFolder } from "../planner/names.ts"
import { countLines } from "../seen/lineSet.ts"
import { type Content, Seen } from "../seen/seen.ts"
import { versionOf } from "../words.ts"
import { Workspace } from "../workspace/workspace.ts"
import { Access } from "./access.ts"

const make = Effect.gen(function* () {
  const [fs, workspace, access] = [yield* FileSystemService, yield* Workspace, yield* Access]
  const [seen, changes] = [yield* Seen, yield* Changes]
  const limit = workspace.settings.limits.file_bytes

  const readWhole = Effect.fnUntraced(function* (input: string) {
    const { real, info, name } = yield* access.open(input)
    if (info.kind !== "file") return yield* new WrongKind({ path: name, found: info.kind, expected: "file" })
    if (info.size > limit) {
      const advice = "Read part of it, or raise limits.file_bytes."
      return yield* new TooLarge({ subject: name, size: info.size, limit, unit: "byte", advice })
    }
    return { real, name, bytes: yield* fs.readFile(real) }
  })

  const contentOf = (path: string, bytes: Uint8Array): Content => ({
    hash: FileState.hashOf(bytes),
    text: textOf(bytes, workspace.encodingFor(path)),
  })

  /** Text that a host showed stands for the file if it reads the same, whatever the file's endings and encoding. */
  const identify = Effect.fnUntraced(function* (input: string, shown: string | Uint8Array) {
    const { real, info } = yield* access.resolve(input)
    if (typeof shown !== "string") return { real, content: contentOf(real, shown) }
    const text = TextFile.decode(Buffer.from(shown)).text
    const present = info?.kind === "file" && info.size <= limit ? contentOf(real, yield* fs.readFile(real)) : undefined
    return { real, content: present?.text === text ? present : { hash: FileState.hashOf(Buffer.from(shown)), text } }
  })

  return Files.of({
    roots: workspace.boundaries.roots,

    stat: (input) => Effect.map(access.open(input), ({ real, info }) => ({ ...info, absolutePath: real })),

    list: Effect.fnUntraced(function* (input) {
      const { real, info, name, visible } = yield* access.open(input)
      if (info.kind !== "folder") return yield* new WrongKind({ path: name, found: info.kind, expected: "folder" })
      return (yield* fs.list(real))
        .filter((entry) => visible(Path.join(real, entry.name) + (entry.kind === "folder" ? Path.sep : "")))
        .sort((a, b) => (a.name < b.name ? -1 : 1))
    }),

    readBytes: (input) => Effect.map(readWhole(input), ({ bytes }) => bytes),

    readText: Effect.fnUntraced(function* (input) {
      const { real, name, bytes } = yield* readWhole(input)
      const { hash, text } = contentOf(real, bytes)
      const version = versionOf(hash)
      if (text === undefined) return yield* new BinaryFile({ path: name, size: bytes.length, version })
      return { text, version, bytes }
    }),

    makeFolder: (input) => changes.apply(makeFolder(input)),

    remember: Effect.fnUntraced(function* (input, shown, lines) {
      const { real, content } = yield* identify(input, shown)
      yield* seen.shown(real, content, { lines: lines && { ...lines, total: countLines(content.text ?? "") } })
    }),
  })
})

export const filesLayer = Layer.effect(Files, make)
