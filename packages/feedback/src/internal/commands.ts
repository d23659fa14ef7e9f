/** Everything that runs outside programs. It is loaded only if some are configured. */
import { Diagnostics } from "@emend/tools/ports/Diagnostics"
import { Formatter } from "@emend/tools/ports/Formatter"
import * as Hooks from "@emend/tools/ports/Hooks"
import { References } from "@emend/tools/ports/References"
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
import { type Project, projectOf } from "./programs/project.ts"
import { makeDiagnostics } from "./servers/diagnostics.ts"
import { makeReferences } from "./servers/references.ts"
import { makeServer } from "./servers/server.ts"

const configure = (options: LayerOptions) => {
  const project = projectOf(options)
  return {
    project,
    formatters: programsOf(project, options.formatters, Presets.formatters),
    hooks: hookPrograms(project, options.hooks),
    servers: programsOf(project, options.language_servers, Presets.servers),
  }
}

/** Both ports share each server's process. */
const serverLayers = (project: Project, programs: ReadonlyArray<Program>) =>
  Effect.forEach(programs, (program) => makeServer(project, program)).pipe(
    Effect.map((servers) =>
      Layer.merge(
        Layer.succeed(Diagnostics, makeDiagnostics(servers)),
        Layer.succeed(References, makeReferences(servers)),
      ),
    ),
    Layer.unwrap,
  )

/** A port with nothing configured is left to the host. */
export const layer = (options: LayerOptions): Layer.Layer<never> => {
  const { project, formatters, hooks, servers } = configure(options)
  return Layer.mergeAll(
    formatters.length > 0 ? Layer.effect(Formatter, makeFormatter(project, formatters)) : Layer.empty,
    hooks.length > 0
      ? Layer.unwrap(Effect.map(makeHooks(project, hooks), (made) => Hooks.layer(...made)))
      : Layer.empty,
    servers.length > 0 ? serverLayers(project, servers) : Layer.empty,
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
