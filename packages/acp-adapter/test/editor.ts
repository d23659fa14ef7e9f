import { client, methods, ndJsonStream, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk"
import * as Fs from "node:fs"
import { join, relative } from "node:path"
import { Readable, Writable } from "node:stream"
import { onTestFinished } from "vitest"

/** Everything on the disk under a folder. */
export const filesIn = (root) =>
  Object.fromEntries(
    Fs.readdirSync(root, { recursive: true }).map((name) => {
      const path = join(root, name)
      return [name, Fs.statSync(path).isFile() ? Fs.readFileSync(path, "utf8") : "folder"]
    }),
  )

export const readAndWrite = { fs: { readTextFile: true, writeTextFile: true } }

/** The ways in which editors answer a read of a missing file. */
export const missing = {
  "not found": (path) => Promise.reject(RequestError.resourceNotFound(path)),
  "a system error": (path) => Promise.reject(new Error(`ENOENT: no such file or directory, open '${path}'`)),
  "empty text": () => ({ content: "" }),
}

/**
 * An editor on the real SDK, whose files are buffers under `root`. `onWrite(write)` stands in for saving: it gets the
 * write's number from 1, and calls `save` or does not. `onRead` may throw or stall.
 */
export const makeEditor = (root, files = {}, behaviour = {}) => {
  const buffers = new Map(Object.entries(files))
  const editor = {
    buffers,
    texts: () => Object.fromEntries(buffers),
    reads: [],
    writes: [],
    questions: [],
    updates: [],
    ...behaviour,
  }
  const nameOf = (path) => relative(root, path).replaceAll("\\", "/")
  editor.app = client({ name: "test" })
    .onRequest(methods.client.fs.readTextFile, async ({ params: { path } }) => {
      editor.reads.push(nameOf(path))
      await editor.onRead?.(nameOf(path))
      const content = buffers.get(nameOf(path))
      return content === undefined ? (editor.onMissing ?? missing["not found"])(path) : { content }
    })
    .onRequest(methods.client.fs.writeTextFile, async ({ params: { path, content }, signal }) => {
      const name = nameOf(path)
      const save = (text = content) => void buffers.set(name, text)
      const number = editor.writes.push(name)
      await (editor.onWrite ? editor.onWrite({ number, name, content, save, signal }) : save())
    })
    .onRequest(methods.client.session.requestPermission, async ({ params }) => {
      editor.questions.push(params)
      const kind = await editor.onQuestion(params)
      const option = params.options.find((offered) => offered.kind === kind)
      return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } }
    })
    .onNotification(methods.client.session.update, ({ params }) => void editor.updates.push(params.update))
  return editor
}

/** Connects the editor to an agent's pipes, and starts a session in `root`. */
export const attach = async (editor, root, { input, output }, clientCapabilities = readAndWrite) => {
  const connection = editor.app.connect(ndJsonStream(Writable.toWeb(input), Readable.toWeb(output)))
  onTestFinished(() => connection.close())
  const { agent } = connection
  await agent.request(methods.agent.initialize, { protocolVersion: PROTOCOL_VERSION, clientCapabilities })
  const { sessionId } = await agent.request(methods.agent.session.new, { cwd: root, mcpServers: [] })

  /** The turn's stop reason, what the agent said, and its tool call as the editor would show it at the end. */
  const prompt = async (text) => {
    const from = editor.updates.length
    const { stopReason } = await agent.request(methods.agent.session.prompt, {
      sessionId,
      prompt: [{ type: "text", text }],
    })
    const of = (kind) => editor.updates.slice(from).filter(({ sessionUpdate }) => sessionUpdate.startsWith(kind))
    const report = Object.assign({}, ...of("tool_call"))
    const diffs = report.content?.filter(({ type }) => type === "diff")
    return {
      ...report,
      diffs,
      stopReason,
      text: of("agent_message")
        .map(({ content }) => content.text)
        .join(""),
    }
  }
  return {
    agent,
    sessionId,
    prompt,
    at: (name) => join(root, name),
    call: (tool, input = {}) => prompt(`/${tool} ${JSON.stringify(input)}`),
    cancel: () => agent.notify(methods.agent.session.cancel, { sessionId }),
  }
}
