import { type Command, type Flag, sharedFlags } from "./command.ts"

const table = (title: string, rows: ReadonlyArray<readonly [string, string]>): string => {
  const width = Math.max(0, ...rows.map(([left]) => left.length))
  return rows.length === 0
    ? ""
    : [title, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)].join("\n")
}

const spelling = (name: string, { value }: Flag) => (value === undefined ? `--${name}` : `--${name} ${value}`)

const flagRow = ([name, flag]: [string, Flag]) =>
  [
    `${flag.short ? `-${flag.short}, ` : "    "}${spelling(name, flag)}`,
    `${flag.help}${flag.choices ? ` (${flag.choices.join(", ")})` : ""}`,
  ] as const

const paragraphs = (...parts: ReadonlyArray<string | undefined>) => parts.filter(Boolean).join("\n\n")

export const usageOf = ({ name, operands = [], flags = {} }: Command): string => {
  const required = Object.entries(flags).filter(([, flag]) => flag.required)
  return ["emend", name, ...operands, ...required.map((entry) => spelling(...entry)), "[FLAGS]"].join(" ")
}

export const commandHelp = (command: Command): string => {
  const refused = new Set<string>(command.refuses)
  const shared = Object.entries(sharedFlags).filter(([name]) => !refused.has(name))
  return paragraphs(
    `${command.summary}.`,
    `Usage: ${usageOf(command)}`,
    command.details,
    table("Flags:", Object.entries(command.flags ?? {}).map(flagRow)),
    table("Shared flags:", shared.map(flagRow)),
  )
}

export const overview = (commands: ReadonlyArray<Command>): string =>
  paragraphs(
    "emend reads, searches and changes files for coding agents. A change lands whole or not at all, and can be undone.",
    "Usage: emend COMMAND [ARGUMENTS] [FLAGS]\n       emend COMMAND --help\n       emend --version",
    table(
      "Commands:",
      commands.map(({ name, summary }) => [name, summary]),
    ),
    table("Shared flags:", Object.entries(sharedFlags).map(flagRow)),
    "Exit codes: 0 done; 1 refused, or grep found nothing; 2 bad usage or a broken set-up.",
  )
