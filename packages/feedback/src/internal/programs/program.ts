/** Turns configured entries, preset names and "auto" into one list of programs. */
import * as Glob from "@emend/search/Glob"
import { isWithin } from "@emend/fs-service/WorkspacePath"
import { basename, dirname } from "node:path"
import type { ServerEntry } from "../options.ts"
import { type Launch, locate, notFound } from "./locate.ts"
import type { Preset } from "./presets.ts"
import { type Project, upToRoot } from "./project.ts"
import { DEFAULT_TIMEOUT_MS } from "./run.ts"

type Entry<Name> = Omit<ServerEntry, "preset"> & { readonly preset?: Name }

export type Availability =
  | { readonly status: "ready"; readonly launch: Launch }
  | { readonly status: "missing" | "untrusted"; readonly problem: string }

/** A formatter, a hook or a language server. */
export interface Program {
  readonly name: string
  readonly files: ReadonlyArray<string>
  readonly timeoutMs: number
  readonly entry: Entry<string>
  readonly preset: Preset | undefined
  /** It came from "auto", so it applies only where the project is set up for it. */
  readonly auto: boolean
  readonly matches: (path: string) => boolean
  /** Why it may not run in this workspace, if it may not. */
  readonly distrust: Availability | undefined
  /** Looks anew each time, so a program that is installed later is found. */
  find(): Availability
}

export const programOf = (project: Project, entry: Entry<string>, preset?: Preset, auto = false): Program => {
  const files = entry.files ?? preset?.files ?? ["**"]
  const commands = entry.command ? [{ command: entry.command }] : (preset?.commands ?? [])
  const problem = 'can run code from this workspace; to allow that, list the workspace under "trusted"'
  const distrust = preset && !preset.inert && !project.trusted ? ({ status: "untrusted", problem } as const) : undefined
  return {
    name: entry.preset ?? basename(entry.command?.[0] ?? ""),
    files,
    timeoutMs: entry.timeout_ms ?? DEFAULT_TIMEOUT_MS,
    entry,
    preset,
    auto,
    matches: Glob.matcher(project.root, files),
    distrust,
    find() {
      if (distrust) return distrust
      const launch = commands.map((command) => locate(project, { ...command, env: entry.env })).find(Boolean)
      return launch ? { status: "ready", launch } : { status: "missing", problem: notFound(project) }
    },
  }
}

export const programsOf = <Name extends string>(
  project: Project,
  configured: "auto" | ReadonlyArray<"auto" | Name | Entry<Name>> | undefined,
  presets: Readonly<Record<Name, Preset>>,
): Array<Program> => {
  const entries = (configured === "auto" ? [configured] : (configured ?? [])).map((item): "auto" | Entry<Name> =>
    item === "auto" ? "auto" : typeof item === "string" ? { preset: item } : item,
  )
  const named = new Set<unknown>(entries.map((entry) => entry !== "auto" && entry.preset))
  return entries.flatMap((entry) =>
    entry === "auto"
      ? Object.entries<Preset>(presets)
          .filter(([name]) => !named.has(name))
          .map(([name, preset]) => programOf(project, { preset: name }, preset, true))
      : programOf(project, entry, entry.preset && presets[entry.preset]),
  )
}

/** Whether a formatter or a server is for this file. Trust in the workspace says nothing about files outside it. */
export const covers = (project: Project, program: Program, path: string): boolean =>
  isWithin(project.root, path) &&
  program.matches(path) &&
  (!program.auto || upToRoot(project, dirname(path)).some((folder) => program.preset?.isSetUp(folder)))
