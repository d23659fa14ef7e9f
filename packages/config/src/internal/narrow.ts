/** The trust rule: what is kept of the `emend.json` of a workspace that the user has not vouched for. Pure. */
import { defaults, type Rule } from "@emend/tools/Settings"
import type { Configuration } from "./schema.ts"

/** Gives what is kept of a value, and reports each part that is not, by its name under the key. */
type Judge<A> = (value: A, leaveOut: (part?: string) => undefined) => A | undefined

/** A verdict for every key, so that a new setting cannot be added without one. */
type Judges<A> = { readonly [Key in keyof Required<A>]: Judge<NonNullable<A[Key]>> }

type Table<Key extends keyof Configuration> = NonNullable<Configuration[Key]>

const harmless = <A>(value: A) => value

const never = (_value: unknown, leaveOut: () => undefined) => leaveOut()

const onlyIf =
  <A>(narrows: (value: A) => boolean): Judge<A> =>
  (value, leaveOut) =>
    narrows(value) ? value : leaveOut()

/** `order` runs from loose to strict. */
const asStrictAs = <A>(present: A, order: ReadonlyArray<A>) =>
  onlyIf<A>((value) => order.indexOf(value) >= order.indexOf(present))

const keyByKey =
  <A extends object>(judges: Judges<A>) =>
  (given: A, leaveOut: (part?: string) => undefined): Partial<A> => {
    const kept: Partial<A> = {}
    for (const key in given) {
      const value = given[key]
      if (value === undefined || value === null) continue
      const verdict = judges[key](value, (part) => leaveOut(part === undefined ? key : `${key}.${part}`))
      if (verdict !== undefined) kept[key] = verdict
    }
    return kept
  }

const entriesWhere =
  <A>(narrows: (key: string, value: A) => boolean): Judge<Readonly<Record<string, A>>> =>
  (given, leaveOut) =>
    Object.fromEntries(Object.entries(given).filter(([key, value]) => narrows(key, value) || leaveOut(key)))

const MOST_PATTERNS = 200
const LONGEST_PATTERN = 200

const count = (pattern: string, part: RegExp) => pattern.match(part)?.length ?? 0

/**
 * Patterns become backtracking regular expressions, whose time is a power of the number of wildcards that compete for
 * the same characters. One at the very end competes with none.
 */
function isQuickPattern(pattern: string): boolean {
  if (pattern.length > LONGEST_PATTERN) return false
  const names = pattern.replace(/^\*\*\/|\*{1,2}\/?$/g, "").split("/")
  return count(names.join("/"), /\*\*/g) <= 1 && names.every((name) => name === "**" || count(name, /\*/g) <= 1)
}

const isQuickGlob = (glob: string) => isQuickPattern(glob) && count(glob, /\{/g) <= 1 && !/[(|]|[\]}]\+/.test(glob)

const quickRules: Judge<ReadonlyArray<Rule>> = (rules, leaveOut) =>
  rules.filter(({ path }, index) => (index < MOST_PATTERNS && isQuickPattern(path)) || leaveOut(String(index)))

/** How long the user's history lives is not a workspace's to say, in either direction. */
const retention = new Set(["checkpoints_kept", "checkpoint_bytes", "session_idle_days"])

const BYTES_PER_TOKEN = 4

function lowerLimits(user: Configuration) {
  const present: Readonly<Record<string, number>> = { ...defaults.limits, ...user.limits }
  // It replaces `read_bytes`, so it is measured against that.
  const tokens = user.limits?.read_tokens ?? (present.read_bytes ?? 0) / BYTES_PER_TOKEN
  return entriesWhere<number>((key, value) => {
    return !retention.has(key) && value <= (key === "read_tokens" ? tokens : (present[key] ?? 0))
  })
}

/** The tools that both offer. The user may know a tool by another name. */
function sharedTools({ tools, tool_overrides }: Configuration): Judge<ReadonlyArray<string>> {
  const offered = (name: string) =>
    tools?.some((tool) => tool === name || tool === tool_overrides?.[name]?.name) ?? true
  return (names, leaveOut) => names.filter((name) => offered(name) || leaveOut(name))
}

const judgesFor = (user: Configuration): Judges<Configuration> => {
  const levels = ["off", "warn", "refuse"] as const
  const guards = { ...defaults.guards, ...user.guards }
  return {
    $schema: harmless,
    dedupe_reads: harmless,
    oversize: harmless,
    diagnostics: harmless,

    trusted: never,
    add_dirs: never,
    formatters: never,
    hooks: never,
    language_servers: never,
    // A description is read by the model as the host's own word.
    tool_overrides: never,

    read_only: asStrictAs(user.read_only ?? false, [false, true]),
    confirm: asStrictAs(user.confirm ?? false, [false, true]),
    require_read: asStrictAs(user.require_read ?? defaults.require_read, ["never", "overwrite", "always"]),
    checkpoints: asStrictAs(user.checkpoints ?? defaults.checkpoints, ["off", "best-effort", "required"]),
    guards: keyByKey<Table<"guards">>({
      placeholders: asStrictAs(guards.placeholders, levels),
      secrets: asStrictAs(guards.secrets, levels),
      syntax: asStrictAs(guards.syntax, levels),
    }),
    tools: sharedTools(user),
    media: (kinds, leaveOut) => kinds.filter((kind) => (user.media?.includes(kind) ?? true) || leaveOut(kind)),
    limits: lowerLimits(user),
    permissions: keyByKey<Table<"permissions">>({ deny: quickRules, ask: quickRules, allow: never }),
    encodings: (given, leaveOut) =>
      Object.keys(given).length > MOST_PATTERNS ? leaveOut() : entriesWhere<string>(isQuickGlob)(given, leaveOut),
    search: keyByKey<Table<"search">>({
      // The others are programs from PATH, and git also runs what a repository's own configuration names.
      backends: onlyIf((names) =>
        names.every(
          (name) => (name === "bundled" || name === "javascript") && (user.search?.backends?.includes(name) ?? true),
        ),
      ),
      include_ignored: asStrictAs(user.search?.include_ignored ?? false, [true, false]),
    }),
  }
}

/** Keeps what runs nothing and is no looser than the user's own settings, and names the rest. */
export function narrow(workspace: Configuration, user: Configuration) {
  const leftOut: Array<string> = []
  const kept: Configuration = keyByKey<Configuration>(judgesFor(user))(
    workspace,
    (part = "") => void leftOut.push(part),
  )
  return { kept, leftOut }
}
