// The file was read, Prettier then rewrote it, and the edit quotes what was read.
import { pathToFileURL } from "node:url"
import { installed } from "../support/project.mjs"
import { isComment, quoted } from "./scene.mjs"

const prettier = await import(pathToFileURL(installed("packages/feedback", "prettier/index.mjs")).href)

const rewrittenWith = (style) => async (scene) => {
  if (scene.extension !== ".js" || scene.text.length > 12_000 || scene.lines.some(isComment)) return undefined
  const made = quoted({ ...scene, replacement: [scene.lines[scene.at].replace(/[A-Za-z_]{4,}(?=[.(,)])/, "$&_next")] })
  if (made.old_string === made.new_string) return undefined

  // Text that does not parse gives undefined, which equals no expected result.
  const format = (text) =>
    prettier.format(text, { parser: "babel", objectWrap: "collapse", ...style }).catch(() => undefined)
  const [before, after] = [await format(scene.text), await format(made.after)]
  if (!before || !after || before.includes(made.old_string)) return undefined
  return { ...made, seen: scene.text, before, after, format }
}

export const stale = {
  "Prettier's defaults": rewrittenWith({}),
  "Prettier, 50 columns": rewrittenWith({ printWidth: 50, semi: false, singleQuote: true }),
}
