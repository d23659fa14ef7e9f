/** The tools for plain TypeScript. A refusal rejects with its tagged error, whose `message` is meant for the model. */
import type { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import type { Recovery } from "@emend/transaction/Transactions"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { Call } from "../Call.ts"
import { Emend, type Options as LayerOptions } from "../Emend.ts"
import type { Event } from "../Event.ts"
import type * as Files from "../Files.ts"
import type { History } from "../History.ts"
import {
  type Promised,
  promiseRunner,
  refuseIfClosed,
  type RunOptions,
  runPromise,
} from "../internal/hosts/promised.ts"
import { type PlainHook, plainHook } from "../internal/hosts/plainHook.ts"
import { faultOf } from "../internal/words.ts"
import { nodeSpawner } from "../internal/workspace/spawner.ts"
import type { Methods } from "../internal/tools/list.ts"
import * as Approval from "../ports/Approval.ts"
import * as Hooks from "../ports/Hooks.ts"
import type { CallOutcome, ChangeResult, Result } from "../Result.ts"
import type * as Session from "../Session.ts"
import type * as Tracking from "../Tracking.ts"

export type { PlainHook, RunOptions }

/** What takes the place of layers. */
export interface HostOptions {
  /** Asks a person. Without it, whatever needs approval is refused. */
  readonly approve?: Parameters<typeof Approval.layer>[0] | undefined
  /** They run after any that `ports` provides. */
  readonly hooks?: ReadonlyArray<PlainHook> | undefined
  /** Told of each event, in order. It is not awaited, and a failure in it is logged to stderr. */
  readonly onEvent?: ((event: Event) => unknown) | undefined
  /** Layers for ports and services, such as `Feedback.layer({ root })`. */
  readonly ports?: Layer.Layer<never> | undefined
}

/** The settings, and what takes the place of layers. */
export interface Options extends LayerOptions, HostOptions {
  /** By default, the local disk. */
  readonly fileSystem?: Layer.Layer<FileSystemService> | undefined
}

/** The tools, as methods and by name. Each takes its input, then {@link RunOptions}. */
export interface Toolset
  extends Promised<Methods>, Pick<Session.Toolset, "root" | "roots" | "definitions">, AsyncDisposable {
  call(tool: string, input: unknown, options?: RunOptions): Promise<Result>
  readonly files: Promised<Files.Service>
  /** Cancels the calls in flight, and releases everything that was opened from here. */
  close(): Promise<void>
}

/** A draft. Closing it discards it, unless it has a name. */
export interface Draft extends Toolset {
  readonly name: string
  diff(): Promise<ChangeResult>
  accept(options?: RunOptions): Promise<ChangeResult>
  acceptPaths(paths: ReadonlyArray<string>, options?: RunOptions): Promise<ChangeResult>
  discard(): Promise<void>
}

/** One conversation with a model. */
export interface Conversation extends Toolset {
  readonly id: string
  readonly history: Promised<History>
  /** Makes a checkpoint of what `work` changes by other means, such as a shell. It settles as `work` does. */
  track<A>(work: () => PromiseLike<A>, options?: Tracking.Options & Pick<RunOptions, "messageId">): Promise<A>
  readonly tracking: Promised<Tracking.Tracking>
  remember(...what: Parameters<Session.Session["remember"]>): Promise<void>
  forget(path?: string): Promise<void>
  drafts(): Promise<Effect.Success<Session.Session["drafts"]>>
  draft(options?: Session.DraftOptions): Promise<Draft>
}

/** A workspace, and its default session. */
export interface Workspace extends Conversation {
  session(options?: { readonly id?: string | undefined }): Promise<Conversation>
  /** Settles interrupted changes, and reports those too that opening a session settled. */
  recover(): Promise<Recovery>
  /** Whether the call with this `callId` changed the files, if its answer was lost. */
  outcome(callId: string): Promise<CallOutcome>
}

const toolsetOf = (toolset: Session.Toolset, scope: Scope.Closeable) => {
  const runner = promiseRunner(scope)
  const close = () => runPromise(Scope.close(scope, Exit.void))
  const promised: Toolset = {
    ...runner.tools(toolset),
    root: toolset.root,
    roots: toolset.roots,
    definitions: toolset.definitions,
    files: runner.all(toolset.files),
    call: (tool, input, options) => runner.result(toolset.call(tool, input), options),
    close,
    [Symbol.asyncDispose]: close,
  }
  return { ...runner, promised }
}

const draftOf = (draft: Session.Draft, scope: Scope.Closeable): Draft => {
  const { promised, run, result } = toolsetOf(draft, scope)
  return {
    ...promised,
    name: draft.name,
    diff: () => run(draft.diff),
    accept: (options) => result(draft.accept, options),
    acceptPaths: (paths, options) => result(draft.acceptPaths(paths), options),
    discard: () => run(draft.discard),
  }
}

/** Opens something in a scope of its own, which closes with `parent`, or at once if opening fails. */
const openIn = async <A, E, B>(
  parent: Scope.Scope,
  opening: Effect.Effect<A, E, Scope.Scope>,
  wrap: (opened: A, scope: Scope.Closeable) => B,
): Promise<B> => {
  refuseIfClosed(parent)
  const scope = Scope.forkUnsafe(parent)
  return Scope.provide(opening, scope).pipe(
    Effect.onError((cause) => Scope.close(scope, Exit.failCause(cause))),
    Effect.map((opened) => wrap(opened, scope)),
    runPromise,
  )
}

const conversationOf = (session: Session.Session, scope: Scope.Closeable): Conversation => {
  const { promised, run, all } = toolsetOf(session, scope)
  return {
    ...promised,
    id: session.id,
    history: all(session.history),
    track: (work, { messageId, ...options } = {}) =>
      run(
        Effect.provideService(
          session.track(
            Effect.promise(() => work()),
            options,
          ),
          Call,
          { messageId },
        ),
      ),
    tracking: all(session.tracking),
    remember: (...what) => run(session.remember(...what)),
    forget: (path) => run(session.forget(path)),
    drafts: () => run(session.drafts),
    draft: (options) => openIn(scope, session.draft(options), draftOf),
  }
}

const telling = (onEvent: (event: Event) => unknown) => (event: Event) =>
  Effect.tryPromise(async () => onEvent(event)).pipe(
    Effect.catch(({ cause }) => Effect.logWarning(`onEvent failed: ${faultOf(cause)}`)),
    Effect.forkDetach({ startImmediately: true }),
  )

/**
 * The workspace of any layer, such as a remote one.
 *
 * @unstable
 */
export const fromLayer = (workspace: Layer.Layer<Emend, unknown>, options: HostOptions): Promise<Workspace> => {
  const { approve, hooks = [], onEvent, ports = Layer.empty } = options
  const plain = Layer.merge(Hooks.layer(...hooks.map(plainHook)), approve ? Approval.layer(approve) : Layer.empty)
  const layer = workspace.pipe(Layer.provide(plain), Layer.provide(ports))
  const opening = Effect.gen(function* () {
    const emend = Context.get(yield* Layer.build(layer), Emend)
    if (onEvent !== undefined) {
      yield* Effect.forkScoped(Stream.runForEach(emend.events, telling(onEvent)), { startImmediately: true })
    }
    return emend
  })
  return openIn(Scope.makeUnsafe(), opening, (emend, scope) => ({
    ...conversationOf(emend, scope),
    session: (options) => openIn(scope, emend.session(options), conversationOf),
    recover: () => promiseRunner(scope).run(emend.recover),
    outcome: (callId) => promiseRunner(scope).run(emend.outcome(callId)),
  }))
}

/** Opens a workspace. Close it, or declare it with `await using`. */
export const createEmend = (options: Options): Promise<Workspace> => {
  const { approve, hooks = [], onEvent, ports, fileSystem = LocalFileSystem.layer, ...settings } = options
  const layer = Layer.provide(Emend.layerNoDeps(settings), [fileSystem, nodeSpawner])
  return fromLayer(layer, { approve, hooks, onEvent, ports })
}
