/** Answers each request from the `Emend` service. */
import { Emend } from "@emend/tools/Emend"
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
import { type Envelope, Requests, Workspace } from "./protocol.ts"
import { isChange } from "./values.ts"

const methods = new Map<string, Tool>(Object.values(builtIn).map((tool) => [tool.name, tool]))

export const handlersOf = (open: Layer.Layer<Emend, { readonly message: string }>) =>
  Requests.toLayer(
    Effect.gen(function* () {
      const scope = yield* Effect.scope
      const calls = yield* makeCalls
      const workspace = yield* Deferred.make<Emend["Service"]>()
      const [sessions, drafts] = [new Map<number, Session>(), new Map<number, Draft>()]
      const scopes = new Map<number, Scope.Closeable>()
      let handleCount = 0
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
      const onToolset = on((handle) =>
        Effect.sync((): Toolset | undefined => sessions.get(handle) ?? drafts.get(handle)),
      )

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
        Open: ({ topics, contents }) =>
          Effect.gen(function* () {
            const emend = Context.get(yield* Layer.buildWithScope(Layer.provide(open, hostPorts(topics)), scope), Emend)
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
        Stat: onToolset(({ files }, { path }) => files.stat(path)),
        List: onToolset(({ files }, { path }) => files.list(path)),
        ReadBytes: onToolset(({ files }, { path }) => files.readBytes(path)),
        ReadText: onToolset(({ files }, { path }) => files.readText(path)),
        MakeFolder: onToolset(({ files }, { path }) => files.makeFolder(path)),

        OpenSession: onEmend((emend, { id }) =>
          Effect.map(keep(sessions, emend.session({ id })), ({ handle, opened }) => ({ handle, name: opened.id })),
        ),
        Remember: onSession((session, { path, content, lines }) =>
          session.remember(path, "text" in content ? content.text : content.bytes, lines),
        ),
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
