/** The ripgrep backend, for the bundled binary and for one on PATH. */
import * as SideBySide from "@emend/fs-service/SideBySide"
import * as Effect from "effect/Effect"
import { InvalidSearch } from "../../SearchError.ts"
import { type Area, type Backend, type Files, type Found, type Query, vcsFolders } from "../backend.ts"
import { width } from "../excerpt.ts"
import { batches, failure, type Program, run, runForText, type Spawner, versionOf } from "../program.ts"
import { isWildcard, tokenize } from "../regex/tokenize.ts"
import { withinLine } from "../regex/withinLine.ts"
import { countParser, LineParser, pathParser } from "./ripgrepOutput.ts"
import { hasOnlyCr, scanFiles } from "./scanFiles.ts"

/** Without `--no-mmap`, a large file counts as memory in use. */
const always = ["--no-config", "--null", "--with-filename", "--no-mmap", "--color=never"]
const lineFormat = ["--heading", "--line-number", "--no-context-separator"]

interface Ripgrep extends Program {
  /** Its `--debug` log names the files that it skips as binary. */
  readonly logsBinary: boolean
}

export const findRipgrep = Effect.fnUntraced(function* (
  name: "bundled" | "rg",
  command: string,
  fs: Files,
  spawner: Spawner,
) {
  const version = yield* versionOf({ spawner, command })
  if (!version?.startsWith("ripgrep")) return undefined
  const program: Ripgrep = { spawner, command, logsBinary: Number(/\d+/.exec(version)?.[0]) >= 15 }
  return {
    name,
    detail: `${version}, ${command}`,
    list: (area) => list(program, area),
    grep: (area, query, report) => grepAnyEnding(program, fs, area, query, report),
    place: (paths, query) => place(program, paths, query),
    fileType: (type) => fileType(program, type),
  } satisfies Backend
})

function areaArguments(area: Area): Array<string> {
  return [
    "--hidden",
    // The same files give the same answer on every machine, whatever its git settings.
    ...(area.includeIgnored ? ["--no-ignore"] : ["--no-ignore-global", "--no-ignore-exclude", "--no-ignore-messages"]),
    // This flag also lets a `.gitignore` above a repository reach into it.
    ...(area.inRepository ? [] : ["--no-require-git"]),
    ...vcsFolders.map((folder) => `--glob=!${folder}`),
    // A `--glob` that selects files would override the ignore rules; a type does not.
    ...(area.names ? [...area.names.map((name) => `--type-add=wanted:${name}`), "--type=wanted"] : []),
    ...(area.singleThread ? ["--threads=1"] : []),
    ...(area.isFile ? ["--text"] : []),
    "--",
    area.path,
  ]
}

function patternArguments(query: Query, regex = query.regex): Array<string> {
  return [
    // PCRE2 takes over for look-around and back-references.
    "--engine=auto",
    ...(query.ignoreCase ? ["--ignore-case"] : []),
    ...(query.word ? ["--word-regexp"] : []),
    ...(query.crlf ? ["--crlf"] : []),
    ...(query.multiline ? ["--multiline", "--multiline-dotall"] : []),
    "--regexp",
    query.multiline ? regex : withinLine(regex),
  ]
}

const list = Effect.fnUntraced(function* (program: Ripgrep, area: Area, which: ReadonlyArray<string> = ["--files"]) {
  const paths: Array<string> = []
  const parse = pathParser((path) => area.accepts(path, "file") && paths.push(path))
  yield* checkExit(program, area, yield* run(program, [...always, ...which, ...areaArguments(area)], parse))
  return paths
})

/** `mayBeOneLine` is false if the result shows that the file has a line feed, or if its lines do not matter. */
type Report = (found: Found, mayBeOneLine: boolean) => void

const skippedAsBinary = /: ignoring (.*): found binary data at offset \d+$/

/**
 * ripgrep names the files that it skips as binary only in its log; `--binary` would read every one of them to its end.
 * With a type filter it logs each file that it meets, which takes many times longer than a second search for NUL.
 */
function runNamingBinary(program: Ripgrep, area: Area, args: ReadonlyArray<string>, parse: (chunk: Buffer) => void) {
  let inLog = false
  const log = (line: string) => {
    const path = skippedAsBinary.exec(line)?.[1]
    if (path !== undefined) area.reportBinary(path)
    // A message may run over several lines.
    if (line.startsWith("rg: ")) inLog = line.startsWith("rg: DEBUG|")
    return inLog
  }
  if (program.logsBinary && !area.names) return run({ ...program, log }, ["--debug", ...args], parse)
  const withNul = list(program, area, [
    "--files-with-matches",
    "--text",
    "--max-filesize=4M",
    String.raw`--regexp=\x00`,
  ])
  return Effect.tap(run(program, args, parse), () =>
    Effect.map(withNul, (paths) => paths.forEach((path) => area.reportBinary(path))),
  )
}

const grep = Effect.fnUntraced(function* (program: Ripgrep, area: Area, query: Query, report: Report) {
  const accepts = (path: string) => area.accepts(path, "file")
  const search = (output: ReadonlyArray<string>, parse: (chunk: Buffer) => void) =>
    runNamingBinary(
      program,
      area,
      [...always, ...output, ...patternArguments(query), ...areaArguments(area)],
      parse,
    ).pipe(Effect.flatMap((exit) => checkExit(program, area, exit, query)))
  const counted = (path: string, count: number) =>
    accepts(path) && report({ path, count, lines: [] }, query.mode === "count" && count === 1)

  if (query.mode === "files_with_matches") {
    return yield* search(
      ["--files-with-matches"],
      pathParser((path) => counted(path, 1)),
    )
  }
  // With `--multiline`, `--count` and `--max-count` would count matches and not lines.
  if (query.mode === "count" && !query.multiline) return yield* search(["--count"], countParser(counted))

  // ripgrep holds a file's whole output in memory, so both the number and the length of lines are capped.
  const parser = new LineParser(query, {
    columns: false,
    accepts,
    report,
  })
  yield* search(
    [
      ...lineFormat,
      `--before-context=${query.before}`,
      `--after-context=${query.after}`,
      `--max-columns=${4 * width + 4}`,
      "--max-columns-preview",
      ...(query.multiline ? [] : [`--max-count=${query.countUpTo}`]),
    ],
    (chunk) => parser.write(chunk),
  )
  parser.end()
})

/**
 * ripgrep's `.` stops at a byte that is not UTF-8, so `name.*price` would miss a line that has a Latin-1 é between the
 * two. Repeated, it can take bytes in place of characters. PCRE2 lacks that syntax, and gets the pattern as it was.
 */
function grepAcrossStrayBytes(program: Ripgrep, area: Area, query: Query, report: Report) {
  const regex = tokenize(query.regex)
    .map((token, index, tokens) => (isWildcard(token, index, tokens) ? "(?-u:.)" : token.text))
    .join("")
  const asGiven = grep(program, area, query, report)
  if (regex === query.regex) return asGiven
  return Effect.catchTag(grep(program, area, { ...query, regex }, report), "InvalidSearch", () => asGiven)
}

/**
 * To ripgrep, a file whose only line ending is CR is one line. It does know where `^`, `$` and `.` stop in it, so it
 * finds such a file unless the pattern spans lines. The walker's scanner then reads the lines.
 */
const grepAnyEnding = Effect.fnUntraced(function* (
  program: Ripgrep,
  fs: Files,
  area: Area,
  query: Query,
  report: (found: Found) => void,
) {
  const withLoneCr = ["--files-with-matches", String.raw`--regexp=\r(?-u:.)`]
  const doubtful = new Map<string, Found | undefined>()
  if (query.crlf && query.multiline)
    for (const path of yield* list(program, area, withLoneCr)) doubtful.set(path, undefined)
  yield* grepAcrossStrayBytes(program, area, query, (found, mayBeOneLine) => {
    if (query.crlf && (mayBeOneLine || doubtful.has(found.path))) doubtful.set(found.path, found)
    else report(found)
  })
  const again = yield* SideBySide.filter([...doubtful.keys()], (path) =>
    Effect.orElseSucceed(hasOnlyCr(fs, path), () => false),
  )
  for (const path of again) doubtful.delete(path)
  for (const found of doubtful.values()) if (found) report(found)
  if (again.length > 0) yield* scanFiles(fs, area, query, again, report)
})

/** One thread streams its output, so a line of any length can pass by while only the part to show is kept. */
const place = Effect.fnUntraced(function* (program: Ripgrep, paths: ReadonlyArray<string>, query: Query) {
  // For `--column`, ripgrep stores every match in the line. Swallowing the rest of the line leaves just one.
  const regex = query.multiline ? query.regex : `(?:${query.regex}).*`
  const args = [...always, ...lineFormat, "--column", "--threads=1", "--text", `--max-count=${query.keep}`]
  const placed: Array<Found> = []
  for (const batch of batches(paths)) {
    const parser = new LineParser(query, { columns: true, accepts: () => true, report: (found) => placed.push(found) })
    // The exit code is of no interest: a line that is not found again stays cut at its start.
    yield* run(program, [...args, ...patternArguments(query, regex), "--", ...batch], (chunk) => parser.write(chunk))
    parser.end()
  }
  return placed
})

const fileType = Effect.fnUntraced(function* (program: Ripgrep, name: string) {
  const { stdout } = yield* runForText(program, ["--no-config", "--type-list"])
  const line = stdout.split(/\r?\n/).find((line) => line.startsWith(`${name}: `))
  return line?.slice(name.length + 2).split(", ")
})

/** Exit code 2 may come with valid matches. Unreadable files are noted; anything else leaves the answer in doubt. */
const checkExit = Effect.fnUntraced(function* (
  program: Ripgrep,
  area: Area,
  { code, stderr }: { readonly code: number; readonly stderr: string },
  query?: Query,
) {
  if (code <= 1) return
  const complaints = stderr.split(/\r?\n/).map((line) => line.replace(/^rg: /, ""))
  // The last one is empty.
  if (complaints.length > 1) complaints.pop()

  const aboutFiles = complaints.every((line) => line.startsWith(area.path))
  if (code !== 2 || !aboutFiles) {
    if (query && code === 2 && /regex|pattern/i.test(stderr)) {
      const reason = /^error: (.*)/m.exec(stderr)?.[1] ?? complaints[0]
      const problem = `It is not a valid regular expression (${reason}). Escape special characters, or set literal.`
      return yield* new InvalidSearch({ field: "pattern", value: query.given, problem })
    }
    return yield* failure(
      program,
      complaints.find((line) => line && !line.startsWith(area.path)) ?? `exit code ${code}`,
    )
  }

  for (const complaint of complaints) {
    const [, path = complaint, reason = ""] = /^(.*?): ((?:IO error|PCRE2).*|[^:]*)$/.exec(complaint) ?? []
    if (!query || !reason.startsWith("PCRE2")) area.reportUnreadable(path)
    else if (area.accepts(path, "file")) {
      const problem = "It backtracks too much. Avoid nested repeats such as (a+)+, or do without look-around."
      return yield* new InvalidSearch({ field: "pattern", value: query.given, problem })
    }
  }
})
