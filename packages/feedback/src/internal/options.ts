/** The schema of what can be configured. */
import * as Schema from "effect/Schema"

const setting = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema).annotateKey({ description })

const Command = Schema.Array(Schema.String).check(
  Schema.makeFilter((command) => Boolean(command[0]) || 'name a program, as in ["shfmt", "-i", "2"]'),
)

/** A glob with a bracket left open matches nothing, and so would silently turn a veto off. */
const Glob = Schema.NonEmptyString.check(
  Schema.makeFilter((glob) => {
    const bare = glob.replace(/\\.|\[[^\]]*\]/g, "")
    const isBalanced = !bare.includes("[") && bare.split("{").length === bare.split("}").length
    return isBalanced || "a bracket or brace has no partner. Close it, or write \\ before one that belongs to the name"
  }),
)

const files = setting(
  Schema.Array(Glob).check(Schema.isMinLength(1)),
  'Globs, from the root. One without a slash matches at any depth, and one that starts with "!" excludes.',
)
const env = setting(Schema.Record(Schema.String, Schema.String), "Variables to add to the program's environment.")
const timeout_ms = setting(
  Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 3_600_000 })),
  "Time allowed for one run, or one check. A question about a symbol gets three times that. Default 10,000.",
)

const isComplete = Schema.makeFilter(
  (entry: { readonly preset?: unknown; readonly files?: unknown; readonly command?: unknown }) =>
    Boolean(entry.preset ?? (entry.files && entry.command)) || 'give a "preset", or both "files" and "command"',
)

const formatterNames = ["biome", "prettier", "ruff", "gofmt", "rustfmt"] as const
const serverNames = ["typescript", "typescript-language-server", "pyright", "gopls", "rust-analyzer", "clangd"] as const

export type FormatterName = (typeof formatterNames)[number]
export type ServerName = (typeof serverNames)[number]

const FormatterEntry = Schema.Struct({
  preset: setting(Schema.Literals(formatterNames), "A preset, whose values the other keys replace."),
  files,
  command: setting(Command, "A program and its arguments, from stdin to stdout. {file} stands for the file's path."),
  env,
  timeout_ms,
}).check(isComplete)

const ServerEntry = Schema.Struct({
  preset: setting(Schema.Literals(serverNames), "A preset, whose values the other keys replace."),
  files,
  command: setting(Command, "A program and its arguments. It must speak LSP on stdio."),
  env,
  timeout_ms,
  language_id: setting(Schema.NonEmptyString, "The LSP language of the files. Default: by extension."),
  settings: setting(
    Schema.Record(Schema.String, Schema.Json),
    "Sent as the initialization options, and in answer to the server's requests for configuration.",
  ),
}).check(isComplete)

const HookEntry = Schema.Struct({
  files,
  command: Command.annotateKey({ description: "A program and its arguments. It gets the event as JSON on stdin." }),
  env,
  timeout_ms,
})

export type ServerEntry = typeof ServerEntry.Type

export const Options = Schema.Struct({
  formatters: setting(
    Schema.Union([
      Schema.Literal("auto"),
      Schema.Array(Schema.Union([Schema.Literals(["auto", ...formatterNames]), FormatterEntry])),
    ]),
    'Formatters, chained in order. "auto" stands for the presets that the project is set up for.',
  ),
  hooks: setting(
    Schema.Struct({
      before_change: setting(Schema.Array(HookEntry), "Run before a change. Any failure refuses it."),
      after_change: setting(Schema.Array(HookEntry), "Run after a change. What they print goes to the model."),
      after_read: setting(Schema.Array(HookEntry), "Run after a read. What they print goes to the model."),
    }),
    "Commands to run around changes and reads.",
  ),
  language_servers: setting(
    Schema.Union([
      Schema.Literal("auto"),
      Schema.Array(Schema.Union([Schema.Literals(["auto", ...serverNames]), ServerEntry])),
    ]),
    'Language servers that check each change. "auto" stands for the presets that the project is set up for.',
  ),
})

export type Options = typeof Options.Type

export interface LayerOptions extends Options {
  /** The workspace. Globs and relative commands start here. */
  readonly root: string
  /**
   * Whether the workspace's own code may run. Default true. When false, no program is taken from inside it, commands
   * start outside it, and the presets that would load its code are left out.
   */
  readonly trusted?: boolean | undefined
}
