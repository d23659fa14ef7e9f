import { resolve } from "node:path"
import { describe, expect, it } from "vitest"
import { importPattern, importsAny } from "../src/internal/references/imports.ts"
import { onEachLayer } from "./harness.ts"

const seems = (target, importer, text) => {
  const paths = [resolve("/w", target)]
  const lines = text.split("\n").filter((line) => new RegExp(importPattern(paths)).test(line))
  return importsAny(paths)(resolve("/w", importer), lines)
}

/** For each target and importer: the texts that import it, and some that only look so. */
const cases = [
  {
    target: "src/util/url.ts",
    importer: "src/app.ts",
    yes: ['import { a } from "./util/url"', "} from './util/url.js'", 'require("@/util/url")', 'import("@app/url")'],
    no: [
      'import "./url"',
      'import "node:url"',
      'const name = "url"',
      'import "@app/other/url"',
      'import "./util/urls"',
    ],
  },
  {
    target: "src/util/index.ts",
    importer: "src/util/a.ts",
    yes: ['import a from "."', 'import "../util"'],
    no: ['import ".."', 'import "./b"'],
  },
  {
    target: "src/util",
    importer: "src/app.ts",
    yes: ['import "./util/url"', 'import "./util"'],
    no: ['import "./utility"'],
  },
  { target: "src/util", importer: "src/util/a.ts", yes: ['import "@/util/url"'], no: ['import "../util/url"'] },
  { target: "my url.ts", importer: "a.ts", yes: ['import "./my url"'], no: ['import "./your url"'] },
  { target: "img/logo.png", importer: "a.css", yes: ['background: url("./img/logo.png")'], no: ['url("./logo.png")'] },
  {
    target: "pkg/core.py",
    importer: "pkg/cli.py",
    yes: [
      "from .core import a",
      "from . import core",
      "import pkg.core as c",
      "from pkg import (\n    core,\n)",
      "from pkg import (cli,\n    a, core as c)  # both",
      "from pkg import \\\n    core",
      "try: import pkg.core",
    ],
    no: ["from other.core import a", "from other import core", "from ..core import a", "call(\n    core,\n)"],
  },
  { target: "pkg/__init__.py", importer: "pkg/cli.py", yes: ["from . import a", "import pkg"], no: ["import os"] },
  { target: "lib/a.go", importer: "main.go", yes: ['import "x.org/m/lib"', '\tl "x.org/m/lib"'], no: ['import "fmt"'] },
  {
    target: "src/net.rs",
    importer: "src/main.rs",
    yes: ["mod net;", "use crate::net::Socket;", "use crate::{io, net};"],
    no: ["let net = 1;"],
  },
  {
    target: "inc/list.h",
    importer: "main.c",
    yes: ['#include "list.h"', "#include <inc/list.h>"],
    no: ['puts("list")'],
  },
  { target: "com/x/Cart.java", importer: "com/y/Main.java", yes: ["import com.x.Cart;"], no: ["import com.z.Cart;"] },
]

describe.each(cases)("an import of $target in $importer", ({ target, importer, yes, no }) => {
  it("is told from its look-alikes", () => {
    expect([...yes, ...no].filter((text) => seems(target, importer, text))).toEqual(yes)
  })
})

onEachLayer("a move without a language server", (open) => {
  it("names the importers that may be read, also in a dry run", async () => {
    const importer = 'import "./lib/a"\r\n'
    const files = {
      "lib/a.ts": "",
      "lib/b.ts": 'import "./a"\n',
      "c.ts": importer,
      "hidden.ts": importer,
      "notes.md": importer,
    }
    const w = await open(files, { permissions: { deny: [{ action: "read", path: "hidden.ts" }] } })
    const dry = await w.call("move", { from: "lib/a.ts", to: "a.ts" }, { dryRun: true })
    expect(dry.text).toContain("Check 2 files that may still import the old path: c.ts and lib/b.ts.")
    expect((await w.call("move", { from: "lib", to: "src" })).text).toContain("old path: c.ts.")
    expect((await w.call("move", { from: "c.ts", to: "d.ts" })).text).not.toContain("import")
  })
})
