/** Ports are read once, when the layer is built, so a call cannot lose or gain one by running in another context. */
import * as Layer from "effect/Layer"
import { Approval } from "../../ports/Approval.ts"
import { Diagnostics } from "../../ports/Diagnostics.ts"
import { Formatter } from "../../ports/Formatter.ts"
import { References } from "../../ports/References.ts"
import { Remedies } from "../../ports/Remedies.ts"
import { Guards } from "../guards/guards.ts"
import { HookRunner } from "../hooks/hooks.ts"

export const ports = Layer.mergeAll(
  Layer.effect(Approval, Approval),
  Layer.effect(Formatter, Formatter),
  Layer.effect(Diagnostics, Diagnostics),
  Layer.effect(Remedies, Remedies),
  Layer.effect(References, References),
  Guards.layer,
  HookRunner.layer,
)
