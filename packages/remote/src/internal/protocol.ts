/**
 * The `Emend` service as `effect/rpc` requests. Each call is one request whose answer is a stream: any questions for the
 * host, and then how it ended. So a call that asks nothing is one round trip.
 */
import type { Entry, Info } from "@emend/fs-service/FileSystemService"
import type { Service } from "@emend/tools/Emend"
import type { Event } from "@emend/tools/Event"
import type { History } from "@emend/tools/History"
import type * as Approval from "@emend/tools/ports/Approval"
import type { Candidate } from "@emend/tools/ports/Guard"
import type { ChangeEvent, ReadEvent } from "@emend/tools/ports/Hooks"
import type { Definition } from "@emend/tools/Tools"
import * as Tracking from "@emend/tools/Tracking"
import type * as Effect from "effect/Effect"
import * as Rpc from "effect/rpc/Rpc"
import * as RpcGroup from "effect/rpc/RpcGroup"
import * as Schema from "effect/Schema"
import { AnyResult, Anything, Change, Content, FileChanges, plain, Refusal } from "./values.ts"

/** Raise it with any change to this file, or to the types that it names. */
export const VERSION = 2

/** The server's first line. */
export const greeting = `emend serve, protocol ${VERSION}`

const event = { session: Schema.String, files: FileChanges }

/** What a call can ask of the host, and what the host answers. */
export const questions = {
  approve: {
    about: plain<Approval.Request>(Schema.Struct({ ...event, paths: Schema.Array(Schema.String) })),
    answer: Schema.Union([
      Schema.Literals(["once", "always", "no", "nobody"]),
      Schema.Struct({ answer: Schema.Literal("no"), reason: Schema.String }),
    ]),
  },
  /** The answer is the reason for a veto. */
  beforeChange: { about: plain<ChangeEvent>(Schema.Struct(event)), answer: Schema.NullOr(Schema.String) },
  afterChange: { about: plain<ChangeEvent>(Schema.Struct(event)), answer: remarks() },
  afterRead: { about: plain<ReadEvent>(Schema.Struct({ absolutePath: Schema.String })), answer: remarks() },
  secrets: guard(),
  syntax: guard(),
  /** Runs the host's tool, which works on the handle that it is lent. */
  tool: hostWork(Schema.Struct({ text: Schema.String })),
  /** Runs that tool's plan once. */
  plan: hostWork(Schema.Struct({ summary: Schema.optional(Schema.String) })),
}

function hostWork<Value extends Schema.Codec<unknown, unknown>>(value: Value) {
  const ways = [
    Schema.Struct({ value }),
    Schema.Struct({ error: Refusal }),
    Schema.Struct({ defect: Schema.String }),
  ] as const
  return { about: Schema.Struct({ handle: Schema.Int }), answer: Schema.toCodecJson(Schema.Union(ways)) }
}

function remarks() {
  return Schema.Struct({ text: Schema.String, warnings: Schema.Array(Schema.String) })
}

/** The answer is the findings, or why there can be none. */
function guard() {
  const finding = Schema.Struct({ line: Schema.Int, problem: Schema.String, conceal: Schema.optional(Schema.String) })
  return {
    about: plain<Candidate>(Schema.Struct({ absolutePath: Schema.String, after: Schema.String })),
    answer: Schema.Union([Schema.Array(finding), Schema.Struct({ message: Schema.String })]),
  }
}

export type Topic = keyof typeof questions
export type About<T extends Topic> = (typeof questions)[T]["about"]["Type"]
export type Answer<T extends Topic> = (typeof questions)[T]["answer"]["Type"]

const Topic = Schema.Literals([
  "approve",
  "beforeChange",
  "afterChange",
  "afterRead",
  "secrets",
  "syntax",
  "tool",
  "plan",
])

export const Envelope = Schema.Struct({
  /** Names the request for `Cancel`. */
  request: Schema.Int,
  /** The session or draft, as opening it named it, or what a host's tool was lent. The default session is 0. */
  handle: Schema.Int,
  callId: Schema.String,
  messageId: Schema.optional(Schema.String),
  folder: Schema.optional(Schema.String),
  dryRun: Schema.optional(Schema.Boolean),
  /** The host has a way to ask a person. */
  asks: Schema.Boolean,
})
export type Envelope = typeof Envelope.Type

const Notice = Schema.Union([
  Schema.TaggedStruct("Question", { id: Schema.Int, topic: Topic, about: Anything }),
  Schema.TaggedStruct("Progress", { done: Schema.Finite, message: Schema.String }),
  /** `message` may be shorter than the one that the error's data gives. */
  Schema.TaggedStruct("Refused", { error: Refusal, message: Schema.String }),
  Schema.TaggedStruct("Cancelled", { committed: Schema.optional(Change) }),
])

export type Message<A> = typeof Notice.Type | { readonly _tag: "Done"; readonly value: A; readonly committed: boolean }

const call = <const Tag extends string, Fields extends Schema.Struct.Fields, Value extends Schema.Top>(
  tag: Tag,
  fields: Fields,
  value: Value,
) =>
  Rpc.make(tag, {
    payload: Schema.Struct({ envelope: Envelope, ...fields }),
    success: Schema.Union([Notice, Schema.TaggedStruct("Done", { value, committed: Schema.Boolean })]),
    stream: true,
  })

const path = Schema.String
const name = Schema.optional(Schema.String)
const Opened = Schema.Struct({ handle: Schema.Int, name: Schema.String })

const optionsOf = <Name extends keyof History>() => plain<NonNullable<Parameters<History[Name]>[0]>>()
const valueOf = <E extends Effect.Effect<unknown, unknown>>(shape?: Schema.Codec<unknown>) =>
  plain<Effect.Success<E>>(shape)

const Kind = Schema.Literals(["read", "search", "edit", "move", "delete"])
const Definitions = Schema.Array(
  plain<Definition>(Schema.Struct({ name: Schema.String, kind: Kind, readOnly: Schema.Boolean })),
)
const Splices = Schema.Array(Schema.Struct({ start: Schema.Number, end: Schema.Number, text: Schema.String }))

export const Workspace = Schema.TaggedStruct("Workspace", {
  id: Schema.String,
  root: Schema.String,
  roots: Schema.Array(Schema.String),
  definitions: Definitions,
})

export const Requests = RpcGroup.make(
  /** Opens the workspace, and then streams its events. */
  Rpc.make("Open", {
    payload: { topics: Schema.Array(Topic), contents: Schema.Boolean, tools: Definitions },
    success: Schema.Union([
      Workspace,
      plain<Event>(Schema.Struct({ _tag: Schema.Literals(["FileEvent", "DraftEvent"]) })),
    ]),
    error: Schema.Struct({ problem: Schema.String }),
    stream: true,
  }),
  Rpc.make("Reply", { payload: { id: Schema.Int, answer: Anything } }),
  /** The call's stream goes on, to say whether it was too late. */
  Rpc.make("Cancel", { payload: { request: Schema.Int } }),
  Rpc.make("Close", { payload: { handle: Schema.Int } }),
  Rpc.make("Beat"),

  call("Method", { name: Schema.String, input: Anything }, AnyResult),
  call("Call", { name: Schema.String, input: Anything }, AnyResult),
  call("Stat", { path }, plain<Info & { readonly absolutePath: string }>(Schema.Struct({ absolutePath: path }))),
  call("List", { path }, Schema.Array(plain<Entry>(Schema.Struct({ name: Schema.String })))),
  call("ReadBytes", { path }, Schema.Uint8Array),
  call("ReadText", { path }, Schema.Struct({ text: Schema.String, version: Schema.String, bytes: Schema.Uint8Array })),
  call("MakeFolder", { path }, Change),

  call("HostTool", { name: Schema.String, kind: Kind }, AnyResult),
  call("Apply", {}, Change),
  call("PlanText", { path }, Schema.String),
  call("PlanSplice", { path, splices: Splices }, Schema.Void),
  call("PlanWrite", { path, content: Content }, Schema.Void),
  call("PlanMove", { from: path, to: path }, Schema.Void),
  call("PlanRemove", { path, recursive: Schema.optional(Schema.Boolean) }, Schema.Void),

  call("OpenSession", { id: name }, Opened),
  call(
    "Remember",
    {
      path,
      content: Content,
      lines: Schema.optional(Schema.Struct({ first: Schema.Int, last: Schema.Int })),
    },
    Schema.Void,
  ),
  call("Forget", { path: name }, Schema.Void),
  call("BeginTracking", { input: Tracking.Begin }, Tracking.Begun),
  call("EndTracking", { input: Tracking.End }, Tracking.Tracked),
  call("History", { options: optionsOf<"list">() }, valueOf<ReturnType<History["list"]>>(Schema.Array(Anything))),
  call("Diff", { options: optionsOf<"diff">() }, valueOf<ReturnType<History["diff"]>>(Change)),
  call("Patch", { options: optionsOf<"patch">() }, Schema.Uint8Array),
  call("Rewind", { options: optionsOf<"rewind">() }, Change),
  call("Redo", { options: optionsOf<"redo">() }, Change),

  call("OpenDraft", { name, timeoutMs: Schema.optional(Schema.Finite) }, Opened),
  call("DraftDiff", {}, Change),
  call("Accept", {}, Change),
  call("AcceptPaths", { paths: Schema.Array(path) }, Change),
  call("Drafts", {}, Schema.Array(Schema.Struct({ name, paths: Schema.Array(path) }))),
  call("Discard", {}, Schema.Void),

  call("Recover", {}, valueOf<Service["recover"]>()),
  call("SearchBackend", {}, valueOf<Service["searchBackend"]>()),
  call("Outcome", { callId: Schema.String }, valueOf<ReturnType<Service["outcome"]>>()),
)
