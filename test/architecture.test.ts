import { readdirSync } from "node:fs"
import { isBuiltin } from "node:module"
import { dirname, join, relative } from "node:path"
import { describe, expect, it } from "vitest"
import { project, read } from "./support/project.ts"

/** Each package may import only the ones beside its name. */
const layers = {
  "packages/text": [],
  "packages/fs-service": [],
  "packages/syntax": ["text"],
  "packages/transaction": ["text", "fs-service"],
  "packages/search": ["text", "fs-service"],
  "packages/tools": ["text", "fs-service", "transaction", "search", "syntax"],
  "packages/feedback": ["text", "fs-service", "search", "syntax", "tools"],
  "packages/config": ["text", "fs-service", "tools", "feedback"],
  "packages/remote": ["fs-service", "transaction", "search", "tools"],
  "packages/acp-adapter": ["text", "fs-service", "transaction", "search", "tools"],
  "packages/mcp-adapter": ["text", "fs-service", "tools"],
  "apps/cli": [
    "text",
    "fs-service",
    "transaction",
    "search",
    "syntax",
    "tools",
    "feedback",
    "config",
    "remote",
    "acp-adapter",
    "mcp-adapter",
  ],
}

const importsOf = (folder) =>
  readdirSync(join(project, folder, "src"), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => join(folder, "src", name))
    .flatMap((file) =>
      [...read(file).matchAll(/(?:^(?:import|export|\}).* from |^import |\bimport\()"([^"]+)"/gm)].map(([, name]) => ({
        file,
        name,
      })),
    )

const packageOf = (name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]

it("knows every package", () => {
  const found = ["packages", "apps"].flatMap((top) => readdirSync(join(project, top)).map((name) => `${top}/${name}`))
  expect(found.sort()).toEqual(Object.keys(layers).sort())
})

describe.each(Object.entries(layers))("%s", (folder, below) => {
  const imports = importsOf(folder)
  const outside = imports.filter(({ name }) => !name.startsWith(".") && !isBuiltin(name))

  it("imports only the public modules of packages below it", () => {
    const isAllowed = (name) => below.includes(name.split("/")[1]) && !name.includes("/internal/")
    const escapes = ({ file, name }) => relative(folder, join(dirname(file), name)).startsWith("..")
    expect(outside.filter(({ name }) => name.startsWith("@emend/") && !isAllowed(name))).toEqual([])
    expect(imports.filter((each) => /^\..*\.ts$/.test(each.name) && escapes(each))).toEqual([])
  })

  it("has no files that import each other in a circle, types included", () => {
    const inner = imports.filter(({ name }) => name.startsWith("."))
    const importedBy = (path) => inner.filter(({ file }) => file === path).map(({ name }) => join(dirname(path), name))
    const circles = []
    const visited = new Set()
    const visit = (path, trail) => {
      if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" → "))
      if (visited.has(path)) return
      visited.add(path)
      for (const next of importedBy(path)) visit(next, [...trail, path])
    }
    for (const { file } of inner) visit(file, [])
    expect(circles).toEqual([])
  })

  it("declares what it imports, and imports no barrel", () => {
    const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(read(folder, "package.json"))
    const declared = { ...dependencies, ...optionalDependencies, ...peerDependencies }
    expect(outside.filter(({ name }) => !(packageOf(name) in declared))).toEqual([])
    expect(outside.filter(({ name }) => name === "effect" || name === "@effect/platform-node")).toEqual([])
  })
})

it("keeps the text package free of Effect and of I/O", () => {
  const impure = /^(effect|node:(fs|child_process|net|os))\b/
  expect(importsOf("packages/text").filter(({ name }) => impure.test(name))).toEqual([])
})

it("lets the tools reach files only through the file system service", () => {
  expect(importsOf("packages/tools").filter(({ name }) => /^(node:fs|effect\/FileSystem)\b/.test(name))).toEqual([])
})

// npm installs the root package from git, and knows no catalog, so the root has to spell its versions out.
it("gives the root package the catalog's versions of all that the CLI is bundled from", () => {
  const catalog = Object.fromEntries(
    [...read("pnpm-workspace.yaml").matchAll(/^ {2}"?([@\w/.-]+)"?: (\d\S*)$/gm)].map(([, name, version]) => [
      name,
      version,
    ]),
  )
  const { dependencies, optionalDependencies, devDependencies } = JSON.parse(read("package.json"))
  const root = { ...dependencies, ...optionalDependencies, ...devDependencies }
  expect(catalog).toMatchObject(root)
  const bundled = Object.keys(layers)
    .flatMap((folder) => Object.keys(JSON.parse(read(folder, "package.json")).dependencies ?? {}))
    .filter((name) => !name.startsWith("@emend/"))
  expect(bundled.filter((name) => !(name in root))).toEqual([])
})
