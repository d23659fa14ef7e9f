import { Emend } from "@emend/tools/Emend"
import { Client } from "@modelcontextprotocol/client"
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { PassThrough } from "node:stream"
import { onTestFinished, vi } from "vitest"
import * as McpServer from "../src/McpServer.ts"

/** A real folder that holds these files, and is removed after the test. */
export const folder = (files = {}) => {
  const root = Fs.realpathSync(Fs.mkdtempSync(join(tmpdir(), "emend-mcp-")))
  onTestFinished(() => Fs.rmSync(root, { recursive: true, force: true }))
  const put = (name, content) => {
    Fs.mkdirSync(dirname(join(root, name)), { recursive: true })
    Fs.writeFileSync(join(root, name), content)
  }
  for (const [name, content] of Object.entries(files)) put(name, content)
  return { root, put, text: (name) => Fs.readFileSync(join(root, name), "utf8") }
}

/** A server in this process, on a pair of pipes. */
export const serve = (root, { settings = {}, ports = Layer.empty, around = Layer.empty, signal, ...options } = {}) => {
  vi.stubEnv("EMEND_STATE_DIR", folder().root)
  const stdio = { input: new PassThrough(), output: new PassThrough() }
  const logs = []
  const open = ([first, ...add_dirs] = [root]) =>
    Layer.provide(Emend.layer({ root: first, add_dirs, ...settings }), ports)
  const ended = Effect.runPromise(
    McpServer.serveStdio({ version: "1.2.3", useClientRoots: false, open, stdio, ...options }).pipe(
      Effect.provide([around, Logger.layer([Logger.make(({ message }) => logs.push(String(message)))])]),
    ),
    { signal },
  )
  onTestFinished(async () => {
    stdio.input.end()
    stdio.output.resume()
    await ended.catch(() => {})
  })
  return { ...stdio, logs, ended }
}

export const eras = { "2025-11-25": "legacy", "2026-07-28": { pin: "2026-07-28" } }

export const caller = (client) => async (name, input, options) => {
  const result = await client.callTool({ name, arguments: input }, options)
  return { ...result, ok: !result.isError, text: result.content.map((block) => block.text ?? "").join("") }
}

/** The official client, connected to a server on `root`. */
export const connect = async (root, { mode = "legacy", onForm, roots, capabilities, ...options } = {}) => {
  const server = serve(root, options)
  const client = new Client(
    { name: "test", version: "1" },
    {
      capabilities: {
        ...(onForm && { elicitation: {} }),
        ...(roots && { roots: { listChanged: true } }),
        ...capabilities,
      },
      versionNegotiation: { mode },
    },
  )
  const forms = []
  if (onForm) {
    client.setRequestHandler("elicitation/create", ({ params }, context) => {
      forms.push(params)
      return onForm(params, context)
    })
  }
  if (roots) client.setRequestHandler("roots/list", () => ({ roots: roots().map((uri) => ({ uri })) }))
  // The framing is the same in both directions.
  await client.connect(new StdioServerTransport(server.output, server.input))
  onTestFinished(() => client.close())
  return { ...server, client, forms, call: caller(client) }
}
