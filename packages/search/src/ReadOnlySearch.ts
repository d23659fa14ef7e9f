/** Tells a host which shell searches it can allow without asking. */
import { grepOptions, type OptionTable, words } from "./internal/grepOptions.ts"

/**
 * Whether this command is a `grep`, `ugrep`, `rg`, `find` or `bfs` that writes nothing and runs nothing. An option that
 * is not known to be harmless gives `false`. Pass the words as the program gets them, after the shell's expansions;
 * redirections, the environment, and which files may be read are the host's to judge.
 */
export function isReadOnlySearch(argv: ReadonlyArray<string>): boolean {
  const [command, ...args] = argv
  switch (command) {
    case "grep":
    case "egrep":
    case "fgrep":
    case "ugrep":
      return hasOnly(readOnlyGrep, args)
    case "rg":
      return hasOnly(readOnlyRipgrep, args)
    case "find":
    case "bfs":
      return isReadOnlyFind(args)
    default:
      return false
  }
}

const readOnlyGrep: OptionTable = {
  flags: `${grepOptions.flags}Labv0123456789`,
  flagsWithValue: `${grepOptions.flagsWithValue}f`,
  names: [
    ...grepOptions.names,
    ...words("byte-offset files-without-match hidden invert-match no-group-separator null text"),
  ],
  namesWithValue: [...grepOptions.namesWithValue, ...words("binary-files exclude-from file label")],
}

/** `--pre`, `--hostname-bin` and `--search-zip` run programs. */
const readOnlyRipgrep: OptionTable = {
  flags: ".0FHILNPSUabcilnopqsuvwx",
  flagsWithValue: "ABCEMTdefgjmrt",
  names: words(`
    byte-offset case-sensitive column count count-matches crlf files files-with-matches files-without-match
    fixed-strings follow heading hidden ignore-case invert-match json line-number line-regexp max-columns-preview
    multiline multiline-dotall no-config no-filename no-heading no-ignore no-ignore-vcs no-line-number no-messages
    no-require-git null only-matching passthru pcre2 pretty quiet smart-case stats text trim type-list unrestricted
    vimgrep with-filename word-regexp`),
  namesWithValue: words(`
    after-context before-context color context encoding engine file glob iglob ignore-file max-columns max-count
    max-depth max-filesize regexp replace sort sortr threads type type-add type-not`),
}

function hasOnly(table: OptionTable, args: ReadonlyArray<string>): boolean {
  const shortOptions = new RegExp(`^-[${table.flags}]*(?:[${table.flagsWithValue}](.*))?$`, "s")
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? ""
    if (arg === "--") return true
    if (arg.startsWith("--")) {
      const [name = "", value] = arg.slice(2).split("=")
      if (!table.names.includes(name) && !table.namesWithValue.includes(name)) return false
      // Programs differ on whether the next word is the value. If it is, `--` there does not end the options.
      if (value === undefined && table.namesWithValue.includes(name) && args[at + 1]?.startsWith("-")) return false
    } else if (arg.startsWith("-")) {
      const match = shortOptions.exec(arg)
      if (!match) return false
      if (match[1] === "") at++
    }
  }
  return true
}

const findWithoutValue = new Set(
  words(`
    -E -H -L -P -a -and -daystart -depth -empty -executable -false -follow -ls -mount -nogroup -noleaf -not -nouser -o
    -or -print -print0 -prune -quit -readable -true -writable -xdev`),
)

const findWithValue = new Set(
  words(`
    -amin -anewer -atime -cmin -cnewer -ctime -fstype -gid -group -ilname -iname -inum -ipath -iregex -iwholename -links
    -lname -maxdepth -mindepth -mmin -mtime -name -newer -newerat -newerct -newermt -path -perm -printf -regex
    -regextype -samefile -size -type -uid -user -wholename -xtype`),
)

function isReadOnlyFind(args: ReadonlyArray<string>): boolean {
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? ""
    if (findWithValue.has(arg)) at++
    else if (arg.startsWith("-") && !findWithoutValue.has(arg)) return false
  }
  return true
}
