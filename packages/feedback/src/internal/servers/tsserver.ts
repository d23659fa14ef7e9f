/** typescript-language-server pushes nothing while a file stays clean, but it passes requests on to tsserver. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Connection } from "./connection.ts"
import { type Items, uriOf } from "./protocol.ts"

export const TSSERVER_REQUEST = "typescript.tsserverRequest"

const Answer = Schema.Struct({
  body: Schema.Array(
    Schema.Struct({
      start: Schema.Struct({ line: Schema.Int, offset: Schema.Int }),
      text: Schema.String,
      category: Schema.String,
    }),
  ),
})

export const pullFromTsserver = (rpc: Connection, path: string) =>
  Effect.forEach(["syntacticDiagnosticsSync", "semanticDiagnosticsSync"], (request) =>
    rpc.request(Answer, "workspace/executeCommand", {
      command: TSSERVER_REQUEST,
      arguments: [request, { file: uriOf(path) }],
    }),
  ).pipe(
    Effect.map((answers): Items =>
      answers
        .flatMap(({ body }) => body)
        .filter(({ category }) => category === "error")
        .map(({ start: { line, offset }, text }) => ({
          range: { start: { line: line - 1, character: offset - 1 } },
          message: text,
          source: "ts",
        })),
    ),
  )
