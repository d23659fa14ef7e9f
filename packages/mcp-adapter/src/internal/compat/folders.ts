import type { Entry } from "@emend/fs-service/FileSystemService"
import type { Toolset } from "@emend/tools/Session"
import type { ToolError } from "@emend/tools/ToolError"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { join } from "node:path"
import picomatch from "picomatch"
import { askingOnce } from "./askingOnce.ts"
import { defineTool, optional, Path } from "./tool.ts"

const label = ({ kind }: Entry) => (kind === "folder" ? "[DIR]" : "[FILE]")

const listDirectory = defineTool({
  name: "list_directory",
  description: "List a directory's entries, each marked [FILE] or [DIR].",
  needs: "read",
  parameters: Schema.Struct({ path: Path }),
  run: ({ path }, { files }) =>
    Effect.map(files.list(path), (entries) => entries.map((entry) => `${label(entry)} ${entry.name}`).join("\n")),
})

const units = ["B", "KB", "MB", "GB", "TB"]

const sizeInWords = (bytes: number) => {
  const power = units.findLastIndex((_, index) => bytes >= 1024 ** index)
  return power < 1 ? `${bytes} B` : `${(bytes / 1024 ** power).toFixed(2)} ${units[power]}`
}

const listDirectoryWithSizes = defineTool({
  name: "list_directory_with_sizes",
  description: "List a directory's entries with their sizes and totals.",
  needs: "read",
  parameters: Schema.Struct({ path: Path, sortBy: optional(Schema.Literals(["name", "size"]), "Default: name") }),
  run: Effect.fnUntraced(function* ({ path, sortBy }, { files }) {
    const { absolutePath } = yield* files.stat(path)
    const entries = yield* Effect.forEach(yield* files.list(path), (entry) =>
      Effect.match(files.stat(join(absolutePath, entry.name)), {
        onSuccess: ({ size }) => ({ ...entry, size }),
        onFailure: () => ({ ...entry, size: 0 }),
      }),
    )
    entries.sort((a, b) => (sortBy === "size" ? b.size - a.size : a.name.localeCompare(b.name)))
    const plain = entries.filter(({ kind }) => kind !== "folder")
    return [
      ...entries.map((entry) => {
        const size = entry.kind === "folder" ? "" : sizeInWords(entry.size).padStart(10)
        return `${label(entry)} ${entry.name.padEnd(30)} ${size}`
      }),
      "",
      `Total: ${plain.length} files, ${entries.length - plain.length} directories`,
      `Combined size: ${sizeInWords(plain.reduce((sum, { size }) => sum + size, 0))}`,
    ].join("\n")
  }, askingOnce),
})

interface Node {
  readonly name: string
  /** From the top of the walk, with `/`. */
  readonly relative: string
  /** Only a folder has them. */
  readonly children: ReadonlyArray<Node> | undefined
}

const Pattern = Schema.NonEmptyString.check(Schema.isMaxLength(1000))
const Excluded = optional(Schema.Array(Pattern), "Glob patterns to leave out, relative to path")

const matcher = (patterns: ReadonlyArray<string>) => picomatch([...patterns], { dot: true, strictSlashes: true })

/** Follows no symlinks. A folder below the top that cannot be listed counts as empty. */
const walk = Effect.fnUntraced(function* (files: Toolset["files"], path: string, excluded: ReadonlyArray<string>) {
  const isExcluded = matcher(excluded)
  const { absolutePath } = yield* files.stat(path)
  const nodesIn = Effect.fnUntraced(function* (prefix: string): Effect.fn.Return<Array<Node>, ToolError> {
    const nodes: Array<Node> = []
    for (const { name, kind } of yield* files.list(join(absolutePath, prefix))) {
      const relative = prefix + name
      if (isExcluded(relative)) continue
      const children = kind === "folder" ? yield* Effect.orElseSucceed(nodesIn(`${relative}/`), () => []) : undefined
      nodes.push({ name, relative, children })
    }
    return nodes
  })
  return { absolutePath, nodes: yield* nodesIn("") }
}, askingOnce)

const toJson = ({ name, children }: Node): object =>
  children ? { name, type: "directory", children: children.map(toJson) } : { name, type: "file" }

const directoryTree = defineTool({
  name: "directory_tree",
  description: "Everything under a directory, as JSON: each entry has a name, a type and, for a directory, children.",
  needs: "read",
  parameters: Schema.Struct({ path: Path, excludePatterns: Excluded }),
  run: ({ path, excludePatterns = [] }, { files }) => {
    // Here, unlike in search_files, a bare name is left out at any depth.
    const excluded = excludePatterns.map((pattern) => (pattern.includes("*") ? pattern : `**/${pattern}`))
    return Effect.map(walk(files, path, excluded), ({ nodes }) => JSON.stringify(nodes.map(toJson), null, 2))
  },
})

const pathsOf = ({ relative, children = [] }: Node): Array<string> => [relative, ...children.flatMap(pathsOf)]

const searchFiles = defineTool({
  name: "search_files",
  description: "Find files and directories by glob, relative to path: *.ts looks in path only, **/*.ts at any depth.",
  needs: "glob",
  parameters: Schema.Struct({ path: Path, pattern: Pattern, excludePatterns: Excluded }),
  run: ({ path, pattern, excludePatterns = [] }, { files }) =>
    Effect.map(walk(files, path, excludePatterns), ({ absolutePath, nodes }) => {
      const matches = matcher([pattern])
      const found = nodes.flatMap(pathsOf).filter((relative) => matches(relative))
      return found.map((relative) => join(absolutePath, relative)).join("\n") || "No matches found"
    }),
})

const listAllowedDirectories = defineTool({
  name: "list_allowed_directories",
  description: "The directories that this server works in, with everything under them.",
  parameters: Schema.Record(Schema.String, Schema.Unknown),
  run: (_, { roots }) => Effect.succeed(["Allowed directories:", ...roots].join("\n")),
})

export const folderTools = [listDirectory, listDirectoryWithSizes, directoryTree, searchFiles, listAllowedDirectories]
