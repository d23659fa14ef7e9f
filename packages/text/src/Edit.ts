/**
 * Treats `old → new` as a change to carry over to a file. The quote is located by matchers, strictest first, and
 * only the difference is written. An edit that could mean two things is refused with a report for the model.
 */
import {
  type Attempt,
  type Edit,
  exactly,
  explainMiss,
  loosely,
  type Matcher,
  withHost,
} from "./internal/locate/attempt.ts"
import { languageOf } from "./internal/lexical/languages.ts"
import { type LongerWord, longerWordsAt } from "./internal/explain/longerWords.ts"
import { alreadyApplied, noChange, onlyEndings, type Refusal } from "./internal/explain/report.ts"
import { Source } from "./internal/source/source.ts"
import { take } from "./internal/source/text.ts"
import { spliced } from "./internal/track/carry.ts"
import { reconcileAll } from "./internal/track/everywhere.ts"
import { asRepeat } from "./internal/track/repeat.ts"
import { historyOf, reconcile, type Trial, versionsTried } from "./internal/track/views.ts"
import { fail, type Outcome, succeed } from "./Outcome.ts"
import { type Splice, toLf } from "./TextFile.ts"

export type { LongerWord, Matcher, Refusal }

/** An edit as a model sends it, with any line endings. `oldString` must not be empty. */
export interface Request {
  readonly oldString: string
  readonly newString: string
  readonly replaceAll?: boolean | undefined
}

/** What is known about the file besides its text. */
export interface Options {
  /** Only its name is used, to tell the language. */
  readonly path: string
  /** The LF versions of the file that the session saw. The first that holds a quote is taken for its source. */
  readonly seen?: (() => Iterable<string>) | undefined
  /** The host's own matchers, tried after the built-in ones. */
  readonly matchers?: ReadonlyArray<Matcher> | undefined
}

/** An edit that landed. */
export interface Applied {
  readonly splices: ReadonlyArray<Splice>
  /** The matcher that found the place: `"exact"`, unless something was forgiven. */
  readonly matcher: string
  /** What was forgiven, as short noun phrases such as "indentation". */
  readonly forgiven: ReadonlyArray<string>
  readonly replacements: number
  /** The words and numbers of which `replaceAll` replaced only a part. */
  readonly longerWords: ReadonlyArray<LongerWord>
}

/** Works out the splices that an edit means in `text`, which has LF endings. */
export function apply(text: string, request: Request, options: Options): Outcome<Applied, Refusal> {
  const edit = {
    oldText: toLf(request.oldString),
    newText: toLf(request.newString),
    replaceAll: request.replaceAll ?? false,
  }
  if (edit.oldText === edit.newText) return fail(request.oldString === request.newString ? noChange : onlyEndings)
  if (edit.oldText === "")
    return fail({ reason: "unsafe", message: "The old text is empty. Quote the text to replace." })

  const source = new Source(text, languageOf(options.path, text))
  const seen = take(options.seen?.() ?? [], versionsTried)
  const landed = locate(source, edit, seen, options.matchers) ?? fail(explainMiss(source, edit))
  if (!landed.ok) return landed
  const { splices, matcher, forgiven, places } = landed.value
  if (splices.length === 0 && places[0]) return fail(alreadyApplied(source, places[0]))
  const repeat = asRepeat(seen, source, {
    result: () => resultOf(text, splices),
    replay(earlier) {
      const then = locate(new Source(earlier, source.language), edit, [])
      return then?.ok ? resultOf(earlier, then.value.splices) : undefined
    },
  })
  if (repeat) return fail(repeat)
  const longerWords = edit.replaceAll ? longerWordsAt(source, places) : []
  return succeed({ splices, matcher, forgiven, replacements: places.length, longerWords })
}

const resultOf = (text: string, splices: ReadonlyArray<Splice>) =>
  spliced({ text }, splices, { start: 0, end: text.length })

function locate(
  source: Source,
  edit: Edit,
  seen: ReadonlyArray<string>,
  matchers: ReadonlyArray<Matcher> = [],
): Attempt {
  const exact = exactly(source, edit)
  if (exact?.ok === false && exact.error.reason === "ambiguous") return exact
  const found = exact ?? loosely(source, edit)
  const history = historyOf(seen, source)
  const trial: Trial = ({ source }, loose) => exactly(source, edit) ?? (loose ? loosely(source, edit) : undefined)
  return edit.replaceAll
    ? reconcileAll(history, edit, found, trial)
    : (reconcile(history, found, trial) ?? withHost(source, edit, matchers))
}
