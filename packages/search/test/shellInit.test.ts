import * as Effect from "effect/Effect"
import { spawnSync } from "node:child_process"
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { describe, expect, test } from "vitest"
import * as ShellInit from "../src/ShellInit.ts"
import { lay } from "./harness.ts"

const locate = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync)

const files = {
  ".gitignore": "ignored\n",
  ".ignore": "also-ignored\n",
  ".hidden": "hit\n",
  ".git/config": "hit\n",
  ignored: "hit\n",
  "also-ignored": "hit\n",
  binary: "hit\0\n",
  "sub/a b.txt": "one\n\nhit\naa+ {x\n",
}

const missing = ["bash", "zsh", "ugrep", "bfs"].filter((name) => !locate(name))
if (missing.length > 0) console.warn(`Skipping the shell cases that need: ${missing.join(", ")}.`)

for (const shell of ["bash", "zsh"]) {
  /** Runs commands after the functions, with only the system's commands and `programs` on PATH. */
  const open = (programs, { prelude = "", options = {} } = {}) => {
    const links = ["grep", "find", ...programs].map((name) => [name, { symlink: locate(name) }])
    const env = { PATH: lay(Object.fromEntries(links)), LC_ALL: "C" }
    const cwd = lay(files)
    return (command, input = "") => {
      const script = `${prelude}\nset -eu\n${ShellInit.script(options)}\n${command}`
      const { status, stdout, stderr } = spawnSync(
        locate(shell),
        [shell === "bash" ? "--norc" : "--no-rcs", "-c", script],
        {
          cwd,
          env,
          input,
          encoding: "utf8",
        },
      )
      return { status, lines: stdout.split("\n").slice(0, -1).sort(), stderr }
    }
  }
  const everyHit = ["./.git/config", "./.hidden", "./also-ignored", "./binary", "./ignored", "./sub/a b.txt"]

  describe.skipIf(!locate(shell) || process.platform === "win32")(shell, () => {
    describe.skipIf(!locate("ugrep"))("with ugrep", () => {
      test("grep honours ignore files, includes hidden ones, and skips binaries and .git", () => {
        const run = open(["ugrep"], { prelude: "shopt -s expand_aliases 2>/dev/null; alias grep='grep --color=auto'" })
        const { lines, status } = run("grep -rl hit .")
        expect([status, lines.map((line) => line.replace("./", ""))]).toEqual([0, [".hidden", "sub/a b.txt"]])
      })

      test.for([
        "grep hit",
        "grep absent",
        "grep -n -A1 -e one -e -x 'sub/a b.txt'",
        "grep hit ignored",
        "grep -c '^$' 'sub/a b.txt'",
        "grep -c 'z*' 'sub/a b.txt'",
        "grep -v -- '' 'sub/a b.txt'",
        "grep -qv hit",
        "grep -vl one 'sub/a b.txt'",
        "grep -L hit ignored",
        "printf 'x\\ny' | grep -vc x",
        "grep 'a+' 'sub/a b.txt'",
        "grep 'one\\|hit' 'sub/a b.txt'",
        "grep -E '^a+\\+' 'sub/a b.txt'",
        "grep -E '+ {x' 'sub/a b.txt'",
        "grep -F '+ {' 'sub/a b.txt'",
        "grep -oP 'h\\Kit' 'sub/a b.txt'",
        "grep -iw HIT 'sub/a b.txt'",
        "grep '\\(a\\)\\1' 'sub/a b.txt'",
        "grep -cz hit 'sub/a b.txt'",
        "grep hit <(echo hit)",
        "grep -r one",
        "grep -c hit binary",
        "grep 'one[[:space:]]*hit' 'sub/a b.txt'",
        "grep -E 'one\\W+hit' 'sub/a b.txt'",
        "grep -E '.*\\bx' 'sub/a b.txt'",
        "grep -r --include='*.txt' -h hit sub",
        "grep hit missing",
        "grep '\\(' ignored",
        "grep --invented hit",
        "grep",
      ])("`%s` answers as the system's does", (command) => {
        const run = open(["ugrep"])
        const { status, lines } = run(command.replace("grep", "command grep"), "hit\nmiss\n")
        expect(run(command, "hit\nmiss\n")).toMatchObject({ status, lines })
      })

      test("an option that only ugrep has runs nothing", () => {
        const run = open(["ugrep"])
        expect(run("grep --save-config=saved hit ignored").status).toBe(2)
        expect(run("test -e saved").status).toBe(1)
      })
    })

    describe.skipIf(!locate("bfs"))("with bfs", () => {
      test("find is bfs, with GNU's patterns", () => {
        const run = open(["bfs"])
        expect(run("find . -name sub -o -name .hidden -nohidden").lines).toEqual(["./sub"])
        expect(run(String.raw`find . -regex '.*/\(bin\|sub\)a?r*y*'`).lines).toEqual(["./binary", "./sub"])
      })

      test("an action runs once", () => {
        const run = open(["bfs", "sh"])
        const count = `sh -c 'echo x >>"$0"' "$PATH/log" ';'`
        expect(run(`find sub -false -o -exec ${count} , -exec ${count}; grep -c x "$PATH/log"`).lines).toEqual(["4"])
      })

      test("what bfs does not take goes to find", () => {
        const run = open(["bfs"])
        for (const command of ["find missing", "find . -invented"]) {
          expect(run(command), command).toEqual(run(`command ${command}`))
        }
      })

      test("find is left alone under Git Bash", () => {
        expect(open(["bfs"])("OSTYPE=msys; find . -nohidden").status).toBe(1)
      })
    })

    test("without ugrep and bfs, the system's commands run", () => {
      const run = open([])
      expect(run("grep -rl hit .")).toEqual({ status: 0, lines: everyHit, stderr: "" })
      expect(run("grep absent ignored").status).toBe(1)
      expect(run("find sub -type f")).toEqual({ status: 0, lines: ["sub/a b.txt"], stderr: "" })
    })

    test("only a missing rg becomes the bundled one", async () => {
      const bundled = await Effect.runPromise(ShellInit.bundledRipgrep)
      const options = { ripgrep: join(lay({ "it's $here/rg": { symlink: bundled } }), "it's $here/rg") }
      expect(open([], { options })("rg -n hit sub")).toMatchObject({ status: 0, lines: ["sub/a b.txt:3:hit"] })
      expect(open([], { options })("rg absent sub").status).toBe(1)
      expect(open([], { options, prelude: "rg() { echo mine; }" })("rg").lines).toEqual(["mine"])
    })
  })
}
