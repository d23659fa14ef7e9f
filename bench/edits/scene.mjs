// A scene is a real source file, a window of its lines, and one change to one line of the window.
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { installed } from "../support/project.mjs"

const SOURCES = [
  [".", "effect/src", ".ts"],
  [".", "diff/libesm", ".js"],
  [".", "picomatch/lib", ".js"],
  [".", "vitest/dist", ".js"], // Indented with tabs.
  ["packages/feedback", "pyright/dist/typeshed-fallback/stdlib", ".pyi"],
]

export const WORD = /[A-Za-z_]{4,}/
export const indentOf = (line) => line.match(/^[ \t]*/)[0]
export const isBlank = (line) => line.trim() === ""
export const isComment = (line) => /^\s*(\/\/|\/?\*|#)/.test(line)
const squeeze = (text) => text.replace(/\s+/g, "")

/** For each source, its plain LF files of 2 to 40 KB. */
export const loadCorpus = () =>
  SOURCES.map(([workspace, path, extension]) => {
    const folder = installed(workspace, path)
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .map((name) => name.replaceAll("\\", "/"))
      .filter((name) => name.endsWith(extension))
      .toSorted()
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .filter((text) => text.length > 2_000 && text.length < 40_000 && !/[\r\f\0\uFFFD\uFEFF]|^.{300}/m.test(text))
      .map((text) => ({ extension, text, all: text.split("\n"), squeezed: squeeze(text) }))
  })

export function random(seed) {
  let state = seed
  function below(bound) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * bound)
  }
  return { below, pick: (items) => items[below(items.length)] }
}

/** Draws until the window and its changed line are each unique in the file, whitespace aside. */
export function drawScene(corpus, rng) {
  for (;;) {
    const file = rng.pick(rng.pick(corpus))
    const size = 3 + rng.below(10)
    const start = rng.below(file.all.length - size)
    const lines = file.all.slice(start, start + size)
    const at = rng.below(size)
    const line = lines[at]
    if (!WORD.test(line) || isComment(line) || isBlank(lines[0]) || isBlank(lines.at(-1))) continue
    if (squeeze(lines.join("")).length < 60 || file.squeezed.split(squeeze(line)).length !== 2) continue
    const renamed = line.replace(WORD, "$&_next").trimEnd()
    const added = `${indentOf(line)}checked_${rng.below(1000)} = 1`
    const replacement = rng.pick([[renamed], [renamed], [renamed, added], [added, renamed]])
    return { ...file, start, lines, at, replacement, another: () => drawScene(corpus, rng) }
  }
}

export const edited = (scene) => scene.lines.toSpliced(scene.at, 1, ...scene.replacement)

/** The file's text with other lines in place of the window. */
export const fileWith = (scene, window) => scene.all.toSpliced(scene.start, scene.lines.length, ...window).join("\n")

/** The case for a scene. Both strings of the request pass through `misquote`. */
export const quoted = (scene, misquote = (lines) => lines) => ({
  before: scene.text,
  old_string: misquote(scene.lines).join("\n"),
  new_string: misquote(edited(scene)).join("\n"),
  after: fileWith(scene, edited(scene)),
})

/** Up to `wanted` cases of one kind. `make` gives nothing for a scene that does not suit it. */
export async function drawCases(make, corpus, rng, wanted) {
  const cases = []
  for (let tries = 0; cases.length < wanted && tries < wanted * 1_000; tries++) {
    const scene = drawScene(corpus, rng)
    const made = await make(scene)
    if (made) cases.push({ extension: scene.extension, ...made })
  }
  return cases
}
