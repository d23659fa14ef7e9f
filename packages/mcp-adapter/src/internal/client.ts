/** The client as one request sees it, whichever era of the protocol it speaks. */
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ElicitRequest,
  type ListRootsRequest,
  type Server,
  type ServerContext,
  specTypeSchemas,
} from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

export type Question = ElicitRequest | ListRootsRequest

/** Gives the client's reply, unchecked, or `undefined` if it answered with an error. */
export type Put = (question: Question) => Effect.Effect<unknown>

export interface Client {
  readonly hasForms: boolean
  readonly hasRoots: boolean
  /** It says when its roots change, so they need not be asked for on every call. */
  readonly announcesRoots: boolean
  readonly put: Put
}

const Capabilities = Schema.Struct({
  elicitation: Schema.optional(
    Schema.Struct({ form: Schema.optional(Schema.Unknown), url: Schema.optional(Schema.Unknown) }),
  ),
  roots: Schema.optional(Schema.Unknown),
})

const decodeEnvelope = Schema.decodeUnknownOption(Schema.Struct({ [CLIENT_CAPABILITIES_META_KEY]: Capabilities }))

const abilities = ({ elicitation, roots }: typeof Capabilities.Type = {}) => ({
  // A capability that names no mode means forms.
  hasForms: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
  hasRoots: roots !== undefined,
})

/** The longest that a timer can run. A person takes their time, and the client can cancel the call. */
const NO_TIMEOUT_MS = 2 ** 31 - 1

/** Before 2026-07-28, capabilities come with the handshake and a question is a request from the server. */
export const legacyClient = (server: Server): Client => ({
  ...abilities(server.getClientCapabilities()),
  announcesRoots: true,
  put: (question) =>
    Effect.tryPromise((signal) =>
      server.request(question, specTypeSchemas.Result, { signal, timeout: NO_TIMEOUT_MS }),
    ).pipe(
      Effect.catch(({ cause }) =>
        Effect.as(Effect.logWarning(`${question.method} failed: ${String(cause)}`), undefined),
      ),
    ),
})

/** Since then, each request carries the capabilities, and a question travels as an answer to it. */
export const modernClient = ({ mcpReq }: ServerContext, put: Put): Client => ({
  ...abilities(Option.getOrUndefined(decodeEnvelope(mcpReq.envelope))?.[CLIENT_CAPABILITIES_META_KEY]),
  announcesRoots: false,
  put,
})
