import * as PlainTool from "@emend/tools/hosts/PlainTool"
import { Guard } from "@emend/tools/ports/Guard"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Fs from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { caller, connect, folder } from "./connect.ts"

const files = {
  "a.txt": "one\ntwo\nthree\n",
  "B.md": `# Title\n\n\`\`\`js\n${"let a\n".repeat(10)}let b\n\`\`\`\n${"text\n".repeat(300)}`,
  "bare.txt": "x\ny\nz",
  "empty.txt": "",
  "crlf.txt": "one\r\ntwo\r\n",
  "twice.txt": "same\nsame\n",
  ".gitignore": "build\n",
  "build/out.ts": "out\n",
  "src/main.ts": "main\n",
  "src/deep/build/é.ts": "deep\n",
  "media/p.png": Buffer.of(0x89, 0x50, 0x4e, 0x47, 0, 1),
  "media/s.wav": Buffer.of(0, 1, 2),
  "media/x.bin": Buffer.of(0, 255),
}

const compatible = (root, { settings, ...options } = {}) =>
  connect(root, { compat: "filesystem", settings: { require_read: "never", ...settings }, ...options })

const reference = async (root) => {
  const program = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js")
  const client = new Client({ name: "test", version: "1" })
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [program, root], stderr: "ignore" }))
  onTestFinished(() => client.close())
  return { client, call: caller(client) }
}

/** Each server, on its own copy of the files. `call` gives both answers, with the root's name taken out. */
const both = async () => {
  const sides = await Promise.all(
    [compatible, reference].map(async (start) => {
      const copy = folder(files)
      Fs.symlinkSync("a.txt", join(copy.root, "link"))
      return { ...copy, ...(await start(copy.root)) }
    }),
  )
  const call = (name, input) =>
    Promise.all(
      sides.map(async (side) => {
        const { ok, text, content, structuredContent } = await side.call(name, input)
        return JSON.parse(JSON.stringify({ ok, text, content, structuredContent }).replaceAll(side.root, "ROOT"))
      }),
    )
  return { sides, call, texts: (name) => sides.map((side) => side.text(name)) }
}

const treeOf = ({ root, text }) =>
  Fs.readdirSync(root, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => [name, Fs.statSync(join(root, name)).isFile() && text(name)])

describe("beside the reference server", () => {
  it("lists the same tools, parameters and annotations", async () => {
    const shape = ({ type, properties = {}, required = [], items, enum: values }) => ({
      type,
      values,
      required,
      items: items && shape(items),
      properties: Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, shape(value)])),
    })
    const { sides } = await both()
    const [ours, theirs] = await Promise.all(
      sides.map(async ({ client }) => {
        const { tools } = await client.listTools()
        return Object.fromEntries(tools.map((tool) => [tool.name, [shape(tool.inputSchema), tool.annotations]]))
      }),
    )
    expect(Object.keys(ours)).toHaveLength(14)
    expect(JSON.parse(JSON.stringify(ours).replaceAll('"integer"', '"number"'))).toEqual(theirs)
  })

  it("gives the same answers, and leaves the same files", async () => {
    const { call, sides } = await both()
    const edit = (oldText, newText) => ({ oldText, newText })
    for (const [name, input] of [
      ["list_allowed_directories", {}],
      ["list_allowed_directories", { random_string: "x" }],
      ...["a.txt", "bare.txt", "empty.txt", "link", "src/deep/build/é.ts"].map((path) => ["read_text_file", { path }]),
      ...[0, 1, 2, 3, 9].map((head) => ["read_text_file", { path: "a.txt", head }]),
      ...[1, 2, 9].map((tail) => ["read_file", { path: "bare.txt", tail }]),
      ["read_text_file", { path: "empty.txt", head: 1 }],
      ["read_multiple_files", { paths: ["a.txt", "bare.txt"] }],
      ...["p.png", "s.wav", "x.bin"].map((name) => ["read_media_file", { path: `media/${name}` }]),
      ...[".", ""].map((path) => ["list_directory", { path }]),
      ["list_directory_with_sizes", { path: "." }],
      ["list_directory_with_sizes", { path: "media", sortBy: "size" }],
      ...[undefined, ["build"], ["*.txt", "src/deep"], ["**/*.ts"], ["src/**"]].flatMap((excludePatterns) => [
        ["directory_tree", { path: ".", excludePatterns }],
        ["search_files", { path: ".", pattern: "**/*", excludePatterns }],
      ]),
      ...["*.ts", "**/*.ts", "**/build", "*.{md,txt}", ".*", "src/**", "none"].map((pattern) => [
        "search_files",
        { path: ".", pattern },
      ]),
      ["search_files", { path: "src", pattern: "*.ts" }],
      ["write_file", { path: "new.txt", content: "new\n" }],
      ["write_file", { path: "twice.txt", content: "never read\n" }],
      ["edit_file", { path: "a.txt", edits: [edit("two", "2")], dryRun: true }],
      ["edit_file", { path: "a.txt", edits: [edit("two", "$& 2"), edit("three\n", "3\n4\n")] }],
      ["edit_file", { path: "B.md", edits: [edit("let b", "let c"), edit("# Title", "# Name")] }],
      ["edit_file", { path: "bare.txt", edits: [edit("z", "Z")] }],
      ["create_directory", { path: "x/y/z" }],
      ["create_directory", { path: "src" }],
      ["list_directory", { path: "x/y/z" }],
      ["move_file", { source: "new.txt", destination: "x/moved.txt" }],
      ["move_file", { source: "src", destination: "lib" }],
    ]) {
      const [ours, theirs] = await call(name, input)
      expect.soft(ours, JSON.stringify([name, input])).toEqual({ ...theirs, ok: true })
    }
    expect(treeOf(sides[0])).toEqual(treeOf(sides[1]))
  })

  it("refuses the same calls", async () => {
    const { call, sides } = await both()
    const before = treeOf(sides[0])
    const outside = folder({ "o.txt": "outside\n" }).root
    for (const side of sides) Fs.symlinkSync(join(outside, "o.txt"), join(side.root, "out"))
    for (const [name, input] of [
      ["read_text_file", { path: "gone" }],
      ["read_text_file", { path: "src" }],
      ["read_text_file", { path: "out" }],
      ["read_text_file", { path: "a.txt", head: 1, tail: 1 }],
      ["read_text_file", {}],
      ["read_multiple_files", { paths: [] }],
      ["list_directory", { path: "a.txt" }],
      ["directory_tree", { path: outside }],
      ["write_file", { path: join(outside, "o.txt"), content: "" }],
      [
        "edit_file",
        {
          path: "a.txt",
          edits: [
            { oldText: "one", newText: "1" },
            { oldText: "nine", newText: "9" },
          ],
        },
      ],
      ["edit_file", { path: "gone", edits: [{ oldText: "", newText: "new" }] }],
      ["create_directory", { path: "a.txt" }],
      ["move_file", { source: "a.txt", destination: "bare.txt" }],
      ["get_file_info", { path: "gone" }],
    ]) {
      expect
        .soft(
          (await call(name, input)).map(({ ok }) => ok),
          JSON.stringify([name, input]),
        )
        .toEqual([false, false])
    }
    expect(treeOf(sides[0]).filter(([name]) => name !== "out")).toEqual(before)
    for (const { text } of await call("read_multiple_files", { paths: ["gone", "bare.txt"] })) {
      expect(text).toMatch(/^gone: Error - .*\n---\nbare.txt:\nx\ny\nz\n$/)
    }
  })

  it("differs where that is intended", async () => {
    const { call, sides, texts } = await both()
    const said = async (name, input) => (await call(name, input)).map(({ text }) => text)
    const done = async (name, input) => (await call(name, input)).map(({ ok }) => ok)
    const edit = (path, oldText, newText, more) => done("edit_file", { path, edits: [{ oldText, newText }], ...more })

    expect(await said("read_text_file", { path: "a.txt", tail: 2 })).toEqual(["two\nthree\n", "three\n"])
    expect(await said("read_text_file", { path: "crlf.txt" })).toEqual(["one\ntwo\n", "one\r\ntwo\r\n"])
    expect(await done("read_text_file", { path: "media/x.bin" })).toEqual([false, true])
    expect(await edit("twice.txt", "same", "first")).toEqual([false, true])
    expect(await edit("bare.txt", "x", "X", { dry_run: true })).toEqual([false, true])
    expect(await edit("bare.txt", "y", "Y", { dryRun: true, wait_for_previous: true })).toEqual([true, true])
    expect(await edit("empty.txt", "", "first")).toEqual([false, true])
    await edit("src/deep/build/é.ts", "deep", "")
    expect(texts("src/deep/build/é.ts")).toEqual(["", "\n"])
    await edit("crlf.txt", "two", "2")
    expect(texts("crlf.txt")).toEqual(["one\r\n2\r\n", "one\n2\n"])
    expect(await done("write_file", { path: "no/parent.txt", content: "" })).toEqual([true, false])
    expect(await done("write_file", { path: ".env", content: "" })).toEqual([false, true])
    for (const side of sides) side.put("a.txt", "a person's work\n")
    expect(await done("write_file", { path: "a.txt", content: "" })).toEqual([false, true])

    expect(await edit("src/main.ts", "main", "main")).toEqual([false, true])
    expect(await done("edit_file", { path: "src/main.ts", edits: [] })).toEqual([false, true])
    for (const side of sides) {
      side.put("n.ipynb", "{}")
      Fs.chmodSync(join(side.root, "build/out.ts"), 0o444)
    }
    expect(await edit("n.ipynb", "{}", "{ }")).toEqual([false, true])
    expect(await edit("build/out.ts", "out", "in")).toEqual([false, true])
    await call("move_file", { source: "link", destination: "moved" })
    expect(sides.map(({ root }) => Fs.existsSync(join(root, "a.txt")))).toEqual([true, false])

    for (const { root } of sides) Fs.symlinkSync("nowhere", join(root, "broken"))
    expect(await said("search_files", { path: ".", pattern: "broken" })).toEqual(["ROOT/broken", "No matches found"])

    const facts = (await said("get_file_info", { path: "src/main.ts" })).map((text) =>
      text.replace(/(?<=modified).*/, ""),
    )
    expect(facts[0]).toBe(facts[1].replace(/^(created|accessed): .*\n/gm, ""))
  })
})

describe("on emend's policy", () => {
  it("shows nothing of a denied path", async () => {
    const permissions = { deny: [{ action: "read", path: "src/deep/" }] }
    const { call } = await compatible(folder(files).root, { settings: { permissions } })
    for (const name of ["list_directory", "list_directory_with_sizes", "directory_tree", "search_files"]) {
      const { text } = await call(name, { path: "src", pattern: "**" })
      expect(text).toContain("main.ts")
      expect(text).not.toContain("deep")
    }
    for (const name of ["read_text_file", "read_media_file", "get_file_info"]) {
      expect((await call(name, { path: "src/deep/build/é.ts" })).text).toContain("Not allowed")
    }
  })

  it("offers no changing tool when read-only", async () => {
    const { client, call } = await compatible(folder().root, { settings: { read_only: true } })
    const { tools } = await client.listTools()
    expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(10).fill(true))
    await expect(call("create_directory", { path: "a" })).rejects.toMatchObject({ code: -32602 })
  })

  it("asks once for a whole tree outside the workspace", async () => {
    const { call, forms } = await compatible(folder().root, { onForm: () => ({ action: "accept", content: {} }) })
    expect((await call("directory_tree", { path: folder(files).root })).text).toContain("é.ts")
    expect(forms).toHaveLength(1)
  })

  it.each([
    ["twice.txt", "same", /lines 1, 2.*Quote more/s],
    ["n.ipynb", "{}", /write_file/],
  ])("advises only what is on offer when it refuses to edit %s", async (path, oldText, advice) => {
    const { call } = await compatible(folder({ ...files, "n.ipynb": "{}" }).root)
    const { text } = await call("edit_file", { path, edits: [{ oldText, newText: "other" }] })
    expect(text).toMatch(advice)
    expect(text).not.toMatch(/replace_all|notebook_edit/)
  })

  it("gives no diff beside a warning, so that a secret is not echoed", async () => {
    const check = () => Effect.succeed([{ line: 1, problem: "a token", conceal: "hunter2" }])
    const ports = Layer.succeed(Guard, { secrets: check })
    const { call } = await compatible(folder(files).root, { ports, settings: { guards: { secrets: "warn" } } })
    const { ok, text } = await call("edit_file", { path: "a.txt", edits: [{ oldText: "one", newText: "hunter2" }] })
    expect([ok, text.includes("a token"), text.includes("hunter2")]).toEqual([true, true, false])
  })

  it("says what it forgave", async () => {
    const { root, text } = folder({ "a.py": "if a:\n    b()\n    c()\n" })
    const { call } = await compatible(root)
    const result = await call("edit_file", { path: "a.py", edits: [{ oldText: "b()\nc()", newText: "b()\nd()" }] })
    expect(result.text).toMatch(/^```diff\n.*```\n\n.*indentation/s)
    expect(text("a.py")).toBe("if a:\n    b()\n    d()\n")
  })

  it("keeps whole reads within what a client takes", async () => {
    const [half, large] = [3, 6].map((mebibytes) => `${"x".repeat(1023)}\n`.repeat(mebibytes * 1024))
    const { call } = await compatible(folder({ half, large, small: "small" }).root)
    expect(await call("read_text_file", { path: "large" })).toMatchObject({
      ok: false,
      text: expect.stringContaining("head or tail"),
    })
    expect((await call("read_text_file", { path: "large", head: 1 })).text).toBe("x".repeat(1023))
    const [first, second, third] = (await call("read_multiple_files", { paths: ["half", "half", "small"] })).text.split(
      "\n---\n",
    )
    expect([first.length, second, third]).toEqual([
      half.length + 7,
      expect.stringContaining("Read it in another call"),
      "small:\nsmall\n",
    ])
  })

  it("reads the ends of a file that is too large to load", async () => {
    const { call } = await compatible(folder(files).root, { settings: { limits: { file_bytes: 5 } } })
    expect((await call("read_text_file", { path: "a.txt", tail: 1 })).text).toContain("3\tthree")
    expect((await call("read_text_file", { path: "a.txt" })).ok).toBe(false)
  })
})

it("serves a host's own tool beside the reference server's", async () => {
  const own = PlainTool.make("own", {
    description: "",
    kind: "read",
    parameters: { type: "object" },
    run: async () => "Mine.",
  })
  const { client } = await compatible(folder(files).root, { settings: { extra_tools: [own] } })
  expect((await client.listTools()).tools.map(({ name }) => name).slice(-2)).toEqual([
    "list_allowed_directories",
    "own",
  ])
  expect((await client.callTool({ name: "own", arguments: {} })).content).toEqual([{ type: "text", text: "Mine." }])
})
