import * as Edit from "../src/Edit.ts"

export const spliced = (text, splices) =>
  splices.reduceRight((result, splice) => result.slice(0, splice.start) + splice.text + result.slice(splice.end), text)

/** The edited text, or the refusal. */
export function edit(path, text, oldString, newString, { replaceAll = false, seen = [], matchers = [] } = {}) {
  const outcome = Edit.apply(text, { oldString, newString, replaceAll }, { path, seen: () => seen, matchers })
  return outcome.ok ? spliced(text, outcome.value.splices) : outcome.error
}
