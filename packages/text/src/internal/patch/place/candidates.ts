/** Narrows the search for a hunk that has no rare word, so that thousands of such hunks do not each read the file. */
import type { LineEdit } from "../../source/change.ts"
import { type Anchor, beforeComment, common } from "../../locate/locate.ts"
import type { LooseMatcher } from "../../locate/matchers.ts"
import type { Source } from "../../source/source.ts"
import { indentOf } from "../../source/text.ts"
import { indexLines } from "../../lines.ts"

type Index = ReturnType<typeof indexLines>

const indexes = new WeakMap<Source, Map<LooseMatcher | undefined, Index>>()

const keyOf = (line: string, source: Source, matcher: LooseMatcher | undefined): string =>
  matcher ? (matcher.sameIndentation ? indentOf(line) : "") + matcher.key(line, source.language) : line

function indexOf(source: Source, matcher: LooseMatcher | undefined): Index {
  const known = indexes.get(source) ?? new Map<LooseMatcher | undefined, Index>()
  const built = known.get(matcher)
  if (built) return built
  const index = indexLines(source.text, (line) => keyOf(line, source, matcher))
  indexes.set(source, known.set(matcher, index))
  return index
}

/** The lines that equal the hunk's rarest line, for a matcher or exactly, unless `byWord` has few enough. */
export function candidates(source: Source, change: LineEdit, byWord: Anchor, matcher?: LooseMatcher): Anchor {
  const lineAt = (index: number) => change.before[index] ?? ""
  const anchorAt = (index: number) => ({
    index,
    lines: indexOf(source, matcher).get(keyOf(lineAt(index), source, matcher)) ?? [],
  })
  if (change.filled.length === 0) return matcher ? byWord : anchorAt(1)
  if (byWord.lines.length < common) return byWord
  const mayDiffer = (index: number) =>
    matcher?.forgivesComments && change.kept.has(index) && beforeComment(lineAt(index), source) !== lineAt(index)
  return change.filled
    .filter((index) => !mayDiffer(index))
    .map(anchorAt)
    .reduce<Anchor>((best, anchor) => (anchor.lines.length < best.lines.length ? anchor : best), byWord)
}
