import { onEachLayer } from "./harness.ts"
import { textOnly } from "./suites/textOnly.ts"

onEachLayer("changing text", textOnly)
