import { expect, it } from "vitest"
import { hunks } from "../src/Diff.ts"
import { find } from "../src/Placeholder.ts"

/** With and without the diff at hand, which must make no difference. */
const insteadOfCode = (path, line) => {
  const [before, after] = ["start()\nwork()\nend()\n", `start()\n  ${line}\nend()\n`]
  const found = find(path, before, after)
  expect(find(path, before, after, hunks(before, after))).toEqual(found)
  return found
}

it.each([
  ["a.py", "# ... rest of the file remains unchanged ..."],
  ["a.py", "pass  # rest of the implementation"],
  ["a.py", "# rest of cell unchanged"],
  ["a.py", "// ... existing code ..."],
  ["a.ts", "// rest unchanged"],
  ["a.ts", "// ..."],
  ["a.ts", "/* … */"],
  ["a.ts", "// Rest of the code stays the same"],
  ["a.ts", "// ... (other methods unchanged)"],
  ["a.ts", "// existing imports..."],
  ["a.ts", "// ... keep existing code (state and handlers)"],
  ["a.ts", "// Your existing code here"],
  ["a.tsx", "{/* ... rest of the component ... */}"],
  ["a.go", "// remaining handlers omitted for brevity"],
  ["a.rs", "// (same as before)"],
  ["a.java", "// All other methods remain the same."],
  ["a.c", "/* previous implementation */"],
  ["a.sql", "-- everything else is unchanged"],
  ["a.html", "<!-- existing content -->"],
  ["a.css", "/* other styles stay as they were */"],
  ["a.clj", ";; ... rest of file"],
  ["a.json", "// ... other settings"],
  ["a.md", "[Rest of the document unchanged]"],
  ["a.unknown", "... rest of the code ..."],
])("finds in %s: %s", (path, text) => {
  expect(insteadOfCode(path, text)).toEqual([{ line: 2, text }])
})

it.each([
  ["a.ts", "// The rest of the buffer is left unchanged by this call."],
  ["a.ts", "// Keep existing entries when merging"],
  ["a.ts", "// unchanged"],
  ["a.ts", "// Same as above, but for writes"],
  ["a.ts", "// Loading..."],
  ["a.ts", "// ... and then retry"],
  ["a.ts", "// const { a, ...rest } = props"],
  ["a.ts", "...rest"],
  ["a.ts", 'log("// rest unchanged")'],
  ["a.py", "..."],
  ["a.h", "/// Example:\n///   ..."],
  ["a.md", "// ..."],
  ["a.py", "# TODO: implement"],
  ["a.py", "# Other methods"],
  ["a.md", "# Existing code"],
  ["a.md", "- The rest is unchanged"],
])("leaves alone in %s: %s", (path, text) => {
  expect(insteadOfCode(path, text)).toEqual([])
})

it("judges only what takes the place of code", () => {
  const note = "// ... existing code ...\n"
  expect(find("a.ts", "", note)).toEqual([])
  expect(find("a.ts", "a()\n", `a()\n${note}`)).toEqual([])
  expect(find("a.ts", "// old note\n", note)).toEqual([])
  expect(find("a.ts", `${note}a()\n`, `  ${note}b()\n`)).toEqual([])
  expect(find("a.ts", "a()\n\nb()\nc()\n", `${note}\nc()\n`)).toEqual([{ line: 1, text: note.trim() }])
})

it("spares a sketch in a document's code block, but not a gap in its text", () => {
  const before = "# Plan\n\n```go\nboil()\nsteep()\n```\n\nServe hot.\n"
  const sketch = "# Plan\n\n```go\ntype Pot struct {\n  // ... existing fields\n}\n```\n\n"
  expect(find("plan.md", before, `${sketch}Serve hot.\n`)).toEqual([])
  expect(find("plan.rst", "Use it.\n", "Use::\n\n  // ... existing code ...\n")).toEqual([])
  expect(find("plan.md", before, `${sketch}<!-- rest unchanged -->\n`)).toHaveLength(1)
})
