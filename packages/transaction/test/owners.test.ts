import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { onLocalDisk } from "./support/workspace.ts"

const [ME, OTHER, TEAM, CLOSED] = [61_001, 61_002, 61_010, 61_011]

/** Runs as a user who is in the group `TEAM`, but not in `CLOSED`. */
const asUser = async (run) => {
  const groups = process.getgroups?.() ?? []
  process.setgroups?.([TEAM])
  process.setegid?.(ME)
  process.seteuid?.(ME)
  try {
    return await run()
  } finally {
    process.seteuid?.(0)
    process.setegid?.(0)
    process.setgroups?.(groups)
  }
}

const give = (path, [uid, gid, mode]) => {
  Fs.chownSync(path, uid, gid)
  Fs.chmodSync(path, mode)
}

const accessTo = (path) => {
  const { uid, gid, mode } = Fs.statSync(path)
  return [uid, gid, mode & 0o7777]
}

const setUp = async (item, access) => {
  const w = await onLocalDisk({ a: item })
  for (const folder of [w.home, w.root]) give(folder, [ME, ME, 0o755])
  give(w.path("a"), access)
  return w
}

describe.skipIf(process.geteuid?.() !== 0)("for a user who cannot give files away", () => {
  it.each([[[OTHER, TEAM, 0o660]], [[ME, CLOSED, 0o640]]])(
    "a file of %j that is edited as it moves stays theirs",
    async (access) => {
      const w = await setUp("one", access)
      await asUser(() => w.change({ a: null, b: { from: "a", text: "two", mode: access[2] } }))
      expect(accessTo(w.path("b"))).toEqual(access)
      await asUser(() => w.rewind())
      expect(accessTo(w.path("a"))).toEqual(access)
    },
  )

  it.each([
    { kind: "file", was: [OTHER, TEAM, 0o6775], now: [ME, TEAM, 0o2775] },
    { kind: "file", was: [ME, CLOSED, 0o2750], now: [ME, ME, 0o700] },
    { kind: "file", was: [ME, CLOSED, 0o606], now: [ME, ME, 0o600] },
    { kind: "file", was: [OTHER, CLOSED, 0o644], now: [ME, ME, 0o644] },
    { kind: "folder", was: [OTHER, TEAM, 0o770], now: [ME, TEAM, 0o770] },
    { kind: "folder", was: [ME, CLOSED, 0o750], now: [ME, ME, 0o700] },
  ])("a $kind of $was that must be made anew is open to nobody new", async ({ kind, was, now }) => {
    const w = await setUp(kind === "file" ? "one" : { folder: 0o755 }, was)
    const [deletion] = await w.plan({ a: null })
    Fs.rmSync(w.path("a"), { recursive: true })
    await asUser(() =>
      w.publish([{ ...deletion, owner: { uid: was[0], gid: was[1] }, attributes: {} }], { tracked: true }),
    )
    const { warnings } = await asUser(() => w.rewind())
    expect(accessTo(w.path("a"))).toEqual(now)
    expect(warnings).toEqual(was[2] === now[2] ? [] : [expect.stringContaining("narrowed")])
  })

  it("another's set-id file is not written, since that would clear the bit for good", async () => {
    const w = await setUp("one", [OTHER, TEAM, 0o4775])
    const edit = () => w.change({ a: { text: "two", mode: 0o4775 } })
    await expect(asUser(edit)).rejects.toMatchObject({ _tag: "Unsupported" })
    expect(await w.tree()).toEqual({ a: { text: "one", mode: 0o4775 } })
  })
})
