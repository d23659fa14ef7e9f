/** From the text of a configuration file to its settings, or to the line that is wrong. Pure. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import * as SchemaIssue from "effect/SchemaIssue"
import * as Jsonc from "jsonc-parser"
import { nearest } from "../Spelling.ts"
import { Configuration } from "./schema.ts"

export interface Flaw {
  readonly line?: number | undefined
  readonly problem: string
}

/** The parser recurses, and no setting is nearly this deep. */
const MOST_DEPTH = 64

type Place = ReadonlyArray<PropertyKey>

interface Fault {
  readonly place: Place
  readonly problem: string
}

const quoted = (key: PropertyKey | undefined) => JSON.stringify(String(key).slice(0, 80))

const nameOf = (place: Place) =>
  place
    .map((key) =>
      typeof key === "number"
        ? `[${key}]`
        : /^[\w$-]{1,80}$/.test(String(key))
          ? `.${String(key)}`
          : `[${quoted(key)}]`,
    )
    .join("")
    .replace(/^\./, "")

/** Faults that decoding would not see: a key given twice would silently lose its first value, a deny list perhaps. */
function structuralFlaw(text: string): Flaw | undefined {
  const flaws: Array<Flaw> = []
  const open: Array<Set<string>> = []
  const tooDeep = new Error("too deep")
  const begin = () => {
    if (open.push(new Set()) > MOST_DEPTH) throw tooDeep
  }
  const end = () => void open.pop()
  const visitor: Jsonc.JSONVisitor = {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(key, _offset, _length, line) {
      if (open.at(-1)?.has(key)) flaws.push({ line: line + 1, problem: `${quoted(key)} is given twice. Keep one.` })
      open.at(-1)?.add(key)
    },
    onError(code, _offset, _length, line, column) {
      const words = Jsonc.printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()
      flaws.push({
        line: line + 1,
        problem: `This is not valid JSON: ${words} at column ${column + 1}. Mend it there.`,
      })
    },
  }
  try {
    Jsonc.visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true })
  } catch (error) {
    if (error !== tooDeep) throw error
    flaws.push({ problem: `It nests more than ${MOST_DEPTH} levels deep. No setting does.` })
  }
  return flaws[0]
}

const describeIssue = SchemaIssue.makeFormatterDefault()

/** The innermost fault, and where it is. Of a union's members, the last one that the value resembled speaks. */
function explain(issue: SchemaIssue.Issue, place: Place): Fault {
  if (issue._tag === "Pointer") return explain(issue.issue, [...place, ...issue.path])
  if (issue._tag === "Composite") return explain(issue.issues[0], place)
  const member = issue._tag === "AnyOf" ? issue.issues.at(-1) : undefined
  if (member !== undefined) return explain(member, place)

  const within = place.length > 1 ? ` in ${nameOf(place.slice(0, -1))}` : ""
  if (issue._tag === "MissingKey") return { place, problem: `${quoted(place.at(-1))} is missing${within}. Add it.` }
  if (issue._tag === "UnexpectedKey") {
    const known = SchemaAST.isObjects(issue.ast) ? issue.ast.propertySignatures.map(({ name }) => String(name)) : []
    const near = nearest(String(place.at(-1)), known)
    const next = near?.close ? `Did you mean "${near.name}"?` : `The nearest known key is "${near?.name}".`
    return { place, problem: `Unknown key ${quoted(place.at(-1))}${within}. ${near ? next : "Remove it."}` }
  }
  const expected = describeIssue(issue)
    .slice(0, 300)
    .replace(/ \| undefined|\.$/g, "")
    .replace(/^Expected/, "expected")
  return { place, problem: `${place.length === 0 ? "The whole file" : nameOf(place)} is not valid: ${expected}.` }
}

function lineOf(text: string, tree: Jsonc.Node, place: Place): number {
  const path = place.map((key) => (typeof key === "number" ? key : String(key)))
  const node = Jsonc.findNodeAtLocation(tree, path)
  if (node === undefined) return lineOf(text, tree, place.slice(0, -1))
  return text.slice(0, node.parent?.type === "property" ? node.parent.offset : node.offset).split("\n").length
}

/** Comments and trailing commas are allowed, and a file with nothing else sets nothing. */
export function parseConfiguration(text: string): Result.Result<Configuration, Flaw> {
  const flaw = structuralFlaw(text)
  if (flaw !== undefined) return Result.fail(flaw)
  const tree = Jsonc.parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true })
  if (tree === undefined) return Result.succeed({})
  const decoded = Schema.decodeUnknownResult(Configuration)(Jsonc.getNodeValue(tree), { onExcessProperty: "error" })
  if (Result.isSuccess(decoded)) return Result.succeed(decoded.success)
  const { place, problem } = explain(decoded.failure.issue, [])
  return Result.fail({ line: lineOf(text, tree, place), problem })
}
