/** Which steps may be applied side by side. */
import type { Step } from "../formats.ts"
import { spellingKey } from "../inspect.ts"

/** It changes one name and nothing under it, so no other step of its kind can depend on it. */
const standsAlone = (step: Step) =>
  step.kind === "update" || step.kind === "create" || (step.kind === "remove" && step.before.kind === "file")

/** The steps in their order, with neighbours grouped where they are of one kind and surely on different names. */
export const wavesOf = (steps: ReadonlyArray<Step>): ReadonlyArray<ReadonlyArray<Step>> => {
  const waves: Array<Array<Step>> = []
  const names = new Set<string>()
  for (const step of steps) {
    const [wave, name] = [waves.at(-1), spellingKey(step.path)]
    const first = wave?.[0]
    if (wave && first?.kind === step.kind && standsAlone(first) && standsAlone(step) && !names.has(name)) {
      wave.push(step)
    } else {
      waves.push([step])
      names.clear()
    }
    names.add(name)
  }
  return waves
}
