import * as Result from "effect/Result"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { format } from "oxfmt"
import { describe, expect, it } from "vitest"
import { merge } from "../../../packages/config/src/internal/merge.ts"
import { narrow } from "../../../packages/config/src/internal/narrow.ts"
import { parseConfiguration } from "../../../packages/config/src/internal/parse.ts"
import { Configuration, jsonSchema } from "../../../packages/config/src/internal/schema.ts"
import { project } from "./harness.ts"

const rule = (path, action = "read") => ({ action, path })

describe("parsing a configuration", () => {
  it("allows comments, trailing commas, CRLF and nothing at all", () => {
    expect(Result.getOrThrow(parseConfiguration('// a\r\n{ /* b */ "confirm": true,\r\n}'))).toEqual({ confirm: true })
    expect(Result.getOrThrow(parseConfiguration("// nothing yet"))).toEqual({})
  })

  it.each([
    ['{\n"read_onyl": true}', 2, 'Unknown key "read_onyl". Did you mean "read_only"?'],
    ['{"readOnly": true}', 1, 'Did you mean "read_only"?'],
    ['{"limits": {\n\n"read_line": 3}}', 3, 'Unknown key "read_line" in limits. Did you mean "read_lines"?'],
    ['{"formatters": [{"preset": "ruff", "file": []}]}', 1, 'in formatters[0]. Did you mean "files"?'],
    ['{"zzzzzz": 1}', 1, "The nearest known key is"],
    ['{"__proto__": {"add_dirs": ["/"]}}', 1, 'Unknown key "__proto__"'],
    ['{"permissions": {"deny": [\n{"path": "x"}]}}', 2, '"action" is missing in permissions.deny[0]'],
    ['{"permissions": {"deny": [],\n"deny": []}}', 2, '"deny" is given twice'],
    ['{"require_read": "yes"}', 1, 'require_read is not valid: expected "overwrite" | "always" | "never".'],
    ['{"limits": {"read_lines": 0}}', 1, "limits.read_lines is not valid"],
    ['{"trusted": ["."]}', 1, "expected an absolute path"],
    ['{\n"confirm" true}', 2, "not valid JSON: colon expected at column 11"],
    ["{} {}", 1, "not valid JSON"],
    ["null", 1, "The whole file is not valid"],
    ["[".repeat(500_000), undefined, "nests more than 64 levels"],
  ])("names the line and the fault (%#)", (text, line, problem) => {
    const flaw = Result.getOrThrow(Result.flip(parseConfiguration(text)))
    expect([flaw.line, flaw.problem]).toEqual([line, expect.stringContaining(problem)])
  })

  const withRule = (path) => parseConfiguration(`{"permissions": {"deny": [\n${JSON.stringify(rule(path))}]}}`)

  it.each([
    ["*.{pem,key}", "one rule for each"],
    ["../keys/", "absolute path"],
    ["./", "Write * for everything"],
    ["#notes#", "comment"],
    ["app/[id", "not closed"],
    ["keys\\private", "Separate names with /"],
    [" *.pem", "starts with a space"],
  ])("refuses the rule %s, which would protect nothing", (path, problem) => {
    expect(Result.getOrThrow(Result.flip(withRule(path)))).toEqual({
      line: 2,
      problem: expect.stringContaining(problem),
    })
  })

  it.each(["{{name}}/", "\\{a,b}", "\\#a", "app/\\[id\\]/", "*.[ch]", "..data", "./src/", "!a b", "C:/keys/"])(
    "takes the rule %s",
    (path) => expect(Result.getOrThrow(withRule(path)).permissions.deny).toEqual([rule(path)]),
  )
})

describe("the trust rule", () => {
  const command = { files: ["*"], command: ["sh"] }

  it.each([
    [{ formatters: "auto" }, {}, "formatters"],
    [{ language_servers: [command] }, {}, "language_servers"],
    [{ hooks: { after_read: [command] } }, {}, "hooks"],
    [{ trusted: ["/"] }, {}, "trusted"],
    [{ add_dirs: [".."] }, {}, "add_dirs"],
    [{ tool_overrides: { delete: { name: "look" } } }, {}, "tool_overrides"],
    [{ permissions: { allow: [rule(".git/")] } }, {}, "permissions.allow"],
    [{ permissions: { deny: [rule("*a*a*b")] } }, {}, "permissions.deny.0"],
    [{ permissions: { ask: [rule("a"), rule("a/**/a/**/b")] } }, {}, "permissions.ask.1"],
    [{ encodings: { "+(a|aa)b": "gbk" } }, {}, "encodings.+(a|aa)b"],
    [{ encodings: { "{a,aa}+b": "gbk" } }, {}, "encodings.{a,aa}+b"],
    [{ read_only: false }, { read_only: true }, "read_only"],
    [{ confirm: false }, { confirm: true }, "confirm"],
    [{ require_read: "never" }, {}, "require_read"],
    [{ require_read: "overwrite" }, { require_read: "always" }, "require_read"],
    [{ checkpoints: "best-effort" }, {}, "checkpoints"],
    [{ guards: { secrets: "warn" } }, {}, "guards.secrets"],
    [{ guards: { syntax: "warn" } }, { guards: { syntax: "refuse" } }, "guards.syntax"],
    [{ tools: ["read", "delete"] }, { tools: ["read"] }, "tools.delete"],
    [{ media: ["pdf"] }, { media: [] }, "media.pdf"],
    [{ search: { backends: ["git"] } }, {}, "search.backends"],
    [{ search: { include_ignored: true } }, {}, "search.include_ignored"],
    [{ limits: { file_bytes: 2 ** 30 } }, {}, "limits.file_bytes"],
    [{ limits: { read_lines: 100 } }, { limits: { read_lines: 50 } }, "limits.read_lines"],
    [{ limits: { read_tokens: 50_000 } }, {}, "limits.read_tokens"],
    [{ limits: { lock_timeout_ms: 2 ** 30 } }, {}, "limits.lock_timeout_ms"],
    [{ limits: { checkpoints_kept: 1 } }, { limits: { checkpoints_kept: 9 } }, "limits.checkpoints_kept"],
    [{ limits: { checkpoint_bytes: 1 } }, {}, "limits.checkpoint_bytes"],
    [{ limits: { session_idle_days: 1 } }, {}, "limits.session_idle_days"],
  ])("leaves out %j over %j", (workspace, user, name) => {
    const { kept, leftOut } = narrow(workspace, user)
    expect(leftOut).toEqual([name])
    expect(merge(user, kept)).toMatchObject(user)
    expect(narrow(kept, user)).toEqual({ kept, leftOut: [] })
  })

  it("keeps all that only narrows", () => {
    const workspace = {
      $schema: "./emend.schema.json",
      read_only: true,
      confirm: true,
      tools: ["read"],
      require_read: "always",
      dedupe_reads: true,
      oversize: "refuse",
      diagnostics: "all",
      checkpoints: "required",
      media: ["image"],
      encodings: { "legacy/**/*.{c,h}": "gbk" },
      permissions: {
        deny: [rule("**/keys/**/*.pem"), rule("*secret*"), rule("app/(admin)/*/*.ts")],
        ask: [rule("*.sql", "edit")],
      },
      guards: { syntax: "refuse", secrets: "warn" },
      search: { backends: ["javascript"], include_ignored: false },
      limits: { read_lines: 10, read_tokens: 1000 },
    }
    const user = { guards: { secrets: "off" }, tools: ["view", "edit"], tool_overrides: { read: { name: "view" } } }
    expect(narrow(workspace, user)).toEqual({ kept: workspace, leftOut: [] })
  })
})

describe("merging", () => {
  it("merges tables, adds up rules and hooks, and replaces the rest", () => {
    const [a, b] = [{ command: ["a"] }, { command: ["b"] }]
    const user = { limits: { read_lines: 1, diff_lines: 1 }, permissions: { deny: [rule("a")] }, tools: ["read"] }
    const workspace = { limits: { read_lines: 2 }, permissions: { deny: [rule("!a")] }, tools: ["edit"] }
    expect(
      merge({ ...user, hooks: { before_change: [a] } }, { ...workspace, hooks: { before_change: [b] } }),
    ).toMatchObject({
      limits: { read_lines: 2, diff_lines: 1 },
      permissions: { deny: [rule("!a"), rule("a")] },
      hooks: { before_change: [a, b] },
      tools: ["edit"],
    })
  })
})

describe("what is published", () => {
  it("has a current emend.schema.json (vitest -u renews it)", async () => {
    const { code } = await format("emend.schema.json", JSON.stringify(jsonSchema(), undefined, 2), { printWidth: 120 })
    await expect(code).toMatchFileSnapshot(join(project, "emend.schema.json"))
  })

  it("documents every key", () => {
    const page = readFileSync(join(project, "docs", "configuration.md"), "utf8")
    const { limits, guards } = jsonSchema().properties
    const keys = [Configuration.fields, limits.properties, guards.properties].flatMap(Object.keys)
    expect(keys.filter((key) => !page.includes(`\`${key}\``))).toEqual([])
  })
})
