import { describe, expect, it } from "vitest"
import { core, scenarios } from "./support/scenarios.ts"
import { crashesDuring, crashProblems, distinct, judge, prepare, thorough } from "./support/sweep.ts"

const isLone = (name) => /^(a create|an update|a delete)/.test(name)

describe("a kill or a power cut at any call leaves the old tree or the new, and a history that agrees", () => {
  for (const [name, scenario] of Object.entries(scenarios)) {
    const lone = isLone(name)

    it(`in ${name}`, async () => {
      expect(await crashProblems(await prepare(scenario), { lone, cuts: core.includes(name) ? 4 : 1 })).toEqual([])
    })

    if (!thorough && !core.includes(name)) continue
    it(`in the rewind of ${name}`, async () => {
      expect(await crashProblems(await prepare(scenario, { rewind: true }), { lone, cuts: 1 })).toEqual([])
    })
  }

  it("in the first change, which sets up the state folder", async () => {
    expect(await crashProblems(await prepare(scenarios["an update"], { earlier: 0 }), { lone: true })).toEqual([])
  })

  it("in a change that folds the journal into the history", async () => {
    const job = await prepare(scenarios["an update"], { earlier: 31 })
    expect(await crashProblems(job, { lone: true, cuts: 1 })).toEqual([])
    expect(job.disk.outside((fs) => fs.list("/state/journals"))).toEqual([])
  })
})

describe("recovery can itself be killed, or lose power, at any call", () => {
  const names = ["an update", "a move into new folders", "a write to a hard link", "an append", "a change of mode"]
  for (const name of thorough ? Object.keys(scenarios) : names) {
    it(`after ${name} was killed`, async () => {
      const job = await prepare(scenarios[name])
      const kills = (await crashesDuring(job.disk, job.run, { cuts: 0 })).filter(({ kind }) => kind === "kill")
      const problems = []
      const seen = new Set()
      for (const first of kills) {
        for (const second of distinct(await crashesDuring(first.disk, (it) => it.recover, { cuts: 1 }), seen)) {
          const strayStage = isLone(name) && !first.landing && !second.done
          const problem = await judge(job, second.disk, ["old", "new"], { strayStage })
          if (problem) problems.push(`killed ${first.at}, then ${second.kind} ${second.at}: ${JSON.stringify(problem)}`)
        }
      }
      expect(problems).toEqual([])
    })
  }
})

describe("the sweep notices a missing sync", () => {
  const nth = (wanted, matches) => {
    let count = 0
    return (call) => matches(call) && ++count === wanted
  }
  const journal = ({ path }) => path.endsWith(".jsonl")
  const root = ({ name, path }) => name === "syncFolder" && path === "/work"
  const patch = "a patch of several files"
  const omissions = [
    ["of a lone stage", "an update", ({ path }) => path.endsWith(".new.tmp")],
    ["of a lone file's folder", "an update", root],
    ["of a lone file's journal line", "an update", journal],
    ["of checkpointed content", "an update of a large file", ({ path }) => /content\/./.test(path)],
    ["of the content store's folder", "an update of a large file", ({ path }) => path.endsWith("content")],
    ["of a write in place", "a write to a hard link", ({ path }) => path === "/work/a"],
    ["of the journal before staging", patch, nth(1, journal)],
    ["of the start mark", patch, nth(2, journal)],
    ["of the commit mark", patch, nth(3, journal)],
    ["of the folder after the renames", patch, nth(2, root)],
    ["of the folder after cleaning up", patch, nth(3, root)],
  ]
  it.each(omissions)("%s", async (_, name, ignoresSync) => {
    const job = await prepare(scenarios[name])
    job.disk.ignoresSync = ignoresSync
    expect(await crashProblems(job, { lone: isLone(name), cuts: 2 })).not.toEqual([])
  })
})
