import { describe } from "vitest"
import { editing } from "./editing.ts"
import { seeing } from "./seeing.ts"

/** The suites that need nothing of a layer but reading and writing text. */
export const textOnly = (open) => {
  describe("editing", () => editing(open))
  describe("what was seen", () => seeing(open))
}
