/**
 * Counts what the syntax and secret guards say about working code, and prints each alarm.
 *
 *     node packages/tools/scripts/falseAlarms.mjs FOLDER...
 *
 * Each sampled file replaces a stub that parses, in a dry run, so the guards judge every line of it as added.
 */
import { isUtf8 } from "node:buffer"
import { spawnSync } from "node:child_process"
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { basename, extname, join } from "node:path"
import { fileURLToPath } from "node:url"

const FILES_PER_LANGUAGE = 200
/** So that a language's files fit in one call. */
const LARGEST = 128 * 1024

const languages = {
  JavaScript: [".js .mjs .cjs .jsx", "// stub\n"],
  TypeScript: [".ts .mts .cts .tsx", "// stub\n"],
  JSON: [".json", '"stub"\n'],
  YAML: [".yaml .yml", "stub: 1\n"],
  TOML: [".toml", "stub = 1\n"],
  Python: [".py", "# stub\n"],
  Go: [".go", "package stub\n"],
  Rust: [".rs", "// stub\n"],
  Java: [".java", "// stub\n"],
  Kotlin: [".kt", "// stub\n"],
  "C#": [".cs", "// stub\n"],
  Ruby: [".rb", "# stub\n"],
  PHP: [".php", "<?php // stub\n"],
  "C, C++": [".c .h .cc .cpp .hpp", "// stub\n"],
  CSS: [".css", "/* stub */\n"],
  Shell: [".sh .bash", "# stub\n"],
}

const emend = process.env.EMEND_BIN ?? fileURLToPath(new URL("../../../dist/emend.js", import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), "emend-guards-"))
const env = { ...process.env, EMEND_STATE_DIR: join(scratch, "state"), XDG_CONFIG_HOME: join(scratch, "config") }
const config = join(scratch, "guards.json")
writeFileSync(config, JSON.stringify({ guards: { placeholders: "off", secrets: "warn", syntax: "warn" } }))

/** Test data is often broken on purpose. */
const paths = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile() && !/testdata|fixtures/.test(entry.parentPath))
  .map((entry) => join(entry.parentPath, entry.name))
  .sort()

/** Evenly spaced over the sorted paths. */
function sample(extensions) {
  const all = paths.filter((path) => extensions.includes(extname(path)))
  const count = Math.min(all.length, FILES_PER_LANGUAGE)
  return Array.from({ length: count }, (_, index) => all[Math.floor((index * all.length) / count)])
    .map((path) => ({ path, bytes: readFileSync(path) }))
    .filter(({ bytes }) => bytes.length > 0 && bytes.length <= LARGEST && isUtf8(bytes))
}

function warningsOn(files, stub) {
  const root = mkdtempSync(join(scratch, "root-"))
  const edits = files.map(({ path, bytes }, index) => {
    // The name can say what dialect a file is in.
    const file_path = join(mkdtempSync(join(root, `${index}-`)), basename(path))
    writeFileSync(file_path, stub)
    return { file_path, old_string: stub, new_string: new TextDecoder().decode(bytes) }
  })
  const args = [emend, "call", "multi_edit", "--dry-run", "--json", "--root", root, "--config", config]
  const input = JSON.stringify({ edits })
  const { ok, text, result } = JSON.parse(spawnSync(process.execPath, args, { input, env, maxBuffer: 2 ** 30 }).stdout)
  if (!ok) throw new Error(text)
  return result.warnings.map((warning) => warning.replace(/^(\d+)-[^:]*/, (_, index) => files[index].path))
}

try {
  const rows = {}
  for (const [language, [extensions, stub]] of Object.entries(languages)) {
    const files = sample(extensions.split(" "))
    if (files.length === 0) continue
    const warnings = warningsOn(files, stub)
    for (const warning of warnings) console.log(warning)
    const count = (words) => warnings.filter((warning) => warning.includes(words)).length
    rows[language] = { files: files.length, syntax: count("no longer does"), secrets: count("this adds") }
  }
  console.table(rows)
} finally {
  rmSync(scratch, { recursive: true })
}
