/**
 * A file that comes or goes can change what an import means, as when a stub hides its module. Servers settle that by
 * the disk, so they cannot be shown the state before.
 */
import { escape } from "effect/RegExp"
import { existsSync } from "node:fs"
import type { Change } from "./change.ts"
import { originOf } from "./check.ts"
import { moduleName } from "./errors.ts"
import { FileEvent } from "./protocol.ts"

/** For each language, what can follow a module's name in its path. */
const ENDINGS = [
  [".py", ".pyi"].flatMap((each) => [`/__init__${each}`, each]),
  [".d.ts", ".ts", ".tsx", ".js", ".jsx"].flatMap((each) => [`/index${each}`, each]),
  [".d.mts", ".mts", ".mjs"],
  [".d.cts", ".cts", ".cjs"],
]

const rivalsOf = (path: string) =>
  ENDINGS.flatMap((endings) =>
    endings
      .filter((ending) => path.endsWith(ending))
      .flatMap((own) => endings.map((ending) => path.slice(0, -own.length) + ending)),
  )

/** Whether the imports of a file, which now has this text, may have meant something else before the change. */
export function isShadowed(change: Change, file: string, text: string): boolean {
  const events = change.events.filter(({ type }) => type !== FileEvent.changed)
  const paths = new Set(events.map(({ path }) => path.replaceAll("\\", "/")))
  if ([...paths].flatMap(rivalsOf).some((rival) => !paths.has(rival) && existsSync(rival))) return true

  // A new file can also hide one in another folder, or an installed package.
  const added = change.revisions.flatMap(({ before, after }) =>
    after && !before ? escape(moduleName(after.path)) : [],
  )
  const imports = new RegExp(String.raw`\b(?:import|from|include|require)\b.*\b(?:${added.join("|")})\b`)
  const origin = originOf(change, file)
  return added.length > 0 && origin !== undefined && imports.test(origin.text ?? text)
}
