import { describe, expect, it } from "vitest"
import { applyToTree } from "./applyPatch.ts"
import { edit } from "./editing.ts"

/** For each extension, statements with a literal whose later lines are content. */
const samples = {
  sh: [
    "python3 -c '\nimport os\n  x\n'",
    'echo "a\n  b"',
    "cat <<eof\n  it's\neof",
    "cat <<-'END' | wc\n\ta\nEND",
    "paste <<A 3<<B\n a\nA\n b\nB",
    'git commit -m "$(cat <<\'EOF\'\nsay "hi\n  there\nEOF\n)"',
    "x=$'a\\'\n b'",
  ],
  zsh: ["print 'a\n b'"],
  fish: ["echo 'it\\'s\n b'"],
  sql: ["select 'it''s\n b';", "select $body$\n  it's\n$body$;", "select 'C:\\', 'a\n b';"],
  rb: [
    "x = %q(a (b)\n c)",
    "x = %{a\n b}",
    'x = "#{h["k"]}\n b"',
    "x = 'a\n b'",
    "x = <<~sql\n  a\nsql",
    "f(<<-'A B')\n  a\nA B",
    "x = `ls\n -l`",
  ],
  pl: [
    "*A = *';  $x = 'a\n b';",
    "$x = q{a {b}\n c};",
    "$x = qq|a\n b|;",
    "s{a}\n {b\n c}x;",
    "print <<'eot';\n a\neot",
    "$x =~ /'/; $y = 'a\n b';",
  ],
  php: ["$x = 'a\n b';", '$x = "a\n b";', "$x = <<<html\n a\nhtml;", "$x = <<<'T'\n  a\n  T;"],
  cs: ['var x = @"a\\"" \n b";', 'var x = $@"a\n b";', 'var x = """"\n  a """\n  b\n  """";'],
  java: ['var x = """\n  a \\"""\n  b""";'],
  kt: ['val x = """\\""" + """\n a\n"""'],
  scala: ['val x = s"""a\n |b"""'],
  swift: ['let x = """\n  a\n  """', 'let x = #"""\n  """\n  """#'],
  dart: ["var x = '''\n a\n''';", "var x = r'\\' + '''\n a''';"],
  groovy: ["x = '''\n a\n'''", "x = $/a\n b/$"],
  lua: ["x = [[\n a\n]]", "x = [==[\n ]]\n a\n]==]"],
  nix: ["x = ''\n  a ''${b} '''\n  ${f ''\n    c\n  ''}\n d\n'';", 'x = "a\n b";'],
  rs: ['let x = "a\n b";', 'let x = r#"a "\n b"#;', 'f(\'"\', "a\n b");'],
  go: ["x := `a\\\n b`"],
  cpp: ['auto x = u8R"-(a )"\n b)-";'],
  c: ['char *x = "a\\\n b";'],
  ps1: ['$x = @"\n a "\n"@', "$x = @'\n it's\n'@", '$x = "a`"\n b"'],
  js: ["x = `a\n b`", "x = `${a.map((b) => `\n  ${b}\n`)}\n c`", 'x = `${"`"}\n b`', "x = `${{ a: `}` }.a}\n b`"],
  py: ['x = """a\n b"""', "f('''a\n b''')", "x = 'a\\\n b'"],
  bzl: ['x = """a\n b"""'],
  ex: ['x = """\n a\n"""', "x = ~s(a\n b)", 'x = "a\n b"'],
  jl: ['x = a\' * "a\n b"', "x = `a\n b`"],
  r: ["x <- 'a\n b'", 'x <- r"(a "\n b)"'],
  cmake: ['set(X "a\n b")', "set(X [=[\n a\n]=])"],
  tf: ["x = <<eot\n a\neot"],
  toml: ["x = '''\n a\\'''", 'x = """\n a\n"""'],
  graphql: ['f(x: """\n a\n""")'],
  clj: ['(def x "a\n b")'],
  hs: ["x = [r|a\n b|]", 'x = "a\\\n \\b"'],
  fs: ['let x = "a\n b"', 'let x = @"a\\" + """\n b"""'],
  nim: ['let x = """\n a"""'],
  gd: ['var x = """\n a"""'],
  coffee: ["x = '''\n a\n'''"],
  env: ['KEY="a\n b"'],
  dockerfile: ["RUN <<eof\n a\neof"],
  html: ['<a title="a\n b">', "<pre>\n a\n</pre>", '<textarea rows="2">a\n b</textarea>', "x = `a\n b`"],
  vue: ["<pre>a\n b</pre>"],
  xml: ["<a><![CDATA[\n a\n]]></a>", '<a xml:space="preserve">\n a\n</a>'],
  unheard: ['x = """\n a\n"""'],
}
const cases = Object.entries(samples).flatMap(([type, all]) =>
  all.map((sample) => [type === "dockerfile" ? type : `a.${type}`, sample]),
)

describe.each(cases)("in %s, %j", (path, sample) => {
  const file = (lines) => `start\n\tone\n${lines}\ttwo\nend\n`

  it("is added with its content as sent", () => {
    const result = file(`\t${sample}\n\tnext\n`)
    expect(edit(path, file(""), "one\ntwo", `one\n${sample}\nnext\ntwo`)).toBe(result)
    const added = `${sample}\nnext`.replaceAll(/^/gm, "+")
    const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n one\n${added}\n two\n*** End Patch`
    expect(applyToTree({ [path]: { content: file("") } }, patch)[path].content).toBe(result)
  })

  it("takes a new line as sent, while the code around it is re-indented", () => {
    const longer = sample.replace(/\n(?=[^\n]*$)/, sample.includes("\\\n") ? "\n    “more” \\\n" : "\n    “more”  \n")
    const quote = (literal) => `    one\n    ${literal}\n    two`
    expect(edit(path, file(`\t${sample}\n`), quote(sample), quote(longer))).toBe(file(`\t${longer}\n`))
  })
})
