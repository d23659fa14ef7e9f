import { Call } from "@emend/tools/Call"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { defineCommand } from "../commandLine/command.ts"
import { localLayer, setUp } from "../setup.ts"

export const serve = defineCommand({
  name: "serve",
  summary: "Serve the workspace on stdio to a host that uses @emend/remote",
  details: "The host starts this through ssh, docker exec -i or the like. The settings are those found here.",
  refuses: ["json", "draft"],
  run: Effect.fnUntraced(function* ({ flags }) {
    const Server = yield* Effect.promise(() => import("@emend/remote/Server"))
    const { tools } = yield* Effect.promise(() => import("@emend/mcp-adapter/FilesystemTools"))
    const serving = Server.serve(Layer.unwrap(Effect.map(setUp(flags), (setup) => localLayer(setup))), { tools })
    return yield* Effect.provideService(serving, Call, {
      dryRun: flags.has("dry-run"),
      messageId: flags.value("message"),
    })
  }),
})
