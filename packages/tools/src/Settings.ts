/** What a host, or a configuration file, can set. The same names serve in both. */
import * as Search from "@emend/search/Search"
import type { Matcher } from "@emend/text/Edit"
import { isKnown, whyUnknown } from "@emend/text/Encoding"
import * as Schema from "effect/Schema"
import { slipIn } from "./internal/access/rules.ts"

const setting = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema.annotate({ description }))

const limit = (description: string) => setting(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)), description)

const Limits = Schema.Struct({
  read_lines: limit("Lines in one read. Default 2,000."),
  read_bytes: limit("Bytes of text in one read. Default 32,000."),
  read_tokens: limit("Estimated tokens in one read. When set, it replaces read_bytes."),
  line_length: limit("Characters shown of one line. Default 2,000."),
  image_side: limit("Pixels on the longer side of a picture. Default 2,000."),
  image_bytes: limit("Bytes of one picture. Default 3,750,000."),
  pdf_pages: limit("Pages of a PDF that is read without `pages`. Default 10."),
  pdf_page_range: limit("Pages that `pages` may name. Default 20."),
  file_bytes: limit("Size of a file to change. Default 64 MiB."),
  patch_bytes: limit("Size of a patch. Default 16 MiB."),
  patch_files: limit("Files in a patch. Default 2,000."),
  patch_hunks: limit("Hunks in a patch. Default 20,000."),
  transaction_bytes: limit("Content in one change. Default 256 MiB."),
  diff_lines: limit("Lines of one diff shown to the model. Default 40."),
  diagnostic_files: limit("Unchanged files whose new errors are listed. Default 5."),
  glob_results: limit("Paths on one page of glob. Default 100."),
  grep_results: limit("Entries on one page of grep. Default 250."),
  search_timeout_ms: limit("Time for one search. Default 20,000, or 60,000 under WSL."),
  lock_timeout_ms: limit("Time to wait for another process's change."),
  checkpoints_kept: limit("Checkpoints that a session keeps beyond the last day. Default 100."),
  checkpoint_bytes: limit("Size cap on checkpointed content."),
  track_files: limit("Files in a tree that is tracked. Default 500,000."),
  track_file_bytes: limit("Size of a file that tracking covers. Default 16 MiB."),
  session_idle_days: limit("Days after which an idle session is removed. Default 30."),
})

const Rule = Schema.Struct({
  action: Schema.Literals(["read", "edit"]),
  path: Schema.NonEmptyString.annotate({ description: "A gitignore pattern. `~/` starts at the home folder." }).check(
    Schema.makeFilter(slipIn),
  ),
})

/** A permission rule: an action and a gitignore pattern. */
export type Rule = typeof Rule.Type

const Level = Schema.Literals(["refuse", "warn", "off"])

const EncodingName = Schema.String.check(Schema.makeFilter((name) => isKnown(name) || whyUnknown(name)))

/** The settings that can be written as JSON. */
export const Settings = Schema.Struct({
  add_dirs: setting(Schema.Array(Schema.NonEmptyString), "More folders that count as inside the workspace."),
  read_only: setting(Schema.Boolean, "Leave out every tool that changes files."),
  confirm: setting(Schema.Boolean, "Ask before every change."),
  tools: setting(Schema.Array(Schema.NonEmptyString), "The tools to offer. Default: all."),
  tool_overrides: setting(
    Schema.Record(
      Schema.String,
      Schema.Struct({
        name: Schema.optionalKey(Schema.String.check(Schema.isPattern(/^[\w-]{1,64}$/))),
        description: Schema.optionalKey(Schema.String),
      }),
    ),
    "Another name or description for a tool, by its own name.",
  ),
  require_read: setting(
    Schema.Literals(["overwrite", "always", "never"]),
    'When the model must have read a file to change it. Default "overwrite".',
  ),
  dedupe_reads: setting(Schema.Boolean, "Answer a repeated read of unchanged content with one line."),
  oversize: setting(Schema.Literals(["page", "refuse"]), 'What an unpaged read past the budget does. Default "page".'),
  media: setting(Schema.Array(Schema.Literals(["image", "pdf"])), "The media that read serves. Default: both."),
  encodings: setting(Schema.Record(Schema.String, EncodingName), 'Encodings by glob, such as {"*.c": "gbk"}.'),
  permissions: setting(
    Schema.Struct({
      deny: Schema.optionalKey(Schema.Array(Rule)),
      ask: Schema.optionalKey(Schema.Array(Rule)),
      allow: Schema.optionalKey(Schema.Array(Rule)),
    }),
    "Rules on paths. The first of deny, ask and allow to match decides.",
  ),
  guards: setting(
    Schema.Struct({
      placeholders: setting(Level, 'Code replaced by a comment such as "rest unchanged". Default "refuse".'),
      secrets: setting(Level, 'Private keys and provider tokens. Default "refuse".'),
      syntax: setting(Level, 'A file that parsed no longer does. Default "warn".'),
    }),
    "Checks on what a change adds.",
  ),
  checkpoints: setting(
    Schema.Literals(["required", "best-effort", "off"]),
    'Whether a change must be checkpointed first. Default "required".',
  ),
  diagnostics: setting(Schema.Literals(["new", "all"]), 'Which language server errors are listed. Default "new".'),
  search: setting(Search.Options, "Search backends and defaults."),
  limits: setting(Limits, "Sizes, counts and timeouts."),
})

/** The settings that can be written as JSON. */
export type Settings = typeof Settings.Type

const MiB = 1024 * 1024

/** What holds where nothing is set. Limits on searching, locking and retention take their defaults where they apply. */
export const defaults = {
  require_read: "overwrite",
  media: ["image", "pdf"],
  guards: { placeholders: "refuse", secrets: "refuse", syntax: "warn" },
  checkpoints: "required",
  limits: {
    read_lines: 2000,
    read_bytes: 32_000,
    line_length: 2000,
    image_side: 2000,
    image_bytes: 3_750_000,
    pdf_pages: 10,
    pdf_page_range: 20,
    file_bytes: 64 * MiB,
    patch_bytes: 16 * MiB,
    patch_files: 2000,
    patch_hunks: 20_000,
    transaction_bytes: 256 * MiB,
    diff_lines: 40,
    diagnostic_files: 5,
    glob_results: 100,
    grep_results: 250,
    track_files: 500_000,
    track_file_bytes: 16 * MiB,
  },
} as const satisfies Settings

/** The settings, with those that only a program can give. */
export interface Options extends Settings {
  /** The workspace. Relative paths in tool input start here. */
  readonly root: string
  /** Names the default session, whose record of what was read then outlives the process. */
  readonly session?: string | undefined
  /** More files that, like `emend.json`, are edited only after asking. */
  readonly protected_files?: ReadonlyArray<string> | undefined
  /** More ways to locate a quote, tried when the built-in ones find nothing. */
  readonly matchers?: ReadonlyArray<Matcher> | undefined
}
