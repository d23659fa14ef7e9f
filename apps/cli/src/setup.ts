/** The wiring that every command shares: from flags to a root, its configuration, and emend's options and ports. */
import * as Feedback from "@emend/feedback/Feedback"
import { Emend } from "@emend/tools/Emend"
import { Approval, type Ask } from "@emend/tools/ports/Approval"
import { type Options, Settings } from "@emend/tools/Settings"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Struct from "effect/Struct"
import { realpathSync, statSync } from "node:fs"
import type { Flags } from "./commandLine/command.ts"
import { type Loaded, loadConfiguration } from "./configuration/load.ts"
import { causeOf, UsageError } from "./errors.ts"
import { warn } from "./output.ts"
import { absolute, implicitRoot, realOrSame } from "./paths.ts"

export interface Setup extends Loaded {
  readonly options: Options
  readonly feedback: Feedback.LayerOptions
  /** Formatters, hooks, guards and language servers, and with `--yes` an `Approval` that always agrees. */
  readonly ports: Layer.Layer<never>
}

const MOST_NAMED = 12

const warnOfLeftOut = ({ sources: [user, { path, leftOut }] }: Loaded, root: string) => {
  if (leftOut.length === 0) return Effect.void
  const names = leftOut.slice(0, MOST_NAMED).map((name) => JSON.stringify(name.slice(0, 80)))
  const more = leftOut.length > MOST_NAMED ? ` and ${leftOut.length - MOST_NAMED} more` : ""
  return warn(
    `${path} is not trusted, so these settings were left out: ${names.join(", ")}${more}. ` +
      `To use them, add ${JSON.stringify(root)} to "trusted" in ${user.path}, or name the file with --config.`,
  )
}

const folderAt = (path: string) =>
  Effect.try({
    try: () => {
      if (!statSync(path).isDirectory()) throw new Error("it is not a folder")
      return realpathSync.native(path)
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
  const real = remote ? realOrSame(root) : yield* folderAt(root)
  const loaded = yield* loadConfiguration(real, flags.value("config"))
  yield* warnOfLeftOut(loaded, real)

  const settings = Struct.pick(loaded.configuration, Struct.keys(Settings.fields))
  const commands = Struct.pick(loaded.configuration, Struct.keys(Feedback.Options.fields))
  const feedback = { ...commands, root: real, trusted: loaded.trusted }
  const session = flags.value("session")
  const tools = flags.values("tools").flatMap((list) => list.split(/[\s,]+/).filter(Boolean))
  const options: Options = {
    ...settings,
    root,
    add_dirs: [...(settings.add_dirs ?? []), ...others, ...flags.values("add-dir").map((folder) => absolute(folder))],
    protected_files: loaded.sources.map(({ path }) => path),
    ...(session !== undefined && { session }),
    ...(flags.has("tools") && { tools }),
    ...(flags.has("read-only") && { read_only: true }),
    ...(flags.has("confirm") && { confirm: true }),
  }
  const ports = Layer.merge(
    Feedback.layer(feedback),
    flags.has("yes") ? Layer.succeed(Approval, alwaysYes) : Layer.empty,
  )
  const setup: Setup = { ...loaded, options, feedback, ports }
  return setup
})

/** The tools on the local disk. `fallbacks` are options that hold unless the user set them. */
export const localLayer = ({ options, ports }: Setup, fallbacks: Partial<Options> = {}) =>
  Layer.provide(Emend.layer({ ...fallbacks, ...options }), ports)
