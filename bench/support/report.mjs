// Markdown tables, and their places in docs/benchmarks.md.
import { readFileSync, writeFileSync } from "node:fs"
import * as os from "node:os"
import { join } from "node:path"
import { project } from "./project.mjs"

export const count = (value) => value.toLocaleString("en-US")

/** Padded as the formatter would, so that a written page passes the format check. */
export function table(header, rows) {
  const cells = [header, ...rows].map((row) => row.map(String))
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)))
  return cells
    .toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    )
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n")
}

export function describeMachine() {
  const processor = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model.trim() ?? os.arch()}`
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`
  return `Measured on ${processor}, ${memory}, ${os.type()} ${os.arch()}, Node ${process.versions.node}.`
}

export function writeSection(name, text) {
  const path = join(project, "docs", "benchmarks.md")
  const page = readFileSync(path, "utf8")
  const [open, close] = [`<!-- ${name}:start -->`, `<!-- ${name}:end -->`]
  const [from, to] = [page.indexOf(open), page.indexOf(close)]
  if (from < 0 || to < from) throw new Error(`${path} needs the lines ${open} and ${close}.`)
  writeFileSync(path, `${page.slice(0, from)}${open}\n\n${text}\n\n${page.slice(to)}`)
}
