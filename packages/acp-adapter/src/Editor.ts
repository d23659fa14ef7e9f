/** One session of an editor that speaks ACP v1. */
import type { AgentContext, ClientCapabilities } from "@agentclientprotocol/sdk"

/** How to reach the editor, and what it can do. */
export interface Editor {
  /** The `client` that the SDK hands to an agent's handlers. */
  readonly client: Pick<AgentContext, "request" | "notify">
  readonly sessionId: string
  /** The `clientCapabilities` of the editor's `initialize` request. */
  readonly capabilities: ClientCapabilities | undefined
}
