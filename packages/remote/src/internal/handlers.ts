/** Answers each request from the `Emend` service. */
import { Emend } from "@emend/tools/Emend"
import type * as Files from "@emend/tools/Files"
import { layerStandIns } from "@emend/tools/hosts/Detached"
import type { Planner } from "@emend/tools/Planner"
import { type ChangeResult, withoutLargeContent } from "@emend/tools/Result"
import type { Draft, Session, Toolset } from "@emend/tools/Session"
import { DraftClosed, type ToolError, UnknownTool } from "@emend/tools/ToolError"
import { builtIn } from "@emend/tools/Tools"
import type { Tool } from "@emend/tools/Tool"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { hostPorts, makeCalls } from "./calls.ts"
import { hostPlan, hostTool, type Loan, standIn, type ToolServices } from "./lending.ts"
import { type Envelope, Requests, Workspace } from "./protocol.ts"
import { fromContent, isChange } from "./values.ts"

export const handlersOf = (open: Layer.Layer<Emend, { readonly message: string }>, served: ReadonlyArray<Tool>) =>
  Requests.toLayer(
    Effect.gen(function* () {
      const scope = yield* Effect.scope
      const calls = yield* makeCalls
      const workspace = yield* Deferred.make<Emend["Service"]>()
      const [sessions, drafts] = [new Map<number, Session>(), new Map<number, Draft>()]
      const scopes = new Map<number, Scope.Closeable>()
      const known: ReadonlyArray<Tool> = [...Object.values(builtIn), ...served]
      const methods = new Map(known.map((tool) => [tool.servedAs ?? tool.name, tool]))
      let handleCount = 0
      const [hostTools, planners] = [new Map<number, Loan<ToolServices>>(), new Map<number, Loan<Planner["Service"]>>()]
      let brief = (result: ChangeResult) => result

      const closed = new DraftClosed({ problem: "This session or draft is closed. Open another." })

      /** A handler that works on what the call's handle names. */
      const on =
        <Target>(find: (handle: number) => Effect.Effect<Target | undefined>) =>
        <Payload extends { readonly envelope: Envelope }, A>(
          work: (target: Target, payload: Payload) => Effect.Effect<A, ToolError>,
        ) =>
        (payload: Payload) =>
          calls.run(
            payload.envelope,
            Effect.flatMap(find(payload.envelope.handle), (target) => (target ? work(target, payload) : closed)),
            brief,
          )
      const onEmend = on(() => Deferred.await(workspace))
      const onSession = on((handle) => Effect.sync(() => sessions.get(handle)))
      const onDraft = on((handle) => Effect.sync(() => drafts.get(handle)))
      const toolsetOf = (handle: number): Toolset | undefined => sessions.get(handle) ?? drafts.get(handle)
      const onToolset = on((handle) => Effect.sync(() => toolsetOf(handle)))
      /** The same for what may have been lent to a host's tool. */
      const onLoan =
        <Service>(find: (handle: number) => Loan<Service> | undefined) =>
        <Payload extends { readonly envelope: Envelope }, A>(
          work: (service: Service, payload: Payload) => Effect.Effect<A, ToolError>,
        ) =>
          on((handle) => Effect.sync(() => find(handle)))(({ service, within }, payload: Payload) =>
            within(work(service, payload)),
          )
      const unlent = <Service>(service: Service | undefined): Loan<Service> | undefined =>
        service && { service, within: (work) => work }
      const onFiles = onLoan<{ readonly files: Files.Service<ToolError> }>(
        (handle) => hostTools.get(handle) ?? unlent(toolsetOf(handle)),
      )
      const onMemory = onLoan<{ readonly files: { readonly remember: Files.Remember } }>((handle) => {
        const files = sessions.get(handle)
        return hostTools.get(handle) ?? unlent(files && { files })
      })
      const onTool = onLoan((handle) => hostTools.get(handle))
      const onPlanner = onLoan((handle) => planners.get(handle))

      const briefly = <A, E>(effect: Effect.Effect<A, E>) =>
        Effect.map(effect, (result) => (isChange(result) ? { ...result, files: brief(result).files } : result))

      /** What is opened lasts until it is closed, or the connection ends. */
      const keep = Effect.fnUntraced(function* <A, E>(kept: Map<number, A>, opening: Effect.Effect<A, E, Scope.Scope>) {
        const [own, handle] = [yield* Scope.fork(scope), ++handleCount]
        const opened = yield* Effect.onError(Scope.provide(opening, own), () => Scope.close(own, Exit.void))
        kept.set(handle, opened)
        scopes.set(handle, own)
        yield* Scope.addFinalizer(
          own,
          Effect.sync(() => [kept, scopes].forEach((each) => each.delete(handle))),
        )
        return { handle, opened }
      })

      return {
        Open: ({ topics, contents, tools }) =>
          Effect.gen(function* () {
            const layer = Layer.provide(open, [hostPorts(topics), layerStandIns(tools.map(standIn))])
            const emend = Context.get(yield* Layer.buildWithScope(layer, scope), Emend)
            if (!contents) brief = withoutLargeContent
            sessions.set(0, emend)
            yield* Deferred.succeed(workspace, emend)
            // Listening starts before the host is told, and so before it can make a change.
            const events = yield* Stream.toQueue(emend.events, { capacity: "unbounded" })
            const { id, root, roots } = emend
            return Stream.prepend(Stream.fromQueue(events), [
              Workspace.make({ id, root, roots, definitions: emend.definitions() }),
            ])
          }).pipe(
            Effect.mapError(({ message }) => ({ problem: message })),
            Stream.unwrap,
          ),
        Reply: ({ id, answer }) => calls.reply(id, answer),
        Cancel: ({ request }) => calls.cancel(request),
        Close: ({ handle }) =>
          Effect.forEach([scopes.get(handle) ?? []].flat(), (own) => Scope.close(own, Exit.void), { discard: true }),
        Beat: () => Effect.void,

        Method: onToolset((toolset, { name, input }) => {
          const tool = methods.get(name)
          return tool
            ? briefly(toolset.use(tool, input))
            : new UnknownTool({ tool: name, available: [...methods.keys()] })
        }),
        Call: onToolset((toolset, { name, input }) => briefly(toolset.call(name, input))),
        Stat: onFiles(({ files }, { path }) => files.stat(path)),
        List: onFiles(({ files }, { path }) => files.list(path)),
        ReadBytes: onFiles(({ files }, { path }) => files.readBytes(path)),
        ReadText: onFiles(({ files }, { path }) => files.readText(path)),
        MakeFolder: onFiles(({ files }, { path }) => files.makeFolder(path)),

        HostTool: onToolset((toolset, { name, kind }) =>
          toolset.use(hostTool(hostTools, ++handleCount, name, kind), {}),
        ),
        Apply: onTool(({ changes }) => briefly(changes.apply(hostPlan(planners, () => ++handleCount)))),
        PlanText: onPlanner((planner, { path }) => planner.text(path)),
        PlanSplice: onPlanner((planner, { path, splices }) => planner.splice(path, splices)),
        PlanWrite: onPlanner((planner, { path, content }) => planner.write(path, fromContent(content))),
        PlanMove: onPlanner((planner, { from, to }) => planner.move(from, to)),
        PlanRemove: onPlanner((planner, { path, recursive }) => planner.remove(path, { recursive })),

        OpenSession: onEmend((emend, { id }) =>
          Effect.map(keep(sessions, emend.session({ id })), ({ handle, opened }) => ({ handle, name: opened.id })),
        ),
        Remember: onMemory(({ files }, { path, content, lines }) => files.remember(path, fromContent(content), lines)),
        Forget: onSession((session, { path }) => session.forget(path)),
        BeginTracking: onSession(({ tracking }, { input }) => tracking.begin(input)),
        EndTracking: onSession(({ tracking }, { input }) => tracking.end(input)),
        History: onSession(({ history }, { options }) => history.list(options)),
        Diff: onSession(({ history }, { options }) => briefly(history.diff(options))),
        Patch: onSession(({ history }, { options }) => history.patch(options)),
        Rewind: onSession(({ history }, { options }) => briefly(history.rewind(options))),
        Redo: onSession(({ history }, { options }) => briefly(history.redo(options))),

        OpenDraft: onSession((session, { name, timeoutMs: timeout }) =>
          Effect.map(keep(drafts, session.draft({ name, timeout })), ({ handle, opened }) => ({
            handle,
            name: opened.name,
          })),
        ),
        DraftDiff: onDraft((draft) => briefly(draft.diff)),
        Accept: onDraft((draft) => briefly(draft.accept)),
        AcceptPaths: onDraft((draft, { paths }) => briefly(draft.acceptPaths(paths))),
        Drafts: onSession((session) => session.drafts),
        Discard: onDraft((draft) => draft.discard),

        Recover: onEmend((emend) => emend.recover),
        SearchBackend: onEmend((emend) => emend.searchBackend),
        Outcome: onEmend((emend, { callId }) => emend.outcome(callId)),
      }
    }),
  )
