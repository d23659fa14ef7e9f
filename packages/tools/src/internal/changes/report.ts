/** The result of a change: one that was made, one that is only shown, or none. Pure. */
import type { ChangeResult } from "../../Result.ts"
import { concealing } from "../guards/guards.ts"
import { answerLimit, shorten } from "../read/answer.ts"
import type { FullSettings } from "../workspace/settings.ts"
import type { Prepared } from "./prepare.ts"
import { type Excerpt, excerpts, forgiveness, headlines, moveHeadlines, warningLines } from "./wording.ts"

/** For a dry run, a draft, or a checkpoint of the past. */
export const preview = (
  {
    summary,
    listing,
    notes = [],
    described,
    warnings = [],
    secrets = [],
  }: Partial<Prepared> & Pick<Prepared, "described">,
  settings: FullSettings,
  planned = true,
): ChangeResult => {
  const files = described.map(({ file }) => file)
  const diffs = files.map((file) =>
    file.forgiven.length > 0 ? forgiveness(file) : { title: `${file.path}:`, hunks: file.hunks },
  )
  const changes = listing ?? [...headlines(files, planned), ...excerpts(diffs, settings)]
  const lines = [summary ?? [], changes, notes, warningLines(warnings)]
  return { text: concealing(secrets, lines.flat().join("\n")), files, dryRun: true, warnings }
}

export const unchanged = (
  { idle = "the content is already as asked.", warnings }: Prepared,
  dryRun = false,
): ChangeResult => ({
  text: [`Nothing changed: ${idle}`, ...warningLines(warnings)].join("\n"),
  files: [],
  dryRun,
  warnings,
})

/** What is known of a change once it is committed. */
export interface Commit {
  readonly checkpoint: string | undefined
  readonly warnings: ReadonlyArray<string>
  readonly externalChanges: ReadonlyArray<Excerpt>
  /** The last lines of the result. */
  readonly closing: ReadonlyArray<string>
}

export const committed = (prepared: Prepared, commit: Commit, settings: FullSettings): ChangeResult => {
  const files = prepared.described.map(({ file }) => file)
  const warnings = [...prepared.warnings, ...commit.warnings]
  const lines = [
    prepared.summary ?? [],
    prepared.listing ?? (prepared.updatesImports ? moveHeadlines(files) : headlines(files, false)),
    excerpts([...files.map(forgiveness), ...prepared.formatting, ...commit.externalChanges], settings),
    prepared.notes ?? [],
    warningLines(warnings),
    commit.closing,
  ]
  const text = shorten(concealing(prepared.secrets, lines.flat().join("\n")), answerLimit(settings.limits))
  return { text, files, dryRun: false, checkpoint: commit.checkpoint, warnings }
}
