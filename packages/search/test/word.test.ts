import { describe, expect, test } from "vitest"
import { backends } from "./harness.ts"

const files = {
  alone: "foo\r\n",
  called: "food.foo(1)\n",
  longer: "food _foo foo1 éfoo fooé\n",
  signs: "a -x b\n",
  glued: "a-x b\n",
}

for (const { title, open, missing } of backends) {
  describe.skipIf(missing)(`${title}: whole words`, () => {
    test("passes over longer words, in any script", async () => {
      expect(await open(files).files("foo", { word: true })).toEqual(["alone", "called"])
    })

    test("applies to every alternative, and to a pattern that starts with a sign", async () => {
      expect(await open(files).files("fo|foo", { word: true })).toEqual(["alone", "called"])
      expect(await open(files).files("-x", { word: true, literal: true })).toEqual(["signs"])
    })
  })
}
