import { FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { Disk } from "./support/disk.ts"
import { failure, localFs, onDisk, onLocalDisk } from "./support/workspace.ts"

describe("on a disk like those of Windows", () => {
  it("a file whose mode could not be stored is rewound and redone", async () => {
    const storedMode = (mode) => (mode & 0o200 ? 0o666 : 0o444)
    const writeFile = (path, bytes, options) =>
      localFs.writeFile(path, bytes, { ...options, mode: storedMode(options?.mode ?? 0o666) })
    const work = (await onLocalDisk()).with({ fs: { ...localFs, storedMode, writeFile } })
    await work.change({ "run.sh": { text: "ls", mode: 0o755 } })
    await work.rewind()
    expect(await work.tree()).toEqual({})
    await work.redo()
    expect(await work.tree()).toEqual({ "run.sh": { text: "ls", mode: 0o666 } })
  })

  it.each([
    ["a.txt", "A.txt"],
    ["src/a", "Src/b"],
  ])("a change that makes both %s and %s is refused for that reason", async (first, second) => {
    const work = onDisk(new Disk({ caseInsensitive: true }))
    await work.lay({})
    expect((await failure(work.change({ [first]: "1", [second]: "2" }))).message).toMatch(/same name on this disk/)
    expect(await work.tree()).toEqual({})
  })

  it.each(["two", { append: "two" }])(
    "a file that another program lets nobody write stops only its own change",
    async (edit) => {
      const busy = (path) => Effect.fail(new FileSystemError({ reason: "Busy", operation: "open", path }))
      const fs = {
        ...localFs,
        attributes: () => Effect.succeed({ values: {}, complete: false }),
        writeFile: (path, ...rest) => (path.endsWith("held") ? busy(path) : localFs.writeFile(path, ...rest)),
        syncFile: (path) => (path.endsWith("held") ? busy(path) : localFs.syncFile(path)),
      }
      const work = (await onLocalDisk({ a: "one", held: "one" })).with({ fs })
      expect(await failure(work.change({ a: "two", held: edit }))).toMatchObject({ reason: "Busy" })
      await work.change({ b: "new" })
      expect(await work.tree()).toEqual({ a: "one", b: "new", held: "one" })
    },
  )
})
