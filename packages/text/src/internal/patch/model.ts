import { fail, type Outcome } from "../../Outcome.ts"

/** One line of a hunk, without its line break. */
export interface Line {
  readonly kind: "keep" | "remove" | "add"
  readonly text: string
}

/** One change within a file, and what the patch says of its place. */
export interface PatchHunk {
  /** Where the hunk starts in the patch, from 1. */
  readonly line: number
  /** As the patch has them: a line of a CRLF file may end in a carriage return. */
  readonly lines: ReadonlyArray<Line>
  /** Lines of the file, each below the last, that the hunk comes after. */
  readonly anchors?: ReadonlyArray<string> | undefined
  /** The line, from 0, at which the patch says that it starts. */
  readonly hint?: number | undefined
  /** What follows its line numbers: the line that opens the function around it. */
  readonly heading?: string | undefined
  /** It reaches the end of the file. */
  readonly atEnd?: boolean | undefined
  /** Whether the file ends in a line break before and after, if the patch speaks of it. */
  readonly finalNewline?: { readonly before: boolean; readonly after: boolean } | undefined
  /** A program wrote it, so its line endings and BOM are meant literally wherever they agree with the file's. */
  readonly verbatim?: boolean | undefined
  /** It may be anywhere in the file as earlier hunks left it, but in one place only. */
  readonly standalone?: boolean | undefined
  /** Git's abbreviated ids of the file's old and new content. */
  readonly blobs?: { readonly before: string; readonly after: string } | undefined
  /** The patch ends here, and may have been cut off. */
  readonly mayBeCut?: boolean | undefined
}

interface Header {
  readonly path: string
  /** Where the section starts in the patch, from 1. */
  readonly line: number
}

interface Attributes {
  /** Permission bits, if the patch sets them. */
  readonly mode?: number | undefined
  /** The path is a symbolic link, and its content is the link's target. */
  readonly symlink?: boolean | undefined
}

/** Creates a file where there is none. */
export interface Add extends Header, Attributes {
  readonly kind: "add"
  readonly content: string
  /** The content, if it is not UTF-8. */
  readonly bytes?: Uint8Array | undefined
  /** A program wrote the patch, so the content needs no restyling. */
  readonly verbatim?: boolean | undefined
}

/** Removes a file. The hunks, if any, are what the patch says that it holds: by their lines, or else by `blobs`. */
export interface Delete extends Header {
  readonly kind: "delete"
  readonly hunks: ReadonlyArray<PatchHunk>
}

/** Changes a file's content, name or mode. */
export interface Update extends Header, Attributes {
  readonly kind: "update"
  readonly hunks: ReadonlyArray<PatchHunk>
  readonly moveTo?: string | undefined
  /** With `moveTo`: the original stays as it is. */
  readonly copy?: boolean | undefined
  /** A missing file counts as an empty one. */
  readonly createIfMissing?: boolean | undefined
}

/** What a patch does to one file. Each section applies to the files as the sections before it left them. */
export type Section = Add | Delete | Update

/** Why a patch cannot be read. The message is worded to follow "Invalid patch at line 7: ". */
export interface ParseError {
  readonly reason: "malformed" | "limit"
  readonly message: string
  readonly line?: number | undefined
}

export type Parsed<A> = Outcome<A, ParseError>

export const malformed = (line: number, problem: string): Parsed<never> =>
  fail({ reason: "malformed", line, message: problem })

export const excerpt = (text: string): string => JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text)

const kinds = new Map<string, Line["kind"]>([
  // Editors and models drop the space of a blank context line.
  ["", "keep"],
  [" ", "keep"],
  ["-", "remove"],
  ["+", "add"],
])

/** A line of a hunk, if it has one of the prefixes. */
export function hunkLine(text: string): Line | undefined {
  const kind = kinds.get(text.charAt(0))
  return kind === undefined ? undefined : { kind, text: text.slice(1) }
}

export const oldSide = (lines: ReadonlyArray<Line>): string[] =>
  lines.filter(({ kind }) => kind !== "add").map(({ text }) => text)

export const newSide = (lines: ReadonlyArray<Line>): string[] =>
  lines.filter(({ kind }) => kind !== "remove").map(({ text }) => text)

export const onlyAdds = ({ lines }: PatchHunk): boolean => lines.every(({ kind }) => kind === "add")

/** A hunk that changes nothing only leads up to the next. */
export const onlyLeads = ({ lines }: Pick<PatchHunk, "lines">): boolean => lines.every(({ kind }) => kind === "keep")

export function joinLines(lines: ReadonlyArray<string>, finalNewline = true): string {
  return lines.join("\n") + (finalNewline && lines.length > 0 ? "\n" : "")
}

/** What an `@@` line says: line numbers, an anchor, or nothing. */
export function hunkHeader(text: string): { hint?: number; counts?: { old: number; now: number }; anchor?: string } {
  const numbers = /^@@ *-(\d+)(?:,(\d+))? +\+\d+(?:,(\d+))?(?: |@|$)/.exec(text)
  if (numbers !== null) {
    const [, start = "1", old = "1", now = "1"] = numbers
    // A range without lines names the line before it.
    return { hint: Math.max(0, Number(start) - (Number(old) > 0 ? 1 : 0)), counts: { old: +old, now: +now } }
  }
  const anchor = text.trimEnd().replace(/^@@ ?/, "").replace(/ ?@@$/, "")
  return /^[\s.…]*$/.test(anchor) || /^-[\w,.]+ \+[\w,.]+$/.test(anchor) ? {} : { anchor }
}
