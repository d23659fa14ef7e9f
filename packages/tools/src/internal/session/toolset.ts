/** Binds the tools to the services of a session, or of a draft. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { Files } from "../../Files.ts"
import { Remedies } from "../../ports/Remedies.ts"
import type { Toolset } from "../../Session.ts"
import { isReadOnly, type Kind } from "../../Tool.ts"
import type { ToolError } from "../../ToolError.ts"
import { answerLimit, shorten } from "../read/answer.ts"
import { isBuiltIn, methods } from "../tools/list.ts"
import { shownError } from "../workspace/shownError.ts"
import { Workspace } from "../workspace/workspace.ts"
import type { Catalog } from "./catalog.ts"
import { CurrentTool } from "./currentTool.ts"
import { decodeInput } from "./input.ts"
import type { SessionServices } from "./layers.ts"
import { asOneCall } from "./severalChanges.ts"

/** Runs an operation under its name. `Extra` is how getting at the services can fail. */
export type Run<Extra = never> = <A, E extends ToolError>(
  operation: { readonly name: string; readonly kind: Kind },
  effect: Effect.Effect<A, E, SessionServices>,
) => Effect.Effect<A, E | Extra>

export const runWith =
  (services: Context.Context<SessionServices>): Run =>
  (operation, effect) =>
    effect.pipe(
      Effect.mapError((error) => shownError(error, Context.get(services, Workspace), Context.get(services, Remedies))),
      Effect.provideService(CurrentTool, { name: operation.name, readOnly: isReadOnly(operation) }),
      Effect.provideContext(services),
    )

/** An error's message is derived from its data, which stays whole. */
const shortened = <E extends ToolError>(error: E, limit: number): E =>
  error.message.length > limit
    ? Object.defineProperty(error, "message", { value: shorten(error.message, limit), configurable: true })
    : error

const reading = { name: "read", kind: "read" } as const

export const makeToolset = <Extra extends ToolError>(
  { root, boundaries, settings }: Workspace["Service"],
  catalog: Catalog,
  run: Run<Extra>,
): Toolset<Extra> => {
  const limit = answerLimit(settings.limits)
  const useOnce: Toolset<Extra>["use"] = (tool, input) =>
    decodeInput(tool, input).pipe(
      Effect.flatMap((decoded) =>
        run(
          tool,
          Effect.suspend(() => tool.run(decoded)),
        ),
      ),
      Effect.map((result) => (result.text.length > limit ? { ...result, text: shorten(result.text, limit) } : result)),
      Effect.mapError((error) => shortened(error, limit)),
      Effect.withSpan(`emend.${tool.name}`, {}, { captureStackTrace: false }),
    )
  const use: typeof useOnce = (tool, input) =>
    isBuiltIn(tool) ? useOnce(tool, input) : asOneCall(tool.name, limit, useOnce(tool, input))
  const read = <A, E extends ToolError>(operation: (files: Files["Service"]) => Effect.Effect<A, E>) =>
    run(reading, Files.use(operation))

  return {
    ...methods<Extra>(use),
    root,
    roots: boundaries.roots,
    files: {
      stat: (path) => read((files) => files.stat(path)),
      list: (path) => read((files) => files.list(path)),
      readBytes: (path) => read((files) => files.readBytes(path)),
      readText: (path) => read((files) => files.readText(path)),
      makeFolder: (path) =>
        run(
          { name: "make_folder", kind: "edit" },
          Files.use((files) => files.makeFolder(path)),
        ),
    },
    use,
    definitions: catalog.definitions,
    call: (name, input) =>
      Effect.flatMap(
        Effect.mapError(catalog.find(name), (error) => shortened(error, limit)),
        (tool) => use(tool, input),
      ),
  }
}
