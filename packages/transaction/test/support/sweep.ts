/** Moves a fault through every system call of a transaction, and reports what breaks a promise. */
import * as Effect from "effect/Effect"
import { basename } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { isScratchName } from "../../src/Transactions.ts"
import { Disk, seeded } from "./disk.ts"
import { complete, lay, snapshot } from "./tree.ts"
import { onDisk, publishing, reversing, ROOT } from "./workspace.ts"

/** `EMEND_SWEEP=thorough` tries every scenario in every way, with many more power cuts. It takes minutes. */
export const thorough = process.env.EMEND_SWEEP === "thorough"

export const treeOf = (disk) => disk.outside((fs) => snapshot(fs, ROOT))

export const withoutScratch = (tree) =>
  Object.fromEntries(Object.entries(tree).filter(([name]) => !isScratchName(basename(name))))

/**
 * A disk on which a scenario's change, or the rewind of it, is about to run. With `earlier` transactions in the journal
 * the state folder is set up already, and with 31 the change ends by folding the journal.
 */
export const prepare = async (scenario, { rewind = false, earlier = 1 } = {}) => {
  const disk = new Disk(scenario.disk)
  disk.outside((fs) => lay(fs, ROOT, { ...scenario.before, other: "0" }), { durable: true })
  for (let n = 1; n <= earlier; n++) await onDisk(disk).change({ other: String(n) })
  const first = treeOf(disk)
  const second = complete({ ...scenario.after, other: String(earlier) })
  const changes = await onDisk(disk).plan(scenario.edits)
  if (rewind) await onDisk(disk).publish(changes)
  return {
    disk,
    run: (it) => (rewind ? reversing(it, it.planRewind({})) : publishing(it, changes)),
    trees: rewind ? { old: second, new: first } : { old: first, new: second },
    /** The tree in which the scenario's checkpoint is in effect. */
    applied: second,
    earlier,
  }
}

/**
 * Recovers, and says what is wrong unless the tree is one of those `allowed`, the history agrees with it, and the
 * checkpoint has all that a rewind needs.
 */
export const judge = (job, disk, allowed, { strayStage = false } = {}) =>
  onDisk(disk)
    .use(
      Effect.fnUntraced(function* (it) {
        yield* it.recover
        const tree = strayStage ? withoutScratch(treeOf(disk)) : treeOf(disk)
        if (!allowed.some((name) => isDeepStrictEqual(tree, job.trees[name]))) {
          return `the tree is not ${allowed.join(" or ")}: ${JSON.stringify(tree).slice(0, 300)}`
        }
        const inEffect = (yield* it.history({})).filter(({ undone }) => !undone).length - job.earlier
        if (inEffect !== Number(isDeepStrictEqual(tree, job.applied))) return "the history disagrees with the tree"
        if (inEffect === 1) yield* Effect.andThen(it.planRewind({}), it.changesOf(undefined, {}))
        return undefined
      }),
    )
    .catch((error) => error.message)

/** Leaves out crashes that come to the same as an earlier one. */
export const distinct = (crashes, seen = new Set()) =>
  crashes.filter(({ disk, done, landing }) => seen.size < seen.add(`${disk.fingerprint()} ${done} ${landing}`).size)

/** A kill, a power cut that loses everything unsynced, and some that lose parts of it. */
const crashesOf = (disk, random, cuts) => [
  { kind: "kill", disk: disk.afterKill() },
  { kind: "power cut", disk: disk.afterPowerCut(() => 0) },
  ...Array.from({ length: thorough ? cuts * 5 : cuts }, () => ({
    kind: "power cut",
    disk: disk.afterPowerCut(random),
  })),
]

/** The disks that a crash before any writing call of `body`, or just after its end, would leave. */
export const crashesDuring = async (disk, body, { cuts = 2, seed = 1 } = {}) => {
  const random = seeded(seed)
  const crashes = []
  let landing = false
  disk.onCall = ({ name, path, writes }) => {
    if (!writes) return
    const at = `before ${name} ${path}`
    crashes.push(...crashesOf(disk, random, cuts).map((crash) => ({ ...crash, at, landing })))
    landing ||= ["rename", "link"].includes(name) && path.startsWith(ROOT) && !isScratchName(basename(path))
  }
  await onDisk(disk).use(body)
  disk.onCall = () => undefined
  const ends = crashesOf(disk, random, cuts).map((crash) => ({ ...crash, at: "at the end", done: true }))
  return [...crashes, ...ends]
}

export const crashProblems = async (job, options) => {
  const lone = options?.lone ?? false
  for (const { kind, disk, at, done, landing } of distinct(await crashesDuring(job.disk, job.run, options))) {
    // A lone file is staged while its journal line is still being synced, so a power cut can orphan the stage.
    const strayStage = lone && kind === "power cut" && !done && !landing
    const problem = await judge(job, disk, done ? ["new"] : ["old", "new"], { strayStage })
    if (problem) return [`${kind} ${at}: ${JSON.stringify(problem)}`]
  }
  return []
}

/**
 * Runs `body` on a copy of the disk once for each of its calls, with `disturb` at that call, and gives `check` the
 * outcome. `sabotage` makes a further fault for each run.
 */
export const sweepCalls = async (
  origin,
  body,
  { disturb, check, only = () => true, sabotage = () => () => undefined },
) => {
  const problems = []
  for (let n = 0; ; n++) {
    const disk = origin.afterKill()
    let calls = 0
    let hit
    let fiber
    const fault = sabotage()
    disk.onCall = (call) => {
      if (!only(call)) return undefined
      if (calls++ === n) hit = call
      return (hit && disturb({ disk, fiber, call, first: hit === call })) ?? fault(call)
    }
    let outcome
    const recorded = (it) => Effect.uninterruptible(Effect.map(Effect.exit(body(it)), (exit) => void (outcome = exit)))
    fiber = Effect.runFork(Effect.andThen(Effect.yieldNow, onDisk(disk).effect(recorded)))
    await new Promise((resolve) => fiber.addObserver(resolve))
    if (hit === undefined) return { problems, runs: n }
    disk.onCall = () => undefined
    const problem = await check(disk, outcome)
    if (problem) problems.push(`at ${hit.name} ${hit.path}: ${problem}`)
  }
}
