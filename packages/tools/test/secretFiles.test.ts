import * as Effect from "effect/Effect"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { openLocal } from "./harness.ts"

const stateOf = ({ state }) =>
  readdirSync(state, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"))
    .join("")

const secret = "password=hunter2\n"
const yes = { ask: () => Effect.succeed("once") }

describe("a file that was only read", () => {
  const permissions = { ask: [{ action: "read", path: "private/" }] }

  it.each([
    [".env.local", { ".env.local": secret }],
    ["tls/server.key", { "tls/server.key": secret }],
    [".npmrc", { ".npmrc": secret }],
    ["account.json", { "account.json": `-----BEGIN PRIVATE KEY-----\n${secret}` }],
    ["notes.md", { "notes.md": `token: ghp_${"a1B2".repeat(9)}\n${secret}` }],
    ["private/notes.txt", { "private/notes.txt": secret }],
    [".env", { ".env": { symlink: "settings" }, settings: secret }],
    ["../outside.txt", { "../outside.txt": secret }],
  ])("leaves no copy in the state folder if it may hold secrets, as %s may", async (file_path, files) => {
    const w = await openLocal(files, { session: "s", permissions })
    expect((await w.call("read", { file_path }, yes)).text).toContain("hunter2")
    expect(stateOf(w)).not.toContain("hunter2")
    const later = await w.start()
    await later.call("write", { file_path, content: "known by its hash\n" }, yes)
  })

  it.each([
    [".npmrc", ".npmrc", "settings"],
    [".ssh/config", ".ssh", "old"],
  ])("leaves none when %s is then moved to a plain name", async (file_path, from, to) => {
    const w = await openLocal({ [file_path]: secret }, { session: "s" })
    await w.call("read", { file_path })
    await w.call("move", { from, to })
    expect(stateOf(w)).not.toContain("hunter2")
  })

  it("leaves one otherwise", async () => {
    const w = await openLocal({ ".env.example": secret }, { session: "s" })
    await w.call("read", { file_path: ".env.example" })
    expect(stateOf(w)).toContain("hunter2")
  })

  it("is remembered by its process all the same", async () => {
    const w = await openLocal({ ".env": "a=1\n\nb=1\n" }, { session: "s" })
    await w.call("read", { file_path: ".env" })
    await w.put({ ".env": "a=2\n\nb=1\n" })
    const { text } = await w.call("edit", { file_path: ".env", old_string: "b=1", new_string: "b=2" }, yes)
    expect(text).toContain("someone else made these changes")
  })
})
