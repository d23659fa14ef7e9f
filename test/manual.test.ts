import { spawn } from "node:child_process"
import { existsSync, mkdirSync, symlinkSync } from "node:fs"
import { delimiter, dirname, join } from "node:path"
import { format } from "oxfmt"
import { describe, expect, it } from "vitest"
import { cli, ending, examplesIn, onPosix, workspace } from "../apps/cli/test/harness.ts"
import { definitions } from "../packages/tools/src/Tools.ts"
import { filesIn, project, read } from "./support/project.ts"
import { errorsIn } from "./support/surface.ts"

const pages = filesIn(".").filter((file) => file.endsWith(".md"))

const proseOf = (page) => read(page).replace(/^```[^]*?^```/gm, "")

/** As GitHub derives them from the headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  )

const linksOf = (page) =>
  [...proseOf(page).matchAll(/`[^`\n]*`|\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)]
    .filter(([, path]) => path !== undefined)
    .map(([, path, anchor]) => ({ target: path === "" ? page : join(dirname(page), path), anchor }))

it.each(pages)("%s links only to what exists", (page) => {
  const resolves = ({ target, anchor }) =>
    existsSync(join(project, target)) && (anchor === undefined || anchorsOf(target).includes(anchor))
  expect(linksOf(page).filter((link) => !resolves(link))).toEqual([])
})

it("lists every page of docs/ in the README", () => {
  const readme = read("README.md")
  expect(pages.filter((page) => page.startsWith("docs/") && !readme.includes(`(${page})`))).toEqual([])
})

it("gives MCP clients the entry that the tests of docs/mcp.md start", () => {
  expect(read("README.md")).toContain(examplesIn("mcp.md", "json")[0])
})

it.runIf(onPosix)("runs the example of docs/safety.md", async () => {
  const { env, path, root } = workspace()
  mkdirSync(path("../bin"))
  symlinkSync(cli, path("../bin/emend"))
  const PATH = [path("../bin"), dirname(process.execPath), env.PATH].join(delimiter)
  const script = examplesIn("safety.md", "sh").join("")
  const { code, stdout } = await ending(spawn("sh", ["-ec", script], { cwd: root, env: { ...env, PATH } }))
  expect(code).toBe(0)
  expect(stdout.match(/^(retries|timeout|port).*/gm)).toEqual(["retries = 3", "timeout = 30", "port = 80"])
})

describe("docs/tools.md", () => {
  const code = (text) => `\`${text}\``
  const escaped = (text) => text.replace(/[*|<]/g, "\\$&")

  const typeOf = (schema) => {
    if (schema.enum) return schema.enum.map(code).join(", ")
    if (schema.items) return `array of ${schema.items.type}s`
    const least = schema.minimum ?? (schema.exclusiveMinimum === undefined ? undefined : schema.exclusiveMinimum + 1)
    const bounds = [least !== undefined && `from ${least}`, schema.maximum !== undefined && `to ${schema.maximum}`]
    return [schema.type, ...bounds].filter(Boolean).join(" ")
  }

  const itemsOf = ({ properties = {}, required = [] }, indent = "") =>
    Object.entries(properties).flatMap(([name, schema]) => [
      `${indent}- ${code(required.includes(name) ? name : `${name}?`)} (${typeOf(schema)}): ${escaped(schema.description)}`,
      ...itemsOf(schema.items ?? {}, `${indent}  `),
    ])

  const toolSection = ({ name, description, inputSchema }) =>
    [
      `### ${code(name)}`,
      description.includes("\n") ? `\`\`\`text\n${description}\n\`\`\`` : escaped(description),
      itemsOf(inputSchema).join("\n"),
    ].join("\n\n")

  const errorFiles = [
    "packages/tools/src/ToolError.ts",
    "packages/fs-service/src/WorkspacePath.ts",
    "packages/fs-service/src/FileSystemService.ts",
    "packages/search/src/SearchError.ts",
    "packages/transaction/src/TransactionError.ts",
    "packages/config/src/ConfigurationError.ts",
    "apps/cli/src/errors.ts",
  ]

  const errorSection = async (file) => {
    const [, name, module] = /^packages\/(.+)\/src\/(.+)\.ts$/.exec(file) ?? []
    const items = (await errorsIn(file)).map(({ tag, data, doc }) => `- ${code(`${tag}(${data.join(", ")})`)}: ${doc}`)
    const title = name ? `From ${code(`@emend/${name}/${module}`)}:` : "On the command line only:"
    return `${title}\n\n${items.join("\n")}`
  }

  const fill = (page, name, sections) =>
    page.replace(new RegExp(`(?<=<!-- ${name}:start -->)[^]*(?=<!-- ${name}:end -->)`), () =>
      ["", ...sections, ""].join("\n\n"),
    )

  it("shows the present tools and errors (vitest -u renews it)", async () => {
    const withTools = fill(read("docs/tools.md"), "tools", definitions({ references: true }).map(toolSection))
    const page = fill(withTools, "errors", await Promise.all(errorFiles.map(errorSection)))
    const formatted = await format("tools.md", page, { printWidth: 120 })
    await expect(formatted.code).toMatchFileSnapshot(join(project, "docs", "tools.md"))
  })
})
