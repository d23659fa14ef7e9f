import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { PassThrough } from "node:stream"
import { onTestFinished, vi } from "vitest"
import { cli } from "../../../apps/cli/test/harness.ts"
import { scratch } from "../../tools/test/harness.ts"
import { connectEmend } from "../src/Promise.ts"
import * as Remote from "../src/Remote.ts"
import * as Server from "../src/Server.ts"

/** The same workspace, reached through a server in this process. */
export const throughServer = (workspace) =>
  Layer.unwrap(
    Effect.gen(function* () {
      const [up, down] = [new PassThrough(), new PassThrough()]
      yield* Effect.forkScoped(Server.serve(Layer.fresh(workspace), { streams: { input: up, output: down } }))
      return Remote.layer({ streams: { input: down, output: up }, contents: true })
    }),
  )

/** A real folder, and the command that serves it. */
export function served(files = { "a.txt": "one\n" }) {
  const home = scratch()
  const root = join(home, "workspace")
  mkdirSync(root)
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content)
  vi.stubEnv("EMEND_STATE_DIR", join(home, "state"))
  vi.stubEnv("XDG_CONFIG_HOME", join(home, "config"))
  onTestFinished(() => vi.unstubAllEnvs())
  const command = [process.execPath, cli, "serve", "--root", root]
  const connect = async (options = {}) => {
    const emend = await connectEmend("streams" in options ? options : { command, ...options })
    onTestFinished(() => emend.close())
    return emend
  }
  return { home, root, command, connect, text: (name = "a.txt") => readFileSync(join(root, name), "utf8") }
}
