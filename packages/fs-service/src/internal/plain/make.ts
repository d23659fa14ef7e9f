/** The whole contract, and its capabilities, from a host's functions. */
import * as Effect from "effect/Effect"
import type { Capabilities, Command, Service } from "../service.ts"
import { bytesOf, makeCall } from "./calls.ts"
import type { Functions } from "./functions.ts"
import { makeReading } from "./reading.ts"
import { makeWriting } from "./writing.ts"

const capabilitiesOf = (host: Functions): Capabilities => {
  const has = (...names: ReadonlyArray<keyof Functions>) => names.every((name) => host[name] !== undefined)
  return {
    bytes: has("writeFile") || !has("writeText"),
    modes: has("setMode"),
    folders: has("makeFolder"),
    write: has("writeFile") || has("writeText"),
    list: has("list"),
    remove: has("remove"),
    rename: has("rename"),
    link: has("link", "symlink", "readLink"),
    sync: false,
    persistent: has("identity"),
    shared: false,
  }
}

export const make = (host: Functions): Service => {
  const call = makeCall(host.concurrency ?? 64)
  const capabilities = capabilitiesOf(host)
  const reading = makeReading(host, call)
  const run = host.run?.bind(host)
  return {
    capabilities,
    identity: host.identity,
    home: host.home,
    ...reading,
    ...makeWriting(host, call, reading, capabilities),
    syncFile: () => Effect.void,
    syncFolder: () => Effect.void,
    ...(run && {
      run: (command: Command) =>
        Effect.map(
          call("run", command.program, (signal) => run(command, signal)),
          ({ exitCode, stdout, stderr }) => ({ exitCode, stdout: bytesOf(stdout), stderr: bytesOf(stderr) }),
        ),
    }),
  }
}
