/** Answers requests that the SDK would drop without a word, leaving the client to wait. */
import { isJSONRPCRequest, type JSONRPCResponse, ProtocolErrorCode, type RequestId } from "@modelcontextprotocol/server"
import { isObject } from "effect/Predicate"

const isId = (id: unknown): id is RequestId => typeof id === "string" || Number.isInteger(id)

const invalid = (request: unknown, message: string): Array<JSONRPCResponse> =>
  isObject(request) && "method" in request && isId(request.id)
    ? [{ jsonrpc: "2.0", id: request.id, error: { code: ProtocolErrorCode.InvalidRequest, message } }]
    : []

/** Nothing for a sound message, or for one that awaits no answer. */
export const complaintAbout = (message: unknown): JSONRPCResponse | Array<JSONRPCResponse> | undefined => {
  if (Array.isArray(message)) {
    const answers = message.flatMap((each) => invalid(each, "Batches are not served. Send each request by itself."))
    return answers.length > 0 ? answers : undefined
  }
  const [answer] = invalid(message, 'A request has "jsonrpc": "2.0", an id, a method, and an object as its params.')
  return answer && !isJSONRPCRequest(message) ? answer : undefined
}
