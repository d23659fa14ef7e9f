// Runs one case through an editor, and judges the file that is left.
import { readFileSync } from "node:fs"
import { put } from "../support/scratch.mjs"

/** Drops line endings, blank lines, spacing after the indentation, and the curl of apostrophes. */
const tidied = (text) =>
  text
    .replaceAll("\u2019", "'")
    .split("\n")
    .map((line) => line.trimEnd().replace(/(?<=\S)\s+/g, " "))
    .filter(Boolean)
    .join("\n")

export async function verdictOf(editor, root, { name, applies, seen, before, old_string, new_string, after, format }) {
  if (seen) await editor.read?.(put(root, name, seen))
  const path = put(root, name, before)
  const ok = await editor.edit({ path, old_string, new_string })
  const found = readFileSync(path, "utf8")
  if (!ok || !applies) return !ok && found === before ? "refused" : "wrong"
  if (format) return (await format(found)) === after ? "right" : "wrong"
  if (found === after) return "right"
  return tidied(found) === tidied(after) ? "untidy" : "wrong"
}
