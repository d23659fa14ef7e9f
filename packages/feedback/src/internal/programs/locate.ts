/** Decides which file a command means and where it runs. This is where an untrusted workspace is kept from running. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { readFileSync, statSync } from "node:fs"
import { basename, delimiter, isAbsolute, join, parse, resolve } from "node:path"
import { isHere, type Project, realPath, upwards } from "./project.ts"

/** A command as configured. */
export interface Command {
  readonly command: ReadonlyArray<string>
  readonly env?: Readonly<Record<string, string>> | undefined
  /** The npm package that has the program. Running its script with Node needs no shell on Windows. */
  readonly npm?: { readonly name: string; readonly sinceMajor?: number } | undefined
}

/** A command that is ready to start. */
export interface Launch {
  readonly program: string
  readonly args: ReadonlyArray<string>
  readonly cwd: string
  /** Added to emend's own environment. */
  readonly env: Readonly<Record<string, string>>
}

const windows = process.platform === "win32"

/** The text of a small regular file; a link to a device must not be read. */
export const readSmall = (path: string): string => {
  try {
    const info = statSync(path)
    return info.isFile() && info.size <= 1024 * 1024 ? readFileSync(path, "utf8") : ""
  } catch {
    return ""
  }
}

const isExecutable = (path: string): boolean => {
  try {
    const info = statSync(path)
    return info.isFile() && (windows || (info.mode & 0o111) !== 0)
  } catch {
    return false
  }
}

const mayRun = ({ root, trusted }: Project, path: string): boolean =>
  trusted || (isAbsolute(path) && !isWithin(root, path) && !isWithin(root, realPath(path)))

/** Where to look for `node_modules`. For a workspace that is elsewhere, the host's own have to serve. */
const homesOf = (project: Project) => upwards(isHere(project) ? project.root : process.cwd())

const searchPath = (project: Project, { env }: Command): Array<string> => {
  const own = [
    ...homesOf(project).map((folder) => join(folder, "node_modules", ".bin")),
    join(project.root, ".venv", windows ? "Scripts" : "bin"),
  ]
  const inherited = (env?.PATH ?? process.env.PATH ?? "").split(delimiter).filter(Boolean)
  return project.trusted ? [...own, ...inherited] : inherited.filter((folder) => mayRun(project, folder))
}

const decodeManifest = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({
      version: Schema.String,
      bin: Schema.Union([Schema.String, Schema.Record(Schema.String, Schema.String)]),
    }),
  ),
)

const manifestIn = (folder: string) => Option.getOrUndefined(decodeManifest(readSmall(join(folder, "package.json"))))

/** The nearest copy of the command's package. On Windows, global packages lie beside their shims on the PATH. */
const npmPackage = (project: Project, { npm }: Command, path: ReadonlyArray<string>) =>
  npm &&
  [...(project.trusted ? homesOf(project) : []), ...(windows ? path : [])]
    .map((home) => join(home, "node_modules", npm.name))
    .find(manifestIn)

const isTooOld = ({ npm }: Command, folder: string) =>
  npm?.sinceMajor !== undefined && Number.parseInt(manifestIn(folder)?.version ?? "") < npm.sinceMajor

/** Nothing, if the program is missing or may not run. */
export const locate = (project: Project, command: Command): Launch | undefined => {
  const [name = "", ...args] = command.command
  const path = searchPath(project, command)
  // Started outside the workspace, `npx tool`, `node script.js` and version managers cannot pick up its files.
  const cwd = project.trusted && isHere(project) ? project.root : parse(process.execPath).root
  const env = { ...command.env, PATH: path.join(delimiter) }

  const folder = npmPackage(project, command, path)
  if (folder !== undefined) {
    if (isTooOld(command, folder)) return undefined
    const bin = manifestIn(folder)?.bin
    const script = typeof bin === "string" ? bin : bin?.[name]
    if (script !== undefined) return { program: process.execPath, args: [join(folder, script), ...args], cwd, env }
  }

  const program = (basename(name) === name ? path.map((folder) => join(folder, name)) : [name])
    .map((file) => resolve(project.root, file))
    .flatMap((file) => (windows && !/\.exe$/i.test(file) ? `${file}.exe` : file))
    .find((file) => isExecutable(file) && mayRun(project, file))
  // A global package's program is a link to a file in its `bin` folder.
  if (program === undefined || isTooOld(command, join(realPath(program), "..", ".."))) return undefined
  return { program, args, cwd, env }
}

/** Why `locate` found nothing, and what to do. */
export const notFound = ({ trusted }: Project): string =>
  trusted
    ? "was not found, or is not executable; install it, or correct the command"
    : 'was not found outside this workspace; install it, or list the workspace under "trusted"'
