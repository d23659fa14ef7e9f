/** The hooks of other agents: the settings that install them, and what they send. Pure. */
import { hash } from "node:crypto"
import * as Schema from "effect/Schema"

/** A hook that runs out of time is stopped, and the tool goes ahead. */
const TIMEOUT_SECONDS = 120

const clients = {
  claude: {
    tools: "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit",
    begin: "PreToolUse",
    ends: ["PostToolUse", "PostToolUseFailure"],
    timeout: TIMEOUT_SECONDS,
  },
  gemini: {
    tools: "run_shell_command|replace|write_file",
    begin: "BeforeTool",
    ends: ["AfterTool"],
    timeout: TIMEOUT_SECONDS * 1000,
  },
}

export const clientNames = Object.keys(clients)

/** What to merge into the client's settings.json. */
export const settingsFor = (name: string) => {
  const client = Object.entries(clients).find(([each]) => each === name)?.[1]
  if (client === undefined) return undefined
  const { tools, begin, ends, timeout } = client
  const entry = [{ matcher: `^(${tools})$`, hooks: [{ type: "command", command: "emend track hook", timeout }] }]
  return { hooks: Object.fromEntries([begin, ...ends].map((event) => [event, entry])) }
}

/** What a hook gets on stdin, as far as it matters here. */
export const HookInput = Schema.fromJsonString(
  Schema.Struct({
    hook_event_name: Schema.Literals(Object.values(clients).flatMap(({ begin, ends }) => [begin, ...ends])),
    session_id: Schema.NonEmptyString,
    cwd: Schema.optional(Schema.String),
    tool_name: Schema.String,
    tool_use_id: Schema.optional(Schema.String),
    tool_input: Schema.Struct({ command: Schema.optional(Schema.String), file_path: Schema.optional(Schema.String) }),
  }),
)

/** Gemini CLI gives a call no id, so its begin and its end are matched by what it does. */
export const callOf = ({ hook_event_name, tool_name, tool_use_id, tool_input }: typeof HookInput.Type) => {
  const { command, file_path } = tool_input
  return {
    isBegin: Object.values(clients).some(({ begin }) => begin === hook_event_name),
    token: tool_use_id ?? hash("sha256", JSON.stringify([tool_name, command ?? file_path])),
    tool: tool_name,
    command,
  }
}
