// Resident memory of an MCP server, as Linux reports it.
import { readFileSync } from "node:fs"
import { count, table } from "../support/report.mjs"
import { put, putRepeated, scratch } from "../support/scratch.mjs"
import { openEmend } from "../support/servers.mjs"
import { lines, range } from "../support/workloads.mjs"

/** Empty once the process has ended. */
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, "utf8")
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return ""
    throw error
  }
}

const megabytes = (status, field) => Math.round((Number(status.match(`${field}:\\s+(\\d+)`)?.[1] ?? 0) * 1024) / 1e6)

/** The peak of a fresh server after one call, and of the ripgrep that it ran. */
async function peaks(root, tool, input, expected) {
  const emend = await openEmend(root)
  let ripgrep
  const sampler = setInterval(() => {
    for (const child of readProc(`${emend.pid}/task/${emend.pid}/children`).match(/\d+/g) ?? []) {
      const status = readProc(`${child}/status`)
      if (status.startsWith("Name:\trg\n")) ripgrep = Math.max(ripgrep ?? 0, megabytes(status, "VmHWM"))
    }
  }, 2)
  await emend.succeed(tool, input, expected)
  clearInterval(sampler)
  const own = megabytes(readProc(`${emend.pid}/status`), "VmHWM")
  await emend.close()
  return [own, ripgrep ?? (tool === "grep" ? "not sampled" : "")]
}

async function hugeInputs(sized) {
  const root = scratch()
  const [logMegabytes, matches, lineMegabytes] = [sized(1_000), sized(10_000_000), sized(100)]
  const log = putRepeated(root, "huge.log", `${"request served".padEnd(99, ".")}\n`.repeat(10_000), logMegabytes)
  const many = putRepeated(root, "many.txt", "a needle\n".repeat(100_000), matches / 100_000)
  const long = put(root, "long.txt", `${"x".repeat(lineMegabytes * 1e6)} needle\n`)
  const read = (offset) => peaks(root, "read", { file_path: log, offset }, /request served/)
  const grep = (path) => peaks(root, "grep", { pattern: "needle", path, output_mode: "content" }, /[ax] needle/)
  return table(
    ["Call", "emend's peak, MB", "ripgrep's peak, MB"],
    [
      [`Read the start of a ${count(logMegabytes)} MB log`, ...(await read(1))],
      ["Read its middle", ...(await read(logMegabytes * 5_000))],
      ["Read its end", ...(await read(-100))],
      [`Grep ${count(matches)} matching lines`, ...(await grep(many))],
      [`Grep one line of ${lineMegabytes} MB`, ...(await grep(long))],
    ],
  )
}

async function longSession(calls) {
  const root = scratch()
  const paths = range(20).map((n) => put(root, `f${n}.txt`, `${lines(500)}turn(${n})\n`))
  const emend = await openEmend(root)
  const round = (n, file_path) => [
    () => emend.succeed("read", { file_path }),
    () => emend.succeed("edit", { file_path, old_string: `turn(${n})`, new_string: `turn(${n + paths.length})` }),
    () => emend.fail("edit", { file_path, old_string: "absent()", new_string: "present()" }),
    () => emend.succeed("write", { file_path: "note.txt", content: `${n}\n` }),
    () => (n % 2 ? emend.succeed("grep", { pattern: "turn" }) : emend.succeed("glob", { pattern: "*.txt" })),
  ]
  const rows = []
  for (let n = 0, done = 0; done < calls; n++) {
    for (const call of round(n, paths[n % paths.length])) {
      await call()
      if (++done % (calls / 5) === 0) rows.push([count(done), megabytes(readProc(`${emend.pid}/status`), "VmRSS")])
    }
  }
  await emend.close()
  return table(["Mixed calls served", "Resident, MB"], rows)
}

export async function measure({ sized }) {
  if (process.platform !== "linux") return ["Skipped: memory is read from `/proc`, which only Linux has."]
  return [await hugeInputs(sized), await longSession(sized(10_000))]
}
