import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as NodeServices from "@effect/platform-node/NodeServices"
import { expect, onTestFinished } from "vitest"
import { z } from "zod"
import { Changes } from "../src/Changes.ts"
import { Emend } from "../src/Emend.ts"
import * as PlainTool from "../src/hosts/PlainTool.ts"
import { createEmend } from "../src/hosts/Promise.ts"
import { Planner } from "../src/Planner.ts"
import * as Approval from "../src/ports/Approval.ts"
import * as Guard from "../src/ports/Guard.ts"
import * as Tool from "../src/Tool.ts"
import { openLocal as open } from "./harness.ts"

const planning = (plan, more = {}) =>
  Tool.make("own", {
    description: "A host's tool",
    kind: "edit",
    parameters: Schema.Struct({}),
    run: () => Changes.apply(Planner.use((planner) => Effect.asVoid(Effect.all(plan(planner), more.all)))),
    ...more,
  })

const withTool = (tool, settings = {}, ports = Layer.empty) =>
  Effect.provide(
    Emend.layerNoDeps({ root: "/app", extra_tools: [tool], ...settings }).pipe(
      Layer.provide([
        MemoryFileSystem.layer({ "/app/a": "one\r\ntwo\r\n", "/app/b": "b\n" }),
        NodeServices.layer,
        ports,
      ]),
    ),
  )

const contentOf = (path) =>
  Emend.use((emend) => Effect.map(emend.files.readBytes(path), (bytes) => Buffer.from(bytes).toString()))
const refusal = Emend.use((emend) => Effect.flip(emend.call("own", {})))

describe("an Effect tool", () => {
  it.effect("changes several files under one checkpoint of its own name", () =>
    Effect.gen(function* () {
      const emend = yield* Emend
      assert.strictEqual(emend.definitions().at(-1).name, "own")
      yield* emend.call("own", {})
      assert.deepStrictEqual(yield* Effect.forEach(["a", "c", "d/e"], contentOf), ["1\r\n2\r\n", "b\n", "e\n"])
      assert.deepStrictEqual(
        (yield* emend.history.list()).map(({ tools }) => tools),
        [["own"]],
      )
      yield* emend.rewind({})
      assert.deepStrictEqual(
        (yield* emend.files.list(".")).map(({ name }) => name),
        ["a", "b"],
      )
    }).pipe(
      withTool(
        planning(
          (planner) => [
            planner.splice("a", [{ start: 4, end: 7, text: "2" }]),
            planner.splice("a", [{ start: 0, end: 3, text: "1" }]),
            planner.move("b", "c"),
            planner.write("d/e", "e\n"),
          ],
          { all: { concurrency: "unbounded" } },
        ),
      ),
    ),
  )

  const writing = (path) => (planner) => [planner.remove("b"), planner.write(path, "x")]
  const overlapping = [0, 1].map((start) => ({ start, end: 3, text: "" }))
  const cases = {
    Denied: [planning(writing("a")), { permissions: { deny: [{ action: "edit", path: "a" }] } }],
    NotApproved: [planning(writing(".env"))],
    GuardRefused: [
      planning(writing("c")),
      {},
      Guard.layer({ secrets: () => Effect.succeed([{ line: 1, problem: "no" }]) }),
    ],
    InvalidInput: [planning((planner) => [planner.remove("b"), planner.splice("a", overlapping)])],
    UnknownTool: [planning(writing("a")), { read_only: true }],
  }
  for (const [tag, setUp] of Object.entries(cases)) {
    it.effect(`is refused whole as ${tag}`, () =>
      Effect.gen(function* () {
        assert.strictEqual((yield* refusal)._tag, tag)
        assert.strictEqual(yield* contentOf("b"), "b\n")
      }).pipe(withTool(...setUp)),
    )
  }

  it.effect("cannot change files if it is of a kind that reads", () =>
    Effect.map(refusal, ({ _tag }) => assert.strictEqual(_tag, "Denied")).pipe(
      withTool(planning(writing("a"), { kind: "read" })),
    ),
  )

  it.effect("does not let the model overwrite what only the tool has seen", () =>
    Effect.gen(function* () {
      const emend = yield* Emend
      yield* emend.read({ file_path: "a" })
      yield* emend.call("own", {})
      assert.strictEqual((yield* Effect.flip(emend.write({ file_path: "a", content: "y" })))._tag, "Stale")
    }).pipe(withTool(planning(writing("a")))),
  )

  it("is named, with its session, in a request for approval", async () => {
    const asked = []
    const approval = Approval.layer((request) => (asked.push(request), "once"))
    const w = await open({ b: "" }, { session: "chat", extra_tools: [planning(writing(".env"))] }, approval)
    await w.call("own", {})
    expect(asked).toMatchObject([{ tool: "own", session: "chat", paths: [".env"] }])
  })

  it.each(["edit", "two words"])("cannot be named %j", async (name) => {
    await expect(open({}, { extra_tools: [planning(() => [], { name })] })).rejects.toMatchObject({
      _tag: "InvalidSettings",
    })
  })
})

const schemas = {
  "a Standard Schema": z.object({ file_path: z.string(), times: z.number().int().min(1).optional() }),
  "a JSON Schema": {
    type: "object",
    properties: { file_path: { type: "string" }, times: { type: "integer", minimum: 1 } },
    required: ["file_path"],
  },
}

describe.each(Object.entries(schemas))("a plain tool with %s", (_, parameters) => {
  const repeat = PlainTool.make("repeat", {
    description: "Repeat a file",
    kind: "edit",
    parameters,
    run: async ({ file_path, times = 2 }, { change }) => {
      if (times > 9) throw new Error("That is too often.")
      await change((planner) => planner.write("log", file_path))
      return change(async (planner) => planner.write(file_path, (await planner.text(file_path)).repeat(times)))
    },
  })
  const start = () => open({ a: "a\n" }, { extra_tools: [repeat] })

  it("is offered with its schema, and takes input as models send it", async () => {
    const w = await start()
    expect(w.emend.definitions().at(-1).inputSchema).toMatchObject({
      properties: { file_path: { type: "string" }, times: { type: "integer", minimum: 1 } },
      required: ["file_path"],
    })
    expect((await w.call("repeat", { filePath: "a", times: "3" })).text).toMatch(/^Changed a/)
    expect(await w.tree()).toEqual({ a: "a\na\na\n", log: "a" })
    await w.call("rewind", {})
    expect(await w.tree()).toEqual({ a: "a\n" })
  })

  it.each([
    [{ file_path: "a", times: 0 }, "InvalidInput", /times/],
    [{ file_path: "a", tims: 3 }, "InvalidInput", /tims/],
    [{ file_path: "a", times: 10 }, "ToolFailed", /^That is too often/],
    [{ file_path: "b" }, "NotFound", /b does not exist/],
  ])("refuses %j", async (input, _tag, message) => {
    const error = await (await start()).refusal("repeat", input)
    expect([error._tag, error.message]).toEqual([_tag, expect.stringMatching(message)])
  })
})

describe("a host's parameters", () => {
  const echoing = (parameters) =>
    open(
      {},
      {
        extra_tools: [
          Schema.isSchema(parameters)
            ? Tool.make("echo", {
                description: "",
                kind: "read",
                parameters,
                run: (input) => Effect.succeed({ text: JSON.stringify(input) }),
              })
            : PlainTool.make("echo", {
                description: "",
                kind: "read",
                parameters,
                run: async (input) => JSON.stringify(input),
              }),
        ],
      },
    )

  it.each([
    ["a null", z.string().nullable(), null],
    ["a null in place of a default", z.string().nullable().default("d"), null],
    ["an enum's own spelling", z.enum(["utf8", "hex"]), "utf8"],
    ["a record", z.record(z.string(), z.string()), { A: "1", B: "" }],
    ["a string that looks like JSON", z.any(), "12"],
    ["a match under a pattern's flags", z.string().regex(/^a-b$/i), "A-B"],
    ["a nested null", z.array(z.object({ o: z.object({}).nullable() })), [{ o: null }]],
  ])("keep %s while the rest is tidied", async (_, type, value) => {
    const w = await echoing(z.object({ value: type, count: z.number() }))
    expect(JSON.parse((await w.call("echo", { value, count: "2" })).text)).toEqual({ value, count: 2 })
  })

  it("are tidied as they are encoded, and inside unions", async () => {
    const w = await echoing(
      Schema.Struct({ n: Schema.FiniteFromString, o: Schema.optional(Schema.Struct({ k: Schema.Int })) }),
    )
    expect((await w.call("echo", { n: "4", o: { k: "1" } })).text).toBe('{"n":4,"o":{"k":1}}')
    expect((await w.refusal("echo", { n: "4", o: { k: 1, kk: 2 } })).message).toContain("o.kk")
  })

  it("have the defaults of a JSON Schema filled in, at any depth", async () => {
    const item = { type: "object", properties: { on: { type: "boolean", default: true } } }
    const w = await echoing({
      type: "object",
      properties: {
        count: { type: "integer", minimum: 0, default: 3 },
        name: { type: ["string", "null"], default: "n" },
        tags: { $ref: "#/$defs/tags" },
        items: { type: "array", items: { anyOf: [{ type: "string" }, { $ref: "#/$defs/item" }] } },
      },
      $defs: { item, tags: { type: "array", default: [] } },
    })
    const echoed = async (input) => JSON.parse((await w.call("echo", input)).text)
    expect(await echoed({})).toEqual({ count: 3, name: "n", tags: [] })
    const given = { count: 0, name: null, tags: [1] }
    expect(await echoed({ ...given, items: ["a", {}, { on: false }] })).toEqual({
      ...given,
      items: ["a", { on: true }, { on: false }],
    })
  })

  it("take the defaults of the alternative that they fit, and those within a default", async () => {
    const closed = (properties) => ({ type: "object", properties, additionalProperties: false })
    const w = await echoing({
      ...closed({
        by: { anyOf: [closed({ line: {}, count: { default: 1 } }), closed({ name: {}, all: { default: false } })] },
        node: { $ref: "#/$defs/node" },
      }),
      $defs: { node: { ...closed({ depth: { default: 2 }, next: { $ref: "#/$defs/node" } }), default: {} } },
    })
    expect(JSON.parse((await w.call("echo", { by: { name: "a" } })).text)).toEqual({
      by: { name: "a", all: false },
      node: { depth: 2 },
    })
  })

  it("say so if there are none", async () => {
    const w = await echoing({ type: "object", properties: {} })
    expect((await w.refusal("echo", { a: 1 })).message).toContain('"a" is not a parameter (there are none)')
  })

  it("can be none", async () => {
    expect((await (await echoing(z.object({}))).call("echo", { wait_for_previous: true })).text).toBe("{}")
  })

  const Item = z.object({
    get items() {
      return z.array(Item)
    },
  })
  const Named = Schema.Struct({ name: Schema.String }).annotate({ identifier: "Named" })
  it.each([
    ["a recursive schema", z.object({ item: Item })],
    [
      "draft 7",
      { type: "object", properties: { item: { $ref: "#/definitions/i" } }, definitions: { i: { type: "object" } } },
    ],
    ["named schemas", Schema.Struct({ item: Named }).annotate({ identifier: "Input" })],
  ])("are shown whole, given %s", async (_, parameters) => {
    const { properties, $defs } = (await echoing(parameters)).emend.definitions().at(-1).inputSchema
    expect(properties.item.$ref ? $defs[properties.item.$ref.split("/").at(-1)] : properties.item).toMatchObject({
      type: "object",
    })
  })

  it("are shown as the host wrote them", async () => {
    const parameters = { type: "object", properties: { o: { type: "object", properties: { k: { enum: [1, 2] } } } } }
    const { inputSchema } = (await echoing(parameters)).emend.definitions().at(-1)
    expect(inputSchema).toEqual({ ...parameters, additionalProperties: false })
  })
})

it("what a plain tool returns by accident is not shown to the model", async () => {
  const toolOf = (name, run) => PlainTool.make(name, { description: "", kind: "edit", parameters: z.object({}), run })
  const both = (plan) => Promise.all([plan.write("a", "a"), plan.write("b", "b")])
  const extra_tools = [toolOf("both", (_, { change }) => change(both)), toolOf("mute", async () => ({ ok: true }))]
  const w = await open({}, { extra_tools })
  expect((await w.call("both", {})).text).toMatch(/^Created a/)
  expect((await w.refusal("mute", {})).message).toContain("must return a string, or a result")
})

describe("a tool that has already changed files", () => {
  const after = async (last) => {
    const tool = PlainTool.make("two", {
      description: "",
      kind: "edit",
      parameters: z.object({}),
      run: async (_, context) => {
        for (const name of ["a", "b"]) await context.change((planner) => planner.write(name, ""))
        return last(context)
      },
    })
    const emend = await createEmend({
      root: "/app",
      extra_tools: [tool],
      fileSystem: MemoryFileSystem.layer({ "/app/z": "" }),
    })
    onTestFinished(() => emend.close())
    return emend
  }

  it("says so when it fails", async () => {
    const error = await (await after(({ files }) => files.readText("c"))).call("two", {}).catch((error) => error)
    expect([error._tag, error.message]).toEqual([
      "NotFound",
      expect.stringMatching(/c does not exist.*Created a.*Created b/s),
    ])
  })

  it("says so when it is cancelled, and that it did not finish", async () => {
    const cancel = new AbortController()
    const emend = await after(() => new Promise(() => cancel.abort()))
    const { text, files } = await emend.call("two", {}, { signal: cancel.signal })
    expect([text, files.length]).toEqual([expect.stringMatching(/Created a.*Created b.*more to do/s), 2])
  })
})
