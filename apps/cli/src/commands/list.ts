import type { Command } from "../commandLine/command.ts"
import { acp } from "./acp.ts"
import { call, tools } from "./call.ts"
import { applyPatch, edit, move, notebookEdit, remove, write } from "./change.ts"
import { doctor } from "./doctor.ts"
import { draft } from "./draft.ts"
import { diff, history, recover, redo, rewind } from "./history.ts"
import { mcp } from "./mcp.ts"
import { read } from "./read.ts"
import { moveLines, replace } from "./rewrite.ts"
import { glob, grep } from "./search.ts"
import { serve } from "./serve.ts"
import { shellInit } from "./shellInit.ts"
import { references, rename } from "./symbol.ts"
import { track } from "./track.ts"

/** Every command, in the order of `--help`. */
export const commands: ReadonlyArray<Command> = [
  read,
  write,
  edit,
  replace,
  moveLines,
  applyPatch,
  notebookEdit,
  move,
  remove,
  glob,
  grep,
  references,
  rename,
  call,
  tools,
  track,
  history,
  diff,
  rewind,
  redo,
  recover,
  draft,
  mcp,
  acp,
  serve,
  shellInit,
  doctor,
]
