import * as Approval from "@emend/tools/ports/Approval"
import { join } from "node:path"
import { describe, expect, it, vi } from "vitest"
import { connect, eras, folder } from "./connect.ts"

const change = { file_path: "a.txt", old_string: "one", new_string: "two" }
const accept = (content = {}) => ({ action: "accept", content })

const confirming = async (options, files = { "a.txt": "one\n" }) => {
  const workspace = folder(files)
  return { ...workspace, ...(await connect(workspace.root, { settings: { confirm: true }, ...options })) }
}

describe.each(Object.entries(eras))("revision %s", (_, mode) => {
  it("shows the diff, and asks each time after a plain yes", async () => {
    const { call, forms, text } = await confirming({ mode, onForm: () => accept() })
    expect((await call("edit", change)).ok).toBe(true)
    expect(forms[0].message).toMatch(/^Allow changing a\.txt\?.*\n-one\n\+two\n/s)
    await call("edit", { ...change, old_string: "two", new_string: "three" })
    expect(forms).toHaveLength(2)
    expect(text("a.txt")).toBe("three\n")
  })

  it("asks no more after an always", async () => {
    const { call, forms, text } = await confirming({ mode, onForm: () => accept({ decision: "always" }) })
    await call("edit", change)
    await call("edit", { ...change, old_string: "two", new_string: "three" })
    expect(forms).toHaveLength(1)
    expect(text("a.txt")).toBe("three\n")
  })

  it.each([
    [{ action: "decline" }, "declined"],
    [{ action: "cancel" }, "The user can allow it: "],
    [accept({ decision: "perhaps" }), "declined"],
    [accept({ decision: "no", reason: "use three" }), "Their reason: use three"],
  ])("takes %j for a no", async (reply, words) => {
    const { call, text } = await confirming({ mode, onForm: () => reply })
    expect(await call("edit", change)).toMatchObject({ isError: true, text: expect.stringContaining(words) })
    expect(text("a.txt")).toBe("one\n")
  })

  it.each([{}, { elicitation: { url: {} } }])("has nobody to ask in a client with %j", async (capabilities) => {
    const { call, text } = await confirming({ mode, capabilities })
    expect(await call("edit", change)).toMatchObject({ isError: true, text: expect.stringContaining("nobody to ask") })
    expect(text("a.txt")).toBe("one\n")
  })

  it("leaves the answer to the host's port when told not to elicit", async () => {
    const ports = Approval.layer(() => "once")
    const { call, forms } = await confirming({ mode, ports, elicit: false, onForm: () => ({ action: "decline" }) })
    expect((await call("edit", change)).ok).toBe(true)
    expect(forms).toEqual([])
  })

  it("does not stretch a yes over what changed while the person decided", async () => {
    const onForm = () => (server.put("a.txt", "one more\n"), accept())
    const server = await confirming({ mode, onForm })
    expect((await server.call("edit", change)).text).toContain("changed while this change was waiting")
    expect(server.text("a.txt")).toBe("one more\n")
  })

  it("gives each of two open questions its own answer", async () => {
    const onForm = async ({ message }) => {
      await vi.waitUntil(() => server.forms.length === 2, 20_000)
      return message.includes("b.txt") ? accept() : { action: "decline" }
    }
    const server = await confirming({ mode, onForm }, { "a.txt": "one\n", "b.txt": "one\n" })
    await Promise.all(["a.txt", "b.txt"].map((file_path) => server.call("edit", { ...change, file_path })))
    expect([server.text("a.txt"), server.text("b.txt")]).toEqual(["one\n", "two\n"])
  })

  it("lands the very cell that was shown, though its id is random", async () => {
    const notebook = JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1)
    const { call, forms, text } = await confirming({ mode, onForm: () => accept() }, { "n.ipynb": notebook })
    const input = { notebook_path: "n.ipynb", edit_mode: "insert", cell_type: "code", new_source: "1" }
    expect(await call("notebook_edit", input)).toMatchObject({ ok: true })
    expect(forms).toHaveLength(1)
    expect(forms[0].message).toContain(JSON.parse(text("n.ipynb")).cells[0].id)
  })

  it("asks before reading outside the workspace", async () => {
    const file_path = join(folder({ "b.txt": "outside\n" }).root, "b.txt")
    const { call, forms } = await confirming({ mode, onForm: () => accept() })
    expect((await call("read", { file_path })).text).toContain("1\toutside")
    expect(forms[0].message).toContain(`reading ${file_path}`)
  })

  it("changes nothing when the call is cancelled before the yes", async () => {
    const cancel = new AbortController()
    const { call, text } = await confirming({ mode, onForm: () => (cancel.abort(), accept()) })
    await expect(call("edit", change, { signal: cancel.signal })).rejects.toThrow()
    expect((await call("read", { file_path: "a.txt" })).text).toContain("1\tone")
    expect(text("a.txt")).toBe("one\n")
  })
})

it("bounds a long diff, still names every file, and escapes control characters", async () => {
  const { call, forms } = await confirming({ onForm: () => ({ action: "decline" }) })
  const patch = `*** Begin Patch\n*** Add File: big\n+\u001b[2J\u202e\n${"+line\n".repeat(100_000)}*** Add File: last\n+x\n*** End Patch`
  await call("apply_patch", { patch })
  const [{ message }] = forms
  expect(message.length).toBeLessThan(210_000)
  expect(message).toContain("added last (+1 -0)")
  expect(message).toContain("+\\u001b[2J\\u202e\n")
  expect(message).toMatch(/more characters are not shown]$/)
})

it("has nobody to ask if the client fails to show the form", async () => {
  const { call } = await confirming({ onForm: () => Promise.reject(new Error("no window")) })
  expect((await call("edit", change)).text).toContain("nobody to ask")
})

it("takes a ticket only once, and only with the arguments that it was given for", async () => {
  const { client, text, put } = await confirming({ mode: eras["2026-07-28"], onForm: () => accept() })
  const send = (input, requestState) =>
    client.request(
      {
        method: "tools/call",
        params: { name: "edit", arguments: input, requestState, inputResponses: { question: accept() } },
      },
      { allowInputRequired: true },
    )
  const { requestState } = await send(change, "made up")
  expect(await send({ ...change, new_string: "other" }, requestState)).toHaveProperty("inputRequests")
  expect(text("a.txt")).toBe("one\n")
  expect(await send(change, requestState)).toHaveProperty("content")
  expect(text("a.txt")).toBe("two\n")

  put("a.txt", "one\n")
  expect(await send(change, requestState)).toHaveProperty("inputRequests")
  expect(text("a.txt")).toBe("one\n")
})

it("gives each call an id that another client's call cannot have", async () => {
  const ids = []
  const ports = Approval.layer(({ callId }) => (ids.push(callId), "once"))
  for (let round = 0; round < 2; round++) await (await confirming({ ports, elicit: false })).call("edit", change)
  expect(new Set(ids).size).toBe(2)
})
