import { execFileSync } from "node:child_process"
import { generateKeyPairSync } from "node:crypto"
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { build } from "rolldown"
import { expect, it } from "vitest"
import { scratch } from "./harness.ts"

it("is bundled, and away from node_modules loses only what a missing library does", async () => {
  const [dir, cwd] = [scratch(), scratch()]
  await build({
    input: fileURLToPath(new URL("fixtures/host.ts", import.meta.url)),
    platform: "node",
    // As if the bundler had broken it.
    external: ["@secretlint/core"],
    logLevel: "silent",
    output: { dir, entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" },
  })
  const key = generateKeyPairSync("ed25519").privateKey.export({ format: "pem", type: "pkcs8" })
  const files = JSON.stringify({
    "a.js": "a(",
    "a.py": "a(",
    "b.py": "b(",
    "key.txt": key,
    "token.txt": `a = "ghp_${"a1B2".repeat(9)}"`,
  })
  const env = { ...process.env, NODE_PATH: "" }
  const printed = execFileSync(process.execPath, [join(dir, "host.mjs"), files], { cwd, env, encoding: "utf8" })
  expect(printed).toContain("could not check a.js: oxc-parser could not be loaded")
  expect(printed).toContain("could not check a.py: web-tree-sitter could not be loaded")
  expect(printed).not.toContain("could not check b.py")
  expect(printed).toContain("this adds a private key")
  expect(printed).toContain("this adds a GitHub token")
  expect(readdirSync(cwd)).toEqual(["a.js", "a.py", "b.py"])
})
