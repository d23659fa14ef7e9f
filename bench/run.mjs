// Runs the benchmarks on the built CLI. docs/benchmarks.md gives the method and the flags.
import { parseArgs } from "node:util"
import { describeMachine, writeSection } from "./support/report.mjs"
import { removeScratch } from "./support/scratch.mjs"

const SECTIONS = ["speed", "scaling", "worktrees", "tracking", "memory", "accuracy", "code"]

function refuse(reason) {
  console.error(
    `${reason}\nUsage: bench [${SECTIONS.join("|")}]… [--quick | --write] [--seeds 1,2,3] [--peer-node PATH]`,
  )
  process.exit(2)
}

function parse() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        quick: { type: "boolean", default: false },
        write: { type: "boolean", default: false },
        seeds: { type: "string", default: "1,2,3" },
        "peer-node": { type: "string", default: process.execPath },
      },
    })
  } catch (error) {
    return refuse(error.message)
  }
}

const { values: flags, positionals } = parse()
const unknown = positionals.find((name) => !SECTIONS.includes(name))
if (unknown !== undefined) refuse(`There is no section "${unknown}".`)
if (flags.quick && flags.write) refuse("--quick only checks that the benchmarks run, so its figures are not written.")
if (!/^\d+(,\d+)*$/.test(flags.seeds)) refuse("--seeds takes whole numbers with commas between them.")

const options = {
  seeds: flags.seeds.split(",").map(Number),
  peerNode: flags["peer-node"],
  /** A size or a number of runs, which --quick cuts to a tenth. */
  sized: (full) => (flags.quick ? Math.ceil(full / 10) : full),
}

// Exiting, unlike dying of the signal, removes the scratch folders.
process.on("SIGINT", () => process.exit(130))

for (const name of positionals.length > 0 ? positionals : SECTIONS) {
  console.log(`## ${name}\n`)
  const { measure } = await import(`./sections/${name}.mjs`)
  const text = [...(await measure(options)), describeMachine()].join("\n\n")
  removeScratch()
  console.log(`${text}\n`)
  if (flags.write) writeSection(name, text)
}
