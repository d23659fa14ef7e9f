import { join } from "node:path"
import { expect, it } from "vitest"
import * as Approval from "../src/ports/Approval.ts"
import { onEachLayer, openLocal } from "./harness.ts"

const denying = (action, ...paths) => ({ permissions: { deny: paths.map((path) => ({ action, path })) } })
const edit = (file_path, old_string = "x") => ({ file_path, old_string, new_string: "y" })

/** A person who gives these answers in turn. An answer may be a function, to do something while deciding. */
const person = (...answers) => {
  const asked = []
  const layer = Approval.layer((request) => {
    const answer = answers[asked.push(request) - 1]
    return typeof answer === "function" ? answer() : answer
  })
  return { asked, layer }
}

onEachLayer("policy", (open) => {
  it("denies a file by every name that leads to it", async () => {
    const files = {
      "keys/a.txt": "x",
      alias: { symlink: "keys/a.txt" },
      door: { symlink: "keys" },
      "open.txt": "x",
      named: { symlink: "open.txt" },
    }
    const w = await open(files, denying("read", "KEYS/", "named"))
    for (const path of ["keys/a.txt", "alias", "door/a.txt", "open/../keys/a.txt", "keys/missing", "named", "keys"]) {
      expect((await w.refusal("read", { file_path: path }))._tag, path).toBe("Denied")
      expect((await w.refusal("edit", edit(path)))._tag, path).toBe("Denied")
    }
  })

  it("does not find near names through a link to what may not be read", async () => {
    const links = { door: { symlink: "keys" }, gate: { symlink: "../out" }, arch: { symlink: "open" } }
    const w = await open(
      { "keys/a.txt": "x", "../out/a.txt": "x", "open/a.txt": "x", ...links },
      denying("read", "keys/"),
    )
    for (const path of ["dor/a.txt", "door /a.txt", "gat/a.txt", "gate /a.txt"]) {
      for (const error of [await w.refusal("read", { file_path: path }), await w.refusal("edit", edit(path))]) {
        expect(error, path).toMatchObject({ _tag: "NotFound", suggestions: ["open/a.txt"] })
      }
    }
    expect((await w.refusal("read", { file_path: "arc/a.txt" })).suggestions).toContain("arch/a.txt")
  })

  it("after a yes, reads the outside file whose name looks the same, but follows no such link", async () => {
    const files = { "../out/9\u202fAM.txt": "walrus", "../out/10\u202fAM.txt": { symlink: "../far" }, "../far": "x" }
    const w = await open(files, {}, person("no", "once", "once").layer)
    expect((await w.refusal("read", { file_path: "../out/9 AM.txt" })).message).not.toContain("\u202f")
    expect((await w.call("read", { file_path: "../out/9 AM.txt" })).content).toBe("walrus")
    expect((await w.refusal("read", { file_path: "../out/10 AM.txt" }))._tag).toBe("NotFound")
  })

  it("applies to both ends of a move, and to what a folder would become", async () => {
    const w = await open({ "frozen/a": "x", "b/c.lock": "x", d: "x" }, denying("edit", "frozen/", "/e/*.lock"))
    for (const [from, to] of [
      ["frozen/a", "a"],
      ["d", "frozen/d"],
      ["b", "e"],
      ["frozen", "thawed"],
    ]) {
      expect((await w.refusal("move", { from, to }))._tag).toBe("Denied")
    }
    expect((await w.call("read", { file_path: "frozen/a" })).text).toContain("x")
  })

  it("with nobody to ask, refuses what is outside, shows nothing of it, and names the way to allow it", async () => {
    const w = await open({ "../out/a.txt": "x walrus\n", link: { symlink: "../out/a.txt" } })
    for (const [tool, input, options] of [
      ["read", { file_path: "link" }],
      ["grep", { pattern: "x", path: "../out" }],
      ["edit", edit("../out/a.txt")],
      ["edit", edit("link", "x walrs")],
      ["edit", edit("link"), { dryRun: true }],
    ]) {
      const { _tag, message } = await w.refusal(tool, input, options)
      expect([_tag, message.includes("walrus"), message.includes("`add_dirs`")]).toEqual(["NotApproved", false, true])
    }
    await (await w.start({ add_dirs: ["../out"] })).call("edit", edit("link"))
    const rule = JSON.parse(/\{.*\}/.exec((await w.refusal("edit", edit("link", "y"))).message)[0])
    await (await w.start({ permissions: { allow: [rule] } })).call("read", { file_path: "link" })
  })

  it("does not let a rule for the project open the world", async () => {
    const allow = ["*.txt", "/**", "/tmp/"].map((path) => ({ action: "edit", path }))
    const w = await open({ "../a.txt": "x", "in.txt": { symlink: "../a.txt" } }, { permissions: { allow } })
    expect((await w.refusal("edit", edit("in.txt")))._tag).toBe("NotApproved")
  })

  it("asks before git's files, secrets and its own configuration, unless a rule allows", async () => {
    const w = await open({}, { permissions: { allow: [{ action: "edit", path: ".env.test" }] } })
    const write = (file_path) => ({ file_path, content: "x" })
    for (const path of [".git/config", "sub/.GIT/hooks/x", ".env", "app/.env.local", "emend.json"]) {
      expect((await w.refusal("write", write(path)))._tag, path).toBe("NotApproved")
    }
    for (const path of [".env.example", ".env.test", ".gitignore"]) await w.call("write", write(path))
  })

  it("takes deny before ask before allow, and no yes overrides a deny", async () => {
    const rule = (path) => ({ action: "edit", path })
    const { asked, layer } = person("once")
    const permissions = { deny: [rule("a")], ask: [rule("a"), rule("b")], allow: [rule("*")] }
    const w = await open({ a: "x", b: "x" }, { permissions }, layer)
    expect((await w.refusal("edit", edit("a")))._tag).toBe("Denied")
    await w.call("edit", edit("b"))
    expect(asked).toMatchObject([{ action: "edit", paths: ["b"], diff: expect.stringContaining("+y") }])
  })

  it("passes on a no with its reason, and stops asking after an always", async () => {
    const { asked, layer } = person({ answer: "no", reason: "not today" }, "once", "always")
    const w = await open({ a: "x", b: "x", c: "x" }, { confirm: true }, layer)
    expect((await w.refusal("edit", edit("a"))).message).toContain("not today")
    for (const name of ["a", "b", "c"]) await w.call("edit", edit(name))
    expect(asked).toHaveLength(3)
  })

  it("lifts no rule on reading for an always on a change, unless that change had to ask to read", async () => {
    const { asked, layer } = person("always", "no", "always")
    const w = await open(
      { "hr/a": "x", "hr/b": "x" },
      { permissions: { ask: [{ action: "read", path: "hr/" }] } },
      layer,
    )
    await w.call("write", { file_path: ".env", content: "A=1" })
    await w.refusal("read", { file_path: "hr/a" })
    for (const name of ["hr/a", "hr/b"]) await w.call("edit", edit(name))
    expect(asked.map(({ action }) => action)).toEqual(["edit", "read", "edit"])
  })

  it("keeps an always outside to its folder and its action", async () => {
    const { asked, layer } = person("always", "no", "no")
    const w = await open({ "../one/a": "x", "../one/b": "x", "../two/a": "x" }, {}, layer)
    for (const file_path of ["../one/a", "../one/b"]) await w.call("read", { file_path })
    await w.refusal("edit", edit("../one/a"))
    await w.refusal("read", { file_path: "../two/a" })
    expect(asked.map(({ action }) => action)).toEqual(["read", "edit", "read"])
  })

  it("keeps files that need asking out of a search, until their folder is approved", async () => {
    const w = await open(
      { "hr/a": "walrus" },
      { permissions: { ask: [{ action: "read", path: "hr/" }] } },
      person("once").layer,
    )
    expect(await w.call("grep", { pattern: "walrus" })).toMatchObject({
      total: 0,
      text: expect.stringContaining("need approval"),
    })
    expect((await w.call("grep", { pattern: "walrus", path: "hr" })).total).toBe(1)
  })

  it("never overwrites what changed while a person decided", async () => {
    const meanwhile = (text) => () => w.put({ a: text }).then(() => "once")
    const { layer } = person(meanwhile("top\nx\n"), meanwhile("top\nx\nmine\n"), meanwhile("top y\n"))
    const w = await open({ a: "x\n" }, { confirm: true }, layer)
    await w.call("edit", edit("a"))
    expect(await w.text("a")).toBe("top\ny\n")
    await w.call("read", { file_path: "a" })
    expect((await w.refusal("write", { file_path: "a", content: "new\n" }))._tag).toBe("Stale")
    expect((await w.refusal("edit", edit("a", "top")))._tag).toBe("Stale")
    expect(await w.text("a")).toBe("top y\n")
  })

  it("offers no changing tool when read-only, by any way in", async () => {
    const w = await open({ a: "x" }, { read_only: true })
    expect(w.emend.definitions().map(({ name }) => name)).toEqual(["read", "glob", "grep"])
    expect((await w.refusal("edit", edit("a")))._tag).toBe("UnknownTool")
    await expect(w.run(w.emend.edit(edit("a")))).rejects.toMatchObject({ _tag: "Denied" })
  })
})

it("denies its own state, even inside a root", async () => {
  const w = await openLocal({ a: "x" }, { add_dirs: [".."] })
  await w.call("edit", edit("a"))
  expect((await w.refusal("read", { file_path: w.state }))._tag).toBe("Denied")
  expect((await w.refusal("write", { file_path: join(w.state, "x"), content: "" }))._tag).toBe("Denied")
  expect((await w.call("glob", { pattern: "*", path: ".." })).total).toBe(1)
})

it("keeps denied names and text out of listings, counts, suggestions, misses and history", async () => {
  const w = await openLocal({ "d/secret.txt": "walrus\n", "d/plain.txt": "robin\n" }, { session: "s" })
  await w.call("read", { file_path: "d/secret.txt" })
  await w.call("edit", { file_path: "d/secret.txt", old_string: "walrus", new_string: "walrus two" })
  const later = await w.start(denying("read", "secret.txt"))
  const texts = [
    (await later.call("read", { file_path: "d" })).text,
    (await later.call("glob", { pattern: "*" })).text,
    (await later.call("grep", { pattern: "r", output_mode: "count" })).text,
    (await later.refusal("read", { file_path: "d/secre.txt" })).message,
    (await later.refusal("edit", edit("d/plain.txt", "walrus two"))).foundIn,
    (await later.refusal("delete", { path: "d", recursive: true })).message,
    (await later.refusal("move", { from: "d", to: "e" })).message,
    (await later.refusal("rewind", {})).message,
    JSON.stringify([await later.run(later.emend.history.list()), await later.run(later.emend.history.diff())]),
  ]
  expect(texts.join("\n")).not.toMatch(/secret\.txt|walrus/)
})
