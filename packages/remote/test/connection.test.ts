import * as Guard from "@emend/tools/ports/Guard"
import * as Effect from "effect/Effect"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { PassThrough } from "node:stream"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { ConnectionLost } from "../src/RemoteError.ts"
import { served } from "./support.ts"

const edit = { file_path: "a.txt", old_string: "one", new_string: "two" }
const pixel = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64")
const never = () => new Promise(() => {})

/** A server behind a link that the test can watch and cut. */
function linked({ command: [program, ...args] }) {
  const server = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] })
  onTestFinished(() => void server.kill("SIGKILL"))
  const [input, output] = [new PassThrough(), new PassThrough()]
  const sent = []
  server.stdin.on("error", () => {})
  output.on("data", (chunk) => sent.push(String(chunk))).pipe(server.stdin)
  server.stdout.pipe(input)
  return { server, sent, streams: { input, output } }
}

describe("a remote workspace", () => {
  it("gives results, tagged errors, pictures and bytes, for one request each", async () => {
    const w = served({ "a.txt": "one\u2028é\n", "p.gif": pixel })
    const { sent, streams } = linked(w)
    const emend = await w.connect({ streams })
    sent.length = 0
    expect((await emend.edit(edit)).files).toMatchObject([{ path: "a.txt", newContent: "two\u2028é\n" }])
    await expect(emend.call("edit", edit)).rejects.toMatchObject({ _tag: "NoMatch", path: "a.txt" })
    expect((await emend.read({ file_path: "p.gif" })).attachments).toMatchObject([{ kind: "image" }])
    expect(Buffer.from(await emend.files.readBytes("p.gif"))).toEqual(pixel)
    expect(sent.join("").match(/"_tag":"Request"/g)).toHaveLength(4)
  })

  it("brings approval, hooks, guards and events back to the host", async () => {
    const w = served()
    const [asked, events] = [[], []]
    const emend = await w.connect({
      approve: (request) => (asked.push(request.paths), { answer: "no", reason: "Not that." }),
      onEvent: (event) => events.push(event.path),
      ports: Guard.layer({
        secrets: ({ after }) => Effect.succeed(after === "key" ? [{ line: 1, problem: "no" }] : []),
      }),
      hooks: [
        {
          beforeChange: ({ files }) => {
            if (files[0].path === "locked") throw new Error("It is locked.")
          },
          afterChange: () => "Run the tests.",
          afterRead: ({ path }) => `You read ${path}.`,
        },
      ],
    })
    await expect(emend.write({ file_path: ".env", content: "A=1" })).rejects.toThrow("Not that.")
    await expect(emend.write({ file_path: "locked", content: "" })).rejects.toThrow("It is locked.")
    await expect(emend.write({ file_path: "b", content: "key" })).rejects.toMatchObject({ _tag: "GuardRefused" })
    expect((await emend.edit(edit)).text).toMatch(/Run the tests\.$/)
    expect((await emend.read({ file_path: "a.txt" })).text).toMatch(/You read a\.txt\.$/)
    await vi.waitFor(() => expect([asked, events]).toEqual([[[".env"]], ["a.txt"]]))
  })

  it("keeps sessions and drafts apart, and closes them", async () => {
    const w = served()
    const emend = await w.connect()
    const session = await emend.session({ id: "chat" })
    const draft = await session.draft()
    await draft.edit(edit)
    expect(w.text()).toBe("one\n")
    await draft.accept()
    expect([(await session.history.list()).length, await emend.history.list(), w.text()]).toEqual([1, [], "two\n"])
    await session.close()
    await emend.history.rewind({ allSessions: true })
    expect(w.text()).toBe("one\n")
  })

  it("sends a large file's content only if asked to", async () => {
    const w = served({ "a.txt": `one\n${"filler\n".repeat(20_000)}` })
    expect(JSON.stringify(await (await w.connect()).edit(edit)).length).toBeLessThan(2000)
    const whole = await (await w.connect({ contents: true })).edit({ ...edit, old_string: "two", new_string: "2" })
    expect(whole.files[0].newContent).toBe(w.text())
  })

  it.each([
    ["beforeChange", "one\n"],
    ["afterChange", "two\n"],
  ])("tells the truth about a cancel during %s", async (hook, content) => {
    const [w, controller] = [served(), new AbortController()]
    const emend = await w.connect({ hooks: [{ [hook]: () => (controller.abort(), never()) }] })
    const landed = await emend.edit(edit, { signal: controller.signal }).then(
      () => "two\n",
      () => "one\n",
    )
    expect([landed, w.text()]).toEqual([content, content])
  })
})

describe("a lost connection", () => {
  it.each([
    ["SIGKILL", "beforeChange", "unchanged", "one\n"],
    ["SIGKILL", "afterChange", "changed", "two\n"],
    ["SIGTERM", "beforeChange", "unchanged", "one\n"],
    ["SIGTERM", "afterChange", "changed", "two\n"],
  ])("by %s during %s is an unknown outcome, which proves to be %s", async (signal, hook, status, content) => {
    const w = served()
    const { server, streams } = linked(w)
    const emend = await w.connect({ streams, hooks: [{ [hook]: () => (server.kill(signal), never()) }] })
    const error = await emend.edit(edit).catch((error) => error)
    expect(error).toBeInstanceOf(ConnectionLost)
    expect(error.message).toContain("is not known")
    await expect(emend.read({ file_path: "a.txt" })).rejects.toBeInstanceOf(ConnectionLost)
    expect([(await (await w.connect()).outcome(error.callId)).status, w.text()]).toEqual([status, content])
  })

  it("says of a later call that it was not sent", async () => {
    const w = served()
    const { server, streams } = linked(w)
    const emend = await w.connect({ streams, hooks: [{ beforeChange: () => (server.kill("SIGKILL"), never()) }] })
    await expect(emend.edit(edit)).rejects.toMatchObject({ sent: true })
    const later = await emend.edit(edit).catch((error) => error)
    expect([later.sent, later.message]).toEqual([false, expect.stringContaining("changed nothing")])
  })

  it("cannot land a change after the host was told that it had not", async () => {
    const w = served()
    let again
    const beforeChange = async () => {
      again = await w.connect()
      expect(await again.outcome("call-1")).toEqual({ status: "unchanged" })
    }
    const first = await w.connect({ hooks: [{ beforeChange }] })
    await expect(first.edit(edit, { callId: "call-1" })).rejects.toThrow("given up")
    expect(w.text()).toBe("one\n")
    await again.edit(edit, { callId: "call-1" })
    expect((await again.outcome("call-1")).status).toBe("changed")
  })

  it("does not call a change to a named draft no change", async () => {
    const w = served()
    await (await (await w.connect()).draft({ name: "kept" })).edit(edit, { callId: "call-1" })
    expect(await (await w.connect()).outcome("call-1")).toEqual({ status: "unknown" })
  })

  it("is not suspected while a long request is still arriving", async () => {
    const w = served()
    const { streams } = linked(w)
    const output = new PassThrough()
    let isLong = false
    output.on("data", async (chunk) => {
      if (!isLong) return void streams.output.write(chunk)
      output.pause()
      isLong = false
      streams.output.write(chunk.subarray(0, 10))
      await once(streams.input, "data")
      streams.output.write(chunk.subarray(10))
      output.resume()
    })
    const emend = await w.connect({ streams: { input: streams.input, output } })
    await emend.read({ file_path: "a.txt" })
    isLong = true
    await emend.edit(edit)
    expect(w.text()).toBe("two\n")
  })

  it("is noticed when the other end only falls silent", async () => {
    const w = served()
    const { server, streams } = linked(w)
    await once(streams.input, "readable")
    const emend = await w.connect({ streams, timeoutMs: 3000 })
    server.stdout.unpipe()
    await expect(emend.edit(edit)).rejects.toThrow("silent")
  })
})

it("refuses settings, which the server would never hear of", async () => {
  await expect(served().connect({ tools: ["read"] })).rejects.toThrow("tools is not an option")
})

it.each([
  ["options", /as a list/, () => "emend serve"],
  ["options", /as a list/, () => []],
  ["command", /could not be started/, () => ["emend-is-not-installed"]],
  [
    "command",
    /code 127, and said: emend: not found/,
    () => [process.execPath, "-e", "console.error('emend: not found'); process.exitCode = 127"],
  ],
  ["noise", /printed "Welcome!" first/, () => [process.execPath, "-p", "'Welcome!'"]],
  ["version", /protocol 99/, () => [process.execPath, "-p", "'emend serve, protocol 99'"]],
  ["workspace", /Cannot work in .*missing/, ({ command, root }) => [...command.slice(0, -1), `${root}/missing`]],
])("says why it cannot connect: %s %s", async (reason, message, commandOf) => {
  const w = served()
  const error = await w.connect({ command: commandOf(w) }).catch((error) => error)
  expect([error._tag, error.reason, error.message]).toEqual(["ConnectFailed", reason, expect.stringMatching(message)])
})
