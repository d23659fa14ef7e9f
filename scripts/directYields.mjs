// A bundler plugin that turns `yield* effect` into `yield effect` in the generators that Effect runs.
//
// The star is there for TypeScript's sake: an effect's iterator only yields that same effect, once. But V8 compiles each
// `yield*` to the whole protocol of delegation, and a small call passes a hundred of them on cold caches.
import { parseAst } from "rolldown/parseAst"

const RUNNERS = new Set(["gen", "fn", "fnUntraced"])

/** `Effect.gen(…)`, `Effect.fnUntraced(…)`, `Effect.fn(…)` or `Effect.fn("name")(…)`. */
function runsGenerator({ type, callee }) {
  if (type !== "CallExpression") return false
  if (callee.type === "CallExpression") return callee.callee.property?.name === "fn" && runsGenerator(callee)
  return callee.object?.name === "Effect" && RUNNERS.has(callee.property.name)
}

/** Where each `yield*` of an effect starts, in the order of the source. */
function delegationsIn(node, parent, inEffect) {
  if (node === null || typeof node !== "object") return []
  if (node.generator) inEffect = runsGenerator(parent) && parent.arguments[0] === node
  const own = inEffect && node.delegate ? [node.start] : []
  return [...own, ...Object.values(node).flatMap((child) => delegationsIn(child, node.type ? node : parent, inEffect))]
}

export function withDirectYields(source) {
  const starts = new Set(delegationsIn(parseAst(source, { lang: "ts" }), undefined, false))
  // A line break after a bare `yield` would end the statement, so such a one keeps its star.
  return source.replace(/yield\* (?=[\w(])/g, (found, at) => (starts.has(at) ? "yield " : found))
}

export const directYields = {
  name: "direct-yields",
  transform: { filter: { id: /\.ts$/, code: "yield*" }, handler: withDirectYields },
}
