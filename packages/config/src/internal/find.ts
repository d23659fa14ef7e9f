/** Finds the configuration of a workspace, and decides how far to trust it. */
import * as Effect from "effect/Effect"
import { lstatSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import type { InvalidConfiguration } from "../ConfigurationError.ts"
import { absolute, realOrSame } from "../LocalPath.ts"
import { merge } from "./merge.ts"
import type { Configuration } from "./schema.ts"

/** A place where a configuration file is looked for. */
export interface Source {
  readonly path: string
  readonly role: "user" | "workspace" | "named"
  readonly status: "absent" | "trusted" | "untrusted"
  /** Settings that the trust rule did not let through. */
  readonly leftOut: ReadonlyArray<string>
}

export interface Found {
  readonly configuration: Configuration
  /** Whether the user vouches for the workspace, so that its own code may run. */
  readonly trusted: boolean
  readonly sources: readonly [user: Source, workspace: Source]
}

const CONFIGURATION_NAME = "emend.json"

function userConfigurationPath(): string {
  const { XDG_CONFIG_HOME = "" } = process.env
  const folder = Path.isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : Path.join(homedir(), ".config")
  return Path.join(folder, "emend", CONFIGURATION_NAME)
}

/** A file that cannot even be looked at counts as there, so that its rules are never skipped in silence. */
function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch (error) {
    return !(error instanceof Error && "code" in error && error.code === "ENOTDIR")
  }
}

/** Most runs have no file, and so never load the parser. */
const read = (path: string, confinedTo?: string) =>
  Effect.flatMap(
    Effect.promise(() => import("./file.ts")),
    ({ readConfiguration }) => readConfiguration(path, confinedTo),
  )

/** `root` is a real path. `named` takes the place of its own file. */
export const findConfiguration = Effect.fnUntraced(function* (
  root: string,
  named: string | undefined,
): Effect.fn.Return<Found, InvalidConfiguration> {
  const userPath = userConfigurationPath()
  const hasUserFile = isThere(userPath)
  const user = hasUserFile ? yield* read(userPath) : {}
  const path = named === undefined ? Path.join(root, CONFIGURATION_NAME) : absolute(named)
  const trusted = named !== undefined || (user.trusted ?? []).some((folder) => realOrSame(absolute(folder)) === root)
  const loaded = (configuration: Configuration, status: Source["status"], leftOut: Array<string> = []): Found => ({
    configuration,
    trusted,
    sources: [
      { path: userPath, role: "user", status: hasUserFile ? "trusted" : "absent", leftOut: [] },
      { path, role: named === undefined ? "workspace" : "named", status, leftOut },
    ],
  })

  if (named === undefined && !isThere(path)) return loaded(user, "absent")
  if (hasUserFile && realOrSame(path) === realOrSame(userPath)) return loaded(user, "trusted")
  if (trusted) return loaded(merge(user, yield* read(path)), "trusted")
  const { narrow } = yield* Effect.promise(() => import("./narrow.ts"))
  const { kept, leftOut } = narrow(yield* read(path, root), user)
  return loaded(merge(user, kept), "untrusted", leftOut)
})
