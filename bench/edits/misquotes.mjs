// Kinds of edit, each a function from a scene to a case.
import { edited, fileWith, indentOf, isBlank, isComment, quoted, WORD } from "./scene.mjs"

const eachLine = (alter) => (lines) => lines.map((line) => (isBlank(line) ? line : alter(line)))
const margin = (scene) => Math.min(...scene.lines.filter((line) => !isBlank(line)).map((line) => indentOf(line).length))
const indentedWith = (pattern, lines) => lines.every((line) => isBlank(line) || pattern.test(indentOf(line)))
const usesSpaces = (scene) => indentedWith(/^ *$/, scene.lines)
const usesTabs = (scene) => indentedWith(/^\t*$/, scene.lines)
const usesFours = (scene) => indentedWith(/^( {4})*$/, scene.all)
const isProse = (line) => isComment(line) && /^\W+\w+ \w+ \w+/.test(line)
const dedent = (scene) => eachLine((line) => line.slice(margin(scene)))
const tabsToSpaces = eachLine((line) => line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length)))

/** Only a case that an exact search cannot find tests forgiveness. */
const inexact = (made) => !made.before.includes(made.old_string) && made
const misquoted = (scene, misquote) => inexact(quoted(scene, misquote))
const withEndings = (made, convert) => ({ ...made, before: convert(made.before), after: convert(made.after) })

/** The request is faithful to the scene, but on disk one unchanged line of the window differs. */
function alteredOnDisk(scene, suits, alter) {
  const { lines, at, replacement } = scene
  const index = lines.findIndex((line, i) => i !== at && i > 0 && i < lines.length - 1 && suits(line))
  if (index < 0) return undefined
  const onDisk = lines.with(index, alter(lines[index]))
  const after = fileWith(scene, onDisk.toSpliced(at, 1, ...replacement))
  return inexact({ ...quoted(scene), before: fileWith(scene, onDisk), after })
}

/** The scene, with a change that puts its line in a new block. */
function nested(scene, unit) {
  const line = scene.lines[scene.at]
  return { ...scene, replacement: [`${indentOf(line)}if (enabled):`, unit + line] }
}

export const faithful = {
  Exact: (scene) => quoted(scene),
  "`$&` in the new text": (scene) =>
    quoted({ ...scene, replacement: [scene.lines[scene.at].replace(WORD, (word) => `${word}$&$$`)] }),
  "CRLF file": (scene) => withEndings(quoted(scene), (text) => text.replaceAll("\n", "\r\n")),
  "Mixed line endings": (scene) => scene.start > 10 && withEndings(quoted(scene), (text) => text.replace("\n", "\r\n")),
}

export const misquotes = {
  "Trailing spaces dropped": (scene) =>
    alteredOnDisk(
      scene,
      (line) => !isBlank(line),
      (line) => `${line}  `,
    ),
  Dedented: (scene) => usesSpaces(scene) && misquoted(scene, dedent(scene)),
  "Dedented, new block": (scene) => usesFours(scene) && misquoted(nested(scene, "    "), dedent(scene)),
  "Over-indented": (scene) =>
    usesSpaces(scene) &&
    misquoted(
      scene,
      eachLine((line) => `    ${line}`),
    ),
  "Spaces for tabs": (scene) => usesTabs(scene) && misquoted(scene, tabsToSpaces),
  "Half the indent width": (scene) =>
    usesFours(scene) &&
    misquoted(
      scene,
      eachLine((line) => line.slice(indentOf(line).length / 2)),
    ),
  "Curly quotes straightened": (scene) =>
    alteredOnDisk(
      scene,
      (line) => isProse(line) && /\w'\w/.test(line),
      (line) => line.replace(/(\w)'(\w)/, "$1\u2019$2"),
    ),
  "No-break space as a space": (scene) =>
    alteredOnDisk(scene, isProse, (line) => line.replace(/(\w) (\w)/, "$1\u00A0$2")),
  "Doubled escapes": (scene) =>
    !scene.lines.join("").includes("\\") && misquoted(scene, (lines) => [lines.join("\\n").replaceAll('"', '\\"')]),
  "Line numbers copied": (scene) =>
    misquoted(scene, (lines) => lines.map((line, i) => `${scene.start + i + 1}\t${line}`)),
  // Beside the changed line, it would be unclear on which side of a dropped blank line an added one belongs.
  "Blank lines dropped": (scene) =>
    !scene.lines.slice(Math.max(0, scene.at - 1), scene.at + 2).some(isBlank) &&
    misquoted(scene, (lines) => lines.filter((line) => !isBlank(line))),
  "Comment misquoted": (scene) =>
    scene.lines.length >= 5 && alteredOnDisk(scene, isProse, (line) => line.replace(/(\w+ \w+) /, "$1 also ")),
}

export const mustRefuse = {
  "Two exact places": (scene) => ({ ...quoted(scene), before: `${scene.text}\n${scene.lines.join("\n")}\n` }),
  "Two loose places": (scene) => {
    const twin = eachLine((line) => `  ${line}`)(scene.lines).join("\n")
    const made = quoted(
      scene,
      eachLine((line) => `       ${line}`),
    )
    return usesSpaces(scene) && inexact({ ...made, before: `${scene.text}\n${twin}\n` })
  },
  "Target line changed since": (scene) => {
    const theirs = scene.lines[scene.at].replace(/(?<![\w.])\d+(?![\w.])/, (digits) => String(Number(digits) + 7))
    return inexact({ ...quoted(scene), before: fileWith(scene, scene.lines.with(scene.at, theirs)) })
  },
  "Invented middle": (scene) => {
    const other = scene.another()
    if (scene.text.includes(other.lines[other.at].trim())) return undefined
    const framed = (middle) => [scene.lines[0], ...middle, scene.lines.at(-1)].join("\n")
    return { before: scene.text, old_string: framed(other.lines), new_string: framed(edited(other)) }
  },
  "Sent twice": (scene) => {
    const made = quoted(scene)
    return inexact({ ...made, before: made.after })
  },
}
