// emend beside the reference server, bare ripgrep, bare durable writes and an empty Node.
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { rgPath } from "@vscode/ripgrep"
import { cli } from "../support/project.mjs"
import { count, table } from "../support/report.mjs"
import { put, scratch } from "../support/scratch.mjs"
import { isolated, openEmend, openReference } from "../support/servers.mjs"
import { compare } from "../support/timing.mjs"
import { exactEdit, lines, looseEdit, missingEdit, patchFor, putFiles, putTree } from "../support/workloads.mjs"

/** The least that replacing a file must do to survive a power cut. */
function writeDurably(path, text) {
  fs.writeFileSync(`${path}.new`, text, { flush: true })
  fs.renameSync(`${path}.new`, path)
  if (process.platform === "win32") return // Windows cannot sync a folder.
  const folder = fs.openSync(dirname(path), "r")
  fs.fsyncSync(folder)
  fs.closeSync(folder)
}

export async function measure({ sized }) {
  const root = scratch()
  const [large, files] = [sized(100_000), sized(20_000)]
  const small = lines(500)
  const tree = putTree(root, files)
  const [emend, reference] = [await openEmend(root), await openReference(root)]
  const env = isolated()
  const node = (...args) => execFileSync(process.execPath, args, { env })

  const rows = []
  async function row(name, { baseline, bar, runs }, ...sides) {
    const [ours, theirs] = await compare(sized(runs), sides)
    const ratio = ours / theirs
    rows.push([name, ours.toFixed(2), baseline, theirs.toFixed(2), ratio.toFixed(2), bar, ratio <= bar ? "yes" : "no"])
  }

  function editRow(name, length, request, { bar, runs, outcome = "succeed" }) {
    const body = lines(length)
    const edit = request(length)
    const fresh = (side, run) => put(root, `${side}-${rows.length}-${run}.txt`, `${name} ${run}\n${body}`)
    const writes = outcome === "succeed"
    return row(
      `${name} ${count(length)} lines`,
      { baseline: writes ? "reference + sync" : "reference", bar, runs },
      (run) => {
        const file_path = fresh("emend", run)
        return () => emend[outcome]("edit", { file_path, ...edit })
      },
      (run) => {
        const path = fresh("reference", run)
        return async () => {
          await reference[outcome]("edit_file", {
            path,
            edits: [{ oldText: edit.old_string, newText: edit.new_string }],
          })
          if (writes) writeDurably(join(root, "synced.txt"), body)
        }
      },
    )
  }

  await row(
    "Start and stop a server",
    { baseline: "reference", bar: 1, runs: 7 },
    () => async () => (await openEmend(root)).close(),
    () => async () => (await openReference(root)).close(),
  )
  await row(
    "One CLI read",
    { baseline: "empty Node", bar: 4, runs: 7 },
    (run) => {
      const path = put(root, `cli-${run}.txt`, small)
      return () => node(cli, "read", path, "--root", root)
    },
    () => () => node("-e", "0"),
  )
  await row(
    "Read 500 lines",
    { baseline: "reference", bar: 1.5, runs: 101 },
    (run) => {
      const file_path = put(root, `read-${run}.txt`, `${run}\n${small}`)
      return () => emend.succeed("read", { file_path })
    },
    (run) => () => reference.succeed("read_text_file", { path: join(root, `read-${run}.txt`) }),
  )
  await editRow("Edit in", 500, exactEdit, { bar: 1.5, runs: 101 })
  await editRow("Edit in", large, exactEdit, { bar: 0.5, runs: 7 })
  await editRow("Loose edit in", large, looseEdit, { bar: 0.5, runs: 7 })
  await editRow("Miss in", large, missingEdit, { bar: 3, runs: 7, outcome: "fail" })
  await row(
    "Patch 100 files",
    { baseline: "durable writes", bar: 3.5, runs: 5 },
    (run) => {
      const patch = patchFor(putFiles(root, `patched-${run}`, 100))
      return () => emend.succeed("apply_patch", { patch })
    },
    (run) => {
      const paths = putFiles(root, `written-${run}`, 100)
      return () => paths.forEach((path) => writeDurably(path, small))
    },
  )
  await row(
    `Glob ${count(files)} files`,
    { baseline: "reference", bar: 0.1, runs: 3 },
    () => () => emend.succeed("glob", { pattern: "**/*.md", path: tree }, /f400\.md/),
    () => () => reference.succeed("search_files", { pattern: "**/*.md", path: tree }, /f400\.md/),
  )
  const pattern = "mark_1234\\d?$"
  await row(
    `Grep ${count(files)} files`,
    { baseline: "ripgrep", bar: 1.2, runs: 7 },
    () => () => emend.succeed("grep", { pattern, path: tree, output_mode: "content" }, /f1234\.txt/),
    () => () => execFileSync(rgPath, ["--hidden", "-n", pattern, tree]),
  )

  await Promise.all([emend.close(), reference.close()])
  return [table(["Workload", "emend, ms", "Baseline", "Baseline, ms", "Ratio", "Bar", "Holds"], rows)]
}
