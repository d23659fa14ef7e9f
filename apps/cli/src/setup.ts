/** The wiring that every command shares: from flags to a root, its configuration, and emend's options and ports. */
import * as Configuration from "@emend/config/Configuration"
import { absolute, causeOf } from "@emend/config/LocalPath"
import { Emend } from "@emend/tools/Emend"
import { Approval, type Ask } from "@emend/tools/ports/Approval"
import type { Options } from "@emend/tools/Settings"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { statSync } from "node:fs"
import type { Flags } from "./commandLine/command.ts"
import { UsageError } from "./errors.ts"
import { implicitRoot } from "./paths.ts"

const checkFolder = (path: string) =>
  Effect.try({
    try: () => {
      if (!statSync(path).isDirectory()) throw new Error("it is not a folder")
    },
    catch: (cause) =>
      new UsageError({ problem: `Cannot work in ${path}: ${causeOf(cause)}. Name an existing folder.` }),
  })

/** It can have been deleted under the shell, and then no relative path has a meaning. */
export const currentFolder = Effect.try({
  try: () => process.cwd(),
  catch: () => new UsageError({ problem: "The current folder no longer exists. Go to another." }),
})

export const defaultRoot = Effect.gen(function* () {
  const here = yield* currentFolder
  const problem = `${here} is too wide to be the workspace by default. Go to a project's folder, or pass --root DIR.`
  return implicitRoot(here) ?? (yield* new UsageError({ problem }))
})

const alwaysYes: Ask = () => Effect.succeed("once")

/**
 * `folders` are the root and then more folders, from a server's arguments or its client. `--root` comes before them.
 * A `remote` root belongs to an editor, and need not exist on this machine.
 */
export const setUp = Effect.fnUntraced(function* (
  flags: Flags,
  folders: ReadonlyArray<string> = [],
  { remote = false }: { readonly remote?: boolean } = {},
) {
  const named = [...flags.values("root"), ...folders].map((folder) => absolute(folder))
  const [root = yield* defaultRoot, ...others] = named
  if (!remote) yield* checkFolder(root)
  const loaded = yield* Configuration.load({ root, file: flags.value("config") })
  const settings = loaded.options
  const session = flags.value("session")
  const tools = flags.values("tools").flatMap((list) => list.split(/[\s,]+/).filter(Boolean))
  const options: Options = {
    ...settings,
    add_dirs: [...(settings.add_dirs ?? []), ...others, ...flags.values("add-dir").map((folder) => absolute(folder))],
    ...(session !== undefined && { session }),
    ...(flags.has("tools") && { tools }),
    ...(flags.has("read-only") && { read_only: true }),
    ...(flags.has("confirm") && { confirm: true }),
  }
  const ports = Layer.merge(loaded.ports, flags.has("yes") ? Layer.succeed(Approval, alwaysYes) : Layer.empty)
  return { ...loaded, options, ports }
})

/** The tools on the local disk. `fallbacks` are options that hold unless the user set them. */
export const localLayer = ({ options, ports }: Configuration.Loaded, fallbacks: Partial<Options> = {}) =>
  Layer.provide(Emend.layer({ ...fallbacks, ...options }), ports)
