// Stands in for Anthropic's Messages API on loopback, so that a real client can be driven without a real model.
import { once } from "node:events"
import { createServer } from "node:http"
import { json } from "node:stream/consumers"

/**
 * Serves one conversation. `script` is a generator function, called with the names of the client's tools. It yields
 * calls, `{ name, input }`, and gets back what the client gave the model, `{ text, isError, blocks }`.
 * `outcome()` gives what it returned, or throws what it threw.
 */
export async function scriptedModel(script) {
  let steps
  let outcome = () => {
    throw new Error("The client stopped before the script had ended.")
  }
  let calls = 0
  let ended = false

  function reply({ tools = [], messages = [] }) {
    // Clients also ask for titles and summaries, without tools.
    if (ended || tools.length === 0) return { type: "text", text: "Done." }
    steps ??= script(tools.map(({ name }) => name))
    try {
      const { done, value } = steps.next(resultOf(messages, `toolu_${calls}`))
      if (!done) return { type: "tool_use", id: `toolu_${++calls}`, ...value }
      outcome = () => value
    } catch (error) {
      outcome = () => {
        throw error
      }
    }
    ended = true
    return { type: "text", text: "Done." }
  }

  async function serve(request, response) {
    if (new URL(request.url, "http://localhost").pathname !== "/v1/messages") return response.writeHead(404).end()
    const body = await json(request)
    response.writeHead(200, { "content-type": "text/event-stream" })
    for (const event of eventsFor(reply(body), body.model)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    }
    response.end()
  }

  const server = createServer((request, response) => void serve(request, response)).listen(0, "127.0.0.1")
  await once(server, "listening")
  return { url: `http://127.0.0.1:${server.address().port}`, outcome: () => outcome(), close: () => server.close() }
}

const blocksOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content)

function resultOf(messages, id) {
  const result = messages.flatMap(({ content }) => blocksOf(content)).find(({ tool_use_id }) => tool_use_id === id)
  if (result === undefined) return undefined
  const blocks = blocksOf(result.content ?? [])
  return { text: blocks.map(({ text = "" }) => text).join("\n"), isError: result.is_error === true, blocks }
}

function eventsFor(block, model) {
  const isCall = block.type === "tool_use"
  const usage = { input_tokens: 1, output_tokens: 1 }
  const delta = isCall
    ? { type: "input_json_delta", partial_json: JSON.stringify(block.input) }
    : { type: "text_delta", text: block.text }
  const id = `msg_${crypto.randomUUID()}`
  return [
    { type: "message_start", message: { id, type: "message", role: "assistant", model, content: [], usage } },
    { type: "content_block_start", index: 0, content_block: { ...block, ...(isCall ? { input: {} } : { text: "" }) } },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isCall ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ]
}
