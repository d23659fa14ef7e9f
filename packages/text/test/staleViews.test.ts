import { describe, expect, it } from "vitest"
import { edit } from "./editing.ts"

// prettier-ignore
it.each([
  ["quotes and semicolons", "a.js", "f('a')\ng()", "f(\"a\");\ng();", "f('a', b)\ng()", "f(\"a\", b);\ng();"],
  ["a new statement", "a.js", "f('a')\ng()", "f(\"a\");\ng();", "f('a')\nh()\ng()", "f(\"a\");\nh();\ng();"],
  ["a new last element", "a.js", "x = [a, b]", "x = [\n  a,\n  b,\n];", "x = [a, b, c]", "x = [\n  a,\n  b, c,\n];"],
  ["a second arrow parameter", "a.ts", "f(x => 'a')", "f((x) => \"a\");", "f((x, i) => 'a')", "f((x, i) => \"a\");"],
  ["redundant parentheses", "a.js", "x = a && b || c", "x = (a && b) || c;", "x = a && b || d", "x = (a && b) || d;"],
  ["parentheses that the edit would make matter", "a.js", "x = a * b + c", "x = (a * b) + c", "x = a * b ** c", "x = a * b ** c"],
  ["a statement added before added parentheses", "a.js", "x = y ||\n  a && b", "x =\n  y ||\n  (a && b);", "x = y ||\n  f()\n  a && b", "x = y ||\n  f()\n  a && b"],
  ["a wrapped Python condition", "a.py", "if a and b:\n  f('x')", "if (\n    a\n    and b\n):\n    f(\"x\")", "if a and c:\n  f('x')\n  g()", "if (\n    a\n    and c\n):\n    f(\"x\")\n    g()"],
  ["a Python import list", "a.py", "from m import a, b", "from m import (\n    a,\n    b,\n)", "from m import a, c", "from m import (\n    a,\n    c,\n)"],
  ["Go's parentheses and semicolons", "a.go", "if (a) {\n  f();\n}", "if a {\n\tf()\n}", "if (b) {\n  f();\n}", "if b {\n\tf()\n}"],
  ["a wrapped Rust call", "a.rs", "let x = f(a, b);", "let x = f(\n    a,\n    b,\n);", "let x = f(a, &b);", "let x = f(\n    a,\n    &b,\n);"],
  ["a property that is spelled like a keyword", "a.js", "x = Symbol.for('a')\ng()", "x = Symbol.for(\"a\");\ng();", "y = Symbol.for('a')\ng()", "y = Symbol.for(\"a\");\ng();"],
  ["a template's substitutions, and a number's case", "a.js", "f(`${(g('a'))}`, 0xFF)", "f(`${g(\"a\")}`, 0xff);", "h(`${(g('a'))}`, 0xFF)", "h(`${g(\"a\")}`, 0xff);"],
  ["a semicolon that would end an if early", "a.js", "if (a) f('x')\nelse g()", "if (a) f(\"x\");\nelse g();", "if (a) { f('x') }\nelse g()", "if (a) { f(\"x\") }\nelse g();"],
  ["other depths, for a new comment", "a.js", "{\n    f('a')\n    g()\n}", "{\n  f(\"a\");\n  g();\n}", "{\n    f('a')\n    /**\n     * Why.\n     */\n    g()\n}", "{\n  f(\"a\");\n  /**\n   * Why.\n   */\n  g();\n}"],
  ["other depths, for a new block", "a.js", "{\n    if (f('a')) g()\n}", "{\n  if (\n    f(\"a\")\n  ) g();\n}", "{\n    if (b) {\n        h()\n    }\n    if (f('a')) g()\n}", "{\n  if (b) {\n    h()\n  }\n  if (\n    f(\"a\")\n  ) g();\n}"],
  ["semicolons, for the spaces in a comment", "a.js", "f('a')\n// set up\ng()", "f(\"a\");\n// set up\ng();", "f('a')\n// setup\ng()", "f(\"a\");\n// setup\ng();"],
  ["other depths, for a Python block's first line", "a.py", "def f():\n  return 'a'", "def f():\n    return \"a\"", "def f():\n  g()\n  return 'a'", "def f():\n    g()\n    return \"a\""],
  ["other depths, after a continuation line", "a.py", "if a:\n  f(\n      'a')\n  g()", "if a:\n    f(\n        \"a\",\n    )\n    g()", "if a:\n  f(\n      'a')\n  if b:\n    h()\n  g()", "if a:\n    f(\n        \"a\",\n    )\n    if b:\n        h()\n    g()"],
  ["a wrapped call that the edit indents", "a.py", "if a:\n    f('a', b)", "if a:\n    f(\n        \"a\",\n        b,\n    )", "if a:\n    if c:\n        f('a', b)", "if a:\n    if c:\n        f(\n            \"a\",\n            b,\n        )"],
  ["a re-indented docstring", "a.py", "def f():\n  '''One.\n  Two.'''\n  g('a')", "def f():\n    \"\"\"One.\n    Two.\"\"\"\n    g(\"a\")", "def f():\n  '''Uno.\n  Two.'''\n  h('a')", "def f():\n    \"\"\"Uno.\n    Two.\"\"\"\n    h(\"a\")"],
  ["the braces of a wrapped closure", "a.rs", "f(|x| g(x));", "f(|x| {\n    g(x)\n});", "f(|x| h(x));", "f(|x| {\n    h(x)\n});"],
  ["the braces of a wrapped match arm", "a.rs", "match a {\n    A => f(x),\n    B => g(x),\n}", "match a {\n    A => {\n        f(x)\n    }\n    B => {\n        g(x)\n    }\n}", "match a {\n    A => f(y),\n    B => g(y),\n}", "match a {\n    A => {\n        f(y)\n    }\n    B => {\n        g(y)\n    }\n}"],
  ["a comma between Rust's fields", "a.rs", "A {\n    b: B { c },\n    };", "A { b: B { c } };", "A {\n    b: B { c },\n    d };", "A { b: B { c },\n    d };"],
  ["a trailing comma, for the only argument's removal", "a.js", "f(\n  'a'\n)", "f(\n  \"a\",\n);", "f(\n)", "f(\n);"],
  ["added parentheses, for a comment below them", "a.py", "from m import a\nf('a')", "from m import (\n    a,\n)\nf(\"a\")", "from m import a\n# Why.\nf('a')", "from m import (\n    a,\n)\n# Why.\nf(\"a\")"],
  ["the parentheses of a function that is called at once", "a.js", "x = (function (a) {\n  f(a)\n}(b))", "x = (function (a) {\n  f(a);\n})(b);", "x = (function (a) {\n  g(a)\n}(c))", "x = (function (a) {\n  g(a);\n})(c);"],
  ["a wrapped call, for a new argument and a new call", "a.py", "r = call(a, b)", "r = call(\n    a,\n    b,\n)", "r = call(a, b, c)\nlog(r)", "r = call(\n    a,\n    b, c,\n)\nlog(r)"],
  ["nested wrapped calls, likewise", "a.js", "f(g(a, b))", "f(\n  g(\n    a,\n    b,\n  ),\n);", "f(g(a, b, c))\nlog(h(b))", "f(\n  g(\n    a,\n    b, c,\n  ),\n);\nlog(h(b));"],
  ["a wrapped list without trailing commas", "a.json", '{"a": ["b", "c"]}', '{\n  "a": [\n    "b",\n    "c"\n  ]\n}', '{"a": ["b", "c", "d"]}', '{\n  "a": [\n    "b",\n    "c", "d"\n  ]\n}'],
  ["a wrapped call, for a longer last argument", "A.java", "f(a, b);", "f(\n    a,\n    b\n);", "f(a, b.c());", "f(\n    a,\n    b.c()\n);"],
  ["semicolons, for a comment at the end of a line", "a.js", "x = f('a')\ng()", "x = f(\"a\");\ng();", "x = f('a') // why\ng()", "x = f(\"a\"); // why\ng();"],
  ["semicolons, for the removal of a comment", "a.js", "x = f('a') // why\ng()", "x = f(\"a\"); // why\ng();", "x = f('a')\ng()", "x = f(\"a\");\ng();"],
  ["wrapped text in an element", "a.jsx", "x = <p k='v'>a b, c</p>", 'x = (\n  <p k="v">\n    a b,\n    c\n  </p>\n);', "x = <p k='v'>a b, d</p>", 'x = (\n  <p k="v">\n    a b,\n    d\n  </p>\n);'],
  ["wrapped text, for a space that a line break would not render", "a.jsx", "x = <p k='v'>a b</p>", 'x = (\n  <p k="v">\n    a\n    b\n  </p>\n);', "x = <p k='v'>a {b}</p>", 'x = (\n  <p k="v">\n    a {b}\n  </p>\n);'],
  ["wrapped children", "a.tsx", "x = <><a b={f('c')} /><p>{d ? <i>e</i> : g}</p></>", 'x = (\n  <>\n    <a b={f("c")} />\n    <p>\n      {d ? (\n        <i>e</i>\n      ) : g}\n    </p>\n  </>\n);', "x = <><a b={f('c')} /><p>{d ? <i>e</i> : h}</p></>", 'x = (\n  <>\n    <a b={f("c")} />\n    <p>\n      {d ? (\n        <i>e</i>\n      ) : h}\n    </p>\n  </>\n);'],
  ["a wrapped element", "a.tsx", 'return <A b="1" c={2} />;', 'return (\n  <A\n    b="1"\n    c={2}\n  />\n);', 'return <A b="1" c={3} />;', 'return (\n  <A\n    b="1"\n    c={3}\n  />\n);'],
  ["an element in a condition", "a.jsx", 'x = a && <A b="1" c={2} />', 'x = a && (\n  <A\n    b="1"\n    c={2}\n  />\n);', 'x = a && <A b="1" c={3} />', 'x = a && (\n  <A\n    b="1"\n    c={3}\n  />\n);'],
  ["a wrapped rule", "a.css", "a,b>c{color:red; margin:0 1px;}", "a,\nb > c {\n  color: red;\n  margin: 0\n    1px;\n}", "a,b>c{color:blue; margin:0 1px;}", "a,\nb > c {\n  color: blue;\n  margin: 0\n    1px;\n}"],
  ["wrapped attributes", "a.html", '<a href="b" data-c="d">e</a>', '<a\n  href="b"\n  data-c="d"\n>e</a>', '<a href="b" data-c="x">e</a>', '<a\n  href="b"\n  data-c="x"\n>e</a>'],
  ["rewrapped prose", "a.md", "one two three\nfour", "one two\nthree four", "one 2 three\nfour", "one 2\nthree four"],
])("carries an edit over %s", (_, path, seen, now, edited, result) => {
  expect(edit(path, `${now}\n`, seen, edited, { seen: [`${seen}\n`] })).toBe(`${result}\n`)
})

it.each([
  ["grouping", "a.js", "x = a + b * c", "x = (a + b) * c;"],
  ["doubled grouping", "a.js", "x = a + b * c", "x = ((a + b)) * c;"],
  ["grouping on the right", "a.js", "x = a - b - c", "x = a - (b - c);"],
  ["a longer expression", "a.js", "x = a+b", "x = a + b + c;"],
  ["a line break after return", "a.js", "return x", "return\nx"],
  ["a semicolon that ends a statement early", "a.js", "x = a\n(b)", "x = a;\n(b);"],
  ["an empty body", "a.js", "if (x) f()", "if (x); f()"],
  ["an array hole", "a.js", "x = [a,]", "x = [a,,]"],
  ["a string's spaces", "a.js", "x = 'a b'", 'x = "a  b"'],
  ["quotes in an element's text", "a.jsx", "x = <p>say 'hi'</p>", 'x = <p>say "hi"</p>;'],
  [
    "a space between elements",
    "a.jsx",
    "x = <p><b>a</b> <i>c</i></p>",
    "x = (\n  <p>\n    <b>a</b>\n    <i>c</i>\n  </p>\n);",
  ],
  ["a descendant selector", "a.css", "x a:hover { b: c }", "x a :hover {\n  b: c\n}"],
  ["two classes", "a.css", "x .a.b { b: c }", "x .a\n.b { b: c }"],
  ["a space after an interpolation", "a.scss", "x { b: #{$a}px }", "x {\n  b: #{$a} px\n}"],
  ["a line break in preformatted text", "a.html", "<pre>x a b</pre>", "<pre>x a\nb</pre>"],
  ["a Python tuple", "a.py", "x = (a)", "x = (a,)"],
  ["a Python subscript", "a.py", "x = a[b]", "x = a[b,]"],
  ["a generator", "a.py", "x = [a for a in b]", "x = [(a for a in b)]"],
  ["Python's nesting", "a.py", "if a:\n  b\n  x", "if a:\n    b\nx"],
  ["the spaces in a long string that is no docstring", "a.py", 'x = {"a":\n  """b\n  c"""}', 'x = {"a":\n  """b c"""}'],
  ["the braces of a Rust block", "a.rs", "f(|a| x() + 1)", "f(|a| { x() } + 1)"],
  ["Rust's semicolon", "a.rs", "{ x() }", "{ x(); }"],
  ["the shell's quotes", "a.sh", "x='$a'", 'x="$a"'],
])("takes %s for meaning", (_, path, seen, now) => {
  expect(edit(path, `${now}\n`, seen, seen.replace("x", "y"), { seen: [`${seen}\n`] })).toMatchObject({
    reason: "unsafe",
  })
})

const functions = (first, second) => `function one() {\n  ${first}\n}\nfunction two() {\n  ${second}\n}\n`

it("follows the place that was seen, not a match that appeared elsewhere", () => {
  const seen = [functions("log('a')", 'log("a")')]
  expect(edit("a.js", functions('log("a")', "log('a')"), "log('a')", "warn('a')", { seen })).toBe(
    functions('warn("a")', "log('a')"),
  )
  expect(edit("a.js", functions("stop()", "log('a')"), "log('a')", "warn('a')", { seen })).toMatchObject({
    reason: "unsafe",
  })
})

it("does not land an edit that is sent twice on a loose twin", () => {
  const [before, after] = [functions("f(a, b)", "f(a,  b)"), functions("g(a, b)", "f(a,  b)")]
  expect(edit("a.js", after, "f(a, b)", "g(a, b)", { seen: [after, before] })).toMatchObject({ alreadyApplied: true })
})

it("tells loose twins apart by the version that was seen", () => {
  const seen = [functions("f(a, b)", "f(a,b)")]
  expect(edit("a.js", functions("f(a, b)", "f(a, b)"), "f(a,b)", "g(a,b)", { seen })).toBe(
    functions("f(a, b)", "g(a, b)"),
  )
})

it("shows the lines that were meant, however much else has changed", () => {
  const filler = (name) => Array.from({ length: 1500 }, (_, line) => `${name}${line}()\n`).join("")
  const text = `${filler("above")}${functions("stop()", "")}${filler("below")}`
  expect(edit("a.js", text, "go(1)", "go(2)", { seen: [functions("go(1)", "")] }).message).toContain("1502\t  stop()")
})

it("does not take a comment for the one that it has become the end of", () => {
  const seen = ["//\n// x\nf('a')\n"]
  expect(edit("a.js", '//\n// // x\nf("a")\n', "// x\nf('a')", "f('a')", { seen })).toMatchObject({ reason: "unsafe" })
})

it("lands on lines that were only moved", () => {
  const seen = ["moved()\nfirst()\nsecond()\nthird()\n"]
  expect(edit("a.js", "first()\nsecond()\nthird()\nmoved()\n", "moved()", "kept()", { seen })).toBe(
    "first()\nsecond()\nthird()\nkept()\n",
  )
})

it("carries over a quote that is both stale and misquoted", () => {
  const seen = ["  f('a')\n  g()\n"]
  expect(edit("a.js", '  f("a");\n  g();\n', "f('a')\ng()", "f('a')\nh()", { seen })).toBe('  f("a");\n  h();\n')
})

it.each([1, 60])("refuses a copy of %i steps whose original has changed since", (steps) => {
  const rest = "    step()\n".repeat(steps)
  const define = (name, time) => `def ${name}():\n${rest}    wait(${time})\n${rest}\n`
  const seen = [define("alpha", 10)]
  for (const text of [define("copy", 10) + define("alpha", 55), define("alpha", 55) + define("copy", 10)]) {
    expect(edit("a.py", text, "wait(10)", "wait(99)", { seen }).message).toContain("changed since")
  }
  expect(edit("a.py", define("renamed", 10), "wait(10)", "wait(99)", { seen })).toBe(define("renamed", 99))
})

it("knows a heading again that has joined the brace above it", () => {
  const seen = ["function f() {\n  if (a) {\n    one()\n  }\n  else {\n    two('x')\n  }\n}\n"]
  const text = 'function f() {\n  if (a) {\n    one();\n  } else {\n    two("x");\n  }\n}\n'
  expect(edit("a.js", text, "two('x')", "three('x')", { seen })).toBe(text.replace("two", "three"))
})

it.each([
  ["adds a comment", "    a,  # why", "run(\n    a,  # why\n    b, c\n)\n"],
  ["comments out its line", "    # a,", "run(\n    # a,\n    b, c\n)\n"],
])("keeps code that has joined the line of an exact quote, if the edit %s", (_, newString, result) => {
  const seen = ["run(\n    a,\n    b,\n    c\n)\n"]
  expect(edit("a.py", "run(\n    a, b, c\n)\n", "    a,", newString, { seen })).toBe(result)
})

// prettier-ignore
it.each([
  ["a returned value", "a.js", "function f() {\n  return (\n    a + b\n  )\n}\n", "function f() {\n  return a + b;\n}\n", "a + b", "// sum\n    a + b", "function f() {\n  return (\n    // sum\n    a + b\n  )\n}\n"],
  ["precedence", "a.js", "x = (a * b) + c\n", "x = a * b + c;\n", "a * b", "a || b", "x = (a || b) + c;\n"],
  ["a continued line", "a.py", "x = (\n    a\n    + b\n)\n", "x = a + b\n", "+ b", "+ b\n    + c", "unsafe"],
  ["its block", "a.py", "def f():\n  if a:\n    go()\n  end()\n", "def f():\n    if a:\n        go()\n    end()\n", "go()", "go()\n    more()", "def f():\n    if a:\n        go()\n        more()\n    end()\n"],
  ["its parent key", "a.yaml", "a:\n  b:\n    c: 1\n", "a:\n    b:\n        c: 1\n", "c: 1", "c: 1\n    d: 2", "a:\n    b:\n        c: 1\n        d: 2\n"],
  ["a rendered space", "a.jsx", "x = <p>Hello big world</p>\n", "x = (\n  <p>\n    Hello big\n    world\n  </p>\n);\n", "big", "<b>big</b>", "x = (\n  <p>\n    Hello <b>big</b> world\n  </p>\n);\n"],
  ["code after a string", "a.js", 'xs = [\n  "https://a.io",\n  "b"\n]\n', 'xs = ["https://a.io", "b"];\n', 'https://a.io",', 'https://a.io", // main', 'xs = ["https://a.io", // main\n  "b"];\n'],
  ["a script's code", "a.html", "<script>\nf(\n  one,\n  two\n)\n</script>\n", "<script>\nf(one, two)\n</script>\n", "one,", "one, // first", "unsafe"],
])("does not let an exact quote on a line that was laid out anew lose %s", (_, path, seen, text, oldString, newString, expected) => {
  const result = edit(path, text, oldString, newString, { seen: [seen] })
  expect(result.reason ?? result).toBe(expected)
})

it.each([
  ["its layout", "x = f(a, 'b')\n", 'x = f(a, "b");\n'],
  ["its meaning", "x = f(a, b)\n", "y = f(a, c)\n"],
])("replaces an exact quote as given although its line has changed %s", (_, seen, text) => {
  expect(edit("a.js", text, "f(a", "g( 'z',  a", { seen: [seen] })).toBe(text.replace("f(a", "g( 'z',  a"))
})

it.each(["save(1)", "save( 1 )"])("does not land %s on the twin that someone else's change has left", (quote) => {
  const [seen, now] = [functions("save(1)", "save(1)"), functions("save(1)", "save(9)")]
  expect(edit("a.js", now, quote, "save(2)", { seen: [seen] }).message).toContain("stood in several places")
  expect(edit("a.js", now, quote, "save(2)", { seen: [now, seen] })).toBe(functions("save(2)", "save(9)"))
})

it("does not add a line at the old depth of one that has been put in a block since", () => {
  const [seen, now] = ["def f():\n    go()\n", "def f():\n    with lock:\n        go()\n"]
  expect(edit("a.py", now, "go()", "go()\n    more()", { seen: [seen] })).toBe(`${now}        more()\n`)
  const later = now.replace("lock:", "lock:\n        first()")
  expect(edit("a.py", later, "go()", "go()\n    more()", { seen: [seen] }).message).toContain("changed since")
})

it("goes by a likelier version than the current one, but not for a depth that could be meant for either", () => {
  const [wide, joined] = ["run(\n    a,\n    b\n)\n", "run(a, b)\n"]
  expect(edit("a.py", joined, "a,", "a,  # why", { seen: [wide, joined] })).toBe("run(a,  # why\n    b)\n")
  const [two, four] = ["a:\n  b: 1\n", "a:\n    b: 1\n"]
  expect(edit("a.yaml", four, "b: 1", "b: 1\n    c: 2", { seen: [two, four] }).message).toContain("changed since")
})

it.each([
  ["the word", "x = foo_bar", "unsafe"],
  ["the expression", "x = foo * 1024", "unsafe"],
  ["a comment", "x = foo # why", "x = baz # why\n"],
])("changes the end of a quote only if nobody has gone on with it: %s", (_, now, expected) => {
  const result = edit("a.rb", `${now}\n`, "x = foo", "x = baz", { seen: ["x = foo\n"] })
  expect(result.reason ?? result).toBe(expected)
})

it("does not land on the lines that have closed the gap where the quoted ones were", () => {
  const [head, tail] = ["def a():\n    return f(x)\n\n", "try:\n    import b\n"]
  const seen = [`${head}def b():\n    if y:\n        return f(x)\n    try:\n        pass\n\n${tail}`]
  const quote = "        return f(x)\n    try:"
  expect(edit("a.py", head + tail, quote, `${quote}  # why`, { seen })).toMatchObject({ reason: "unsafe" })
})

describe("an addition that is sent twice", () => {
  const [before, after] = ["f('a')\nend()\n", "f('a')\nlog()\nend()\n"]
  const again = (now, added = "log()") => edit("a.js", now, "end()", `${added}\nend()`, { seen: [after, before] })

  it.each([
    ["the file as it left it", after],
    ["someone else's change", `top()\n${after}`],
    ["a formatter", 'f("a");\nlog();\nend();\n'],
  ])("is refused after %s", (_, now) => {
    expect(again(now)).toMatchObject({ alreadyApplied: true })
  })

  it("is refused as one item of several, and within a line", () => {
    const [first, both] = ["f(a)\ng()\nk()\nend()\n", "f(a, b)\ng()\nk()\nlog()\nend()\n"]
    const send = (oldString, newString) => edit("a.js", both, oldString, newString, { seen: [both, first] })
    expect(send("f(a", "f(a, b")).toMatchObject({ alreadyApplied: true })
    expect(send("k()", "k()\nlog()")).toMatchObject({ alreadyApplied: true })
    expect(send("k()", "k()\nlog()\nmore()")).toContain("more()")
  })

  it.each([
    ["a blank line", "log()", "log()\n"],
    ["indentation", "log()", "  log()"],
    ["wrapping", "f('a')", "f(\n  'a',\n)"],
    ["a semicolon", "log()", "log();"],
  ])("is told from %s that is sent once", (_, oldString, newString) => {
    const once = edit("a.js", after, oldString, newString, { seen: [after, before] })
    expect(once).toBe(after.replace(oldString, newString))
    expect(edit("a.js", once, oldString, newString, { seen: [once, after] })).toMatchObject({ alreadyApplied: true })
  })

  it("is told from a blank line in a block that was just copied", () => {
    const block = (name) => `  ${name},\n  put,\n  log,\n  text,\n  has,\n`
    const [one, two] = [block("root"), block("copy") + block("root")].map((body) => `use({\n  home,\n${body}})\n`)
    const quote = "  text,\n  has,\n})"
    expect(edit("a.js", two, quote, `\n${quote}`, { seen: [two, one] })).toBe(two.replace(quote, `\n${quote}`))
  })

  it("lands if someone has taken it out again, as does another of its length", () => {
    expect(again(before)).toBe(after)
    expect(again(`top()\n${before}`)).toBe(`top()\n${after}`)
    expect(again(after, "run()")).toBe("f('a')\nlog()\nrun()\nend()\n")
  })
})

describe("replacing every occurrence after a formatter", () => {
  const all = (seen, now, oldString, newString) => {
    const result = edit("a.js", now, oldString, newString, { seen: [seen], replaceAll: true })
    return result.reason ?? result
  }

  it.each([
    [
      "all were respelled",
      "f('a')\ng()\nf('a')\n",
      'f("a");\ng();\nf("a");\n',
      "f('a')",
      "h('a')",
      'h("a");\ng();\nh("a");\n',
    ],
    [
      "one was wrapped",
      "f(a, 1)\ng()\nf(a, 2)\n",
      "f(a, 1)\ng()\nf(\n  a,\n  2,\n)\n",
      "f(a",
      "h(a",
      "h(a, 1)\ng()\nh(\n  a,\n  2,\n)\n",
    ],
    ["code has joined one", "f(\n  a,\n  b\n)\n", "f(a, b)\n", "a,", "a, // why", "f(a, // why\n  b)\n"],
    [
      "two share a line now",
      "x = [\n  f('a'),\n  f('a')\n]\n",
      'x = [f("a"), f("a")]\n',
      "f('a')",
      "h('a')",
      'x = [h("a"), h("a")]\n',
    ],
    [
      "one is gone and one is new",
      "f(1)\ng()\nf(2)\nk()\n",
      "g()\nf(2)\nk()\nf(3)\n",
      "f(",
      "h(",
      "g()\nh(2)\nk()\nh(3)\n",
    ],
    [
      "one was respelled on a line that has changed",
      "f('a', 1)\ng()\nf('a')\n",
      "f(\"a\", 2)\ng()\nf('a')\n",
      "f('a'",
      "h('a'",
      "unsafe",
    ],
    [
      "they were respelled, and a new one was not",
      "f('a', 1)\ng('a', 1)\n",
      'f("a", 1)\ng("a", 1)\nh(\'a\', 1)\n',
      "'a', 1",
      "'a', 2",
      'f("a", 2)\ng("a", 2)\nh(\'a\', 2)\n',
    ],
    ["one of some signs is gone", "a == b\ng()\nc == d\n", "e()\ng()\nc == d\n", "==", "===", "e()\ng()\nc === d\n"],
    ["other text has come to match", "f(\"a\")\ng('a')\n", 'f("a")\ng("a")\n', '"a"', '"b"', "unsafe"],
  ])("when %s", (_, seen, now, oldString, newString, expected) => {
    expect(all(seen, now, oldString, newString)).toBe(expected)
  })

  it("swaps words on any number of lines, but carries only so many over", () => {
    const seen = "f('a')\n".repeat(1100)
    expect(all(seen, "f('a');\n".repeat(1100), "f('a')", "h('a')")).toBe("h('a');\n".repeat(1100))
    expect(all(seen, 'f("a");\n'.repeat(1100), "f('a')", "h('a')")).toBe("unsafe")
  })
})
