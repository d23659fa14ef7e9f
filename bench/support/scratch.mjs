// Temporary folders and their files.
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"

const folders = []

export function removeScratch() {
  for (const folder of folders.splice(0)) fs.rmSync(folder, { recursive: true, force: true })
}
process.on("exit", removeScratch)

export function scratch() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "emend-bench-")))
  folders.push(folder)
  return folder
}

/** Writes a file with its folders, and returns its path. */
export function put(root, name, text) {
  const path = join(root, name)
  fs.mkdirSync(dirname(path), { recursive: true })
  fs.writeFileSync(path, text)
  return path
}

/** Writes a file too large to build in memory. */
export function putRepeated(root, name, chunk, times) {
  const path = put(root, name, "")
  for (let i = 0; i < times; i++) fs.appendFileSync(path, chunk)
  return path
}
