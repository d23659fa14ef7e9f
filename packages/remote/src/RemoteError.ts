/** How a connection fails. */
import { FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Schema from "effect/Schema"

/** No connection was made, so nothing has changed. */
export class ConnectFailed extends Schema.TaggedError<ConnectFailed>()("ConnectFailed", {
  reason: Schema.Literals(["options", "command", "noise", "version", "silence", "workspace"]),
  problem: Schema.String,
}) {
  override get message(): string {
    return `Cannot connect to emend: ${this.problem}`
  }
}

/** The connection ended before a call was answered. Its tag is `FileSystemError`, and its reason `Unanswered`. */
export class ConnectionLost extends FileSystemError {
  /** What `outcome` takes, on a new connection. */
  readonly callId: string
  /** False if the connection had ended before the call, which has then changed nothing. */
  readonly sent: boolean

  constructor(callId: string, detail: string, sent = true) {
    super({ reason: "Unanswered", operation: "reach", path: "emend", detail })
    this.callId = callId
    this.sent = sent
  }

  override get message(): string {
    const lost = `The connection to the files was lost (${this.detail})`
    if (!this.sent) return `${lost} before this call, which was not sent and changed nothing. Connect again.`
    return (
      `${lost}, so the outcome of call ${this.callId} is not known. ` +
      "Each of its changes was made whole, or not at all. Find out which before sending it again."
    )
  }
}
