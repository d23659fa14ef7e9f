/** Finds private keys and provider tokens in the lines that a change adds. */
import type { Hunk } from "@emend/text/Diff"
import * as Effect from "effect/Effect"
import type { Check, Finding } from "../../ports/Guard.ts"
import { mayHoldSecret, type Secret } from "./secretKinds.ts"

const FINDINGS = 100

/** A hunk's new side. Its context is there because a key's body may be added between markers that already stand. */
const newSide = (hunk: Hunk) => {
  const lines = hunk.lines.filter((line) => line.startsWith("+") || line.startsWith(" "))
  return { lines, text: lines.map((line) => line.slice(1)).join("\n") }
}

/** The index of the first added line that each secret touches. `found` is in the order of the text. */
function* onAddedLines(lines: ReadonlyArray<string>, found: ReadonlyArray<Secret>) {
  let index = 0
  let start = 0
  // The sign at the start of each line counts for the line break at its end.
  const length = () => lines[index]?.length ?? Infinity
  for (const secret of found) {
    for (; start + length() <= secret.start; index++) start += length()
    const spanned = lines.slice(index, index + secret.text.split("\n").length)
    const offset = spanned.findIndex((line) => line.startsWith("+"))
    if (offset >= 0) yield { secret, index: index + offset }
  }
}

export const secrets: Check = Effect.fnUntraced(function* ({ absolutePath, before, hunks }) {
  const findings: Array<Finding> = []
  for (const hunk of hunks) {
    const { lines, text } = newSide(hunk)
    if (!mayHoldSecret(text)) continue
    const found = yield* Effect.promise(async () => (await import("./secretScan.ts")).scan(absolutePath, text))
    for (const { secret, index } of onAddedLines(lines, found)) {
      if (before !== undefined && secret.parts.every((part) => before.includes(part))) continue
      findings.push({
        line: hunk.newStart + index,
        problem: `this adds ${secret.kind}. Read it from the environment or a secret store, or write a placeholder.`,
        conceal: secret.parts.join("\n"),
      })
      if (findings.length === FINDINGS) return findings
    }
  }
  return findings
})
