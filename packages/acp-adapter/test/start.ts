import * as NodeServices from "@effect/platform-node/NodeServices"
import { Emend } from "@emend/tools/Emend"
import { StateStore } from "@emend/transaction/StateStore"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Fs from "node:fs"
import { dirname, join } from "node:path"
import { PassThrough } from "node:stream"
import { expect, onTestFinished } from "vitest"
import { scratch } from "../../tools/test/harness.ts"
import * as AcpAgent from "../src/AcpAgent.ts"
import * as AcpApproval from "../src/AcpApproval.ts"
import * as AcpFileSystem from "../src/AcpFileSystem.ts"
import { attach, filesIn, makeEditor } from "./editor.ts"

/**
 * The agent in this process, and an editor whose buffers hold `files`. The disk holds other text under the same names
 * and, unless the editor offers no `fs`, must be as it was when the test ends.
 */
export const start = async (files, options = {}) => {
  const { settings, capabilities, sharedDisk, timeoutMs, ports = Layer.empty, disk, ...behaviour } = options
  const [root, state] = [scratch(), scratch()]
  for (const [name, text] of Object.entries(disk ?? files)) {
    Fs.mkdirSync(dirname(join(root, name)), { recursive: true })
    Fs.writeFileSync(join(root, name), disk ? text : "saved long ago\n")
  }
  const saved = filesIn(root)
  if (capabilities === undefined || capabilities.fs) onTestFinished(() => expect(filesIn(root)).toEqual(saved))

  const open = (editor, folders) =>
    Layer.provide(Emend.layerNoDeps({ root: folders[0], ...settings }), [
      AcpFileSystem.layer({ editor, folders, sharedDisk, timeoutMs }),
      AcpApproval.layer(editor),
      StateStore.layer({ folder: state }),
      NodeServices.layer,
      ports,
    ])

  /** Starts an agent, as an editor does after a restart too. */
  const connect = async (editor) => {
    const stdio = { input: new PassThrough(), output: new PassThrough() }
    const ended = Effect.runPromise(AcpAgent.serveStdio({ version: "1.2.3", open, stdio }))
    const disconnect = () => (stdio.input.end(), ended)
    onTestFinished(disconnect)
    return { root, state, editor, disconnect, connect, ...(await attach(editor, root, stdio, capabilities)) }
  }
  return connect(makeEditor(root, files, behaviour))
}
