/** Checkpoints. These commands cover every session, so that a person can see and undo what an agent did. */
import { display } from "@emend/fs-service/WorkspacePath"
import type { Checkpoint } from "@emend/transaction/Transactions"
import * as Effect from "effect/Effect"
import { defineCommand, type Invocation } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { typedPath } from "../paths.ts"
import { diffReport, statReport } from "../report.ts"
import { escapeName } from "../terminal/style.ts"
import { openWorkspace } from "../workspace.ts"

const REACH = "It covers every session of the workspace, unless --session names one."

const CHECKPOINTS_LISTED = 20
const FILES_LISTED = 10

const reachOf = ({ flags }: Invocation) => ({ allSessions: !flags.has("session") })

/** An empty shell variable must not come to mean "the latest". */
const checkpointsOf = Effect.fnUntraced(function* <Flag extends string>(
  { operands: [id], flags }: Invocation<Flag>,
  flag: Flag,
) {
  const flagged = flags.value(flag)
  if (id === "" || flagged === "") return yield* new UsageError({ problem: "CHECKPOINT is empty. See emend history." })
  if (id !== undefined && flagged !== undefined)
    return yield* new UsageError({ problem: `Give CHECKPOINT or --${flag}, not both.` })
  return [id, flagged] as const
})

const pathsOf = ({ flags }: Invocation<"path">) => flags.values("path").map((path) => typedPath(path))

const COMMAND_LENGTH = 100

const shortCommand = (command: string) => {
  const characters = Array.from(command.trim().replace(/\s+/g, " "))
  return `$ ${characters.slice(0, COMMAND_LENGTH).join("")}${characters.length > COMMAND_LENGTH ? "…" : ""}`
}

const localTime = (time: number) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ")

function describe(
  { id, time, tools, command, lines, session, message, undone, partlyUndone, files }: Checkpoint,
  root: string,
): string {
  const facts = [
    id,
    localTime(time),
    command ? shortCommand(command) : tools.join(", "),
    lines && `+${lines.added} -${lines.removed}`,
    `session ${session}`,
    message && `message ${message}`,
  ]
  return [
    [...facts, undone && "(undone)", partlyUndone && "(partly undone)"].filter(Boolean).join("  "),
    ...files
      .slice(0, FILES_LISTED)
      .map(
        ({ kind, path, from }) =>
          `  ${kind.padEnd(7)} ${from ? `${display(root, from)} → ` : ""}${display(root, path)}`,
      ),
    ...(files.length > FILES_LISTED ? [`  and ${files.length - FILES_LISTED} more`] : []),
  ]
    .map(escapeName)
    .join("\n")
}

export const history = defineCommand({
  name: "history",
  summary: "List the checkpoints, newest first",
  details: REACH,
  flags: { limit: { short: "n", value: "N", help: `How many. Default: ${CHECKPOINTS_LISTED}` } },
  refuses: ["draft"],
  run: Effect.fnUntraced(function* (invocation) {
    const limit = Number(invocation.flags.value("limit") ?? CHECKPOINTS_LISTED)
    if (limit < 1) return yield* new UsageError({ problem: "--limit must be at least 1." })
    const { emend } = yield* openWorkspace(invocation)
    const found = yield* emend.history.list({ ...reachOf(invocation), limit: limit + 1, lines: true })
    const checkpoints = found.slice(0, limit)
    const more = found.length > limit
    const lines = checkpoints.map((checkpoint) => describe(checkpoint, emend.root))
    if (more) lines.push("There are older ones. Raise --limit to see them.")
    return { text: lines.join("\n") || "No checkpoints yet.", result: { checkpoints, more } }
  }),
})

export const diff = defineCommand({
  name: "diff",
  summary: "Show what a checkpoint changed; by default the latest",
  details: `CHECKPOINT is an id, the start of one, or a message id.\nPiped, it is a patch for git apply.\n${REACH}`,
  operands: ["[CHECKPOINT]"],
  flags: {
    since: { value: "CHECKPOINT", help: "Show this checkpoint and all after it as one change" },
    path: { value: "PATH", repeatable: true, help: "Show only this file or folder" },
    stat: { help: "Count the lines of each file" },
  },
  refuses: ["draft"],
  run: Effect.fnUntraced(function* (invocation) {
    const { flags } = invocation
    const [checkpoint, since] = yield* checkpointsOf(invocation, "since")
    const { emend, perform } = yield* openWorkspace(invocation)
    const request = { ...reachOf(invocation), checkpoint, since, paths: pathsOf(invocation) }
    if (flags.has("stat")) return statReport(yield* perform(emend.history.diff(request)))
    if (process.stdout.isTTY || flags.has("json")) return diffReport(yield* perform(emend.history.diff(request)))
    return { text: "", result: undefined, bytes: yield* perform(emend.history.patch(request)) }
  }),
})

const force = { short: "f", help: "Replace others' changes that cannot be kept. Their work is checkpointed first" }

export const rewind = defineCommand({
  name: "rewind",
  summary: "Undo the latest checkpoint, or all back to and including CHECKPOINT",
  details: `Run it again to go further back.\n${REACH}`,
  operands: ["[CHECKPOINT]"],
  flags: {
    only: { value: "CHECKPOINT", help: "Undo this checkpoint alone, and keep the later ones" },
    path: { value: "PATH", repeatable: true, help: "Undo only in this file or folder" },
    force,
  },
  refuses: ["draft"],
  run: Effect.fnUntraced(function* (invocation) {
    const { flags } = invocation
    const [to, only] = yield* checkpointsOf(invocation, "only")
    const { emend, perform, report } = yield* openWorkspace(invocation)
    const request = { ...reachOf(invocation), to, only, paths: pathsOf(invocation), force: flags.has("force") }
    return report(yield* perform(emend.history.rewind(request)))
  }),
})

export const redo = defineCommand({
  name: "redo",
  summary: "Reverse the latest rewind",
  details: REACH,
  flags: { force },
  refuses: ["draft"],
  run: Effect.fnUntraced(function* (invocation) {
    const { emend, perform, report } = yield* openWorkspace(invocation)
    return report(yield* perform(emend.history.redo({ ...reachOf(invocation), force: invocation.flags.has("force") })))
  }),
})

export const recover = defineCommand({
  name: "recover",
  summary: "Finish or take back changes that a crash interrupted",
  details: "Every other command does this too before it starts.",
  refuses: ["draft", "dry-run"],
  run: Effect.fnUntraced(function* (invocation) {
    const { emend } = yield* openWorkspace(invocation)
    const result = yield* emend.recover
    const changes = (count: number) => `${count} interrupted change${count === 1 ? "" : "s"}`
    const lines = [
      ...(result.rolledBack > 0 ? [`Took back ${changes(result.rolledBack)}.`] : []),
      ...(result.completed > 0 ? [`Finished ${changes(result.completed)}.`] : []),
      ...result.kept.map(({ path, state, savedAt }) => {
        if (state === "displaced") return `Restored ${display(emend.root, path)}. What it held is saved as ${savedAt}.`
        const saved = savedAt === undefined ? "" : ` Its earlier content is saved as ${savedAt}.`
        return `Left ${display(emend.root, path)} as it is, since someone changed it later.${saved}`
      }),
    ]
    return { text: lines.join("\n") || "Nothing to recover.", result }
  }),
})
