import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import { Call } from "@emend/tools/Call"
import { Changes } from "@emend/tools/Changes"
import { Emend } from "@emend/tools/Emend"
import * as PlainTool from "@emend/tools/hosts/PlainTool"
import { Planner } from "@emend/tools/Planner"
import * as Tool from "@emend/tools/Tool"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { connect as connectMcp } from "../../mcp-adapter/test/connect.ts"
import * as Remote from "../src/Remote.ts"
import { served } from "./support.ts"

const toolOf = (run, more = {}) =>
  PlainTool.make("own", {
    description: "",
    kind: "edit",
    parameters: { type: "object", properties: { n: { type: "integer" } } },
    run,
    ...more,
  })

const shout = (plan) => plan.text("a.txt").then((text) => plan.write("a.txt", text.toUpperCase()))

const effectTool = (run) => Tool.make("own", { description: "", kind: "edit", parameters: Schema.Struct({}), run })

it("a host's tool plans with every verb, under its own name and one checkpoint", async () => {
  const { connect, root, text } = served({ "a.txt": "one\r\n", b: "b", c: "c" })
  const tool = toolOf(async ({ n }, { change, files }) => {
    await files.makeFolder("empty")
    return change(async (plan) => {
      await plan.splice("a.txt", [{ start: 0, end: (await plan.text("a.txt")).length, text: `${n + 1}\n` }])
      await plan.write("bytes", await files.readBytes("b"))
      await plan.move("b", "d")
      await plan.remove("c")
      return "Done."
    })
  })
  const emend = await connect({ extra_tools: [tool] })
  expect(emend.definitions().at(-1)).toMatchObject({
    name: "own",
    inputSchema: { properties: { n: { type: "integer" } } },
  })
  expect(await emend.call("own", { n: "4" }, { callId: "c" })).toMatchObject({
    text: expect.stringMatching(/^Done\./),
    files: { length: 4 },
  })
  expect([text(), text("bytes"), readdirSync(root)]).toEqual(["5\r\n", "b", ["a.txt", "bytes", "d", "empty"]])
  expect(await emend.history.list()).toMatchObject([{ tools: ["own"] }])
  expect((await emend.outcome("c")).status).toBe("changed")
  await emend.history.rewind()
  expect(readdirSync(root)).toEqual(["a.txt", "b", "c"])
  await expect(emend.call("own", { n: "x" })).rejects.toMatchObject({ _tag: "InvalidInput" })
})

it("it is planned again after approval, and refused if that gives another change", async () => {
  const { connect, command, root, text } = served()
  const approve = () => (writeFileSync(join(root, "a.txt"), "two\n"), "once")
  const emend = await connect({
    command: [...command, "--confirm"],
    approve,
    extra_tools: [toolOf((_, { change }) => change(shout))],
  })
  await expect(emend.call("own", {})).rejects.toMatchObject({ _tag: "Stale" })
  await emend.call("own", {})
  expect(text()).toBe("TWO\n")
})

it("in a draft it may read while it plans", async () => {
  const { connect, text } = served()
  const tool = toolOf((_, { change, files }) =>
    change(async (plan) => plan.write("b", (await files.readText("a.txt")).text)),
  )
  const draft = await (await connect({ extra_tools: [tool] })).draft()
  await draft.call("own", {})
  expect(() => text("b")).toThrow("ENOENT")
  await draft.accept()
  expect(text("b")).toBe("one\n")
})

it("the server's settings and the tool's kind hold", async () => {
  const { connect, command, text } = served()
  const extra_tools = [toolOf((_, { change }) => change(shout))]
  const namesOf = async (...flags) =>
    (await connect({ command: [...command, ...flags], extra_tools })).definitions().map(({ name }) => name)
  expect(await namesOf("--tools", "read,own")).toEqual(["read", "own"])
  expect(await namesOf("--read-only")).not.toContain("own")
  const limited = await connect({ command: [...command, "--tools", "read"], extra_tools })
  await expect(limited.call("own", {})).rejects.toMatchObject({ _tag: "UnknownTool" })
  expect(await (await connect({ command: [...command, "--dry-run"], extra_tools })).call("own", {})).toMatchObject({
    dryRun: true,
  })
  const reader = await connect({ extra_tools: [toolOf((_, { change }) => change(shout), { kind: "read" })] })
  await expect(reader.call("own", {})).rejects.toMatchObject({ _tag: "Denied" })
  await expect(connect({ extra_tools: [{ ...extra_tools[0], name: "edit" }] })).rejects.toThrow(
    'two tools are named "edit"',
  )
  expect(text()).toBe("one\n")
})

it("a plan that fails changes nothing, and the model hears what landed before", async () => {
  const { connect, root, text } = served()
  const tool = toolOf(async (_, { change }) => {
    await change(shout)
    return change((plan) => plan.write("b", "b").then(() => plan.text("missing")))
  })
  const error = await (await connect({ extra_tools: [tool] })).call("own", {}).catch((refusal) => refusal)
  expect(error).toMatchObject({
    _tag: "NotFound",
    message: expect.stringMatching(/missing does not exist[^]*Before that[^]*a\.txt/),
  })
  expect([text(), readdirSync(root)]).toEqual(["ONE\n", ["a.txt"]])
})

it("a cancel while it plans changes nothing, and frees the workspace", async () => {
  const { connect, text } = served()
  const controller = new AbortController()
  const tool = toolOf((_, { change }) =>
    change((plan) => shout(plan).then(() => new Promise(() => controller.abort()))),
  )
  const emend = await connect({ extra_tools: [tool] })
  await expect(emend.call("own", {}, { signal: controller.signal })).rejects.toMatchObject({ name: "AbortError" })
  await emend.edit({ file_path: "a.txt", old_string: "one", new_string: "two" })
  expect(text()).toBe("two\n")
})

const used = (command, tool) =>
  Effect.runPromise(
    Effect.provide(
      Emend.use((emend) => emend.use(tool, {})),
      [Remote.layer({ command }), LocalFileSystem.layer],
    ),
  )

it("`use` gives the typed result, and a dry run that the tool asks for is one", async () => {
  const { command, text } = served()
  const preview = Effect.provideService(Changes.apply(Planner.use((plan) => plan.write("a.txt", "two"))), Call, {
    dryRun: true,
  })
  const tool = effectTool(() =>
    Effect.map(preview, ({ files }) => ({ text: "", paths: new Set(files.map(({ path }) => path)) })),
  )
  expect([(await used(command, tool)).paths, text()]).toEqual([new Set(["a.txt"]), "one\n"])
})

it("a tool is not given the host's own files in place of the server's", async () => {
  const tool = effectTool(() => FileSystemService.useSync(() => ({ text: "" })))
  await expect(used(served().command, tool)).rejects.toThrow("a tool can use only Files, Changes and Planner")
})

it("the compatible MCP mode runs every tool that it lists", async () => {
  const { command, root, text } = served()
  const open = () => Remote.layer({ command, extra_tools: [toolOf(async () => "Mine.")] })
  const { client, call } = await connectMcp(root, { compat: "filesystem", open })
  const [file, folder] = [{ path: "a.txt" }, { path: "." }]
  const inputs = {
    read_multiple_files: { paths: ["a.txt"] },
    write_file: { path: "b", content: "b" },
    edit_file: { ...file, edits: [{ oldText: "one", newText: "two" }] },
    move_file: { source: "b", destination: "c" },
    search_files: { ...folder, pattern: "*" },
    own: {},
  }
  const { tools } = await client.listTools()
  expect(tools).toHaveLength(15)
  for (const { name } of tools) {
    expect(await call(name, inputs[name] ?? (name.includes("director") ? folder : file)), name).toMatchObject({
      ok: true,
    })
  }
  expect([text(), text("c"), (await call("read_text_file", file)).text]).toEqual(["two\n", "b", "two\n"])
})
