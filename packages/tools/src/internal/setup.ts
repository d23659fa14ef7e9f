/** Checks a host's options, and works out what follows from them. */
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Path from "node:path"
import { type Options, Settings } from "../Settings.ts"
import { InvalidSettings } from "../ToolError.ts"
import { type FullSettings, withDefaults } from "./defaults.ts"
import { problemsOf } from "./input.ts"
import type { Boundaries } from "./policy.ts"
import { tools } from "./tools/list.ts"
import type { Workspace } from "./workspace.ts"

const invalid = (problem: string) => new InvalidSettings({ problem })

export const checkSettings = Effect.fnUntraced(function* (options: Options) {
  const { root, session, protected_files, matchers, ...given } = options
  const present = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  const settings = yield* Schema.decodeUnknownEffect(Settings)(present, { onExcessProperty: "error" }).pipe(
    Effect.mapError((error) => invalid(`${problemsOf(error).join("; ")}.`)),
  )
  const own = tools.map(({ name }) => name)
  const shown = own.map((name) => settings.tool_overrides?.[name]?.name ?? name)
  const unknown =
    Object.keys(settings.tool_overrides ?? {}).find((name) => !own.includes(name)) ??
    settings.tools?.find((name) => !own.includes(name) && !shown.includes(name))
  if (unknown !== undefined) return yield* invalid(`there is no tool "${unknown}". The tools are ${own.join(", ")}.`)
  const twice = shown.find((name, index) => shown.indexOf(name) !== index)
  if (twice !== undefined) return yield* invalid(`two tools are named "${twice}". Rename one in tool_overrides.`)
  return withDefaults({ ...settings, root, session, protected_files, matchers })
})

/** A host that asks for a guard by name must not believe itself guarded when nothing provides it. */
export const checkGuards = ({ guards = {} }: Options, provided: Workspace["guards"]) => {
  const lacking = (["secrets", "syntax"] as const).find((name) => (guards[name] ?? "off") !== "off" && !provided[name])
  if (lacking === undefined) return Effect.succeed(provided)
  return Effect.fail(
    invalid(`guards.${lacking} is set, but there is no such guard. Provide Feedback.layer, or a Guard.`),
  )
}

export const boundariesOf = Effect.fnUntraced(function* (
  fs: Workspace["fs"],
  settings: FullSettings,
  stateFolder: string | undefined,
) {
  const resolve = (base: string, path: string) => WorkspacePath.resolve(fs, base, path, { approved: true })
  const folder = Effect.fnUntraced(function* (base: string, path: string) {
    const found = yield* Effect.mapError(resolve(base, path), (error) => invalid(error.message))
    // A layer that cannot list cannot tell a folder from a missing file.
    if (found.info?.kind === "folder" || !fs.capabilities.list) return found
    return yield* invalid(
      `${found.given} ${found.info ? "is not a folder" : "does not exist"}. Name an existing folder.`,
    )
  })
  /** These need not exist, or even be on this file system. */
  const realOf = (path: string) =>
    fs.capabilities.link
      ? resolve(process.cwd(), path).pipe(
          Effect.map(({ real }) => real),
          Effect.orElseSucceed(() => Path.resolve(path)),
        )
      : Effect.succeed(Path.resolve(path))

  const root = yield* folder(process.cwd(), settings.root)
  const folders = [root, ...(yield* Effect.forEach(settings.add_dirs ?? [], (path) => folder(root.real, path)))]
  const boundaries: Boundaries = {
    roots: folders.map(({ real }) => real),
    aliases: folders.filter(({ given, real }) => given !== real).map(({ given }) => given),
    state: stateFolder === undefined ? undefined : yield* realOf(stateFolder),
    configuration: yield* Effect.forEach(settings.protected_files ?? [], realOf),
  }
  if (boundaries.state !== undefined && WorkspacePath.isWithin(boundaries.state, root.real)) {
    return yield* invalid(`the root lies in the state folder, ${boundaries.state}. Set EMEND_STATE_DIR to another one.`)
  }
  return { root: root.real, boundaries }
})
