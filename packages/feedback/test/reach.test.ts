import * as Glob from "@emend/search/Glob"
import { Diagnostics } from "@emend/tools/ports/Diagnostics"
import { Emend } from "@emend/tools/Emend"
import { StateStore } from "@emend/transaction/StateStore"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { readFileSync } from "node:fs"
import { relative } from "node:path"
import { expect, test } from "vitest"
import { loadChange } from "../src/internal/servers/change.ts"
import { makeFollower } from "../src/internal/servers/reach.ts"
import { folderWith, here } from "./support.ts"

/** The other files that an edit reaches. */
const reachOf = async (files, edit) => {
  const { root } = folderWith(files)
  const program = { files: ["*.{ts,tsx,js,py,pyi,go,c,h}"], preset: { files: [], fragments: ["*.inc"] } }
  program.matches = Glob.matcher(root, program.files)
  const server = {
    root,
    covers: program.matches,
    isInstalled: () => false,
    recent: () => [],
    program,
  }
  const reach = { files: new Set(), names: new Set(), status: "searching" }
  const changed = Effect.fnUntraced(function* (changes, sources) {
    yield* makeFollower(server)(yield* loadChange(sources, changes, server), sources, reach)
    return { report: undefined, warnings: [] }
  })
  const ports = [Layer.succeed(Diagnostics, { changed }), StateStore.layerMemory]
  const layer = Emend.layer({ root }).pipe(Layer.provide(ports))
  await Effect.runPromise(Emend.use((emend) => emend.call("edit", edit)).pipe(Effect.provide(layer)))
  expect(reach.status).toBe("complete")
  return [...reach.files]
    .map((path) => relative(root, path).replaceAll("\\", "/"))
    .filter((path) => path !== edit.file_path)
}

// Each is `=== title`, `OLD ==> NEW` for the first file, and the files: `+++ NAME` if it is reached, else `--- NAME`.
for (const fixture of readFileSync(here("fixtures/reach.txt"), "utf8").split(/^=== /m).slice(1)) {
  const [head, ...parts] = fixture.split(/^(?=(?:\+\+\+|---) )/m)
  const [title, rule] = head.split("\n")
  test(title, async () => {
    const files = parts.map((part) => /^(\S+) (.*)\n([^]*)/.exec(part).slice(1))
    const [old_string, new_string] = rule.replaceAll("\\n", "\n").split(" ==> ")
    const texts = Object.fromEntries(files.map(([, name, text]) => [name, text]))
    const reached = await reachOf(texts, { file_path: files[0][1], old_string, new_string })
    const expected = files.filter(([mark]) => mark === "+++").map(([, name]) => name)
    expect(new Set(reached)).toEqual(new Set(expected))
  })
}
