import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Stream from "effect/Stream"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { fromNative, toNative } from "../src/internal/nativeName.ts"
import { call, retryWhileBusy } from "../src/internal/systemCall.ts"
import { failure, local, run, text } from "./layers.ts"

const onLinux = process.platform === "linux"
const large = Buffer.alloc(3_000_000, "0123456789\n")

describe.runIf(onLinux)("special files", () => {
  it("refuses a FIFO without waiting for its other end", async () => {
    const { fs, at } = await local()
    execFileSync("mkfifo", [at("pipe")])
    expect((await run(fs.stat(at("pipe")))).kind).toBe("fifo")
    for (const use of [
      fs.readFile(at("pipe")),
      Stream.runDrain(fs.stream(at("pipe"))),
      fs.writeFile(at("pipe"), large),
    ]) {
      expect((await failure(use))._tag).toBe("Unsupported")
    }
  })

  it("closes every descriptor, also after a failure or a stream that was left early", async () => {
    const { fs, at, folder } = await local({ large })
    const open = () => Fs.readdirSync("/proc/self/fd").length
    const before = open()
    await run(Stream.runHead(fs.stream(at("large"))))
    await failure(fs.readFile(folder))
    await run(fs.writeFile(at("copy"), large, { sync: true }))
    expect(open()).toBe(before)
  })
})

describe.runIf(onLinux)("names that are not UTF-8", () => {
  it("lists, reads, links and removes them", async () => {
    const { fs, at, folder } = await local()
    Fs.writeFileSync(Buffer.concat([Buffer.from(`${folder}/caf`), Buffer.of(0xe9)]), large)
    const [{ name }] = await run(fs.list(folder))
    expect(await run(fs.realPath(at(name)))).toBe(at(name))
    expect(Buffer.concat(await run(Stream.runCollect(fs.stream(at(name))))).equals(large)).toBe(true)
    await run(fs.symlink(name, at("alias")))
    expect(await run(fs.readLink(at("alias")))).toBe(name)
    await run(fs.writeFile(at(name), large.subarray(1)))
    expect((await run(fs.readFile(at("alias")))).length).toBe(large.length - 1)
    await run(fs.remove(at(name)))
    expect(Fs.readdirSync(folder)).toEqual(["alias"])
  })

  it("carries any bytes there and back", () => {
    const pool = [0x41, 0x80, 0xa0, 0xb2, 0xc3, 0xa9, 0xed, 0xef, 0xbf, 0xbd, 0xf0, 0x9f, 0x92, 0xff]
    let seed = 1
    for (let round = 0; round < 3000; round++) {
      const bytes = Buffer.from(
        Array.from({ length: 7 }, () => pool[(seed = (seed * 48271) % 2147483647) % pool.length]),
      )
      expect(Buffer.from(toNative(fromNative(bytes)))).toEqual(bytes)
    }
  })
})

describe("writing", () => {
  it("finishes before an interruption proceeds", async () => {
    const { fs, at } = await local()
    const fiber = Effect.runFork(fs.writeFile(at("large"), large, { sync: true }))
    await run(Fiber.interrupt(fiber))
    expect(Fs.statSync(at("large")).size).toBe(large.length)
  })

  it.runIf(process.getuid?.() === 0)("keeps set-id bits while it gives a file away", async () => {
    const { fs, at } = await local()
    const owner = { uid: 1234, gid: 4321 }
    await run(fs.writeFile(at("tool"), large, { how: "create", mode: 0o6755, owner }))
    expect(await run(fs.stat(at("tool")))).toMatchObject({ mode: 0o6755, owner })
  })

  it.runIf(onLinux)("reports a refused owner as such, and loses no content to it", async () => {
    const { fs, at, folder } = await local({ kept: "old" })
    const asRoot = process.getuid() === 0
    Fs.chmodSync(folder, 0o777)
    Fs.chmodSync(at("kept"), 0o666)
    const write = (name, how) => failure(fs.writeFile(at(name), Buffer.from("new"), { how, owner: { uid: 7, gid: 7 } }))
    if (asRoot) process.seteuid(65534)
    try {
      for (const error of [await write("stage", "create"), await write("kept", "replace")]) {
        expect(error).toMatchObject({ reason: "PermissionDenied", operation: "set the owner of" })
      }
    } finally {
      if (asRoot) process.seteuid(0)
    }
    expect(Fs.readdirSync(folder)).toEqual(["kept"])
    expect(await text(fs, at("kept"))).toBe("old")
  })

  it("names the cause of a failure", async () => {
    const { fs, at } = await local()
    expect((await failure(fs.writeFile(at("x".repeat(300)), large))).message).toMatch(
      /^Cannot write .*name is too long/,
    )
  })
})

it("tries again on Windows while another program holds a file, and only there", async () => {
  let tries = 0
  const held = call("rename", "a", () => {
    if (++tries % 3 !== 0) throw Object.assign(new Error("busy"), { code: "EPERM" })
  })
  await run(retryWhileBusy(held, "win32"))
  expect(tries).toBe(3)
  expect((await failure(retryWhileBusy(held, "linux"))).reason).toBe("PermissionDenied")
  expect(tries).toBe(4)
})

it("says that another program may be in the way", async () => {
  const refused = (code) =>
    call("rename", "a", () => {
      throw Object.assign(new Error("refused"), { code })
    })
  expect((await failure(refused("EBUSY"))).message).toMatch(/another program is using it/)
  expect((await failure(retryWhileBusy(refused("EPERM"), "win32"))).message).toMatch(/or another program has it open/)
})
