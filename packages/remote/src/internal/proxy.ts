/** The `Emend` service, made of calls. */
import type { Service } from "@emend/tools/Emend"
import type { Event } from "@emend/tools/Event"
import type { Result } from "@emend/tools/Result"
import type { Draft, Session, Toolset } from "@emend/tools/Session"
import type { Tool } from "@emend/tools/Tool"
import type { ToolError } from "@emend/tools/ToolError"
import { builtIn, methods } from "@emend/tools/Tools"
import { around, type Tracking, untracked } from "@emend/tools/Tracking"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import { makeCaller } from "./caller.ts"
import type { Connection } from "./connection.ts"
import type { HostPorts } from "./hostPorts.ts"
import { makeOwnTools } from "./ownTools.ts"
import type { Workspace } from "./protocol.ts"

const UNREACHABLE = "The server did not answer."

export function makeProxy(
  connection: Connection,
  ports: HostPorts,
  { id, root, roots, definitions }: typeof Workspace.Type,
  events: Stream.Stream<Event>,
  extraTools: ReadonlyArray<Tool>,
): Service {
  const { client, lost } = connection
  const call = makeCaller(connection, ports)

  const own = makeOwnTools(connection, call, roots)
  const known: ReadonlyArray<Tool> = Object.values(builtIn)

  const toolsetOf = (handle: number): Toolset<never> => {
    /** Wherever it runs, it is the very tool that was given, so it ends as that one does. */
    function use<Input, Output extends Result, Failure extends ToolError>(
      tool: Tool<Input, Output, Failure>,
      input: unknown,
    ): Effect.Effect<Output, Failure>
    function use(tool: Tool, input: unknown): Effect.Effect<Result, ToolError> {
      const name = known.includes(tool) ? tool.name : tool.servedAs
      return name === undefined
        ? own.run(handle, tool, input)
        : call(handle, (envelope) => client.Method({ envelope, name, input: input ?? {} }))
    }
    return {
      ...methods<never>(use),
      root,
      roots,
      definitions: () => definitions,
      call: (name, input) => {
        const ownName = definitions.find((each) => each.name === name)?.tool
        const tool = extraTools.find((each) => each.name === ownName)
        return tool ? use(tool, input) : call(handle, (envelope) => client.Call({ envelope, name, input: input ?? {} }))
      },
      use,
      files: own.filesOf(handle),
    }
  }

  /** The server closes it when the scope does. */
  const held = <A extends { readonly handle: number }, E>(opening: Effect.Effect<A, E>) =>
    Effect.acquireRelease(opening, ({ handle }) =>
      Effect.interruptible(Effect.raceFirst(Effect.ignore(client.Close({ handle })), lost)),
    )

  const draftOf = ({ handle, name }: { handle: number; name: string }): Draft => ({
    ...toolsetOf(handle),
    name,
    diff: call(handle, (envelope) => client.DraftDiff({ envelope })),
    accept: call(handle, (envelope) => client.Accept({ envelope })),
    acceptPaths: (paths) => call(handle, (envelope) => client.AcceptPaths({ envelope, paths })),
    discard: call(handle, (envelope) => client.Discard({ envelope })),
  })

  /** A lost connection must not stop the work either. */
  const trackingOf = (handle: number): Tracking => ({
    begin: (input = {}) =>
      Effect.catchCause(
        call(handle, (envelope) => client.BeginTracking({ envelope, input })),
        () => Effect.succeed({ failure: UNREACHABLE }),
      ),
    end: (input = {}) =>
      Effect.catchCause(
        call(handle, (envelope) => client.EndTracking({ envelope, input })),
        () => Effect.succeed(untracked(UNREACHABLE)),
      ),
  })

  const sessionOf = ({ handle, name }: { handle: number; name: string }): Session => ({
    ...toolsetOf(handle),
    id: name,
    history: {
      list: (options = {}) => call(handle, (envelope) => client.History({ envelope, options })),
      diff: (options = {}) => call(handle, (envelope) => client.Diff({ envelope, options })),
      patch: (options = {}) => call(handle, (envelope) => client.Patch({ envelope, options })),
      rewind: (options = {}) => call(handle, (envelope) => client.Rewind({ envelope, options })),
      redo: (options = {}) => call(handle, (envelope) => client.Redo({ envelope, options })),
    },
    tracking: trackingOf(handle),
    track: around(trackingOf(handle)),
    remember: own.rememberOn(handle),
    forget: (path) => call(handle, (envelope) => client.Forget({ envelope, path })),
    drafts: call(handle, (envelope) => client.Drafts({ envelope })),
    draft: ({ name, timeout = Duration.infinity } = {}) => {
      const ms = Duration.toMillis(timeout)
      const timeoutMs = Number.isFinite(ms) ? ms : undefined
      return Effect.map(held(call(handle, (envelope) => client.OpenDraft({ envelope, name, timeoutMs }))), draftOf)
    },
  })

  return {
    ...sessionOf({ handle: 0, name: id }),
    session: ({ id } = {}) => Effect.map(held(call(0, (envelope) => client.OpenSession({ envelope, id }))), sessionOf),
    events,
    recover: call(0, (envelope) => client.Recover({ envelope })),
    searchBackend: call(0, (envelope) => client.SearchBackend({ envelope })),
    outcome: (callId) => call(0, (envelope) => client.Outcome({ envelope, callId })),
  }
}
