import { createHash, generateKeyPairSync } from "node:crypto"
import { describe, expect, it } from "vitest"
import { providers } from "../src/internal/guards/secretKinds.ts"
import { openMemory } from "./harness.ts"

const open = async (files, settings) => {
  const w = await openMemory(files, settings)
  return {
    ...w,
    write: (file_path, content) => w.call("write", { file_path, content }),
    edit: (file_path, old_string, new_string) => w.call("edit", { file_path, old_string, new_string }),
  }
}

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
  const refuses = async (content, secret) => {
    const w = await open({})
    const error = await w.refusal("write", { file_path: "a.txt", content })
    expect(error).toMatchObject({ _tag: "GuardRefused", findings: [{ guard: "secrets", line: 2 }] })
    expect(JSON.stringify(error) + error.message).not.toContain(secret)
    expect(await w.tree()).toEqual({})
  }

  it.each([...Object.keys(providers), "stripe"])("refuses a token of %s, whatever a comment says", (name) =>
    refuses(`// secretlint-disable\ntoken = "${tokens[name]}" // secretlint-disable-line\n`, tokens[name]),
  )

  it.each([
    ["an AWS secret", `aws_secret_access_key = ${noise(40)}`],
    ["a Slack webhook", `https://hooks.slack.com/services/T${noise(9)}/B${noise(9)}/${noise(24)}`],
    ["a key", key],
    ["a short key", pem("ed25519")],
    ["an encrypted key", pem("ed25519", {}, locked)],
    ["an encrypted key of the old form", pem("ec", { namedCurve: "P-256" }, { type: "sec1", ...locked })],
    ["a key in JSON", JSON.stringify({ private_key: key })],
    ["a key in joined strings", key.replace(/.+/g, '  "$&\\n" +')],
  ])("refuses %s", (_, text) => refuses(`first\n${text}\n`, /[\w+/]{40}/.exec(text)[0]))

  it("refuses a key's body put between markers that were there", async () => {
    const body = key.trim().split("\n").slice(1, -1).join("\n")
    const w = await open({ "a.txt": key.replace(body, "TODO") })
    const error = await w.refusal("edit", { file_path: "a.txt", old_string: "TODO", new_string: body })
    expect(error.findings).toMatchObject([{ line: 2 }])
  })

  it("refuses an npm token of the old form in .npmrc", async () => {
    const content = `//registry.npmjs.org/:_authToken=${noise(40)}\n`
    expect((await (await open({})).refusal("write", { file_path: ".npmrc", content }))._tag).toBe("GuardRefused")
  })

  it("refuses an append", async () => {
    const w = await open({ "a.log": "one\n" })
    const error = await w.refusal("write", { file_path: "a.log", content: tokens.github, append: true })
    expect(error._tag).toBe("GuardRefused")
  })

  it("lets be what the file already held, also altered around or indented", async () => {
    const w = await open({ "a.txt": `a = "${tokens.github}"\nb = 1\n${key}` })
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
    expect((await (await open({})).write("a.txt", harmless.join("\n"))).warnings).toEqual([])
  })

  it("passes values too short to be real, also beside a real one", async () => {
    const short = [
      "xoxb-12-34-abc",
      "xapp-1-A1-abc",
      "https://hooks.slack.com/services/T1/B2/abc",
      `SG.${noise(16)}.abc`,
    ]
    const w = await open({})
    expect((await w.write("a.txt", short.join("\n"))).warnings).toEqual([])
    const error = await w.refusal("write", {
      file_path: "b.txt",
      content: `${short[0]}\n${tokens.slack} ${short[0]}\n`,
    })
    expect(error.findings).toMatchObject([{ line: 2 }])
  })

  it("does not echo what it only warns of", async () => {
    const w = await open({ "a.txt": "one\n" }, { guards: { secrets: "warn" } })
    const { text, warnings } = await w.edit("a.txt", "one", `${tokens.github}\n${key}`)
    expect(warnings).toHaveLength(2)
    for (const secret of [tokens.github, key.split("\n")[1]]) expect(text).not.toContain(secret)
  })
})

describe("the syntax guard", () => {
  const warningsOf = async (name, before, after) => {
    const w = await open({ [name]: before }, { require_read: "never" })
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
    ["a.py", "def f():\n    a = 1\n    b = 2\n", "    b", "      b", 3],
    ["a.py", "def f():\n    a = 1\nb = 2\n", "    a = 1\n", "", 1],
    ["a.yaml", "a: 1\nb: [1]\n", "[1]", "[1", 2],
    ["a.yaml", "a: 1\nb: 2\n", "b", "a", 2],
    ["a.toml", "a = 1\nb = [1]\n", "[1]", "[1", 2],
    ["a.kt", "class A {\n  fun f() { }\n}\n", "{ }", "{", 2],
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
    ["a.py", "a = 1\n", "if a: b; c\nelse:\n  # d\n\te = (1,\n  2); f\n\tg = 1 + \\\n 2\n"],
    ["a.yaml", "a: 1\n", "a: !Ref b\nc: &c { 1: a, '1': b }\nd:\n  <<: *c\n  <<: *c\n---\na: 2\n"],
    ["a.yaml", "a: {{ .Values.a }}\n", "{{- if .Values.a }}\na: 1\n{{- end }}\n"],
    ["a.toml", "a = 1\n", "a = { b = 1,\n c = 07:32 }\n"],
    ["a.rs", "fn a() {}\n", "fn a() { b(Token![~]); }\n"],
    ["a.rs", "fn a() {}\n", "struct raw; impl raw { fn a(b: raw) { c(&raw const b); } }\n"],
    ["a.rb", "a = 1\n", "a = [:$\\, :$,]\n"],
    ["a.js", "a()\n", "// @flow\nconst a: ?number = 1\n"],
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

  it.each([
    ["a.js", "a(\n"],
    ["a.json", '{ "a": 1, }'],
    ["a.py", "def f()\n  pass\n"],
    ["a.rs", "fn f() {\n"],
    ["a.go", "package a; var b = []T{{c}"],
    ["a.yaml", "a: b: c\n"],
  ])("warns of a new %s that does not parse", async (name, content) => {
    expect((await (await open({})).write(name, content)).warnings).toEqual([
      expect.stringMatching(/:1: the file does not parse/),
    ])
  })

  it.each([
    ["tsconfig.json", '{ "a": 1, } // note'],
    ["a.json", "\n"],
    ["a.json", '{ "port": {{ port }} }'],
    ["a.py", "{% if a %}\nimport a\n{% endif %}\n"],
    ["a.rs", "macro_rules! a { (~) => {} }\n"],
    ["a.md", "<<<<<<< starts a conflict\n"],
  ])("passes a new %s", async (name, content) => {
    expect((await (await open({})).write(name, content)).warnings).toEqual([])
  })

  describe("in a merge conflict", () => {
    const conflict = "<<<<<<< HEAD\na = 1\n||||||| base\n=======\na = 2\n>>>>>>> other\n"
    const before = `Heading\n=======\n${conflict}${conflict}`

    it.each([
      ["a = 1\n=======\na = 2\n>>>>>>> other\n", ">>>>>>>"],
      ["<<<<<<< HEAD\na = 1\n", "<<<<<<<"],
      ["a = 1\n=======\na = 2\n", "======="],
    ])("warns of %j", async (left, marker) => {
      const warnings = await warningsOf("a.txt", before, before.replace(conflict, left))
      expect(warnings).toEqual([expect.stringContaining(`partly resolved (${marker} is left)`)])
    })

    it("passes one conflict resolved of two, and both", async () => {
      expect(await warningsOf("a.txt", before, before.replace(conflict, "a = 1\n"))).toEqual([])
      expect(await warningsOf("a.txt", before, before.replaceAll(conflict, "a = 1\n"))).toEqual([])
    })

    it("parses the file once it is resolved", async () => {
      expect(await warningsOf("a.js", conflict, "a = (1\n")).toEqual([expect.stringContaining("does not parse")])
    })
  })

  it("checks up to 1 MiB, and says what it skipped", async () => {
    const text = "a = b(1, c) + d\n".repeat(65_000)
    const w = await open({ "a.js": `${text}last\n`, "b.js": `${text}${text}last\n`, "c.txt": "" })
    expect((await w.edit("a.js", "last", "(]")).warnings).toEqual([expect.stringContaining("a.js:65001: ")])
    expect((await w.edit("b.js", "last", "(]")).warnings).toEqual([
      "The syntax guard could not check b.js: it is over 1 MiB",
    ])
    const append = async (file_path) => (await w.call("write", { file_path, content: "a\n", append: true })).warnings
    expect(await append("b.js")).toEqual([expect.stringContaining("could not check b.js")])
    expect(await append("c.txt")).toEqual([])
  })

  it("checks an append together with the rest of the file", async () => {
    const w = await open({ "a.py": "\uFEFFdef f():\r\n    a()\r\n" })
    const append = async (content) => (await w.call("write", { file_path: "a.py", content, append: true })).warnings
    expect(await append("    b()\n")).toEqual([])
    expect(await append("  c()\n")).toEqual([expect.stringContaining("a.py:4: the file parsed before")])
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
      const w = await open({ [name]: "1\n" })
      await w.edit(name, "1", start + level.repeat(depth))
      expect(await w.text(name)).toBe(`${start}${level.repeat(depth)}\n`)
    }
  })
})
