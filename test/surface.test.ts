/**
 * Pins what hosts, models and scripts rely on. `vitest run test/surface.test.ts -u` renews the files in surface/.
 * A line may be added to them. One that goes or changes breaks somebody: see CONTRIBUTING.md.
 */
import { expect, it } from "vitest"
import { sharedFlags } from "../apps/cli/src/commandLine/command.ts"
import { commands } from "../apps/cli/src/commands/list.ts"
import { scratch } from "../packages/tools/test/harness.ts"
import { definitions } from "../packages/tools/src/Tools.ts"
import { allTools } from "../packages/tools/src/internal/tools/list.ts"
import { errorsIn, modules, signatures } from "./support/surface.ts"

const indented = (lines) => lines.map((line) => `  ${line}`)
const section = (title, lines) => [title, ...indented(lines)]
const pin = (name, sections) =>
  expect(sections.map((lines) => `${lines.join("\n")}\n`).join("\n")).toMatchFileSnapshot(`surface/${name}.txt`)

it("keeps the signature of every stable export", () =>
  pin(
    "exports",
    signatures(scratch()).map(({ specifier, declarations }) =>
      section(
        specifier,
        declarations.flatMap((code) => code.split("\n")),
      ),
    ),
  ))

it("documents every export", () => {
  const bare = modules.flatMap(({ specifier, exports }) =>
    exports
      // A schema and its type share one name and one comment.
      .filter(({ name }) => !exports.some((other) => other.name === name && other.doc))
      .map(({ name }) => `${specifier}: ${name}`),
  )
  expect(bare).toEqual([])
})

it("keeps the tools' inputs", () => {
  const withoutProse = (key, value) => (key === "description" ? undefined : value)
  const parametersOf = ({ properties, required = [] }) =>
    Object.entries(properties).flatMap(([name, schema]) => {
      const inner = schema.items?.properties ? parametersOf(schema.items) : []
      const own = inner.length > 0 ? { ...schema, items: undefined } : schema
      return section(`${name}${required.includes(name) ? "" : "?"} ${JSON.stringify(own, withoutProse)}`, inner)
    })
  const aliasesOf = (name) =>
    Object.entries(allTools({}).find((tool) => tool.name === name).aliases ?? {}).map(
      ([alias, own]) => `${alias} = ${own}`,
    )
  return pin(
    "tools",
    definitions({ references: true }).map(({ name, readOnly, inputSchema }) =>
      section(readOnly ? `${name} (read-only)` : name, [...parametersOf(inputSchema), ...aliasesOf(name)]),
    ),
  )
})

it("keeps the error tags and their data", async () => {
  const sources = [...modules, { file: "apps/cli/src/errors.ts", specifier: "emend --json" }]
  const sections = []
  for (const { file, specifier } of sources) {
    const lines = (await errorsIn(file)).flatMap(({ tag, data }) => section(tag, data))
    if (lines.length > 0) sections.push(section(specifier, lines))
  }
  await pin("errors", sections)
})

it("keeps the commands and their flags", () => {
  const flagLines = (flags = {}) =>
    Object.entries(flags).map(([name, { short, value, choices, required, repeatable }]) =>
      [`--${name}`, short && `-${short}`, choices?.join("|") ?? value, required && "(required)", repeatable && "..."]
        .filter(Boolean)
        .join(" "),
    )
  return pin("commands", [
    section("emend COMMAND", flagLines(sharedFlags)),
    ...commands.map(({ name, operands = [], flags, refuses = [] }) =>
      section(["emend", name, ...operands].join(" "), [...flagLines(flags), ...refuses.map((flag) => `no --${flag}`)]),
    ),
  ])
})
