import * as Effect from "effect/Effect"
import { defineCommand } from "../commandLine/command.ts"

export const shellInit = defineCommand({
  name: "shell-init",
  summary: "Print bash and zsh functions that speed up grep, find and rg",
  details:
    'Load them with: eval "$(emend shell-init)"\n' +
    "grep goes to ugrep and find to bfs where those are installed, and a missing rg to the bundled one.",
  run: Effect.fnUntraced(function* () {
    const ShellInit = yield* Effect.promise(() => import("@emend/search/ShellInit"))
    const ripgrep = yield* ShellInit.bundledRipgrep
    return { text: ShellInit.script({ ripgrep }), result: { ripgrep } }
  }),
})
