/** What all sessions share: the roots, the settings, how paths are shown, and encodings. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as WorkspacePath from "@emend/fs-service/WorkspacePath"
import { StateStore } from "@emend/transaction/StateStore"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Remedies } from "../../ports/Remedies.ts"
import type { Options } from "../../Settings.ts"
import { type Boundaries, makePolicy, type Policy } from "../access/policy.ts"
import { type SecretTest, secretTest } from "../access/secrets.ts"
import { boundariesOf } from "./boundaries.ts"
import { type EncodingFor, encodingsOf } from "./encodings.ts"
import { checkSettings, type FullSettings } from "./settings.ts"

export class Workspace extends Context.Service<
  Workspace,
  {
    /** A real path. */
    readonly root: string
    readonly boundaries: Boundaries
    readonly settings: FullSettings
    readonly policy: Policy
    readonly encodingFor: EncodingFor
    readonly mayHoldSecrets: SecretTest
    /** An absolute path as results show it. */
    readonly display: (path: string) => string
  }
>()("@emend/tools/Workspace") {
  static readonly layer = (options: Options) =>
    Layer.effect(
      Workspace,
      Effect.gen(function* () {
        const fs = yield* FileSystemService
        const settings = yield* checkSettings(options)
        const { root, boundaries } = yield* boundariesOf(fs, settings, (yield* StateStore).folder)
        const policy = makePolicy(settings.permissions, boundaries, (yield* Remedies).addFolder)
        return {
          root,
          boundaries,
          settings,
          policy,
          // An editor has already decoded what it hands over.
          encodingFor: fs.capabilities.bytes ? encodingsOf(settings, root) : () => undefined,
          mayHoldSecrets: secretTest((path, names) => policy("read", path, names).verdict === "allow"),
          display: (path) => WorkspacePath.display(root, path),
        }
      }),
    )
}
