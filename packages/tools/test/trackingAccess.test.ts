import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { opener } from "./harness.ts"

const local = Effect.runSync(LocalFileSystem.make)
const withoutAddon = { ...local, attributes: () => Effect.succeed({ values: {}, complete: false }) }

/** As `setfacl -m u:1234:-` leaves a folder of mode 755. */
const barring = { "system.posix_acl_access": "AgAAAAEABwD/////AgAAANIEAAAEAAUA/////xAABQD/////IAAFAP////8=" }

const traitsOf = async (path) => [
  (await Effect.runPromise(local.attributes(path))).values,
  Fs.statSync(path).mode & 0o777,
]

describe.skipIf(process.platform !== "linux").each([
  ["can be read", local, [barring, 0o755]],
  ["cannot be read", withoutAddon, [{}, 0o700]],
])("where ACLs %s, what a command deleted", (_, fs, barred) => {
  it("comes back open to nobody who was shut out", async () => {
    const w = await opener(() => ({ layer: Layer.succeed(FileSystemService, fs) }))({
      plain: { text: "x", mode: 0o664 },
    })
    const [folder, file, plain] = ["d", "f", "plain"].map((name) => join(w.root, name))
    await Effect.runPromise(local.makeFolder(folder, 0o755, undefined, barring))
    await Effect.runPromise(local.writeFile(file, Buffer.from("x"), { mode: 0o755, attributes: barring }))
    await w.run(w.emend.tracking.begin({}))
    execFileSync("rm", ["-r", folder, file, plain])
    await w.run(w.emend.tracking.end({}))
    await w.run(w.emend.history.rewind({}))
    expect(await Promise.all([folder, file, plain].map(traitsOf))).toEqual([barred, barred, [{}, 0o664]])
  })
})
