// How often each edit tool lands a generated edit, refuses it, or changes the wrong thing.
import { faithful, misquotes, mustRefuse } from "../edits/misquotes.mjs"
import { drawCases, loadCorpus, random } from "../edits/scene.mjs"
import { stale } from "../edits/stale.mjs"
import { verdictOf } from "../edits/verdict.mjs"
import { editors } from "../peers/editors.mjs"
import { count, table } from "../support/report.mjs"
import { scratch } from "../support/scratch.mjs"

const VERDICTS = ["right", "untidy", "refused", "wrong"]
const GROUPS = [
  { group: "Quoted faithfully", kinds: faithful, applies: true },
  { group: "Misquoted", kinds: misquotes, applies: true },
  { group: "Stale", kinds: stale, applies: true },
  { group: "Must be refused", kinds: mustRefuse, applies: false },
]

async function generate(seeds, perKind) {
  const corpus = loadCorpus()
  const cases = []
  for (const rng of seeds.map(random)) {
    for (const { group, kinds, applies } of GROUPS) {
      for (const [kind, make] of Object.entries(kinds)) {
        for (const made of await drawCases(make, corpus, rng, perKind)) {
          cases.push({ ...made, group, kind, applies, name: `case-${cases.length}${made.extension}` })
        }
      }
    }
  }
  return cases
}

async function judge(editor, root, cases) {
  // Were a tool set up wrongly, its failures would pass for refusals.
  const trivial = {
    name: "check.txt",
    applies: true,
    before: "one\n",
    old_string: "one",
    new_string: "two",
    after: "two\n",
  }
  try {
    if ((await verdictOf(editor, root, trivial)) !== "right") throw new Error("it failed a trivial edit")
    const judged = []
    for (const item of cases) judged.push({ ...item, verdict: await verdictOf(editor, root, item) })
    return judged
  } finally {
    await editor.close()
  }
}

const tally = (judged, verdict) => judged.filter((item) => item.verdict === verdict).length

function byGroup(results) {
  const rows = GROUPS.flatMap(({ group }) =>
    results.map(({ name, judged }, index) => {
      const own = judged.filter((item) => item.group === group)
      return [
        index === 0 ? `${group} (${count(own.length)})` : "",
        name,
        ...VERDICTS.map((verdict) => count(tally(own, verdict))),
      ]
    }),
  )
  return table(["Cases", "Tool", "Right", "Untidy", "Refused", "Wrong"], rows)
}

function byKind(results) {
  const rows = GROUPS.flatMap(({ kinds }) => Object.keys(kinds)).map((kind) => [
    kind,
    ...results.map(({ judged }) => {
      const own = judged.filter((item) => item.kind === kind)
      return VERDICTS.map((verdict) => tally(own, verdict)).join("/")
    }),
  ])
  return table(["Right/untidy/refused/wrong", ...results.map(({ name }) => name)], rows)
}

export async function measure({ seeds, peerNode, sized }) {
  const cases = await generate(seeds, sized(20))
  const results = []
  const notes = [`- Seeds: ${seeds.join(", ")}.`]
  for (const { name, optional, open } of editors) {
    const root = scratch()
    try {
      const editor = await open(root, peerNode)
      results.push({ name, judged: await judge(editor, root, cases) })
      notes.push(`- ${name}: ${editor.about}.`)
    } catch (error) {
      if (!optional) throw error
      notes.push(`- ${name} was skipped: ${error.message}.`)
    }
  }
  return [byGroup(results), byKind(results), notes.join("\n")]
}
