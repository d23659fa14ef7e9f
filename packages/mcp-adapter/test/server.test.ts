import { Call } from "@emend/tools/Call"
import { Emend } from "@emend/tools/Emend"
import { Formatter } from "@emend/tools/ports/Formatter"
import { Hooks } from "@emend/tools/ports/Hooks"
import { definitions } from "@emend/tools/Tools"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { text as readAll } from "node:stream/consumers"
import { setImmediate } from "node:timers/promises"
import { pathToFileURL } from "node:url"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { connect, eras, folder, serve } from "./connect.ts"

const change = { file_path: "a.txt", old_string: "one", new_string: "two" }
const uri = ({ root }) => pathToFileURL(root).href

describe.each(Object.entries(eras))("revision %s", (revision, mode) => {
  it("tells a client that asks for it how a large delete is getting on", async () => {
    const { root } = folder(Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [`d/${n}`, ""])))
    const { call } = await connect(root, { mode })
    const told = []
    const { ok } = await call(
      "delete",
      { path: "d", recursive: true },
      { onprogress: ({ progress }) => told.push(progress) },
    )
    expect([ok, told]).toEqual([true, [250, 500, 750, 1000]])
  })

  it("lists the tools with their annotations, and no output schema", async () => {
    const { client } = await connect(folder().root, { mode })
    expect(client.getNegotiatedProtocolVersion()).toBe(revision)
    const { tools } = await client.listTools()
    expect(tools).toHaveLength(definitions().length)
    for (const { name, annotations, outputSchema } of tools) {
      const reads = ["read", "glob", "grep", "diff"].includes(name)
      expect(annotations).toEqual({
        readOnlyHint: reads,
        idempotentHint: reads,
        destructiveHint: !reads,
        openWorldHint: false,
      })
      expect(outputSchema).toBeUndefined()
    }
  })

  it("tells the model where the workspace is", async () => {
    const [{ root }, other] = [folder(), folder()]
    const named = await connect(root, { mode, settings: { add_dirs: [other.root] } })
    expect(named.client.getInstructions()).toContain(`root is ${root},`)
    expect(named.client.getInstructions()).toContain(other.root)
    const following = await connect(root, { mode, useClientRoots: true, roots: () => [uri(other)] })
    expect(following.client.getInstructions()).not.toContain(root)
  })

  it("answers a change before it folds the journal, and lets the next call rewind that change", async () => {
    const { root, text } = folder({ "a.txt": "0\n" })
    const { call } = await connect(root, { mode })
    const journals = () => readdirSync(join(process.env.EMEND_STATE_DIR, "journals"))
    for (let count = 0; count < 32; count++) {
      await call("edit", { file_path: "a.txt", old_string: `${count}\n`, new_string: `${count + 1}\n` })
    }
    expect(journals()).toHaveLength(1)
    const usedUp = readFileSync(join(process.env.EMEND_STATE_DIR, "journals", journals()[0]), "utf8")
    expect(usedUp.match(/"ended"/g)).toHaveLength(32)
    expect((await call("rewind", {})).ok).toBe(true)
    expect(text("a.txt")).toBe("31\n")
    expect(readFileSync(join(process.env.EMEND_STATE_DIR, "journals", journals()[0]), "utf8")).not.toContain(usedUp)
  })

  it("waits for what an after-hook adds to the answer", async () => {
    const afterChange = () => Effect.delay(Effect.succeed({ text: "Now run the tests." }), 5)
    const { call } = await connect(folder({ "a.txt": "one\n" }).root, {
      mode,
      ports: Layer.succeed(Hooks, [{ afterChange }]),
    })
    expect((await call("edit", change)).text).toMatch(/^Changed a\.txt.*Now run the tests\.$/s)
  })

  it("keeps one session from call to call", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const { call } = await connect(root, { mode })
    const write = { file_path: "a.txt", content: "two\n" }
    expect(await call("write", write)).toMatchObject({ ok: false, text: expect.stringContaining("has not been read") })
    const read = await call("read", { file_path: "a.txt" })
    expect(read.text).toContain("1\tone")
    expect(read.structuredContent).toBeUndefined()
    expect((await call("write", write)).ok).toBe(true)
    expect(text("a.txt")).toBe("two\n")
  })

  it.each([
    ["no arguments", undefined, "file_path"],
    ["arguments that are no object", [7], "Expected object"],
    ["a wrong type", { ...change, old_string: {} }, "old_string"],
    ["an unknown key", { ...change, dry: true }, "dry"],
    ["a missing file", { ...change, file_path: "b.txt" }, "does not exist"],
    ["a miss", { ...change, old_string: "three" }, "three"],
  ])("answers %s with error text", async (_, input, words) => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const { call } = await connect(root, { mode })
    expect(await call("edit", input)).toMatchObject({ isError: true, text: expect.stringContaining(words) })
    expect(text("a.txt")).toBe("one\n")
  })

  it("neither lists nor runs a tool that is left out", async () => {
    const { call, client } = await connect(folder({ "a.txt": "one\n" }).root, { mode, settings: { read_only: true } })
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["read", "glob", "grep"])
    await expect(call("edit", change)).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining("read, glob, grep"),
    })
  })

  it("goes on serving after a defect", async () => {
    const { root } = folder({ "a.txt": "one\n" })
    const faulty = Layer.effect(
      Emend,
      Emend.useSync((emend) => ({
        ...emend,
        call: (name, input) => (name === "grep" ? Effect.die(new Error("boom")) : emend.call(name, input)),
      })),
    )
    const { call, logs } = await connect(root, { mode, open: () => Layer.provide(faulty, Emend.layer({ root })) })
    expect(await call("grep", {})).toMatchObject({ isError: true, text: expect.stringContaining("boom") })
    expect(logs.join()).toContain("boom")
    expect((await call("read", { file_path: "a.txt" })).ok).toBe(true)
  })

  it("stops a cancelled call, and serves others meanwhile", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const [started, stopped] = [vi.fn(), vi.fn()]
    const hang = Effect.sync(started).pipe(
      Effect.andThen(Effect.never),
      Effect.onInterrupt(() => Effect.sync(stopped)),
    )
    const { call } = await connect(root, { mode, ports: Layer.succeed(Formatter, () => hang) })
    const cancel = new AbortController()
    const editing = call("edit", change, { signal: cancel.signal }).catch(() => "cancelled")
    await vi.waitUntil(() => started.mock.calls.length, 20_000)
    expect((await call("read", { file_path: "a.txt" })).ok).toBe(true)
    cancel.abort()
    expect(await editing).toBe("cancelled")
    await vi.waitUntil(() => stopped.mock.calls.length, 20_000)
    expect(text("a.txt")).toBe("one\n")
  })

  describe("the client's roots", () => {
    const read = async ({ call }, file_path = "a.txt") => (await call("read", { file_path })).text
    const following = { mode, useClientRoots: true }

    it("are the workspace, and are followed when they change", async () => {
      const [own, first, second] = ["own", "first", "second"].map((name) => folder({ "a.txt": `${name}\n` }))
      let roots = [uri(first), "https://example.invalid/", uri(second)]
      const server = await connect(own.root, { ...following, roots: () => roots })
      expect(await read(server)).toContain("1\tfirst")
      expect((await server.call("write", { file_path: "a.txt", content: "seen\n" })).ok).toBe(true)
      expect(await read(server, join(second.root, "a.txt"))).toContain("1\tsecond")
      expect(await read(server, join(own.root, "a.txt"))).toContain("Approval is needed")

      roots = [uri(second)]
      if (mode === "legacy") await server.client.sendRootsListChanged()
      expect(await read(server)).toContain("1\tsecond")
      expect(await read(server, join(first.root, "a.txt"))).toContain("Approval is needed")
    })

    it("are ignored when the host named the folders", async () => {
      const roots = vi.fn(() => [])
      expect(await read(await connect(folder({ "a.txt": "own\n" }).root, { mode, roots }))).toContain("1\town")
      expect(roots).not.toHaveBeenCalled()
    })

    it.each([[undefined], [() => []]])("give way to the host's folder if there are none", async (roots) => {
      expect(await read(await connect(folder({ "a.txt": "own\n" }).root, { ...following, roots }))).toContain("1\town")
    })

    it("are an error if none is a folder", async () => {
      const { root } = folder({ "a.txt": "own\n" })
      const server = await connect(root, { ...following, roots: () => [uri({ root: join(root, "gone") })] })
      expect(await read(server)).toContain("none of the client's roots is a folder")
    })

    it("leave a workspace that cannot open to the calls, which try again", async () => {
      const { root, put } = folder()
      const server = await connect(join(root, "later"), following)
      expect((await server.client.listTools()).tools).toHaveLength(definitions().length)
      expect(await read(server)).toContain("does not exist. Name an existing folder")
      put("later/a.txt", "here\n")
      expect(await read(server)).toContain("1\there")
    })
  })
})

describe("the connection", () => {
  const lines = (...messages) =>
    messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("")
  const hello = (protocolVersion, capabilities = {}) => ({
    id: 0,
    method: "initialize",
    params: { protocolVersion, capabilities, clientInfo: { name: "test", version: "1" } },
  })
  const edit = { id: 1, method: "tools/call", params: { name: "edit", arguments: change } }
  const exchange = async ({ input, output, ended }, sent) => {
    const received = readAll(output)
    input.end(sent)
    await ended
    output.end()
    return (await received)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
  }

  it.each(["2024-11-05", "2025-03-26", "2025-06-18"])(
    "answers %s calls sent just before the input ends",
    async (revision) => {
      const { root, text } = folder({ "a.txt": "one\n" })
      const [greeting, answer] = await exchange(
        serve(root),
        `${lines(hello(revision))}not json\n{"a":1}\n${lines(edit)}`,
      )
      expect(greeting.result).toMatchObject({
        protocolVersion: revision,
        serverInfo: { name: "emend", version: "1.2.3" },
      })
      expect(answer.result.content[0].text).toContain("Changed a.txt")
      expect(text("a.txt")).toBe("two\n")
    },
  )

  it("tells an unknown method and a nameless call from arguments that are no object", async () => {
    const sent = lines(
      hello("2025-06-18"),
      { id: 1, method: "prompts/list" },
      { id: 2, method: "tools/call", params: {} },
      { id: 3, method: "tools/call", params: { name: "read", arguments: 7 } },
    )
    const answers = (await exchange(serve(folder().root), sent)).toSorted((a, b) => a.id - b.id)
    expect(answers.slice(1).map(({ error, result }) => error?.code ?? result.isError)).toEqual([-32601, -32602, true])
  })

  /** A connection whose handshake is over, with everything that the server has sent since. */
  const established = async (root, options, capabilities) => {
    const server = serve(root, options)
    const answers = []
    createInterface({ input: server.output }).on("line", (line) => answers.push(JSON.parse(line)))
    const answerTo = (id) => vi.waitUntil(() => answers.find((each) => each.id === id && !each.method), 20_000)
    server.input.write(lines(hello("2025-06-18", capabilities), { method: "notifications/initialized" }, ping("ready")))
    await answerTo("ready")
    await setImmediate()
    answers.length = 0
    return { ...server, answers, answerTo }
  }
  const ping = (id) => ({ id, method: "ping" })

  it("finds messages however the input is cut, among lines that are none", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const { input, answerTo } = await established(root)
    const accented = { ...edit, params: { name: "edit", arguments: { ...change, new_string: "zwölf\u2028" } } }
    const sent = Buffer.from(`\nnot json\nnull\n${lines(accented).replace("\n", "\r\n")}${lines(ping(2))}`)
    for (const byte of sent) input.write(Buffer.of(byte))
    expect((await answerTo(1)).result.content[0].text).toContain("Changed a.txt")
    expect((await answerTo(2)).result).toEqual({})
    expect(text("a.txt")).toBe("zwölf\u2028\n")
  })

  it("answers faulty calls after the handshake as before it", async () => {
    const faulty = [{}, { name: 7 }, { name: "nothing" }, { name: "read", arguments: 7 }, { name: "read" }]
    const calls = faulty.map((params, index) => ({ id: `call ${index}`, method: "tools/call", params }))
    const { root } = folder()
    const early = await exchange(serve(root), lines(hello("2025-06-18"), ...calls))
    const { input, answerTo } = await established(root)
    input.write(lines(...calls))
    for (const { id } of calls) expect(await answerTo(id)).toEqual(early.find((answer) => answer.id === id))
  })

  it("does not answer a call that was cancelled", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const stopped = vi.fn()
    const ports = Layer.succeed(Formatter, () => Effect.onInterrupt(Effect.never, () => Effect.sync(stopped)))
    const { input, answers, answerTo } = await established(root, { ports })
    input.write(lines(edit, ping(2)))
    await answerTo(2)
    input.write(lines({ method: "notifications/cancelled", params: { requestId: 1 } }, ping(3)))
    await answerTo(3)
    expect(stopped).toHaveBeenCalledOnce()
    expect(answers.map(({ id }) => id)).toEqual([2, 3])
    expect(text("a.txt")).toBe("one\n")
  })

  it("runs a call in the roots that were announced just before it", async () => {
    const [first, second] = [folder({ "a.txt": "one\n" }), folder({ "a.txt": "one\n" })]
    const { input, answers, answerTo } = await established(folder().root, { useClientRoots: true }, { roots: {} })
    const giveRoots = async (reply) => {
      const question = await vi.waitUntil(() => answers.find(({ method }) => method === "roots/list"), 20_000)
      answers.length = 0
      input.write(lines({ id: question.id, ...reply }))
    }
    const read = (id) => ({ id, method: "tools/call", params: { name: "read", arguments: { file_path: "a.txt" } } })
    input.write(lines(read(7)))
    await giveRoots({ error: { code: -32603, message: "busy" } })
    expect((await answerTo(7)).result.content[0].text).toContain("did not list them")
    input.write(lines(read(8)))
    await giveRoots({ result: { roots: [{ uri: uri(first) }] } })
    await answerTo(8)
    input.write(lines({ method: "notifications/roots/list_changed" }, edit))
    await giveRoots({ result: { roots: [{ uri: uri(second) }] } })
    await answerTo(1)
    expect([first.text("a.txt"), second.text("a.txt")]).toEqual(["one\n", "two\n"])
  })

  it("answers malformed requests and batches, and runs none of them", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const { input, answers, answerTo } = await established(root)
    input.write(lines({ id: 2, method: "tools/call", params: null }, { id: 3, method: "tools/list", params: [] }))
    input.write(`[${lines(edit).trim()},${lines({ method: "notifications/initialized" }).trim()}]\n${lines(ping(4))}`)
    await answerTo(4)
    const invalid = (id) => ({ id, error: { code: -32600 } })
    expect(answers).toMatchObject([invalid(2), invalid(3), [invalid(1)], { id: 4 }])
    expect(text("a.txt")).toBe("one\n")
  })

  it.each([
    ["beforeChange", "one\n", { isError: true, content: [{ text: expect.stringContaining("changed nothing") }] }],
    ["afterChange", "two\n", { content: [{ text: expect.stringMatching(/^Changed a\.txt/) }] }],
  ])("tells the truth about a call that the server's end stops in %s", async (stage, content, result) => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const reached = vi.fn()
    const ports = Layer.succeed(Hooks, [{ [stage]: () => Effect.andThen(Effect.sync(reached), Effect.never) }])
    const stop = new AbortController()
    const { input, answerTo, ended } = await established(root, { ports, signal: stop.signal })
    input.write(lines(edit))
    await vi.waitUntil(() => reached.mock.calls.length, 20_000)
    stop.abort()
    await ended.catch(() => {})
    expect((await answerTo(1)).result).toMatchObject(result)
    expect(text("a.txt")).toBe(content)
  })

  it("answers a change once", async () => {
    const { input, output, ended } = await established(folder({ "a.txt": "one\n" }).root)
    let written = ""
    output.on("data", (chunk) => (written += chunk))
    input.end(lines(edit))
    await ended
    expect(written.match(/"id":1\b/g)).toHaveLength(1)
  })

  it("does not count a cancelled read as seen", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const reached = vi.fn()
    const ports = Layer.succeed(Hooks, [{ afterRead: () => Effect.andThen(Effect.sync(reached), Effect.never) }])
    const { input, answerTo } = await established(root, { ports })
    const call = (id, name, rest) => ({
      id,
      method: "tools/call",
      params: { name, arguments: { path: "a.txt", ...rest } },
    })
    input.write(lines(call(1, "read")))
    await vi.waitUntil(() => reached.mock.calls.length, 20_000)
    input.write(
      lines({ method: "notifications/cancelled", params: { requestId: 1 } }, call(2, "write", { content: "" })),
    )
    expect((await answerTo(2)).result.isError).toBe(true)
    expect(text("a.txt")).toBe("one\n")
  })

  it("ends on a message that is too long, and says so", async () => {
    const { input, ended, logs } = await established(folder().root)
    const chunk = Buffer.alloc(64 * 1024 * 1024, "x")
    for (let count = 0; count < 5; count++) input.write(chunk)
    await ended
    expect(logs.join()).toContain("longer than 268435456 bytes")
  })

  it("stops waiting for a client that never lists its roots, and does not use another folder", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const { input, answers, answerTo } = await established(root, { useClientRoots: true }, { roots: {} })
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] })
    onTestFinished(() => vi.useRealTimers())
    input.write(lines(edit, { id: 2, method: "tools/list" }))
    await vi.waitUntil(() => answers.filter(({ method }) => method === "roots/list").length === 2, 20_000)
    await vi.advanceTimersByTimeAsync(10_000)
    expect((await answerTo(1)).result.content[0].text).toContain("did not list them")
    expect((await answerTo(2)).result.tools).toHaveLength(definitions().length)
    expect(text("a.txt")).toBe("one\n")
  })

  it("ends, changing nothing, if the client leaves a question open", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    await exchange(serve(root, { settings: { confirm: true } }), lines(hello("2025-06-18", { elicitation: {} }), edit))
    expect(text("a.txt")).toBe("one\n")
  })

  it("ends when its output breaks", async () => {
    const { client, output, ended } = await connect(folder().root)
    await client.close()
    output.destroy(new Error("EPIPE"))
    await expect(ended).resolves.toBeUndefined()
  })

  it("fails before serving if the host's workspace cannot open", async () => {
    await expect(serve(join(folder().root, "gone")).ended).rejects.toMatchObject({ _tag: "InvalidSettings" })
  })

  it("takes a patch of the largest size, and refuses a larger one in words", async () => {
    const { root, text } = folder()
    const { call } = await connect(root)
    const line = `+${'"'.repeat(1022)}\n`
    const patch = (count) => `*** Begin Patch\n*** Add File: big.txt\n${line.repeat(count)}*** End Patch\n`
    expect((await call("apply_patch", { patch: patch(16 * 1024) })).text).toContain("the limit is")
    expect((await call("apply_patch", { patch: patch(16 * 1024 - 1) })).ok).toBe(true)
    expect(text("big.txt")).toHaveLength((16 * 1024 - 1) * 1023)
  })

  it("keeps the host's options for every call", async () => {
    const { root, text } = folder({ "a.txt": "one\n" })
    const { call } = await connect(root, { around: Layer.succeed(Call, { dryRun: true }) })
    expect((await call("edit", change)).text).toContain("Dry run")
    expect(text("a.txt")).toBe("one\n")
  })
})
