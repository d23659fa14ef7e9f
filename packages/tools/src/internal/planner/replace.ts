/** One `old_string` to `new_string` edit, for `edit` and `multi_edit`. */
import * as Edit from "@emend/text/Edit"
import { toLf, toLfFor } from "@emend/text/TextFile"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { AmbiguousMatch, EditRefused, NoMatch } from "../../ToolError.ts"
import { Access } from "../access/access.ts"
import { parseJson } from "../session/input.ts"
import { isNotebook } from "../read/format.ts"
import { optional, required } from "../../Tool.ts"
import { listed, quantity } from "../words.ts"
import { Seen } from "../seen/seen.ts"
import { Workspace } from "../workspace/workspace.ts"
import { matchOptions, putSplices, putWhole } from "./content.ts"
import { contentAt, existing, locate } from "./files.ts"
import { mayEdit } from "./requireRead.ts"
import { type Slot, textAt, textIn } from "./slot.ts"

export const replacementFields = {
  old_string: required(Schema.String, "The text to replace: the least that is unique, usually two to four lines"),
  new_string: required(Schema.String, "What replaces it"),
  replace_all: optional(Schema.Boolean, "Replace every occurrence"),
}

export type Replacement = Schema.Struct<typeof replacementFields>["Type"] & { readonly file_path: string }

/** A notebook is shown as cells, so quotes and line numbers mean nothing in its JSON. Broken JSON is mended as text. */
export const refuseNotebook = (slot: Slot, item?: number): Effect.Effect<void, EditRefused> => {
  const text = isNotebook(slot.path) ? (textIn(slot)?.text ?? "") : undefined
  if (text === undefined || (text !== "" && Option.isNone(parseJson(text)))) return Effect.void
  const report = "This is a notebook. Change it with notebook_edit."
  return Effect.fail(new EditRefused({ path: slot.name, item, report }))
}

/** Such text can never match, however well it is quoted. */
const UNFIT =
  "\nSome of the file's bytes are not valid in its encoding. Quote only ASCII, or have the user name it under `encodings`."

const explain = Effect.fnUntraced(function* (
  refusal: Edit.Refusal,
  quote: string,
  slot: Slot,
  item: number | undefined,
) {
  const [seen, workspace, { visible }] = [yield* Seen, yield* Workspace, yield* Access]
  const isUnfit = refusal.reason === "no-match" && textIn(slot)?.fits === false && /\P{ASCII}/u.test(quote)
  const common = { path: slot.name, item, report: refusal.message + (isUnfit ? UNFIT : "") }
  if (refusal.reason === "ambiguous") return yield* new AmbiguousMatch({ ...common, lines: refusal.lines })
  if (refusal.reason !== "no-match") return yield* new EditRefused(common)
  const { alreadyApplied, nearestLine } = refusal
  const eligible = (path: string) => path !== slot.path && visible(path)
  const other = alreadyApplied ? undefined : yield* seen.fileWith(toLf(quote), eligible)
  return yield* new NoMatch({ ...common, alreadyApplied, nearestLine, foundIn: other && workspace.display(other) })
})

/** The slot that was changed, and in how many places. */
export interface Replaced extends Pick<Edit.Applied, "replacements" | "longerWords"> {
  readonly slot: Slot
}

/** What a model cannot know of its own `replace_all` edits. */
export const summaryOf = (all: ReadonlyArray<Replaced>): string => {
  const counts = all.map(({ replacements }) => replacements)
  const total = quantity(
    counts.reduce((sum, count) => sum + count),
    "occurrence",
  )
  const words = all.flatMap(({ slot, longerWords }) =>
    longerWords.map(({ word, line }) => `${word} (${slot.name}:${line})`),
  )
  return (
    `Replaced ${total}${counts.length > 1 ? ` (${listed(counts.map(String), "and", 100)})` : ""}.` +
    (words.length > 0 ? ` That also changed part of ${listed(words, "and", 30)}. Check that you meant to.` : "")
  )
}

export const planReplacement = Effect.fnUntraced(function* (
  { file_path, old_string, new_string, replace_all }: Replacement,
  item?: number,
) {
  const slot =
    old_string === "" ? yield* contentAt(yield* locate(file_path, { lookalike: true })) : yield* existing(file_path)
  const refuse = (report: string) => new EditRefused({ path: slot.name, item, report })
  yield* refuseNotebook(slot, item)
  const text = slot.now.kind === "absent" ? "" : (yield* textAt(slot)).text

  if (old_string === "") {
    if (text !== "") return yield* refuse("old_string is empty, but the file is not. Quote the text to replace.")
    if (new_string === "")
      return yield* refuse("old_string and new_string are both empty. Use write for an empty file.")
    yield* putWhole(slot, new_string)
    return { slot, replacements: 1, longerWords: [] }
  }

  yield* mayEdit(slot)
  const file = yield* textAt(slot)
  const [oldString, newString] = [toLfFor(file, old_string), toLfFor(file, new_string)]
  // Strings that differ only in their endings go as they were sent, so that the refusal can say so.
  const request =
    toLf(old_string) === toLf(new_string)
      ? { oldString: old_string, newString: new_string }
      : { oldString, newString, replaceAll: replace_all }
  const outcome = Edit.apply(text, request, yield* matchOptions(slot))
  if (!outcome.ok) return yield* explain(outcome.error, old_string, slot, item)
  const { splices, matcher, forgiven, replacements, longerWords } = outcome.value
  yield* putSplices(slot, splices, { matchers: [matcher], forgiven })
  return { slot, replacements, longerWords }
})
