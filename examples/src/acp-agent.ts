// An ACP agent that works on the editor's buffers: each prompt, such as "notes.md", has that file's TODO marked done.
import { agent, type ClientCapabilities, methods, PROTOCOL_VERSION } from "@agentclientprotocol/sdk"
import * as NodeServices from "@effect/platform-node/NodeServices"
import * as AcpApproval from "@emend/acp-adapter/AcpApproval"
import * as AcpFileSystem from "@emend/acp-adapter/AcpFileSystem"
import * as ToolCall from "@emend/acp-adapter/ToolCall"
import { Emend } from "@emend/tools/Emend"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { randomUUID } from "node:crypto"

/** Serve it with `makeAgent().connect(ndJsonStream(stdout, stdin))`. */
export function makeAgent() {
  const roots = new Map<string, string>()
  const turns = new Map<string, AbortController>()
  let capabilities: ClientCapabilities | undefined

  return agent({ name: "todo" })
    .onRequest(methods.agent.initialize, ({ params }) => {
      capabilities = params.clientCapabilities
      return { protocolVersion: PROTOCOL_VERSION }
    })
    .onRequest(methods.agent.session.new, ({ params }) => {
      const sessionId = randomUUID()
      roots.set(sessionId, params.cwd)
      return { sessionId }
    })
    .onNotification(methods.agent.session.cancel, ({ params }) => turns.get(params.sessionId)?.abort())
    .onRequest(methods.agent.session.prompt, async ({ params: { sessionId, prompt }, client }) => {
      const root = roots.get(sessionId)
      if (root === undefined) throw new Error("No such session.")
      const editor = { client, sessionId, capabilities }
      const EmendLive = Emend.layerNoDeps({ root, session: sessionId }).pipe(
        // With LocalFileSystem.layer on this line, the same agent works on the disk.
        Layer.provide(AcpFileSystem.layer({ editor, folders: [root] })),
        Layer.provide([AcpApproval.layer(editor), NodeServices.layer]),
      )
      const file_path = prompt.map((block) => (block.type === "text" ? block.text : "")).join("")
      const input = { file_path, old_string: "TODO", new_string: "DONE" }
      // The editor is shown the call, and its diff or its refusal.
      const turn = Emend.use((emend) => Effect.ignore(ToolCall.run(editor, emend, "edit", input)))
      const cancel = new AbortController()
      turns.set(sessionId, cancel)
      try {
        await Effect.runPromise(Effect.provide(turn, EmendLive), { signal: cancel.signal })
      } catch (error) {
        if (!cancel.signal.aborted) throw error
      }
      return { stopReason: cancel.signal.aborted ? "cancelled" : "end_turn" }
    })
}
