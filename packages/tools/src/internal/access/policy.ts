/** Decides, without I/O, whether an action on a path is allowed, must be asked about, or is denied. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import ignore from "ignore"
import * as Path from "node:path"
import type { Rule, Settings } from "../../Settings.ts"
import { isEnvFile } from "./secrets.ts"

export type Action = Rule["action"]

/** The places that policy knows by name. All are real paths, apart from `aliases`. */
export interface Boundaries {
  readonly roots: ReadonlyArray<string>
  /** The roots as the host spelled them, where that is through a symlink. */
  readonly aliases: ReadonlyArray<string>
  /** What `~` stands for, if the file system has a home folder. */
  readonly home: string | undefined
  readonly state: string | undefined
  readonly configuration: ReadonlyArray<string>
}

export interface Question {
  readonly verdict: "ask"
  readonly why: string
  /** What the user could set so as not to be asked. */
  readonly remedy: string
  /** Set for a path outside the roots. */
  readonly outside: boolean
}

type Decision = { readonly verdict: "allow" } | { readonly verdict: "deny"; readonly why: string } | Question

/** Judges the real `path`. Rules that restrict also apply to the other `names` by which it was reached. */
export type Policy = (action: Action, path: string, names?: ReadonlyArray<string>) => Decision

const allowed: Decision = { verdict: "allow" }

const withSlashes = (path: string) => path.split(Path.sep).join("/").normalize("NFC")

/** `/a/b` and `C:\a\b` as the relative names that gitignore matching takes: `a/b` and `C:/a/b`. */
const fromTop = (path: string) => withSlashes(path).replace(/^\/+/, "")

const literally = (name: string) => name.replace(/[\\*?[\]]/g, "\\$&")

/** With no home folder, `~` is any folder in a pattern that restricts, and none in one that permits. */
const expand = (pattern: string, home: string | undefined, widens: boolean): ReadonlyArray<string> => {
  const permits = widens !== pattern.startsWith("!")
  if (home === undefined && permits && /^!?~\//.test(pattern)) return []
  const start = home === undefined ? "**/" : `/${literally(fromTop(Path.join(home, Path.sep)))}`
  return [
    pattern
      .normalize("NFC")
      .replace(/^(!?)~\//, (_, not: string) => not + start)
      .replace(/^(!?)(?:\.\/|(?=[A-Za-z]:\/))/, "$1/"),
  ]
}

const isAnchored = (pattern: string) => /^!?\//.test(pattern)

/** Two names spelled out, so that allowing the project's `/lib/` or `/**` never opens the system's. */
const isSurelyAbsolute = (pattern: string) => /^!?(\/[^/*?[]+){2}(\/|$)/.test(pattern)

/** A matcher remembers every path that it was asked about, so it is replaced after this many. */
const MATCHER_LIFE = 10_000

/** Finds the pattern that matches a name. A folder's name ends in a slash. */
const compile = (patterns: ReadonlyArray<string>, ignoreCase: boolean) => {
  const fresh = () => ignore({ ignoreCase, allowRelativePaths: true }).add(patterns)
  let matcher = fresh()
  let asked = 0
  return (name: string): string | undefined => {
    if (patterns.length === 0 || name === "" || name === "/") return undefined
    if (++asked % MATCHER_LIFE === 0) matcher = fresh()
    const { ignored, rule } = matcher.test(name)
    return ignored ? (rule?.pattern ?? name) : undefined
  }
}

type Match = (path: string) => string | undefined

const firstMatch = (match: Match, path: string, names: ReadonlyArray<string>) =>
  names.reduce((found: string | undefined, name) => found ?? match(name), match(path))

const ruleList = (
  rules: ReadonlyArray<Rule> = [],
  action: Action,
  home: string | undefined,
  bases: ReadonlyArray<string>,
  widens: boolean,
) => {
  const patterns = rules.filter((rule) => rule.action === action).flatMap((rule) => expand(rule.path, home, widens))
  if (patterns.length === 0) return undefined
  // Restrictions ignore case, since many disks do.
  const relative = compile(patterns, !widens)
  const absolute = compile(patterns.filter(widens ? isSurelyAbsolute : isAnchored), !widens)
  return (path: string): string | undefined => {
    const slash = path.endsWith(Path.sep) ? "/" : ""
    const within = bases.filter((base) => isWithin(base, path))
    for (const base of within) {
      const pattern = relative(withSlashes(Path.relative(base, path)) + slash)
      if (pattern !== undefined) return pattern
    }
    return (within.length === 0 && !widens ? relative : absolute)(fromTop(path))
  }
}

/** Why editing this name inside a root deserves a question. */
const sensitivity = (name: string): string | undefined => {
  const parts = name.split("/")
  const last = parts.at(-1) ?? ""
  if (parts.some((part) => part.toLowerCase() === ".git")) return "it belongs to git"
  if (isEnvFile(last)) return "it may hold secrets"
  return last.toLowerCase() === "emend.json" ? "it configures emend" : undefined
}

/** Every path that `sensitivity` objects to has one of these, and few others do. */
const mayBeSensitive = /\.git|\.env|emend\.json/i

export const makePolicy = (
  permissions: Settings["permissions"] = {},
  boundaries: Boundaries,
  addFolder: string,
): Policy => {
  const { roots, aliases, home, state, configuration } = boundaries
  const bases = [...roots, ...aliases]
  const listsFor = (action: Action) => ({
    deny: ruleList(permissions.deny, action, home, bases, false),
    ask: ruleList(permissions.ask, action, home, bases, false),
    allow: ruleList(permissions.allow, action, home, roots, true),
  })
  const lists = { read: listsFor("read"), edit: listsFor("edit") }
  // What cannot be read cannot be edited: a diff or a miss would show it.
  const restricting = (list: "deny" | "ask") => ({
    read: [lists.read[list]].filter((match) => match !== undefined),
    edit: [lists.edit[list], lists.read[list]].filter((match) => match !== undefined),
  })
  const [denying, asking] = [restricting("deny"), restricting("ask")]

  const rootOf = (path: string) => bases.find((base) => isWithin(base, path))

  const sensitive = (path: string) => {
    if (configuration.includes(path)) return "it configures emend"
    const root = mayBeSensitive.test(path) ? rootOf(path) : undefined
    return root === undefined ? undefined : sensitivity(withSlashes(Path.relative(root, path)))
  }

  const allowRule = (action: Action, path: string) => {
    const root = rootOf(path)
    const pattern = `/${literally(root === undefined ? fromTop(path) : withSlashes(Path.relative(root, path)))}`
    return `add ${JSON.stringify({ action, path: pattern })} to permissions.allow`
  }

  return (action, path, names = []) => {
    if (state !== undefined && isWithin(state, path)) return { verdict: "deny", why: "it is emend's own state" }
    for (const deny of denying[action]) {
      const pattern = firstMatch(deny, path, names)
      if (pattern !== undefined) return { verdict: "deny", why: `it matches "${pattern}" in permissions.deny` }
    }

    const outside = !roots.some((root) => isWithin(root, path))
    const question = (why: string, remedy: string): Question => ({ verdict: "ask", why, remedy, outside })
    for (const ask of asking[action]) {
      const pattern = firstMatch(ask, path, names)
      if (pattern !== undefined) return question(`it matches "${pattern}" in permissions.ask`, "remove that rule")
    }

    const why = outside
      ? "it is outside the workspace"
      : action === "edit"
        ? firstMatch(sensitive, path, names)
        : undefined
    if (why === undefined) return allowed
    // Leave to edit includes leave to read. Only the real path counts, or a link could borrow an allowed name.
    if (lists.edit.allow?.(path) !== undefined || lists[action].allow?.(path) !== undefined) return allowed
    return question(why, `${allowRule(action, path)}${outside ? `, or ${addFolder}` : ""}`)
  }
}
