/** The lines of a unified diff that say which file changes, with git's additions. */
import { succeed } from "../../../Outcome.ts"
import { unquote } from "../../gitName.ts"
import { malformed, type Parsed } from "../model.ts"
import { startsFileNames } from "./source.ts"

export interface FileHeader {
  /** Each is absent on the side where the file does not exist. */
  readonly from: string | undefined
  readonly to: string | undefined
  readonly copy: boolean
  /** Permission bits, if they are new. */
  readonly mode: number | undefined
  readonly symlink: boolean
  /** The abbreviated content ids of the `index` line. */
  readonly blobs: { readonly before: string; readonly after: string } | undefined
  /** The index of the first line after it. */
  readonly next: number
}

const gitField =
  /^(old mode|new mode|new file mode|deleted file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.*)$/s

export function readFileHeader(lines: ReadonlyArray<string>, start: number): Parsed<FileHeader> {
  const gitNames = /^diff --git (.*)$/s.exec(lines[start] ?? "")?.[1]
  const fields = new Map<string, string>()
  let next = start
  if (gitNames !== undefined) {
    for (next++; ; next++) {
      const [, key, value = ""] = gitField.exec(lines[next] ?? "") ?? []
      if (key === undefined) break
      fields.set(key.replace(/^(?:rename|copy) /, ""), value)
      if (key === "copy to") fields.set("copy", value)
    }
  }
  const named = startsFileNames(lines, next) ? [nameOn(lines[next++] ?? ""), nameOn(lines[next++] ?? "")] : undefined
  const [source, target] = [fields.get("from"), fields.get("to")]
  const isDiffOutput = gitNames !== undefined || lines[start - 1]?.startsWith("diff ") === true
  const [from, to] =
    source !== undefined && target !== undefined
      ? [unquote(source), unquote(target)]
      : settle(named, splitGitNames(gitNames ?? ""), isDiffOutput)

  const [, before, after, sameMode] = /^([0-9a-f]+)\.\.([0-9a-f]+)(?: (\d+))?$/.exec(fields.get("index") ?? "") ?? []
  const newMode = fields.get("new file mode") ?? fields.get("new mode")
  const type = (newMode ?? sameMode ?? fields.get("deleted file mode") ?? "").slice(0, 3)
  if (type === "160") return malformed(start + 1, "a submodule cannot be patched. Leave this section out.")
  if (newMode !== undefined && !/^1[02]0[0-7]{3}$/.test(newMode)) {
    return malformed(start + 1, "the file mode is not known. Use 100644, 100755, or 120000 for a link.")
  }
  return succeed({
    from: fields.has("new file mode") ? undefined : from,
    to: fields.has("deleted file mode") ? undefined : to,
    copy: fields.has("copy"),
    mode: newMode === undefined || type === "120" ? undefined : parseInt(newMode.slice(3), 8),
    symlink: type === "120",
    blobs: before === undefined || after === undefined ? undefined : { before, after },
    next,
  })
}

type Names = ReadonlyArray<string | undefined>

/** The name on a `---` or `+++` line. `diff -N` marks a missing file by the time zero. */
function nameOn(line: string): string | undefined {
  const [name = "", time = ""] = line.slice(4).split("\t")
  const isMissing = name.trim() === "/dev/null" || Date.parse(time) === 0
  return isMissing ? undefined : unquote(line.includes("\t") ? name : name.trim())
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf("/") + 1)

/** The two names after `diff --git`. They may hold spaces, but apart from a rename they are equally long. */
function splitGitNames(text: string): Names | undefined {
  const middle = (text.length - 1) / 2
  const [from, to] = [unquote(text.slice(0, middle)), unquote(text.slice(middle + 1))]
  return text[middle] === " " && withoutPrefix(from) === withoutPrefix(to) ? [from, to] : undefined
}

/** Takes off `a/` and `b/`, or whatever folders a diff program compared, and sees through backups and a lone prefix. */
function settle(named: Names | undefined, gitNames: Names | undefined, isDiffOutput: boolean): Names {
  const names = named ?? gitNames ?? []
  const [from, to] = gitNames ?? names
  const hasPrefixes =
    ((from?.startsWith("a/") ?? true) && (to?.startsWith("b/") ?? true)) ||
    (isDiffOutput && from !== to && withoutPrefix(from ?? "") === withoutPrefix(to ?? ""))
  const [old, now] = hasPrefixes ? names.map((name) => (name === undefined ? name : withoutPrefix(name))) : names
  if (old === undefined || now === undefined) return [old, now]
  const isCopyOf = (copy: string, name: string) =>
    copy.startsWith(name) && /^(?:~|\.(?:orig|old|bak|new))$/.test(copy.slice(name.length))
  if (isCopyOf(old, now) || old === `a/${now}`) return [now, now]
  return isCopyOf(now, old) || now === `b/${old}` ? [old, old] : [old, now]
}
