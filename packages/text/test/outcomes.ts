import { expect } from "vitest"

export function valueOf(outcome) {
  expect(outcome.error).toBeUndefined()
  return outcome.value
}

export function errorOf(outcome) {
  expect(outcome.ok).toBe(false)
  return outcome.error
}

export const spliced = (text, splices) =>
  splices.reduceRight((result, splice) => result.slice(0, splice.start) + splice.text + result.slice(splice.end), text)
