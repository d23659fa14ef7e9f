import { changeTools } from "./changes.ts"
import { folderTools } from "./folders.ts"
import { readTools } from "./reads.ts"
import type { CompatTool } from "./tool.ts"

/** Over a connection each is one round trip, since the server has them too. */
export const compatTools: ReadonlyArray<CompatTool> = [...readTools, ...changeTools, ...folderTools].map((each) => ({
  ...each,
  tool: { ...each.tool, servedAs: `filesystem/${each.tool.name}` },
}))
