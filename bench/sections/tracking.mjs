// `emend track` around a command that changes one file, beside a shadow git that snapshots before and after.
import { execFileSync } from "node:child_process"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { cli } from "../support/project.mjs"
import { count, table } from "../support/report.mjs"
import { put, scratch } from "../support/scratch.mjs"
import { isolated } from "../support/servers.mjs"
import { compare, time } from "../support/timing.mjs"
import { lines } from "../support/workloads.mjs"

function treeOf(files) {
  const [root, text] = [scratch(), lines(40)]
  for (let n = 0; n < files; n++) put(root, `d${n % 40}/e${(n % (files / 800)) | 0}/f${n}.txt`, `${text}${n}\n`)
  return root
}

function track(cwd, env, nodeFlags = []) {
  const args = [...nodeFlags, cli, "track", "--json", "--", "sh", "-c", "echo more >> d0/e0/f0.txt"]
  const { result } = JSON.parse(execFileSync(process.execPath, args, { cwd, env }))
  if (result.checkpoint === undefined) throw new Error(`Nothing was tracked. ${result.failure}`)
}

function shadowGit(cwd, folder) {
  const git = (...args) => execFileSync("git", ["--git-dir", folder, "--work-tree", cwd, ...args], { cwd })
  const snapshot = () => [git("add", "-A"), git("write-tree")]
  if (readdirSync(folder).length === 0) git("init", "-q")
  snapshot()
  execFileSync("sh", ["-c", "echo more >> d0/e0/f0.txt"], { cwd })
  snapshot()
}

/** The time and the peak memory of a first run and of a later one. */
async function costsOf(root) {
  const [env, folder] = [isolated(), scratch()]
  const peak = join(folder, "peak")
  const report = `import { writeFileSync } from "node:fs"
process.on("exit", () => writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)))`
  const flags = ["--import", pathToFileURL(put(folder, "report.mjs", report)).href]
  const once = async () => [await time(() => track(root, env, flags)), Number(readFileSync(peak, "utf8")) / 1000]
  return [...(await once()), ...(await once())]
}

const rowOf = (name, a, b, bar) => [
  name,
  a.toFixed(0),
  b.toFixed(0),
  (a / b).toFixed(2),
  bar,
  a / b <= bar ? "yes" : "no",
]

export async function measure({ sized }) {
  if (process.platform === "win32") return ["Skipped: the command needs sh."]
  const [few, many] = [sized(20_000), sized(200_000)]
  const root = treeOf(few)
  const sides = (stateOf, gitOf) => [
    (_, env = stateOf()) =>
      () =>
        track(root, env),
    (_, folder = gitOf()) =>
      () =>
        shadowGit(root, folder),
  ]
  const [state, git] = [isolated(), scratch()]
  const first = await compare(
    1,
    sides(
      () => state,
      () => git,
    ),
  )
  const later = await compare(
    sized(7),
    sides(
      () => state,
      () => git,
    ),
  )
  const [small, large] = [await costsOf(root), await costsOf(treeOf(many))]
  const names = ["First, ms", "First, peak MB", "Later, ms", "Later, peak MB"]
  const verdict = ["Ratio", "Bar", "Holds"]
  return [
    table(
      [`${count(few)} files`, "emend, ms", "Shadow git, ms", ...verdict],
      [rowOf("First", ...first, 0.5), rowOf("Later", ...later, 4)],
    ),
    table(
      ["Files", count(many), count(few), ...verdict],
      names.map((name, at) => rowOf(name, large[at], small[at], 10)),
    ),
  ]
}
