/** The vocabulary in which the contract's checks are written. A check fails with a sentence, or with the layer's error. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Path from "node:path"
import { inspect, isDeepStrictEqual } from "node:util"
import type {
  Capabilities,
  Failure,
  FileSystemError,
  FileSystemService,
  WriteOptions,
} from "../../FileSystemService.ts"

export const seed = { "a.txt": "alpha\n", "b.txt": "bêta 🙂\n", "empty.txt": "" }

export interface Expectation {
  readonly name: string
  /** The capabilities that a layer must have, or lack, for the check to concern it. */
  readonly when: Partial<Capabilities>
  readonly body: (probe: Probe) => Generator<Effect.Effect<unknown, Failure | string>, void, never>
}

export type Probe = ReturnType<typeof probe>

const show = (value: unknown) => inspect(value, { maxStringLength: 80, maxArrayLength: 20, breakLength: Infinity })

export const probe = (fs: FileSystemService["Service"], folder: string) => {
  const at = (name: string) => Path.join(folder, name)
  const same = <A>(what: string, actual: A, expected: A): Effect.Effect<void, string> =>
    isDeepStrictEqual(actual, expected) ? Effect.void : Effect.fail(`${what} is ${show(actual)}, not ${show(expected)}`)

  return {
    fs,
    at,
    same,
    write: (name: string, text: string, options?: WriteOptions) => fs.writeFile(at(name), Buffer.from(text), options),
    streamed: (name: string, range?: { readonly start?: number; readonly end?: number }) =>
      Effect.map(Stream.runCollect(fs.stream(at(name), range)), (chunks) => Buffer.concat(chunks)),
    holds: (name: string, text: string) =>
      Effect.flatMap(fs.readFile(at(name)), (bytes) => same(name, Buffer.from(bytes).toString(), text)),
    /** Checks one field of a name's `stat`. The kind of a free name is `undefined`. */
    has: (name: string, field: "kind" | "size" | "mode" | "links", expected: string | number | undefined) =>
      Effect.flatMap(fs.stat(at(name)), (info) => same(`the ${field} of ${name}`, info?.[field], expected)),
    lists: (name: string, expected: ReadonlyArray<string>) =>
      Effect.flatMap(fs.list(at(name)), (entries) =>
        same(`the list of ${name}`, entries.map((entry) => `${entry.name}:${entry.kind}`).sort(), [...expected]),
      ),
    /** Several reasons are given where systems differ. */
    fails: (effect: Effect.Effect<unknown, Failure>, ...reasons: Array<FileSystemError["reason"] | "Unsupported">) =>
      Effect.matchEffect(effect, {
        onSuccess: () => Effect.fail(`an operation succeeded that must fail as ${reasons.join(" or ")}`),
        onFailure: (error) =>
          reasons.includes(error._tag === "Unsupported" ? error._tag : error.reason)
            ? Effect.void
            : Effect.fail(`an operation must fail as ${reasons.join(" or ")}, but said: ${error.message}`),
      }),
  }
}
