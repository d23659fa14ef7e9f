// Runs after an install in a checkout, which is also how npm builds a package that comes from git.
import { execFileSync } from "node:child_process"
import { existsSync } from "node:fs"
import { fileURLToPath } from "node:url"

const cwd = fileURLToPath(new URL("..", import.meta.url))
const node = (...args) => execFileSync(process.execPath, args, { cwd, stdio: ["ignore", 2, 2] })

// For a global install, npm leaves out the devDependencies from which the CLI is bundled.
if (!existsSync(new URL("../node_modules/rolldown", import.meta.url))) {
  node(process.env.npm_execpath, "install", "--global=false", "--include=dev", "--ignore-scripts", "--prefix", cwd)
}
node("scripts/bundle.mjs")
