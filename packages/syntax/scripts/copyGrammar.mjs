// Puts the Kotlin grammar and its licence into the build. Its own package has an install script and 45 MB of sources.
import { copyFileSync } from "node:fs"

const from = (path) => new URL(path, import.meta.resolve("#kotlin.wasm"))

copyFileSync(from("tree-sitter-kotlin.wasm"), new URL("../dist/kotlin.wasm", import.meta.url))
copyFileSync(from("LICENSE"), new URL("../dist/kotlin.LICENSE", import.meta.url))
