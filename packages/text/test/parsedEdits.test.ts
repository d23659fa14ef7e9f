/** A forgiven edit must parse to the same data as the faithful one, or be refused. Real parsers are the judges. */
import { spawnSync } from "node:child_process"
import { runInNewContext } from "node:vm"
import { expect, it } from "vitest"
import * as Edit from "../src/Edit.ts"
import * as Patch from "../src/Patch.ts"
import * as TextFile from "../src/TextFile.ts"
import { limits } from "./applyPatch.ts"
import { spliced } from "./outcomes.ts"
import { seeded, seeds } from "./random.ts"

/** A tree of named nodes: plain values, multi-line literals, and two kinds of block. */
function grow(rng, depth, name = () => `n${rng.below(1e6)}`) {
  const kind = rng.pick(depth > 0 ? ["value", "text", "map", "map", "list"] : ["value", "value", "text"])
  const line = (at) => `${at === 0 ? "" : rng.pick(["", "", "  ", "    "])}${name()}${rng.pick(["", ":", " # it's"])}`
  if (kind === "value") return { kind, name: name() }
  if (kind === "text") return { kind, name: name(), lines: [line(0), ...rng.list(2, () => line(1))], line }
  return { kind, name: name(), children: [0, ...rng.list(2, () => 0)].map(() => grow(rng, depth - 1)) }
}

/** Changes one node in place. */
function mutate(rng, root) {
  const all = (node) => [node, ...(node.children ?? []).flatMap(all)]
  const { children, lines, line } = rng.pick(all(root).filter(({ kind }) => kind !== "value"))
  if (lines) lines.splice(1 + rng.below(lines.length), rng.below(2), ...rng.list(1, () => ""), line(1))
  else children.splice(rng.below(children.length + 1), rng.below(2), grow(rng, rng.below(3)))
}

const deeper = (lines, step) => lines.map((line) => (typeof line === "string" && line !== "" ? step + line : line))
/** A line of a literal keeps its indentation at any depth. */
const content = (lines) => lines.map((text) => ({ text }))

function yaml(node, step, isItem = false) {
  const { kind, name, lines, children } = node
  if (kind === "value") return [isItem ? name : `${name}: 1`]
  if (kind === "text") return [`${name}: |`, ...deeper(lines, step)]
  if (kind === "map") {
    const entries = children.flatMap((child) => yaml(child, step))
    return isItem ? entries : [`${name}:`, ...deeper(entries, step)]
  }
  const items = children.flatMap((child) =>
    yaml(child, step, true).map((line, at) => line && (at ? "  " : "- ") + line),
  )
  return [`${name}:`, ...deeper(items, step)]
}

function python({ kind, name, lines, children }, step) {
  if (kind === "value") return [`${name}(1)`]
  if (kind === "text") return [`${name} = """`, ...content([...lines, '"""'])]
  const body = children.flatMap((child) => python(child, step))
  return [kind === "map" ? `if ${name}:` : `def ${name}():`, ...deeper(body, step)]
}

function javascript({ kind, name, lines, children }, step) {
  if (kind === "value") return [`"${name}",`]
  if (kind === "text") return [`\`${name} \${\`}\`}`, ...content([...lines, "`,"])]
  const body = children.flatMap((child) => javascript(child, step))
  return [`["${name}",`, ...deeper(body, step), "],"]
}

const codeIn = (lines) => lines.filter((line) => typeof line === "string" && line !== "")
const marginOf = (lines) => Math.min(...codeIn(lines).map((line) => line.search(/\S/)))
const textOf = (lines) => lines.map((line) => line.text ?? line)

/** One change, quoted in another style of indentation than the file's, and perhaps at another depth. */
function scene(seed, render, steps) {
  const rng = seeded(seed)
  const root = { kind: "map", name: "root", children: [grow(rng, 3), grow(rng, 3)] }
  const [ours, theirs] = [rng.pick(steps), rng.pick(steps)]
  const [file, before] = [render(root, ours), render(root, theirs)]
  mutate(rng, root)
  const [faithful, after] = [render(root, ours), render(root, theirs)]

  const [old, fresh] = [textOf(before), textOf(after)]
  let [head, tail] = [0, 0]
  while (head < old.length && old[head] === fresh[head]) head++
  while (tail < Math.min(old.length, fresh.length) - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++
  const [from, kept] = [Math.max(0, head - 1 - rng.below(4)), Math.max(0, tail - rng.below(4))]
  const windows = [before, after].map((lines) => lines.slice(from, lines.length - kept))
  const margin = rng.chance(60) ? marginOf(windows.flat()) : 0
  // Only a second line of code shows that the first was trimmed, and only against the quote's own margin.
  const isTrimmed = rng.chance(20) && codeIn(windows[0]).length > 1 && marginOf(windows[0]) === marginOf(windows.flat())
  const [oldString, newString] = windows.map((lines) => {
    const text = lines.map((line) => line.text ?? line.slice(margin)).join("\n")
    return isTrimmed ? text.trimStart() : text
  })
  const [text, expected] = [file, faithful].map((lines) => `${textOf(lines).join("\n")}\n`)
  return { seed, text, expected, oldString, newString, context: [head - from, tail - kept] }
}

/** Each gives the result of a forgiven change, `undefined` if it is refused, or nothing to judge. */
const routes = {
  edit(path, each) {
    const outcome = Edit.apply(each.text, each, { path })
    // An exact match is written as given, and a quote that fits two places is not what is judged here.
    if (!outcome.ok) return outcome.error.reason === "unsafe" ? [undefined] : []
    return outcome.value.forgiven.length > 0 ? [spliced(each.text, outcome.value.splices)] : []
  },
  hunk(path, { text, oldString, newString, context: [above, below] }) {
    const [before, after] = [oldString.split("\n"), newString.split("\n")]
    const marked = (mark, lines, start, end) => lines.slice(start, end).map((line) => mark + line)
    const hunk = [
      ...marked(" ", before, 0, above),
      ...marked("-", before, above, before.length - below),
      ...marked("+", after, above, after.length - below),
      ...marked(" ", before, before.length - below),
    ]
    const patch = Patch.parse(
      `*** Begin Patch\n*** Update File: ${path}\n@@\n${hunk.join("\n")}\n*** End Patch`,
      limits,
    )
    const outcome = Patch.applyHunks(TextFile.decode(Buffer.from(text)), patch.value.sections[0].hunks, { path })
    if (!outcome.ok) return outcome.error[0].message.includes("Quote these lines exactly") ? [undefined] : []
    return outcome.value.forgiven.length > 0 ? [outcome.value.file.text] : []
  },
}

const inPython = (parse) => (texts) => {
  const program = `import ast, json, sys, yaml
def read(text):
    try: return ${parse}
    except Exception as error: return "does not parse: " + text
print(json.dumps([read(text) for text in json.load(sys.stdin)]))`
  return JSON.parse(spawnSync("python3", ["-c", program], { input: JSON.stringify(texts), maxBuffer: 1e9 }).stdout)
}
const hasPython = spawnSync("python3", ["-c", "import yaml"]).status === 0

/** Scenes that are too rare for a short run, such as a quoted line that has the file's depth by chance. */
const rareInYaml = [4433, 5082, 6669, 10541, 10666, 14367, 17153, 17363, 18042, 19310, 20577, 26058, 35692, 47724]

it.for([
  {
    path: "a.yml",
    render: yaml,
    steps: ["  ", "    ", "   "],
    parse: inPython("yaml.safe_load(text)"),
    rare: rareInYaml,
  },
  { path: "a.py", render: python, steps: ["  ", "    ", "\t"], parse: inPython("ast.dump(ast.parse(text))") },
  {
    path: "a.js",
    render: javascript,
    steps: ["  ", "    ", "\t"],
    parse: (texts) => texts.map((text) => JSON.stringify(runInNewContext(`[${text}]`))),
  },
])(
  "a forgiven edit of $path means what was sent",
  { timeout: 60_000 },
  ({ path, render, steps, parse, rare = [] }, { skip }) => {
    skip(path !== "a.js" && !hasPython, "needs python3 with PyYAML")
    const tried = [...seeds(400), ...rare].flatMap((seed) => {
      const each = scene(seed, render, steps)
      return Object.entries(routes).flatMap(([route, run]) =>
        run(path, each).map((result) => ({ ...each, route, result })),
      )
    })
    const landed = tried.filter(({ result }) => result !== undefined)
    const differing = landed.filter(({ result, expected }) => result !== expected)
    const [results, expected] = ["result", "expected"].map((side) => parse(differing.map((each) => each[side])))
    const wrong = differing.filter((_, at) => JSON.stringify(results[at]) !== JSON.stringify(expected[at]))
    expect(wrong.slice(0, 1)).toEqual([])
    expect(landed.length).toBeGreaterThan(0.75 * tried.length)
    expect(landed.length).toBeGreaterThan(100)
  },
)
