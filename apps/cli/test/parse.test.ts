import * as Result from "effect/Result"
import { describe, expect, it } from "vitest"
import { sharedFlags } from "../src/commandLine/command.ts"
import { commandHelp, overview } from "../src/commandLine/help.ts"
import { mentionsJson, parse } from "../src/commandLine/parse.ts"
import { commands } from "../src/commands/list.ts"

const request = (...args) => Result.getOrThrow(parse(args, commands))
const problem = (args) => Result.getOrThrow(Result.flip(parse(args, commands))).message

describe("the command line", () => {
  it.each(["-1", "- item", "--", "--verbose", "-x", "-h", "--a=b", "", "-\n-", "$& \\1"])(
    "takes %j as a value",
    (text) => {
      const parameters = { old_string: text, new_string: text }
      expect(request("edit", "f", "--old", text, "--new", text).flags.parameters).toEqual(parameters)
      expect(request("edit", `--old=${text}`, `--new=${text}`, "f").flags.parameters).toEqual(parameters)
    },
  )

  it.each(["->", "- item", "-1", "--- a/x", "--x: 1", "-"])(
    "takes %j, which cannot be a flag, as an operand",
    (text) => {
      expect(request("grep", text, "src").operands).toEqual([text, "src"])
    },
  )

  it("takes what looks like a flag after -- or -e", () => {
    const { operands, flags } = request("grep", "--", "--json")
    expect([operands, flags.has("json")]).toEqual([["--json"], false])
    expect(request("grep", "-e", "--force").flags.parameters).toEqual({ pattern: "--force" })
    expect(request("edit", "f", "--old=--json", "--new=--yes").flags.has("yes")).toBe(false)
  })

  it("reads grouped short flags, attached values and negative numbers", () => {
    const { parameters } = request("grep", "-iFC2", "-g*.ts", "x").flags
    expect(parameters).toEqual({ ignore_case: true, literal: true, context: 2, glob: "*.ts" })
    expect(request("read", "f", "--offset", "-5").flags.parameters).toEqual({ offset: -5 })
  })

  it("takes shared flags on either side of the command, and collects those that repeat", () => {
    const { command, flags } = request("--root", "read", "--add-dir", "a", "history", "--add-dir=b")
    expect([command.name, flags.value("root"), flags.values("add-dir")]).toEqual(["history", "read", ["a", "b"]])
  })

  it.each([
    [[], "Name a command"],
    [["reed"], "Did you mean read?"],
    [["apply_patch"], "Did you mean apply-patch?"],
    [["help", "gerp"], "Did you mean grep?"],
    [["read", "f", "--dryrun"], "no flag --dryrun. Did you mean --dry-run?"],
    [["read", "f", "--constructor"], "no flag --constructor"],
    [["grep", "-moz"], "no flag -moz. If it is not meant as a flag, put -- before it"],
    [["grep", "-hi"], "no flag -hi"],
    [["read"], "Missing FILE. Usage: emend read FILE..."],
    [["move", "a"], "Missing TO"],
    [["move", "a", "b", "c"], 'Unexpected argument "c"'],
    [["edit", "f", "--old", "a"], "Missing --new"],
    [["edit", "f", "--old", "a", "--new"], "--new needs a value"],
    [["edit", "f", "--old", "a", "--new", "--dry-run"], "write --new=--dry-run"],
    [["edit", "f", "--old", "a", "--old", "b", "--new", "c"], "--old is given twice"],
    [["delete", "f", "--dry-run=false"], "--dry-run takes no value"],
    [["delete", "f", "--draft", ""], "--draft needs a value that is not empty"],
    [["read", "f", "--limit", "1.5"], 'a whole number, not "1.5"'],
    [["tools", "--format", "xml"], "one of mcp, anthropic, openai"],
    [["rewind", "--draft", "d"], "does not work with --draft"],
    [["recover", "--dry-run"], "does not work with --dry-run"],
  ])("refuses %j", (args, expected) => {
    expect(problem(args)).toContain(expected)
  })

  it("sees --json in arguments that it cannot parse, but not after --", () => {
    expect([mentionsJson(["reed", "--json"]), mentionsJson(["reed", "--", "--json"])]).toEqual([true, false])
  })

  it("has help for every command and flag, however incomplete the arguments", () => {
    for (const command of commands) {
      expect(request(command.name, "--help")).toEqual({ kind: "help", command })
      expect(request("help", command.name)).toEqual({ kind: "help", command })
      expect(overview(commands)).toContain(command.summary)
      const own = Object.entries(command.flags ?? {})
      for (const [name] of own) expect(commandHelp(command)).toContain(`--${name}`)

      const spellings = [...own, ...Object.entries(sharedFlags)].flatMap(([name, { short }]) =>
        [name, short ?? []].flat(),
      )
      expect(new Set(spellings).size).toBe(spellings.length)
    }
  })
})
