import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import * as ContractKit from "../src/ContractKit.ts"
import { local, memory, overlay, run, textOnly } from "./layers.ts"

const layers = {
  local,
  memory,
  "memory that ignores case": (files) => memory(files, { caseInsensitive: true }),
  "overlay on the disk": async (files) => overlay(await local(files)),
  "overlay that copies nothing on append": async (files) => overlay(await memory(files), { copyLimit: 0 }),
  "overlay on an overlay": async (files) => overlay(await overlay(await memory(files))),
  "overlay on a text-only base": async (files) => overlay(await textOnly(files)),
  "text only": textOnly,
  "read only": (files) => textOnly(files, { write: false }),
}

describe.each(Object.entries(layers))("%s", (_, make) => {
  it.for(ContractKit.checks)("$name", async (check) => {
    const { fs, folder } = await make(ContractKit.files)
    await expect(run(check.run(fs, folder))).resolves.toBeUndefined()
  })
})

const faults = {
  "never creates over a name that is taken": (fs) => ({
    writeFile: (path, bytes, options) =>
      fs.writeFile(path, bytes, options?.how === "create" ? { ...options, how: "replace" } : options),
  }),
  "streams exactly the range asked for": (fs) => ({ stream: (path) => fs.stream(path) }),
  "gives one file two names": (fs) => ({
    link: (from, to) => Effect.flatMap(fs.readFile(from), (bytes) => fs.writeFile(to, bytes, { how: "create" })),
  }),
  "sets exact modes, and keeps them through a write": () => ({ setMode: () => Effect.void }),
  "refuses to remove without the capability": (fs) => ({ capabilities: { ...fs.capabilities, remove: false } }),
  "refuses to set a mode without the capability": (fs) => ({ capabilities: { ...fs.capabilities, modes: false } }),
  "keeps every byte of a large binary file": (fs) => ({
    writeFile: (path, bytes, options) => fs.writeFile(path, Buffer.from(Buffer.from(bytes).toString()), options),
  }),
  truncates: () => ({ truncate: () => Effect.die(new Error("not written yet")) }),
}

it.for(Object.entries(faults))("a broken layer fails: %s", async ([name, fault]) => {
  const failed = []
  for (const check of ContractKit.checks) {
    const { fs, folder } = await memory(ContractKit.files)
    await run(check.run({ ...fs, ...fault(fs) }, folder)).catch((error) => failed.push(error.check))
  }
  expect(failed).toContain(name)
})
