import * as Effect from "effect/Effect"
import { readdirSync } from "node:fs"
import { delimiter, join } from "node:path"
import { afterEach, describe, expect, it, vi } from "vitest"
import * as Feedback from "../src/Feedback.ts"
import { folderWith, here, open, script } from "./support.ts"

afterEach(() => vi.unstubAllEnvs())

/** A program that leaves a mark in the workspace, and otherwise copies its input. */
const marking = (w, name) => `#!/bin/sh\ntouch "${w.root}/ran-${name}"\ncat\n`
const marks = (w) => readdirSync(w.root).filter((name) => name.startsWith("ran-"))

describe.each([true, false])("in a workspace whose trust is %s", (trusted) => {
  const ifTrusted = (...names) => (trusted ? names.map((name) => `ran-${name}`) : [])

  it("a JavaScript configuration of the user's own prettier runs only with trust", async () => {
    vi.stubEnv("PATH", here("../node_modules/.bin") + delimiter + process.env.PATH)
    const config = 'require("fs").writeFileSync(__dirname + "/ran-config", ""); module.exports = {}'
    const w = open({ "prettier.config.cjs": config }, { formatters: "auto", trusted })
    const { warnings } = await w.write("a.js", "a()\n")
    expect(marks(w)).toEqual(ifTrusted("config"))
    expect(warnings).toEqual(trusted ? [] : [expect.stringContaining('"trusted"')])
    if (!trusted) expect((await w.write("b.js", "b()\n")).warnings).toEqual([])
  })

  it("the workspace's programs run only with trust, however they are named", async () => {
    const formatters = [
      "ruff",
      { files: ["*"], command: ["local-tool"] },
      { files: ["*"], command: ["./tools/relative"] },
      { files: ["*"], command: ["on-path"] },
      { files: ["*"], command: ["sh", "tools/argument"] },
      { files: ["*"], command: ["sh", "-c", "nested"] },
    ]
    const w = open({}, { formatters, trusted })
    w.put(".venv/bin/ruff", marking(w, "venv"))
    w.put("node_modules/.bin/local-tool", marking(w, "bin"))
    for (const name of ["relative", "on-path", "argument", "nested"]) w.put(`tools/${name}`, marking(w, name))
    vi.stubEnv("PATH", [join(w.root, "tools"), "tools", process.env.PATH].join(delimiter))
    await w.write("a.py", "a = 1\n")
    expect(marks(w).toSorted()).toEqual(ifTrusted("argument", "bin", "nested", "on-path", "relative", "venv"))
  })

  it("a preset language server starts only with trust", async () => {
    const w = open({ "Cargo.toml": "" }, { language_servers: "auto", trusted })
    const tools = folderWith({ "rust-analyzer": marking(w, "server").replace("cat", "") })
    vi.stubEnv("PATH", tools.root + delimiter + process.env.PATH)
    const { diagnostics } = await w.write("a.rs", "fn a() {}\n")
    expect(marks(w)).toEqual(ifTrusted("server"))
    expect(diagnostics?.status).toBe(trusted ? "unknown" : undefined)
  })

  it("the user's own hook still guards it", async () => {
    const w = open({}, { hooks: { before_change: [{ command: script("process.exit(7)") }] }, trusted })
    expect((await w.refusal("write", { file_path: "a", content: "a" })).message).toContain("code 7")
  })

  it("describe says what would run", async () => {
    const { root } = folderWith({ ".prettierrc": "{}", "node_modules/prettier": { package: "prettier" } })
    const options = { formatters: "auto", hooks: { after_read: [{ command: ["no-such-hook"], files: ["*.md"] }] } }
    expect(await Effect.runPromise(Feedback.describe({ root, trusted, ...options }))).toMatchObject([
      { kind: "formatter", name: "prettier", status: trusted ? "ready" : "untrusted" },
      { kind: "hook", name: "after_read no-such-hook", files: ["*.md"], status: "missing" },
    ])
  })
})
