// emend and the reference filesystem server, as MCP servers.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { connect } from "./mcp.mjs"
import { cli, installed } from "./project.mjs"
import { scratch } from "./scratch.mjs"

const reference = installed("packages/mcp-adapter", "@modelcontextprotocol/server-filesystem")

export const referenceVersion = JSON.parse(readFileSync(join(reference, "package.json"), "utf8")).version

/** An environment with empty state and none of the user's configuration. */
export function isolated() {
  const home = scratch()
  return { ...process.env, EMEND_STATE_DIR: join(home, "state"), XDG_CONFIG_HOME: join(home, "config") }
}

export const openEmend = (root, flags = []) => connect([cli, "mcp", "--root", root, ...flags], isolated())
export const openReference = (root) => connect([join(reference, "dist", "index.js"), root], process.env)
