import * as Schema from "effect/Schema"
import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import * as Feedback from "../src/Feedback.ts"
import { here, open } from "./support.ts"

const decode = (input) => Schema.decodeUnknownSync(Feedback.Options)(input, { onExcessProperty: "error" })

it("runs the example of the manual", async () => {
  const page = readFileSync(here("../../../docs/feedback.md"), "utf8")
  const block = (language) => page.split(`\`\`\`${language}\n`)[1].split("```")[0]
  const files = {
    "scripts/refuse.mjs": block("js"),
    ".prettierrc": "{}",
    "node_modules/prettier": { package: "prettier" },
    "node_modules/typescript": { package: "typescript" },
  }
  const w = open(files, decode(JSON.parse(block("json"))))

  const refusal = await w.refusal("write", { file_path: "generated/a.txt", content: "a" })
  expect(refusal.message).toContain("generated/a.txt is generated")

  const { diagnostics } = await w.write("a.ts", "export const a:number='one'")
  expect(w.text("a.ts")).toBe('export const a: number = "one";\n')
  expect(diagnostics.introduced).toMatchObject([{ line: 1, column: 14 }])
})

it.each([
  [{ formatters: ["pretier"] }, "prettier"],
  [{ formatters: [{ command: ["a"] }] }, 'both "files" and "command"'],
  [{ language_servers: [{ preset: "gopls", timeout_ms: 0 }] }, "timeout_ms"],
  [{ hooks: { before_change: [{ files: ["*.{js,ts"], command: ["a"] }] } }, "no partner"],
  [{ formatters: [{ files: ["*.[ch"], command: ["a"] }] }, "no partner"],
  [{ hooks: { after_read: [{ command: [] }] } }, "name a program"],
  [{ hooks: { after_read: [{ command: "echo hello" }] } }, "array"],
])("explains what is wrong with %j", (options, problem) => {
  expect(() => decode(options)).toThrow(problem)
})
