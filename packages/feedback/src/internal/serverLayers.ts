/** The ports that language servers fill. It is loaded only if some are configured. */
import { Diagnostics } from "@emend/tools/ports/Diagnostics"
import { References } from "@emend/tools/ports/References"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Program } from "./programs/program.ts"
import type { Project } from "./programs/project.ts"
import { makeDiagnostics } from "./servers/diagnostics.ts"
import { makeReferences } from "./servers/references.ts"
import { makeServer } from "./servers/server.ts"

/** Both ports share each server's process. */
export const serverLayers = (project: Project, programs: ReadonlyArray<Program>) =>
  Effect.forEach(programs, (program) => makeServer(project, program)).pipe(
    Effect.map((servers) =>
      Layer.merge(
        Layer.succeed(Diagnostics, makeDiagnostics(servers)),
        Layer.succeed(References, makeReferences(servers)),
      ),
    ),
    Layer.unwrap,
  )
