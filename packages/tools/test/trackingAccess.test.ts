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

  it("does not come back as the copy that was made of it, without its ACL", async () => {
    const w = await opener(() => ({ layer: Layer.succeed(FileSystemService, fs) }))({})
    const file = join(w.root, "f")
    await Effect.runPromise(local.writeFile(file, Buffer.from("x"), { mode: 0o755, attributes: barring }))
    await w.run(w.emend.tracking.begin({}))
    execFileSync("sh", ["-c", "cp f g && rm f"], { cwd: w.root })
    await w.run(w.emend.tracking.end({}))
    await w.run(w.emend.history.rewind({}))
    expect(await traitsOf(file)).toEqual(barred)
  })

  it("keeps its ACL if emend wrote to its name before the command ended", async () => {
    const w = await opener(() => ({ layer: Layer.succeed(FileSystemService, fs) }))({})
    const file = join(w.root, "f")
    await Effect.runPromise(local.writeFile(file, Buffer.from("x"), { mode: 0o755, attributes: barring }))
    await w.run(w.emend.tracking.begin({}))
    Fs.rmSync(file)
    await w.call("write", { file_path: "f", content: "new" })
    await w.run(w.emend.tracking.end({}))
    for (const _ of [1, 2]) await w.run(w.emend.history.rewind({}))
    expect(await traitsOf(file)).toEqual(barred)
  })

  it.skipIf(process.geteuid?.() !== 0)("comes back to its owner and group", async () => {
    const w = await opener(() => ({ layer: Layer.succeed(FileSystemService, fs) }))({ "d/f": "x" })
    const paths = ["d", "d/f"].map((name) => join(w.root, name))
    for (const path of paths) Fs.chownSync(path, 1234, 4321)
    await w.run(w.emend.tracking.begin({}))
    execFileSync("rm", ["-r", "d"], { cwd: w.root })
    await w.run(w.emend.tracking.end({}))
    await w.run(w.emend.history.rewind({}))
    for (const path of paths) expect(Fs.statSync(path)).toMatchObject({ uid: 1234, gid: 4321 })
  })
})
