// Every edit tool behind one shape: `open` gives `{ about, read?, edit, close }`, and `edit` says whether it succeeded.
import { execSync, fork } from "node:child_process"
import * as fs from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import { put, scratch } from "../support/scratch.mjs"
import { openEmend, openReference, referenceVersion } from "../support/servers.mjs"

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "emend-bench")

/** Installs a package once, outside the checkout, and returns its folder. */
function install(name, version) {
  const prefix = join(cache, `${name.replace("/", "+")}@${version}`)
  // npm writes the lockfile last, so an interrupted install is repeated.
  if (!fs.existsSync(join(prefix, "package-lock.json"))) {
    console.error(`Installing ${name}@${version} in ${prefix}`)
    put(prefix, "package.json", JSON.stringify({ private: true, dependencies: { [name]: version } }))
    execSync("npm install --ignore-scripts --no-audit --no-fund --loglevel=error", {
      cwd: prefix,
      stdio: ["ignore", "ignore", "inherit"],
    })
  }
  return join(prefix, "node_modules", name)
}

const hosted = (adapter, name, version) => async (root, peerNode) => {
  const entry = join(install(name, version), "dist", "index.js")
  const home = scratch()
  // The peer gets none of the user's settings or keys.
  const options = {
    execPath: peerNode,
    cwd: root,
    env: { HOME: home, USERPROFILE: home },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  }
  const child = fork(new URL("host.mjs", import.meta.url), [adapter, entry, root], options)
  let waiting
  const answer = () => new Promise((resolve, reject) => (waiting = { resolve, reject }))
  child.on("message", (message) => waiting.resolve(message))
  child.on("error", (error) => waiting.reject(error))
  child.on("exit", (code) => waiting.reject(new Error(`its process exited with ${code}`)))

  const { node, failure } = await answer()
  if (failure) {
    child.disconnect()
    throw new Error(failure)
  }
  return {
    about: `\`${name}\` ${version} on Node ${node}`,
    async edit(request) {
      child.send(request)
      return (await answer()).ok
    },
    close: () => child.disconnect(),
  }
}

async function emend(root) {
  const server = await openEmend(root)
  return {
    about: "this checkout",
    read: (file_path) => server.succeed("read", { file_path }),
    edit: async ({ path, ...strings }) => (await server.call("edit", { file_path: path, ...strings })).ok,
    close: () => server.close(),
  }
}

async function reference(root) {
  const server = await openReference(root)
  return {
    about: `\`@modelcontextprotocol/server-filesystem\` ${referenceVersion}`,
    edit: async ({ path, old_string, new_string }) =>
      (await server.call("edit_file", { path, edits: [{ oldText: old_string, newText: new_string }] })).ok,
    close: () => server.close(),
  }
}

export const editors = [
  { name: "emend", open: emend },
  { name: "Reference server", open: reference },
  { name: "pi", optional: true, open: hosted("pi", "@earendil-works/pi-coding-agent", "1.10.0") },
  { name: "Gemini CLI", optional: true, open: hosted("gemini", "@google/gemini-cli-core", "0.61.0") },
]
