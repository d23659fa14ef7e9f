/** What `.editorconfig` files say about the bytes of a new file. @unstable */
import { matchesGlob } from "./internal/editorConfigGlob.ts"
import type * as TextFile from "./TextFile.ts"

/** A style for `TextFile.create`, and whether the file should end in a line break. */
export interface Style extends TextFile.Style {
  readonly finalNewline?: boolean | undefined
}

/** The text of an `.editorconfig` file and the folder that holds it. */
export interface Source {
  readonly folder: string
  readonly text: string
}

const meanings = new Map<string, Style>([
  ["charset=utf-8", { encoding: "utf-8", bom: false }],
  ["charset=utf-8-bom", { encoding: "utf-8", bom: true }],
  // Without a BOM nothing would tell the next reader that the file is UTF-16.
  ["charset=utf-16le", { encoding: "utf-16le", bom: true }],
  ["charset=utf-16be", { encoding: "utf-16be", bom: true }],
  ["charset=latin1", { encoding: "latin1", bom: false }],
  ["end_of_line=lf", { ending: "\n" }],
  ["end_of_line=crlf", { ending: "\r\n" }],
  ["end_of_line=cr", { ending: "\r" }],
  ["insert_final_newline=true", { finalNewline: true }],
  ["insert_final_newline=false", { finalNewline: false }],
])

function read({ folder, text }: Source, path: string): { isRoot: boolean; settings: Map<string, string> } {
  const relative = path.slice(folder.length).replaceAll("\\", "/").replace(/^\//, "")
  const settings = new Map<string, string>()
  let isRoot = false
  let applies: boolean | undefined
  for (const line of text.split("\n").map((each) => each.trim())) {
    if (line.startsWith("[") && line.endsWith("]")) {
      applies = matchesGlob(line.slice(1, -1), relative)
      continue
    }
    const [key = "", value = ""] = line.split(/[=#;]/, 2).map((part) => part.trim().toLowerCase())
    if (applies === undefined && key === "root") isRoot = value === "true"
    else if (applies) settings.set(key, value)
  }
  return { isRoot, settings }
}

/** The style for `path`, from the files in the folders above it, nearest first. Unknown values count as unset. */
export function styleFor(path: string, files: ReadonlyArray<Source>): Style {
  let settings = new Map<string, string>()
  for (const file of files) {
    const farther = read(file, path)
    settings = new Map([...farther.settings, ...settings])
    if (farther.isRoot) break
  }
  return [...settings].reduce<Style>((style, [key, value]) => ({ ...style, ...meanings.get(`${key}=${value}`) }), {})
}
