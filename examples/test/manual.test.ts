/** Runs and type-checks the TypeScript in the manual, exactly as it is printed there. */
import { Emend } from "@emend/tools/Emend"
import { createEmend } from "@emend/tools/hosts/Promise"
import { MockLanguageModelV3 } from "ai/test"
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { delimiter, join } from "node:path"
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished, vi } from "vitest"
import { scratch } from "../../packages/tools/test/harness.ts"
import { filesIn, project, read } from "../../test/support/project.ts"

const examplesIn = (page) =>
  read(page)
    .split(/^#+ /m)
    .flatMap((section) =>
      [...section.matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code]) => ({ heading: section.split("\n")[0], code })),
    )

const current = filesIn(".")
  .filter((file) => file.endsWith(".md"))
  .flatMap(examplesIn)

/** Those that the manual no longer prints in that form. */
const released = examplesIn("examples/test/manual-0.1.0.txt").filter(
  ({ code }) => !current.some((now) => now.code === code),
)

const examples = [...current, ...released.map((example) => ({ ...example, edition: "0.1.0" }))]

const [BEFORE, AFTER] = ["retries = 3\n", "retries = 5\n"]
const edit = { file_path: "app.ini", old_string: "3", new_string: "5" }

const askEffectModel = ({ step }) => {
  const model = LanguageModel.make({
    generateText: () => Effect.succeed([{ type: "tool-call", id: "1", name: "edit", params: edit }]),
    streamText: () => Stream.empty,
  })
  return step("Retry more.").pipe(
    Effect.provideServiceEffect(LanguageModel.LanguageModel, model),
    Effect.provide(Emend.layer({ root: "." })),
    Effect.runPromise,
  )
}

const askVercelModel = async ({ run }) => {
  const step = (part, unified) => ({
    content: [part],
    finishReason: { unified },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  })
  const steps = [
    step({ type: "tool-call", toolCallId: "1", toolName: "edit", input: JSON.stringify(edit) }, "tool-calls"),
    step({ type: "text", text: "Done." }, "stop"),
  ]
  const emend = await createEmend({ root: "." })
  await run(emend, new MockLanguageModelV3({ doGenerate: async () => steps.shift() }), "Retry more.")
  await emend.close()
}

/** By heading: what the example prints, what it leaves in app.ini, and how to call it if it only defines something. */
const expectations = {
  "In an Effect app": { prints: /^Changed app\.ini/, leaves: AFTER },
  "In plain TypeScript": { prints: /^Changed app\.ini/, leaves: AFTER },
  "The layer": { prints: /-retries = 3\n\+retries = 5/, leaves: BEFORE },
  "Remote files": { prints: /^Changed app\.ini/, leaves: AFTER },
  "Configuration files": { prints: /^\d\d$/, leaves: BEFORE },
  "A tool of your own": { prints: /^Changed app\.ini/, leaves: AFTER },
  Sessions: { prints: /^Rewound checkpoint \w+\./, leaves: BEFORE },
  Ports: { prints: /declined.*Keep every file/, leaves: BEFORE },
  "Drafts and events": { prints: /retries = 5[^]*\napp\.ini\naccepted$/, leaves: AFTER },
  "effect/ai": { call: askEffectModel, prints: /^$/, leaves: AFTER },
  "A file system of your own": { prints: /^ok: /, leaves: BEFORE },
  Promises: { prints: /^Changed app\.ini[^]*Now run the tests\.$/, leaves: AFTER },
  "Vercel AI SDK": { call: askVercelModel, prints: /^$/, leaves: AFTER },
  "Anthropic's text editor tool": { prints: /"tool_use_id":"toolu_1","is_error":false/, leaves: AFTER },
  "OpenAI's apply_patch tool": { prints: /"call_id":"call_1","status":"completed"/, leaves: AFTER },
  "A matcher of your own": { prints: /despite a stray closing tag/, leaves: AFTER },
}

// Inside this package, so that imports resolve as they do for a host, and in a folder that git ignores.
const built = join(project, "examples", "dist")
let folder
const fileOf = ({ heading, edition = "" }) => join(folder, `${`${heading} ${edition}`.replace(/\W+/g, "-")}.ts`)

beforeAll(() => {
  fs.mkdirSync(built, { recursive: true })
  folder = fs.mkdtempSync(join(built, "manual-"))
  for (const example of examples) fs.writeFileSync(fileOf(example), example.code)
})

afterAll(() => fs.rmSync(folder, { recursive: true }))

beforeEach(() => {
  const bin = scratch()
  fs.symlinkSync(join(project, "dist", "emend.js"), join(bin, "emend"))
  vi.stubEnv("PATH", bin + delimiter + process.env.PATH)
  vi.stubEnv("EMEND_STATE_DIR", scratch())
  return () => vi.unstubAllEnvs()
})

it("knows what to expect of every example", () => {
  expect(new Set(examples.map(({ heading }) => heading))).toEqual(new Set(Object.keys(expectations)))
})

it.each(examples)("runs the example under: $heading $edition", async (example) => {
  const { call, prints, leaves } = expectations[example.heading]
  const log = vi.spyOn(console, "log").mockImplementation(() => {})
  process.chdir(scratch())
  onTestFinished(() => {
    process.chdir(project)
    log.mockRestore()
  })
  fs.writeFileSync("app.ini", BEFORE)

  const exported = await import(fileOf(example))
  await call?.(exported)

  expect(log.mock.calls.join("\n")).toMatch(prints)
  expect(fs.readdirSync(".")).toEqual(["app.ini"])
  expect(fs.readFileSync("app.ini", "utf8")).toBe(leaves)
})

it("type-checks them", () => {
  const configuration = {
    extends: join(project, "tsconfig.json"),
    compilerOptions: { noUnusedLocals: false },
    include: [".", "../../../packages/*/src/**/*.d.ts"],
  }
  fs.writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(configuration))
  const tsc = join(project, "node_modules", "typescript", "bin", "tsc")
  expect(spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "",
  })
})
