import { methods, type SessionUpdate } from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import type { Editor } from "../Editor.ts"

/** Sending fails only once the editor has gone, which must not change the outcome of a call. */
export const tell = ({ client, sessionId }: Editor, update: SessionUpdate): Effect.Effect<void> =>
  Effect.ignore(Effect.tryPromise(() => client.notify(methods.client.session.update, { sessionId, update })))
