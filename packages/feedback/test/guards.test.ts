import { createHash, generateKeyPairSync } from "node:crypto"
import { describe, expect, it } from "vitest"
import { providers } from "../src/internal/guards/secretKinds.ts"
import { open } from "./support.ts"

/** Made here, so that this file holds nothing that looks like a secret. */
const noise = (length, alphabet = "abcdefghijkmnopqrstuvwyzABCDEFGHJKLMNPQRSTUVWYZ123456789") =>
  Array.from(
    createHash("shake256", { outputLength: length }).update(String(length)).digest(),
    (byte) => alphabet[byte % alphabet.length],
  ).join("")

const tokens = {
  "1password": `ops_${btoa(JSON.stringify({ signInAddress: "a.1password.com", secretKey: noise(101) }))}`,
  anthropic: `sk-ant-api03-${noise(93)}AA`,
  aws: `AKIA${noise(16, "ABCDEFGH234567")}`,
  databricks: `dapi${noise(32, "abcdef123456")}`,
  docker: `dckr_pat_${noise(27)}`,
  figma: `figd_${noise(40)}`,
  github: `ghp_${noise(36)}`,
  gitlab: `glpat-${noise(20)}`,
  grafana: `glc_${noise(40)}`,
  groq: `gsk_${noise(52)}`,
  "hashicorp-vault": `hvs.${noise(95)}`,
  huggingface: `hf_${noise(34, "abcdefgHIJKLM")}`,
  linear: `lin_api_${noise(40)}`,
  notion: `ntn_${noise(11, "123456789")}${noise(35)}`,
  npm: `npm_${noise(36)}`,
  openai: `sk-${noise(20)}T3BlbkFJ${noise(20)}`,
  sendgrid: `SG.${noise(22)}.${noise(43)}`,
  shopify: `shpat_${noise(32)}`,
  slack: `xoxb-${noise(12, "123456789")}-${noise(13, "123456789")}-${noise(24)}`,
  vercel: `vcp_${noise(40)}`,
  stripe: `sk_live_${noise(24)}`,
}

const pem = (type, options, encoding = {}) =>
  generateKeyPairSync(type, options).privateKey.export({ format: "pem", type: "pkcs8", ...encoding })
const key = pem("ec", { namedCurve: "P-384" })
const locked = { cipher: "aes-128-cbc", passphrase: "a" }

describe("the secret guard", () => {
  const refuses = async (w, content, secret) => {
    const error = await w.refusal("write", { file_path: "a.txt", content })
    expect(error).toMatchObject({ _tag: "GuardRefused", findings: [{ guard: "secrets", line: 2 }] })
    expect(JSON.stringify(error) + error.message).not.toContain(secret)
    expect(w.has("a.txt")).toBe(false)
  }

  it.each([...Object.keys(providers), "stripe"])("refuses a token of %s, whatever a comment says", (name) =>
    refuses(open({}), `// secretlint-disable\ntoken = "${tokens[name]}" // secretlint-disable-line\n`, tokens[name]),
  )

  it.each([
    ["an AWS secret", `aws_secret_access_key = ${noise(40)}`],
    ["a key", key],
    ["a short key", pem("ed25519")],
    ["an encrypted key", pem("ed25519", {}, locked)],
    ["an encrypted key of the old form", pem("ec", { namedCurve: "P-256" }, { type: "sec1", ...locked })],
    ["a key in JSON", JSON.stringify({ private_key: key })],
    ["a key in joined strings", key.replace(/.+/g, '  "$&\\n" +')],
  ])("refuses %s", (_, text) => refuses(open({}), `first\n${text}\n`, /[\w+/]{40}/.exec(text)[0]))

  it("refuses a key's body put between markers that were there", async () => {
    const body = key.trim().split("\n").slice(1, -1).join("\n")
    const w = open({ "a.txt": key.replace(body, "TODO") })
    const error = await w.refusal("edit", { file_path: "a.txt", old_string: "TODO", new_string: body })
    expect(error.findings).toMatchObject([{ line: 2 }])
  })

  it("refuses an append", async () => {
    const w = open({ "a.log": "one\n" })
    const error = await w.refusal("write", { file_path: "a.log", content: tokens.github, append: true })
    expect(error._tag).toBe("GuardRefused")
  })

  it("lets be what the file already held, also altered around or indented", async () => {
    const w = open({ "a.txt": `a = "${tokens.github}"\nb = 1\n${key}` })
    await w.edit("a.txt", "b = 1", "b = 2")
    await w.edit("a.txt", 'a = "', 'renamed = "')
    expect((await w.edit("a.txt", key, key.replace(/.+/g, "> $&"))).warnings).toEqual([])
  })

  it("passes placeholders, public keys and code about secrets", async () => {
    const harmless = [
      `ghp_${"x".repeat(36)}`,
      "AKIAIOSFODNN7EXAMPLE",
      "xoxb-your-bot-token",
      "postgres://app:hunter22@localhost/app",
      `aws_account_id = 123456789012, cacheKey = "${noise(40)}"`,
      "//registry.example/:_authToken=${NPM_TOKEN}",
      `-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBg...\n-----END PRIVATE KEY-----`,
      `if (text.startsWith("-----BEGIN RSA PRIVATE KEY-----")) return parseTraditionalPrivateKey(text)`,
      generateKeyPairSync("ed25519").publicKey.export({ format: "pem", type: "spki" }),
    ]
    expect((await open({}).write("a.txt", harmless.join("\n"))).warnings).toEqual([])
  })

  it("does not echo what it only warns of", async () => {
    const w = open({ "a.txt": "one\n" }, {}, { guards: { secrets: "warn" } })
    const { text, warnings } = await w.edit("a.txt", "one", `${tokens.github}\n${key}`)
    expect(warnings).toHaveLength(2)
    for (const secret of [tokens.github, key.split("\n")[1]]) expect(text).not.toContain(secret)
  })
})

describe("the syntax guard", () => {
  const warningsOf = async (name, before, after) => {
    const w = open({ [name]: before }, {}, { require_read: "never" })
    return (await w.write(name, after)).warnings
  }

  it.each([
    ["a.ts", "// ééééééééé😀\nconst a: number = 1\n\n\nb()\n", "= 1", "= = 1", 2],
    ["a.js", "import a from 'a'\nconst b = <p>{a}</p>\n", "</p>", "</q>", 2],
    ["a.cjs", "if (a) return\nb(1)\n", "(1)", "(1))", 2],
    ["package.json", '{\n  "a": 1\n}\n', "1", "1 // one", 2],
    ["data.json", '{\n  "a": [1]\n}\n', "1", "1,", 2],
    ["tsconfig.json", '{\n  // note\n  "a": 1\n}\n', ":", "", 3],
    ["a.py", "import a\ndef f(b):\n    pass\n", "(b)", "(b", 2],
    ["a.go", "package a\nfunc f() { g(1) }\n", "(1)", "(1", 2],
    ["a.rs", "fn f() {\n    let a = 1;\n    a\n}\n", "1;", "1", 2],
    ["A.java", "class A {\n  int a = 1;\n}\n", "1;", "1", 2],
    ["a.rb", "a = 1\nb = [a]\n", "[a]", "[a]]", 2],
    ["a.php", "<?php\n$a = f(1);\n", "(1)", "(1", 2],
    ["a.cs", "class A {\n  void F() { }\n}\n", "{ }", "{", 2],
    ["a.c", "API(int) f(void);\nint g() { return '{'; }\n", "; }", ";", 2],
    ["a.sh", "if a; then\n  b; fi\n", "; fi", "", 2],
    ["a.css", "a { top: 0 }\nb { top: 1px }\n", "px }", "px", 2],
  ])("warns when %s stops parsing", async (name, text, from, to, line) => {
    expect(await warningsOf(name, text, text.replace(from, to))).toEqual([expect.stringContaining(`${name}:${line}: `)])
  })

  it.each([
    ["a.js", "a()\n", "import b from 'b' with { type: 'json' }\nawait b(<p />)\n"],
    ["a.js", "a()\n", "#!/usr/bin/env node\nif (a) return\nwith (a) b(010)\n"],
    ["a.ts", "a()\n", "@b export class A { accessor c = <T,>(d: T) => <number>d satisfies number }\nusing e = f()\n"],
    ["a.d.ts", "export {}\n", "export const a: number\nexport function b(): void\n"],
    ["tsconfig.build.json", "{}", '{ /* note */ "a": [1,], }'],
    ["own.json", "// note\n{}", '// note\n{ "a": 1 } // more'],
    ["a.py", "a = 1\n", 'type A[T] = list[T]\nmatch a:\n    case [b, *_] if (c := b): print(f"{c!r:>{b}}")\n'],
    ["a.go", "package a\n", "package a\nfunc F[T ~int | string](a T) { for range 3 {} }"],
    [
      "a.rs",
      "fn a() {}\n",
      'async fn a() { let Some(b) = c().await else { return }; if let D(e) = b && e { c"f"; } }\n',
    ],
    [
      "A.java",
      "class A {}\n",
      "sealed interface A { record B(int c) implements A { int d() { return switch (this) { case B(int e) when e > 0 -> 1; default -> 0; }; } } }\n",
    ],
    ["a.c", "int a;\n", 'static void NORETURN PRINTF(1, 2) die(int new) { list_for_each(a, b) { f("%" PRIu64); } }\n'],
    ["a.css", "a { top: 0 }\n", "@container (width > 1px) { a { top: 0 ! important; &:hover { --b: { c: d } } } }\n"],
    ["a.sh", "a\n", 'if [ "$a" "$b" ]; then echo done; fi\n'],
  ])("passes a valid change to %s", async (name, before, after) => {
    expect(await warningsOf(name, before, after)).toEqual([])
  })

  it("says nothing of a file that did not parse, or an unknown type", async () => {
    expect(await warningsOf("a.js", "a(\n", "b(\n")).toEqual([])
    expect(await warningsOf("a.xyz", "a()\n", "a(\n")).toEqual([])
  })

  it("checks a long script too", async () => {
    const text = "a(1, b)\n".repeat(3000)
    expect(await warningsOf("a.js", text, `${text}c()\n`)).toEqual([])
    expect(await warningsOf("a.js", text, `${text}c(]\n`)).toEqual([expect.stringContaining("a.js:3001: ")])
  })

  it("is not misled by emoji, wherever they fall", async () => {
    const text = `const A: &[char] = &[${"'🔀',".repeat(20_000)}];\n`
    expect(await warningsOf("a.rs", "fn a() {}\n", text)).toEqual([])
  })

  it.each([
    ["a.js", "", "["],
    ["a.js", "", "("],
    ["a.js", "a = ", "{a:"],
    ["a.js", "a", "(b,c)"],
    ["a.js", "a", "+a"],
    ["a.js", "", "new "],
    ["a.jsx", "", "<a>"],
    ["a.ts", "type A = ", "["],
    ["a.ts", "", "{"],
    ["a.json", "", "["],
    ["a.py", "", "("],
  ])("survives endless nesting in %s: %s%s", async (name, start, level) => {
    for (const depth of [1990, 19_000, 79_000]) {
      const w = open({ [name]: "1\n" })
      await w.edit(name, "1", start + level.repeat(depth))
      expect(w.text(name)).toBe(`${start}${level.repeat(depth)}\n`)
    }
  })
})
