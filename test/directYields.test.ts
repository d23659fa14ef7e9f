import { expect, test } from "vitest"
import { withDirectYields } from "../scripts/directYields.mjs"

test.each([
  "Effect.gen(function* () { return yield* a })",
  "Effect.fnUntraced(function* (x: string) { f(yield* a(yield* b), yield* (c)) }, Effect.scoped)",
  'Effect.fn("name")(function* () { yield* a })',
  '/* é 😀 … */ const s = "😀"; Effect.gen(function* () { yield* a })',
])("an effect is yielded directly in %s", (source) => {
  expect(withDirectYields(source)).toBe(source.replaceAll("yield* ", "yield "))
})

test.each([
  "function* lines() { yield* rest }",
  "Other.gen(function* () { yield* a })",
  "Effect.gen(function* () { function* lines() { yield* rest } })",
  "Effect.gen(function* () { return Stream.from(function* () { yield* rest }) })",
  'Effect.gen(function* () { return "yield* a" })',
  "Effect.gen(function* () { yield* // why\n a })",
])("%s stays as it is", (source) => {
  expect(withDirectYields(source)).toBe(source)
})
