import { agent, client, methods, RequestError } from "@agentclientprotocol/sdk"
import * as ContractKit from "@emend/fs-service/ContractKit"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { filesOf, opener, scratch } from "../../tools/test/harness.ts"
import { textOnly } from "../../tools/test/suites/textOnly.ts"
import * as AcpFileSystem from "../src/AcpFileSystem.ts"
import { makeEditor, missing, readAndWrite } from "./editor.ts"

const layerOn = (app, root, { capabilities = readAndWrite, sharedDisk = false } = {}) => {
  const connection = agent().connect(app)
  onTestFinished(() => connection.close())
  const editor = { client: connection.client, sessionId: "session", capabilities }
  return AcpFileSystem.layer({ editor, folders: [root], sharedDisk })
}

describe.each([
  ["an editor", {}],
  ["an editor that lets system errors through", { onMissing: missing["a system error"] }],
  ["an editor that only reads", { capabilities: { fs: { readTextFile: true } } }],
  ["an editor on a shared disk", { sharedDisk: true }],
  [
    "an editor on a shared disk that reads missing files as empty",
    { sharedDisk: true, onMissing: missing["empty text"] },
  ],
])("the file system contract, on %s", (_, options) => {
  it.for(ContractKit.checks)("$name", async (check, { skip }) => {
    const root = scratch()
    if (options.sharedDisk) for (const name of Object.keys(ContractKit.files)) writeFileSync(join(root, name), "saved")
    const layer = layerOn(makeEditor(root, ContractKit.files, options).app, root, options)
    const fs = await Effect.runPromise(Effect.provide(FileSystemService.use(Effect.succeed), layer))
    skip(!check.appliesTo(fs.capabilities))
    await expect(Effect.runPromise(check.run(fs, root))).resolves.toBeUndefined()
  })
})

describe("the tools, on an editor", () => {
  const open = opener(async (root) => {
    const behind = await Effect.runPromise(MemoryFileSystem.make())
    const files = filesOf(behind, root)
    const app = client()
      .onRequest(methods.client.fs.readTextFile, async ({ params: { path } }) => {
        if ((await files.stat(path)) === undefined) throw RequestError.resourceNotFound(path)
        return { content: await files.text(path) }
      })
      .onRequest(methods.client.fs.writeTextFile, ({ params }) => files.put({ [params.path]: params.content }))
    return { layer: layerOn(app, root), behind }
  })

  textOnly(open)

  it("keep a draft from the buffers until it is accepted, and then only if nobody has typed", async () => {
    const w = await open({ "a.txt": "one\n", "b.txt": "one\n" })
    const draft = await w.run(Scope.provide(w.emend.draft(), Scope.makeUnsafe()))
    const edits = ["a.txt", "b.txt"].map((file_path) => ({ file_path, old_string: "one", new_string: "two" }))
    await w.run(draft.multiEdit({ edits }))
    await w.put({ "b.txt": "typed\n" })
    expect(await w.run(Effect.flip(draft.accept))).toMatchObject({ _tag: "Stale" })
    expect(await w.tree()).toEqual({ "a.txt": "one\n", "b.txt": "typed\n" })
    await w.put({ "b.txt": "one\n" })
    await w.run(draft.accept)
    expect(await w.tree()).toEqual({ "a.txt": "two\n", "b.txt": "two\n" })
  })
})
