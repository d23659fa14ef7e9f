// The generated files and requests that the timed sections share.
import { join } from "node:path"
import { put } from "./scratch.mjs"

export const range = (length) => Array.from({ length }, (_, index) => index)
export const statement = (n) => `value_${n} = compute(input_${n}, ${n % 97})`
export const lines = (length) =>
  range(length)
    .map((n) => `    ${statement(n)}\n`)
    .join("")

const changing = (old_string) => ({ old_string, new_string: old_string.replace("compute", "recompute") })
const quote = (length, indent) =>
  range(5)
    .map((n) => indent + statement(Math.floor(length * 0.9) + n))
    .join("\n")

/** Requests that quote five lines near the end of `lines(length)`. */
export const exactEdit = (length) => changing(quote(length, "    "))
export const looseEdit = (length) => changing(quote(length, "\t"))
export const missingEdit = (length) => changing(quote(length, "    ").replaceAll("input", "absent"))

/** Files of 2 KB in up to 200 folders. One in 400 is Markdown, and each ends with its own mark. */
export function putTree(root, files) {
  const body = lines(50)
  for (const n of range(files))
    put(root, `tree-${files}/d${n % 40}/e${n % 25}/f${n}.${n % 400 ? "txt" : "md"}`, `${body}mark_${n}\n`)
  return join(root, `tree-${files}`)
}

/** Files of 500 lines, no two alike, since equal content would be checkpointed only once. */
export function putFiles(root, folder, files) {
  const body = lines(500)
  return range(files).map((n) => put(root, `${folder}/f${n}.txt`, `${folder} ${n}\n${body}`))
}

/** A patch that changes one line in each file of `putFiles`. */
export function patchFor(paths) {
  const sections = paths.map((path) => `*** Update File: ${path}\n@@\n-    ${statement(250)}\n+    changed\n`)
  return `*** Begin Patch\n${sections.join("")}*** End Patch\n`
}
