/**
 * Answers the tool calls of a client that has shaken hands, without the SDK, whose dispatch validates each message four
 * times and takes as long as reading a small file does. What is not plainly such a call is left to the SDK.
 */
import {
  type CallToolResult,
  type JSONRPCResponse,
  ProtocolError,
  ProtocolErrorCode,
  type RequestId,
} from "@modelcontextprotocol/server"
import * as Cause from "effect/Cause"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import { isObject } from "effect/Predicate"
import type { AnswerEarly } from "./client.ts"

export interface ToolCall {
  readonly name: string
  readonly arguments?: unknown
}

/** Each method says whether it has dealt with the message. */
export interface Shortcut {
  call(message: unknown, reply: (response: JSONRPCResponse) => void): boolean
  cancel(message: unknown): boolean
}

export const isToolCall = (params: unknown): params is ToolCall => isObject(params) && typeof params.name === "string"

export const isId = (id: unknown): id is RequestId => typeof id === "string" || Number.isInteger(id)

const responseTo = (id: RequestId, exit: Exit.Exit<CallToolResult>): JSONRPCResponse => {
  if (exit._tag === "Success") return { jsonrpc: "2.0", id, result: exit.value }
  const cause = Cause.squash(exit.cause)
  const { code, message } =
    cause instanceof ProtocolError ? cause : { code: ProtocolErrorCode.InternalError, message: "Internal error" }
  return { jsonrpc: "2.0", id, error: { code, message } }
}

interface Running {
  /** It has been answered or cancelled, and the client may use its id again. */
  over: boolean
  fiber?: Fiber.Fiber<CallToolResult>
}

export type Start = (call: ToolCall, id: RequestId, answer: AnswerEarly) => Fiber.Fiber<CallToolResult>

export const makeShortcut = (start: Start): Shortcut => {
  const running = new Map<RequestId, Running>()

  return {
    call(message, reply) {
      if (!isObject(message) || message.jsonrpc !== "2.0") return false
      const { method, id, params } = message
      if (method !== "tools/call" || !isId(id) || !isToolCall(params)) return false
      const call: Running = { over: false }
      const end = (exit: Exit.Exit<CallToolResult>) => {
        if (call.over) return
        call.over = true
        running.delete(id)
        reply(responseTo(id, exit))
      }
      running.set(id, call)
      call.fiber = start(params, id, (result) => end(Exit.succeed(result)))
      call.fiber.addObserver(end)
      return true
    },

    cancel(message) {
      if (!isObject(message) || message.method !== "notifications/cancelled" || !isObject(message.params)) return false
      const { requestId } = message.params
      if (!isId(requestId)) return false
      const call = running.get(requestId)
      if (call === undefined) return false
      call.over = true
      running.delete(requestId)
      call.fiber?.interruptUnsafe()
      return true
    },
  }
}
