import { execFile } from "node:child_process"
import { copyFileSync, readdirSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { expect, it } from "vitest"
import { project, workspace } from "./harness.ts"

it("bundles twice at once, keeping the builds that may be in use and dropping the rest", async () => {
  const hoursAgo = { a: 48, b: 49, c: 50, d: 51, e: 52, f: 53 }
  const names = Object.keys(hoursAgo)
  const { path, run } = workspace(Object.fromEntries(names.map((name) => [`out/builds/${name}/main.js`, ""])))
  for (const [name, hours] of Object.entries(hoursAgo)) {
    const time = new Date(Date.now() - hours * 3_600_000)
    utimesSync(path(`out/builds/${name}`), time, time)
  }
  const bundle = () => promisify(execFile)(process.execPath, [join(project, "scripts", "bundle.mjs"), path("out")])
  expect((await Promise.all([bundle(), bundle()])).map(({ stdout }) => stdout)).toEqual(["", ""])

  const left = readdirSync(path("out/builds"))
  expect(left).toEqual(expect.arrayContaining(["a", "b"]))
  expect(left.filter((name) => name === "e" || name === "f" || name.includes("."))).toEqual([])
  expect(await run(["read", "."], { script: path("out/emend.js") })).toMatchObject({ code: 0, stderr: "" })
})

it("gives one file that reads, searches and changes files with nothing but Node", async () => {
  const { path, run } = workspace({ "a.js": "let a = 1\n" })
  const script = path("../emend.mjs")
  copyFileSync(join(project, "dist", "emend.mjs"), script)
  const alone = (...args) => run(args, { script, env: { NODE_PATH: "" } })
  expect(await alone("edit", "a.js", "--old", "1", "--new", "2")).toMatchObject({ code: 0 })
  expect((await alone("grep", "a = 2")).stdout).toContain("a.js")
  expect((await alone("read", "a.js")).stdout).toContain("let a = 2")
  expect(await alone("doctor")).toMatchObject({ code: 0, stdout: expect.stringContaining("sharp cannot be loaded") })
  writeFileSync(path("emend.json"), '{ "encodings": { "*.txt": "latin1" } }')
  expect((await alone("read", "a.js")).stderr).toContain('"latin1" needs the package iconv-lite')
})
