import { expect, it } from "vitest"
import { languageOf } from "../src/internal/lexical/languages.ts"
import { commentOf } from "../src/internal/lexical/literals.ts"

it.each([
  ["a.py", "  # rest unchanged", "rest unchanged"],
  ["C:\\src\\A.TS", "/* note */", "note"],
  ["docker/Dockerfile.dev", "# note", "note"],
  ["a.html", "<!-- note -->", "note"],
  ["a.c", "# if DEBUG", undefined],
  ["a.c", "* p = 1;", undefined],
  ["a.c", "/* note */ run();", undefined],
  ["a.md", "# Title", undefined],
  ["a.unheard-of", "# note", undefined],
])("in %s, the comment of %j is %j", (path, line, comment) => {
  expect(commentOf(line, languageOf(path))).toBe(comment)
})
