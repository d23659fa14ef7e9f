import type { Entry } from "@emend/fs-service/FileSystemService"
import type { ToolError } from "@emend/tools/ToolError"
import { Files } from "@emend/tools/Files"
import * as Tool from "@emend/tools/Tool"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { join } from "node:path"
import picomatch from "picomatch"
import { askingOnce } from "./askingOnce.ts"
import { answer, type CompatTool, Path } from "./tool.ts"

const label = ({ kind }: Entry) => (kind === "folder" ? "[DIR]" : "[FILE]")

const listDirectory = {
  standsFor: "read",
  tool: Tool.make("list_directory", {
    description: "List a directory's entries, each marked [FILE] or [DIR].",
    kind: "read",
    parameters: Schema.Struct({ path: Path }),
    run: ({ path }) =>
      Effect.map(
        Files.use((files) => files.list(path)),
        (entries) => answer(entries.map((entry) => `${label(entry)} ${entry.name}`).join("\n")),
      ),
  }),
}

const units = ["B", "KB", "MB", "GB", "TB"]

const sizeInWords = (bytes: number) => {
  const power = units.findLastIndex((_, index) => bytes >= 1024 ** index)
  return power < 1 ? `${bytes} B` : `${(bytes / 1024 ** power).toFixed(2)} ${units[power]}`
}

const listDirectoryWithSizes = {
  standsFor: "read",
  tool: Tool.make("list_directory_with_sizes", {
    description: "List a directory's entries with their sizes and totals.",
    kind: "read",
    parameters: Schema.Struct({
      path: Path,
      sortBy: Tool.optional(Schema.Literals(["name", "size"]), "Default: name"),
    }),
    run: Effect.fnUntraced(function* ({ path, sortBy }) {
      const files = yield* Files
      const { absolutePath } = yield* files.stat(path)
      const entries = yield* Effect.forEach(yield* files.list(path), (entry) =>
        Effect.match(files.stat(join(absolutePath, entry.name)), {
          onSuccess: ({ size }) => ({ ...entry, size }),
          onFailure: () => ({ ...entry, size: 0 }),
        }),
      )
      entries.sort((a, b) => (sortBy === "size" ? b.size - a.size : a.name.localeCompare(b.name)))
      const plain = entries.filter(({ kind }) => kind !== "folder")
      return answer(
        [
          ...entries.map((entry) => {
            const size = entry.kind === "folder" ? "" : sizeInWords(entry.size).padStart(10)
            return `${label(entry)} ${entry.name.padEnd(30)} ${size}`
          }),
          "",
          `Total: ${plain.length} files, ${entries.length - plain.length} directories`,
          `Combined size: ${sizeInWords(plain.reduce((sum, { size }) => sum + size, 0))}`,
        ].join("\n"),
      )
    }, askingOnce),
  }),
}

interface Node {
  readonly name: string
  /** From the top of the walk, with `/`. */
  readonly relative: string
  /** Only a folder has them. */
  readonly children: ReadonlyArray<Node> | undefined
}

const Pattern = Schema.NonEmptyString.check(Schema.isMaxLength(1000))
const Excluded = Tool.optional(Schema.Array(Pattern), "Glob patterns to leave out, relative to path")

const matcher = (patterns: ReadonlyArray<string>) => picomatch([...patterns], { dot: true, strictSlashes: true })

/** Follows no symlinks. A folder below the top that cannot be listed counts as empty. */
const walk = Effect.fnUntraced(function* (path: string, excluded: ReadonlyArray<string>) {
  const files = yield* Files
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

const directoryTree = {
  standsFor: "read",
  tool: Tool.make("directory_tree", {
    description: "Everything under a directory, as JSON: each entry has a name, a type and, for a directory, children.",
    kind: "read",
    parameters: Schema.Struct({ path: Path, excludePatterns: Excluded }),
    run: ({ path, excludePatterns = [] }) => {
      // Here, unlike in search_files, a bare name is left out at any depth.
      const excluded = excludePatterns.map((pattern) => (pattern.includes("*") ? pattern : `**/${pattern}`))
      return Effect.map(walk(path, excluded), ({ nodes }) => answer(JSON.stringify(nodes.map(toJson), null, 2)))
    },
  }),
}

const pathsOf = ({ relative, children = [] }: Node): Array<string> => [relative, ...children.flatMap(pathsOf)]

const searchFiles = {
  standsFor: "glob",
  tool: Tool.make("search_files", {
    description: "Find files and directories by glob, relative to path: *.ts looks in path only, **/*.ts at any depth.",
    kind: "search",
    parameters: Schema.Struct({ path: Path, pattern: Pattern, excludePatterns: Excluded }),
    run: ({ path, pattern, excludePatterns = [] }) =>
      Effect.map(walk(path, excludePatterns), ({ absolutePath, nodes }) => {
        const matches = matcher([pattern])
        const found = nodes.flatMap(pathsOf).filter((relative) => matches(relative))
        return answer(found.map((relative) => join(absolutePath, relative)).join("\n") || "No matches found")
      }),
  }),
}

const listAllowedDirectories = {
  tool: Tool.make("list_allowed_directories", {
    description: "The directories that this server works in, with everything under them.",
    kind: "read",
    parameters: Schema.Struct({}),
    run: () => Files.useSync(({ roots }) => answer(["Allowed directories:", ...roots].join("\n"))),
  }),
}

export const folderTools: ReadonlyArray<CompatTool> = [
  listDirectory,
  listDirectoryWithSizes,
  directoryTree,
  searchFiles,
  listAllowedDirectories,
]
