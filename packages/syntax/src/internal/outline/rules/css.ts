import { child, define, outliner, under } from "../tree.ts"

/** A rule is named by all that stands before its block. */
export const outline = outliner(
  "css",
  under("rule_set media_statement supports_statement keyframes_statement scope_statement at_rule", (node) => {
    const block = child(node, /^block$|^keyframe_block_list$/)
    if (block === undefined) return []
    const name = node.text
      .slice(0, block.startIndex - node.startIndex)
      .replace(/\s+/g, " ")
      .trim()
    return define("section", node, node, { name, head: name })
  }),
)
