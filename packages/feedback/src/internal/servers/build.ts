/** The errors that a server finds only by running a build, as rust-analyzer does with `cargo check`. */
import type { Sources } from "@emend/tools/ports/Sources"
import type { Diagnostic } from "@emend/tools/Result"
import * as Effect from "effect/Effect"
import type { Change } from "./change.ts"
import { type Compared, originOf } from "./check.ts"
import type { Ready } from "./client.ts"
import { type Checked, compare } from "./errors.ts"

/** A build reads the disk, so the only earlier state to compare with is the build before. */
export const makeBuildErrors = () => {
  let last: ReadonlyMap<string, Checked> = new Map()
  return Effect.fnUntraced(function* (server: Ready, change: Change, sources: Sources) {
    const built = new Map<string, Checked>()
    for (const [path, errors] of server.build ? yield* server.build : []) {
      built.set(path, { text: (yield* sources.text(path)) ?? "", errors })
    }
    const compared = Array.from(
      built,
      ([path, now]) => [path, compare(last.get(originOf(change, path)?.path ?? ""), now)] as const,
    )
    last = built
    return new Map<string, Compared>(compared)
  })
}

const onOtherLines = (errors: ReadonlyArray<Diagnostic>, known: ReadonlyArray<Diagnostic>) =>
  errors.filter(({ line }) => !known.some((each) => each.line === line))

/** The server and the build word the same error differently, so each line is told of by one of them. */
export const merge = (own: Compared | undefined, built: Compared): Compared => {
  const { introduced = [], older = [] } = own ?? {}
  return {
    introduced: [...introduced, ...onOtherLines(built.introduced, introduced)],
    older: [...older, ...onOtherLines(built.older, [...introduced, ...older])],
  }
}
