import { resolve } from "node:path"
import { expect, it } from "vitest"
import { globMatcher } from "../src/internal/programs/project.ts"

it.each([
  ["src/[!_]*.ts", "src/b.ts", "src/_b.ts"],
  ["app/(g)/*.ts", "app/(g)/a.ts", "app/g/a.ts"],
  ["@(a|b).ts", "src/a.ts", "c.ts"],
  ["+page.ts", "src/+page.ts", "page.ts"],
])("%s covers %s and not %s", (glob, covered, other) => {
  const root = resolve("/project")
  const matches = globMatcher({ root, trusted: true }, [glob])
  expect([covered, other].map((path) => matches(resolve(root, path)))).toEqual([true, false])
})
