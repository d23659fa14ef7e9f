import { expect, test } from "vitest"
import { isReadOnlySearch } from "../src/ReadOnlySearch.ts"

test.for([
  "grep -rniE a|b src",
  "grep -A3 -B 2 --include=*.ts --color=auto x .",
  "grep -e --filter=x file",
  "grep -- --save-config file",
  "ugrep -rl x -",
  "rg --files -g *.ts",
  "rg -uu -tts --max-count 3 x",
  "find",
  "find . ( -name -delete -o -type d ) ! -empty -mtime -3 -print0",
  "bfs src -maxdepth 2",
])("allows %s", (command) => expect(isReadOnlySearch(command.split(" "))).toBe(true))

test.for([
  "",
  "rm x",
  "./grep x",
  "git grep -O x",
  "ug x",
  "find . -delete",
  "find . -name x -exec rm {} ;",
  "find . -execdir x ;",
  "find . -ok x ;",
  "find . -fprint out",
  "find . -fls out",
  "find -- . -delete",
  "find . -name -name -delete",
  "bfs -rm",
  "ugrep --filter=*:sh x",
  "grep x --save-config",
  "ugrep ---file x",
  "ugrep -rQ",
  "rg --pre sh x",
  "rg x --pre=sh",
  "rg --hostname-bin=sh x",
  "rg -iz x",
  "rg -e -- --pre=sh",
  "rg --regexp -- --pre=sh",
  "rg -ex --pre=sh",
  "rg --invented x",
])("does not allow %s", (command) => expect(isReadOnlySearch(command.split(" "))).toBe(false))
