import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { workspace } from "./harness.ts"

/** Each character is a byte. */
const bytes = (text) => Buffer.from(text, "latin1")
const diff = (hunk, from = "a/a.txt", to = "b/a.txt") => `--- ${from}\n+++ ${to}\n${hunk}`

async function patched(before, patch) {
  const { run, root } = workspace(before === undefined ? {} : { "a.txt": bytes(before) })
  const { code, stderr } = await run(["apply-patch"], { input: bytes(patch) })
  return code === 0 ? readFileSync(join(root, "a.txt"), "latin1") : stderr
}

it.each([
  ["Latin-1", "caf\xe9\none\n", diff("@@ -1,2 +1,2 @@\n caf\xe9\n-one\n+th\xe9\n"), "caf\xe9\nth\xe9\n"],
  ["wrong line numbers", "top\ncaf\xe9\n", diff("@@ -9 +9 @@\n-caf\xe9\n+th\xe9\n"), "top\nth\xe9\n"],
  ["Shift JIS with CRLF", "\x95\x5c\r\n", diff("@@ -1 +1 @@\n-\x95\x5c\r\n+\x83\x5c\r\n"), "\x83\x5c\r\n"],
  ["a conversion to UTF-8", "caf\xe9\n", diff("@@ -1 +1 @@\n-caf\xe9\n+caf\xc3\xa9\n"), "caf\xc3\xa9\n"],
  ["a new file", undefined, diff("@@ -0,0 +1 @@\n+caf\xe9\n", "/dev/null"), "caf\xe9\n"],
])("applies a patch that is not UTF-8 byte for byte: %s", async (_, before, patch, after) => {
  expect(await patched(before, patch)).toBe(after)
})

it.each([
  ["other bytes", "caf\xe8\n", diff("@@ -1 +1 @@\n-caf\xe9\n+tea\n"), "byte for byte"],
  ["a file in UTF-8", "caf\xc3\xa9\none\n", diff("@@ -2 +2 @@\n-one\n+th\xe9\n"), "byte for byte"],
  ["a deletion of other bytes", "caf\xe8\n", diff("@@ -1 +0,0 @@\n-caf\xe9\n", "a/a.txt", "/dev/null"), "other lines"],
  ["such a name", "one\n", diff("@@ -0,0 +1 @@\n+one\n", "/dev/null", "b/caf\xe9"), "name is not UTF-8"],
])("refuses it for %s", async (_, before, patch, message) => {
  expect(await patched(before, patch)).toContain(message)
})
