/**
 * The sections of a git diff all speak of the same old tree: two files may swap names, and a file may be both copied
 * and changed. This puts them in an order in which each can apply to what the one before it left.
 */
import type { Section, Update } from "../model.ts"

const isMove = (section: Section): section is Update & { moveTo: string } =>
  section.kind === "update" && section.moveTo !== undefined

const usesUp = (section: Section): string | undefined =>
  section.kind === "add" || (isMove(section) && section.copy) ? undefined : section.path

const produces = (section: Section): string | undefined =>
  section.kind === "delete" ? undefined : isMove(section) ? section.moveTo : section.path

export function inOrder(sections: ReadonlyArray<Section>): Section[] {
  return separateDiffs(sections).flatMap(reorder)
}

/** One diff uses up and produces each path once at most. A repeat starts another diff, which builds on the first. */
function separateDiffs(sections: ReadonlyArray<Section>): Section[][] {
  const diffs: Section[][] = []
  const used = new Set<string | undefined>()
  const produced = new Map<string | undefined, Section["kind"]>()
  for (const section of sections) {
    const [old, now] = [usesUp(section), produces(section)]
    const repeats = used.has(old) || produced.has(now) || (section.kind === "delete" && produced.get(old) === "add")
    if (diffs.length === 0 || repeats) {
      diffs.push([])
      used.clear()
      produced.clear()
    }
    diffs.at(-1)?.push(section)
    if (old !== undefined) used.add(old)
    if (now !== undefined) produced.set(now, section.kind)
  }
  return diffs
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].slice(0, 256).map(({ index }) => path.slice(0, index))
}

function reorder(sections: Section[]): Section[] {
  const deletes = sections.filter(({ kind }) => kind === "delete")
  const copies = sections.filter(isMove).filter(({ copy }) => copy)
  const renames = sections.filter(isMove).filter(({ copy }) => !copy)
  const rest = sections.filter((section) => section.kind !== "delete" && !isMove(section))

  const vacated = new Set([...deletes, ...renames].map(({ path }) => path))
  const vacatedFolders = new Set([...vacated].flatMap(foldersOf))
  const arrivals: Section[] = []
  /** A file whose new name may still be taken waits under a temporary one. */
  const depart = (section: Update & { moveTo: string }): Section => {
    const { path, moveTo, line, symlink } = section
    if (!vacatedFolders.has(moveTo) && ![moveTo, ...foldersOf(moveTo)].some((each) => vacated.has(each))) return section
    // At the top of the tree, because the folders on the way to either name may be about to become files.
    const waiting = `moving-${line}-${path.slice(path.lastIndexOf("/") + 1).slice(-100)}`
    arrivals.push({ kind: "update", path: waiting, moveTo, symlink, hunks: [], line })
    return { ...section, moveTo: waiting }
  }
  const departures = [...copies.map(depart), ...deletes, ...renames.map(depart)]
  return [...departures, ...arrivals, ...rest]
}
