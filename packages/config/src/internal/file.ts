/** Reads one configuration file, which may be anything that a stranger could put under that name. */
import { isWithin } from "@emend/fs-service/WorkspacePath"
import * as Encoding from "@emend/text/Encoding"
import { Remedies } from "@emend/tools/ports/Remedies"
import * as Effect from "effect/Effect"
import { readFileSync, realpathSync, statSync } from "node:fs"
import * as Path from "node:path"
import { InvalidConfiguration } from "../ConfigurationError.ts"
import { absolute, causeOf } from "../LocalPath.ts"
import type { Configuration } from "./schema.ts"

const MOST_BYTES = 2 ** 20

/** With `confinedTo`, a symlink may not lead out of that folder. */
export const readConfiguration = Effect.fnUntraced(function* (
  file: string,
  confinedTo?: string,
): Effect.fn.Return<Configuration, InvalidConfiguration> {
  const { configuration: option } = yield* Remedies
  const invalid = (problem: string) => new InvalidConfiguration({ file, problem })
  const attempt = <A>(read: () => A) =>
    Effect.try({ try: read, catch: (cause) => invalid(`It cannot be read: ${causeOf(cause)}. Check the path.`) })

  if (confinedTo !== undefined && !isWithin(confinedTo, yield* attempt(() => realpathSync.native(file)))) {
    return yield* invalid(`It links to a file outside the workspace. If you trust that file, name it with ${option}.`)
  }
  const info = yield* attempt(() => statSync(file))
  if (!info.isFile()) return yield* invalid(`It is not a regular file. Remove it, or name another with ${option}.`)
  if (info.size > MOST_BYTES)
    return yield* invalid(`It is larger than 1 MiB. Shorten it, or name another with ${option}.`)

  const bytes = yield* attempt(() => readFileSync(file))
  const text = yield* Effect.try({
    try: () => new TextDecoder(Encoding.detect(bytes).encoding, { fatal: true }).decode(bytes),
    catch: () => invalid("Save it as UTF-8."),
  })
  const { parseConfiguration } = yield* Effect.tryPromise({
    try: () => import("./parse.ts"),
    catch: () => invalid("Reading it needs jsonc-parser, which could not be loaded. Leave that out of the bundle."),
  })
  const configuration = yield* Effect.mapError(
    Effect.fromResult(parseConfiguration(text)),
    (flaw) => new InvalidConfiguration({ file, ...flaw }),
  )
  const add_dirs = configuration.add_dirs?.map((folder) => absolute(folder, Path.dirname(file)))
  return { ...configuration, ...(add_dirs && { add_dirs }) }
})
