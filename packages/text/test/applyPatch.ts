import * as Patch from "../src/Patch.ts"
import * as TextFile from "../src/TextFile.ts"

export const limits = { files: 2000, hunks: 20_000 }

/** Applies a patch to files given as `{ path: { content, mode } }`, strictly in order. Throws what a tool would refuse. */
export function applyToTree(tree, patch) {
  const files = new Map(Object.entries(tree))
  const parsed = Patch.parse(patch, limits)
  if (!parsed.ok) throw new Error(parsed.error.message)

  const create = (path, file) => {
    const obstacle = [...files.keys()].find(
      (other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`),
    )
    if (obstacle !== undefined) throw new Error(`${obstacle} is in the way of ${path}`)
    files.set(path, file)
  }
  for (const section of parsed.value.sections) {
    const { path } = section
    const mode = section.symlink ? "link" : section.mode
    if (section.kind === "add") {
      create(path, { content: section.content, mode })
      continue
    }
    const old = files.get(path) ?? (section.createIfMissing ? { content: "" } : undefined)
    if (old === undefined) throw new Error(`${path} is missing`)
    const file = TextFile.decode(Buffer.from(old.content))
    if (!section.copy) files.delete(path)
    if (section.kind === "delete") {
      if (!Patch.describes(file, section.hunks)) throw new Error(`${path} holds something else`)
      continue
    }
    const applied = Patch.applyHunks(file, section.hunks, { path })
    if (!applied.ok)
      throw new Error(applied.error.map((each) => `hunk ${each.hunk}, line ${each.line}: ${each.message}`).join("\n"))
    const content = Buffer.from(TextFile.encode(applied.value.file)).toString()
    create(section.moveTo ?? path, { content, mode: mode ?? old.mode })
  }
  return Object.fromEntries(files)
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]))

/** The same for files given as `{ path: content }`. */
export const applyToFiles = (files, patch) =>
  mapValues(
    applyToTree(
      mapValues(files, (content) => ({ content })),
      patch,
    ),
    ({ content }) => content,
  )
