import { resolve } from "node:path"
import { expect, it } from "vitest"
import * as Glob from "../src/Glob.ts"

it.each([
  ["src/[!_]*.ts", "src/b.ts", "src/_b.ts"],
  ["app/(g)/*.ts", "app/(g)/a.ts", "app/g/a.ts"],
  ["app/[id]/*", "app/[id]/a.ts", "app/x/a.ts"],
  ["@(a|b).ts", "src/a.ts", "c.ts"],
  ["+page.ts", "src/+page.ts", "page.ts"],
  ["./*.ts", "a.ts", "src/a.ts"],
  ["/a.ts", "a.ts", "src/a.ts"],
  ["legacy/", "src/legacy/deep/.a", "legacy"],
  ["*.c, *.h", "src/a.h", "a.cc"],
  ["!dist", "src/a.ts", "dist/a.ts"],
  ["a[b", "a[b", "ab"],
])("%s covers %s and not %s", (glob, covered, other) => {
  const root = resolve("/project")
  const matches = Glob.matcher(root, [glob])
  expect([covered, other].map((path) => matches(resolve(root, path)))).toEqual([true, false])
})
