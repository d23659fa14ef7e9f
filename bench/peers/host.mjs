// Runs one peer in a process of its own, which may be a newer Node: host.mjs ADAPTER ENTRY ROOT
import { pathToFileURL } from "node:url"

const [adapter, entry, root] = process.argv.slice(2)
process.on("disconnect", () => process.exit())

try {
  const { open } = await import(`./${adapter}.mjs`)
  const edit = await open(await import(pathToFileURL(entry).href), root)
  process.on("message", async (request) => process.send({ ok: await edit(request) }))
  process.send({ node: process.versions.node })
} catch (error) {
  process.send({ failure: `it does not load on Node ${process.versions.node}: ${error.message.split("\n")[0]}` })
}
