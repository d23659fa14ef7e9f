import { expect, it } from "vitest"

const write = { file_path: "a.txt", content: "new\n" }
const edit = { file_path: "a.txt", old_string: "two", new_string: "2\n2.5" }
const files = { "a.txt": "one\ntwo\nthree\nfour\n" }

/** What the model has seen, and what `require_read` makes of it. */
export const seeing = (open) => {
  it("replaces a file only when its pages add up to the whole", async () => {
    const w = await open(files)
    expect((await w.refusal("write", write))._tag).toBe("NotRead")
    await w.call("read", { file_path: "a.txt", limit: 2 })
    expect(await w.refusal("write", write)).toMatchObject({ _tag: "NotRead", nextLine: 3 })
    await w.call("read", { file_path: "a.txt", offset: 3 })
    await w.call("write", write)
    await w.call("write", { ...write, content: "newer\n" })
    expect(await w.text("a.txt")).toBe("newer\n")
  })

  it("keeps what was seen through the session's own changes", async () => {
    const w = await open(files)
    await w.call("read", { file_path: "a.txt", limit: 3 })
    await w.call("edit", edit)
    expect(await w.refusal("write", write)).toMatchObject({ _tag: "NotRead", nextLine: 5 })
    await w.call("read", { file_path: "a.txt", offset: 5 })
    await w.call("write", write)
  })

  it("knows what the earlier items of a multi_edit wrote", async () => {
    const w = await open({ "a.js": "let alpha = 1\nlet middle = 0\nlet beta = 2\n" })
    await w.call("read", { file_path: "a.js" })
    const renames = Object.entries({ alpha: "gamma", beta: "alpha" })
    const edits = [...renames, ["alpha", "delta"]].map(([old_string, new_string]) => ({ old_string, new_string }))
    await w.call("multi_edit", { file_path: "a.js", edits })
    expect(await w.text("a.js")).toBe("let gamma = 1\nlet middle = 0\nlet delta = 2\n")
  })

  it("learns nothing from a blind edit", async () => {
    const w = await open(files)
    await w.call("edit", edit)
    expect((await w.refusal("write", write))._tag).toBe("NotRead")
  })

  it("goes by content: another's change is stale, even after an edit on top of it", async () => {
    const w = await open(files)
    await w.call("read", { file_path: "a.txt" })
    await w.put({ "a.txt": "one\ntwo\ntheirs\n" })
    expect((await w.refusal("write", write))._tag).toBe("Stale")
    await w.call("edit", edit)
    expect((await w.refusal("write", write))._tag).toBe("Stale")
    await w.put(files)
    await w.call("write", write)
  })

  it("takes the present version as an override, and no other", async () => {
    const w = await open(files)
    const { version } = await w.run(w.emend.files.readText("a.txt"))
    expect((await w.refusal("write", { ...write, version: "00000000" }))._tag).toBe("Stale")
    await w.call("write", { ...write, version })
    expect(await w.text("a.txt")).toBe("new\n")
  })

  it('wants a read before any edit under "always", but not before an append', async () => {
    const w = await open(files, { require_read: "always" })
    expect((await w.refusal("edit", edit))._tag).toBe("NotRead")
    await w.call("write", { file_path: "a.txt", content: "five\n", append: true })
    await w.call("read", { file_path: "a.txt", limit: 1 })
    await w.call("edit", edit)
    expect(await w.text("a.txt")).toBe("one\n2\n2.5\nthree\nfour\nfive\n")
    await w.put(files)
    expect((await w.refusal("edit", edit))._tag).toBe("Stale")
  })

  it('refuses under "never" only what changed since it was read', async () => {
    const w = await open(files, { require_read: "never" })
    await w.call("write", write)
    await w.put(files)
    expect((await w.refusal("write", write))._tag).toBe("Stale")
  })

  it("takes a host's word for what it showed, and forgets on request", async () => {
    const w = await open(files)
    await w.run(w.emend.remember("a.txt", files["a.txt"], { first: 1, last: 2 }))
    expect(await w.refusal("write", write)).toMatchObject({ nextLine: 3 })
    await w.run(w.emend.remember("a.txt", files["a.txt"]))
    await w.run(w.emend.forget())
    expect((await w.refusal("write", write))._tag).toBe("NotRead")
    await w.run(w.emend.remember("a.txt", files["a.txt"]))
    await w.call("write", write)
  })

  it("keeps a named session's record for the next process, and no other's", async () => {
    const w = await open(files, { session: "mine" })
    await w.call("read", { file_path: "a.txt" })
    expect((await (await w.start({ session: undefined })).refusal("write", write))._tag).toBe("NotRead")
    await w.put({ "a.txt": `zero\n${files["a.txt"]}` })
    expect((await (await w.start()).call("edit", edit)).text).toContain("zero")
  })
}
