/** Ports are read once, when the layer is built, so a call cannot lose or gain one by running in another context. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Approval } from "../../ports/Approval.ts"
import { Diagnostics } from "../../ports/Diagnostics.ts"
import { type Format, Formatter } from "../../ports/Formatter.ts"
import { WorkspaceFiles } from "../../ports/Programs.ts"
import { References } from "../../ports/References.ts"
import { Remedies } from "../../ports/Remedies.ts"
import { Guards } from "../guards/guards.ts"
import { HookRunner } from "../hooks/hooks.ts"

const formatter = Effect.gen(function* () {
  const [format, beside] = [yield* Formatter, Effect.provideService(WorkspaceFiles, yield* FileSystemService)]
  return ((path, text) => beside(format(path, text))) satisfies Format
})

const hookRunner = Effect.gen(function* () {
  const [hooks, beside] = [yield* HookRunner.make, Effect.provideService(WorkspaceFiles, yield* FileSystemService)]
  return HookRunner.of({
    ...hooks,
    beforeChange: (event) => beside(hooks.beforeChange(event)),
    afterChange: (event) => beside(hooks.afterChange(event)),
    afterRead: (event) => beside(hooks.afterRead(event)),
  })
})

export const ports = Layer.mergeAll(
  Layer.effect(Approval, Approval),
  Layer.effect(Formatter, formatter),
  Layer.effect(Diagnostics, Diagnostics),
  Layer.effect(Remedies, Remedies),
  Layer.effect(References, References),
  Guards.layer,
  Layer.effect(HookRunner, hookRunner),
)
