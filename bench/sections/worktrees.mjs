// Eight agents in eight worktrees, with one state folder: what one of them costs the other seven.
import { readdirSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { connect } from "../support/mcp.mjs"
import { cli } from "../support/project.mjs"
import { count, table } from "../support/report.mjs"
import { put, scratch } from "../support/scratch.mjs"
import { isolated } from "../support/servers.mjs"
import { median, time } from "../support/timing.mjs"
import { lines, range } from "../support/workloads.mjs"

const BAR = 2

async function openAgent(env) {
  const root = scratch()
  const file_path = put(root, "file.txt", `${lines(500)}turn(0)\n`)
  const server = await connect([cli, "mcp", "--root", root], env)
  let turn = 0
  const edit = () => server.succeed("edit", { file_path, old_string: `turn(${turn})`, new_string: `turn(${++turn})` })
  return { ...server, root, edit }
}

/** The agents take turns, so that they do not compete for the cores among themselves. */
async function editTimes(agents, rounds, goesOn = () => false) {
  const times = []
  for (let round = 0; round < rounds || goesOn(); round++) for (const { edit } of agents) times.push(await time(edit))
  return times
}

async function whileMoving(mover, agents, rounds, files) {
  for (const n of range(files)) put(mover.root, `from/${n % 100}/${n}.txt`, `${n}\n`)
  const names = ["from", "to"]
  const times = []
  for (let move = 0; times.length < rounds * agents.length; move++) {
    let moving = true
    const input = { source: names[move % 2], destination: names[(move + 1) % 2] }
    const moved = mover.succeed("move", input).finally(() => (moving = false))
    times.push(...(await editTimes(agents, 1, () => moving)))
    await moved
  }
  return times
}

/** It is stopped in the middle of a patch, when it holds its lock and has staged some files. */
async function whileStopped(stopped, agents, rounds, files) {
  const hunks = range(files).map((n) => `*** Update File: ${put(stopped.root, `p${n}`, "a\n")}\n@@\n-a\n+b\n`)
  const patched = stopped.succeed("apply_patch", { patch: `*** Begin Patch\n${hunks.join("")}*** End Patch\n` })
  const isStaging = () => readdirSync(stopped.root).some((name) => name.startsWith(".emend-"))
  while (!isStaging())
    if (await Promise.race([patched.then(() => true), setTimeout(1)]))
      throw new Error("The patch ended before it could be stopped.")
  process.kill(stopped.pid, "SIGSTOP")
  const times = await editTimes(agents, rounds).finally(() => process.kill(stopped.pid, "SIGCONT"))
  await patched
  return times
}

export async function measure({ sized }) {
  if (process.platform === "win32") return ["Skipped: Windows cannot stop a process by a signal."]
  const env = isolated()
  const [eighth, ...agents] = await Promise.all(range(8).map(() => openAgent(env)))
  const [rounds, files] = [sized(30), sized(30_000)]
  await editTimes(agents, rounds)
  const alone = await editTimes(agents, rounds)
  const cases = [
    { name: "Is idle", times: alone },
    { name: `Moves ${count(files)} files`, times: await whileMoving(eighth, agents, rounds, files) },
    { name: "Is stopped in a change", times: await whileStopped(eighth, agents, rounds, 2000) },
  ]
  await Promise.all([eighth, ...agents].map((agent) => agent.close()))
  const rows = cases.map(({ name, times }) => {
    const ratio = median(times) / median(alone)
    return [
      name,
      median(times).toFixed(2),
      Math.max(...times).toFixed(0),
      ratio.toFixed(2),
      BAR,
      ratio <= BAR ? "yes" : "no",
    ]
  })
  return [table(["The eighth agent", "Others' edit, ms", "Slowest, ms", "Ratio", "Bar", "Holds"], rows)]
}
