/** The optional native and wasm packages. They are named by a variable, so that a host's bundler leaves them alone. */
import * as Effect from "effect/Effect"
import { createRequire } from "node:module"
import type * as Oxc from "oxc-parser"
import type * as TreeSitter from "web-tree-sitter"
import { NotParsed, ParserMissing } from "../ParserError.ts"
import { tooDeep } from "./limits.ts"

interface Packages {
  readonly "oxc-parser": typeof Oxc
  readonly "web-tree-sitter": typeof TreeSitter
}

/** Rejects with `ParserMissing`. */
export const importPackage = <Name extends keyof Packages>(library: Name): Promise<Packages[Name]> =>
  needing(library, () => import(/* webpackIgnore: true */ /* @vite-ignore */ library))()

/** The path of a package's entry point, or of a file in it. Throws `ParserMissing`. */
export const locate = (library: string, file?: string): string => {
  try {
    return createRequire(import.meta.url).resolve(file === undefined ? library : `${library}/${file}`)
  } catch (cause) {
    throw new ParserMissing({ library, cause })
  }
}

/** Loads code that imports `library`, which a host's bundler may have broken. */
export const needing =
  <A>(library: string, load: () => Promise<A>) =>
  (): Promise<A> =>
    load().catch((cause: unknown) => {
      throw new ParserMissing({ library, cause })
    })

/** Runs work that loads a parser. It may throw the two errors or overflow the stack: anything else is a defect. */
export const withParser = <A>(work: () => Promise<A>): Effect.Effect<A, ParserMissing | NotParsed> =>
  Effect.tryPromise({ try: work, catch: (error) => (error instanceof RangeError ? tooDeep() : error) }).pipe(
    Effect.catch((error) =>
      error instanceof ParserMissing || error instanceof NotParsed ? Effect.fail(error) : Effect.die(error),
    ),
  )
