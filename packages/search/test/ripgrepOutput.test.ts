import { expect, test } from "vitest"
import { countParser, LineParser, pathParser } from "../src/internal/backends/ripgrepOutput.ts"

/** A pipe may cut the output anywhere. */
const feed = (text, size, write) => {
  const bytes = Buffer.from(text)
  for (let at = 0; at < bytes.length; at += size) write(bytes.subarray(at, at + size))
}

test.for([1, 2, 7, 4096, 1e6])("output parses alike in chunks of %i bytes", (size) => {
  const seen = []
  feed(
    "/é\0/a\nb\0",
    size,
    pathParser((path) => seen.push(path)),
  )
  feed(
    "/é\u000012\r\n/a\nb\u00003\n",
    size,
    countParser((...record) => seen.push(record)),
  )
  expect(seen).toEqual(["/é", "/a\nb", ["/é", 12], ["/a\nb", 3]])

  const found = []
  const query = { keep: 5, countUpTo: 9 }
  const parser = new LineParser(query, { columns: true, accepts: () => true, report: (file) => found.push(file) })
  const long = `${"文".repeat(5000)}hit${"z".repeat(9000)}`
  feed(`/é\u00007:15001:${long}\r\n8-\r\n\r\n/b\u00001:1:x\n/b: WARNING: stopped\n\n/c\u00002:1:y\n`, size, (chunk) =>
    parser.write(chunk),
  )
  parser.end()
  expect(found).toMatchObject([
    { path: "/é", count: 1, lines: [{ number: 7, text: `…${"文".repeat(150)}hit${"z".repeat(347)}…` }, { text: "" }] },
    { path: "/c", count: 1, lines: [{ number: 2, text: "y" }] },
  ])
})
