/** Everything that runs outside programs. It is loaded only if some are configured. */
import { Diagnostics } from "@emend/tools/ports/Diagnostics"
import { Formatter } from "@emend/tools/ports/Formatter"
import * as Hooks from "@emend/tools/ports/Hooks"
import * as NodeChildProcessSpawner from "@effect/platform-node/NodeChildProcessSpawner"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { makeFormatter } from "./formatter.ts"
import { hookPrograms, makeHooks } from "./hooks.ts"
import type { LayerOptions } from "./options.ts"
import { describeProgram, type Description } from "./programs/describe.ts"
import * as Presets from "./programs/presets.ts"
import { type Program, programsOf } from "./programs/program.ts"
import { isHere, type Project, projectOf } from "./programs/project.ts"

const configure = (options: LayerOptions) => {
  const project = projectOf(options)
  return {
    project,
    formatters: programsOf(project, options.formatters, Presets.formatters),
    hooks: hookPrograms(project, options.hooks),
    servers: programsOf(project, options.language_servers, Presets.servers),
  }
}

/** Says once why there are none. */
const withoutServers = (why: string) =>
  Layer.sync(Diagnostics, () => {
    const notices = [`Language servers are off, since ${why}`]
    return { changed: () => Effect.sync(() => ({ report: undefined, warnings: notices.splice(0) })) }
  })

/** A server reads the project from the disk, so with the files elsewhere it would report errors that are none. */
const withServers = (project: Project, programs: ReadonlyArray<Program>) =>
  isHere(project)
    ? Layer.unwrap(
        Effect.match(
          Effect.tryPromise(() => import("./serverLayers.ts")),
          {
            onSuccess: ({ serverLayers }) => serverLayers(project, programs),
            onFailure: () =>
              withoutServers("vscode-jsonrpc could not be loaded; leave @emend/feedback out of the bundle"),
          },
        ),
      )
    : withoutServers("the workspace is not on this machine; run `emend serve` beside the files to use them")

/** A port with nothing configured is left to the host. */
export const layer = (options: LayerOptions): Layer.Layer<never> => {
  const { project, formatters, hooks, servers } = configure(options)
  return Layer.mergeAll(
    formatters.length > 0 ? Layer.effect(Formatter, makeFormatter(project, formatters)) : Layer.empty,
    hooks.length > 0
      ? Layer.unwrap(Effect.map(makeHooks(project, hooks), (made) => Hooks.layer(...made)))
      : Layer.empty,
    servers.length > 0 ? withServers(project, servers) : Layer.empty,
  ).pipe(Layer.provide(NodeChildProcessSpawner.layer), Layer.provide([NodeFileSystem.layer, NodePath.layer]))
}

export const describe = (options: LayerOptions): Effect.Effect<ReadonlyArray<Description>> =>
  Effect.sync(() => {
    const { project, formatters, hooks, servers } = configure(options)
    const inUse = ({ auto, preset }: Program) => !auto || preset?.isSetUp(project.root)
    return [
      ...formatters.filter(inUse).map((program) => describeProgram("formatter", program)),
      ...hooks.map(({ event, program }) => describeProgram("hook", program, `${event} ${program.name}`)),
      ...servers.filter(inUse).map((program) => describeProgram("language server", program)),
    ]
  })
