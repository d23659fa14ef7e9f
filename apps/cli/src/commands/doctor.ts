import type { Source } from "@emend/config/Configuration"
import { causeOf } from "@emend/config/LocalPath"
import * as Feedback from "@emend/feedback/Feedback"
import { StateStore } from "@emend/transaction/StateStore"
import * as Effect from "effect/Effect"
import { accessSync, constants, existsSync, statSync } from "node:fs"
import * as Path from "node:path"
import { defineCommand } from "../commandLine/command.ts"
import { version } from "../version.ts"
import { openAnywhere } from "../workspace.ts"

/** One line of the report. A problem stops some of emend's work; a note only costs a feature. */
interface Finding {
  readonly subject: string
  readonly status: "ok" | "note" | "problem"
  readonly detail: string
}

const found = (subject: string, detail: string, status: Finding["status"] = "ok"): Finding => ({
  subject,
  status,
  detail,
})

function describeSource({ path, role, status, leftOut }: Source): Finding {
  const facts = [
    role === "named" ? "--config" : role,
    status,
    ...(leftOut.length > 0 ? [`left out: ${leftOut.slice(0, 20).join(", ")}`] : []),
  ]
  return found("configuration", `${path} (${facts.join(", ")})`, leftOut.length > 0 ? "note" : "ok")
}

const nearestExisting = (path: string): string =>
  existsSync(path) || path === Path.dirname(path) ? path : nearestExisting(Path.dirname(path))

function checkStateFolder(folder: string): Finding {
  const existing = nearestExisting(folder)
  try {
    if (!statSync(existing).isDirectory()) throw new Error(`${existing} is not a folder`)
    accessSync(existing, constants.W_OK | constants.X_OK)
    return found("state folder", existing === folder ? folder : `${folder} (not made yet)`)
  } catch (error) {
    return found("state folder", `${folder}: ${causeOf(error)}. Set EMEND_STATE_DIR to another folder.`, "problem")
  }
}

/** Native and wasm packages, which an install can lack. */
const libraries = [
  {
    name: "fs-native-extensions",
    serves:
      "replacing files atomically with their ACLs, and keeping the lock of a process that is stopped in another container",
  },
  { name: "sharp", serves: "pictures" },
  { name: "@hyzyla/pdfium", serves: "PDFs" },
  { name: "oxc-parser", serves: "the syntax guard on JavaScript and TypeScript" },
  { name: "web-tree-sitter", serves: "the syntax guard on other languages" },
] as const

const checkLibrary = ({ name, serves }: (typeof libraries)[number]) =>
  Effect.match(
    Effect.tryPromise(() => import(name)),
    {
      onSuccess: () => found("library", `${name}, for ${serves}`),
      onFailure: () => found("library", `${name} cannot be loaded. Install emend again for ${serves}.`, "note"),
    },
  )

const describePrograms = (programs: ReadonlyArray<Feedback.Description>) =>
  (["formatter", "hook", "language server"] as const).flatMap((kind) => {
    const ofKind = programs.filter((program) => program.kind === kind)
    if (ofKind.length === 0) return [found(kind, "none")]
    return ofKind.map(({ name, files, status, detail }) => {
      const subject = files.length > 0 ? `${name} on ${files.join(", ")}` : name
      return found(kind, `${subject}: ${detail}`, status === "ready" ? "ok" : "note")
    })
  })

export const doctor = defineCommand({
  name: "doctor",
  summary: "Show what emend found: configuration, search, formatters, language servers, state",
  details: "No configured command is run. The exit code is 2 if something is broken.",
  refuses: ["draft"],
  run: Effect.fnUntraced(function* (invocation) {
    const { setup, emend, rootless } = yield* openAnywhere(invocation)
    const broken = (subject: string) => (error: { readonly message: string }) =>
      found(subject, error.message, "problem")
    const findings = [
      found("emend", `${version} on Node ${process.versions.node}, ${process.platform} ${process.arch}`),
      rootless === undefined ? found("root", emend.root) : found("root", rootless, "note"),
      ...emend.roots.slice(1).map((folder) => found("added folder", folder)),
      ...setup.sources.map(describeSource),
      found(
        "tools",
        emend
          .definitions()
          .map(({ name }) => name)
          .join(", ") || "none",
      ),
      checkStateFolder(StateStore.defaultFolder()),
      yield* Effect.match(emend.recover, {
        onSuccess: () => found("journal", "no change is left unfinished"),
        onFailure: broken("journal"),
      }),
      yield* Effect.match(emend.searchBackend, {
        onSuccess: ({ name, detail }) => found("search", `${name}: ${detail}`),
        onFailure: broken("search"),
      }),
      ...describePrograms(yield* Feedback.describe(setup.feedback)),
      ...(yield* Effect.forEach(libraries, checkLibrary)),
    ]
    const lines = findings.map(({ subject, status, detail }) => `${status.padEnd(8)} ${subject.padEnd(16)} ${detail}`)
    const exitCode = findings.some(({ status }) => status === "problem") ? 2 : 0
    return { text: lines.join("\n"), result: { findings }, exitCode }
  }),
})
