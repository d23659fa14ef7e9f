import type { Editor } from "@emend/acp-adapter/Editor"
import { Call } from "@emend/tools/Call"
import { Emend } from "@emend/tools/Emend"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { resolve } from "node:path"
import { defineCommand } from "../commandLine/command.ts"
import { UsageError } from "../errors.ts"
import { setUp } from "../setup.ts"
import { version } from "../version.ts"

const load = Effect.promise(() =>
  Promise.all([
    import("@emend/acp-adapter/AcpAgent"),
    import("@emend/acp-adapter/AcpApproval"),
    import("@emend/acp-adapter/AcpFileSystem"),
    import("@effect/platform-node/NodeServices"),
  ]),
)

export const acp = defineCommand({
  name: "acp",
  summary: "Serve the tools to an ACP editor on stdio",
  details:
    'An agent without a model: it runs prompts such as /read {"file_path": "README.md"}. Each session works in the\n' +
    "folder that the editor names, and on the editor's buffers if it offers them.",
  flags: {
    "shared-disk": { help: "The editor's files are on this machine's disk, so search and list them there" },
    "editor-timeout": {
      value: "N",
      help: "Milliseconds to wait for the editor to read or write a file. Default 30000",
    },
  },
  refuses: ["json", "draft"],
  run: Effect.fnUntraced(function* ({ flags }) {
    const timeoutMs = flags.has("editor-timeout") ? Number(flags.value("editor-timeout")) : undefined
    if (timeoutMs !== undefined && timeoutMs < 1) {
      return yield* new UsageError({ problem: "--editor-timeout must be at least 1 millisecond." })
    }
    const [AcpAgent, AcpApproval, AcpFileSystem, NodeServices] = yield* load

    const open = Effect.fnUntraced(function* (editor: Editor, folders: ReadonlyArray<string>) {
      const { options, ports } = yield* setUp(flags, folders, { remote: true })
      const files = AcpFileSystem.layer({
        editor,
        folders: [options.root, ...(options.add_dirs ?? []).map((folder) => resolve(options.root, folder))],
        sharedDisk: flags.has("shared-disk"),
        search: { ...options.search, timeoutMs: options.limits?.search_timeout_ms },
        timeoutMs,
      })
      const approval = flags.has("yes") ? Layer.empty : AcpApproval.layer(editor)
      return Layer.provide(Emend.layerNoDeps(options), [files, ports, approval, NodeServices.layer])
    })

    const serving = AcpAgent.serveStdio({ version, open: (editor, folders) => Layer.unwrap(open(editor, folders)) })
    return yield* Effect.provideService(serving, Call, {
      dryRun: flags.has("dry-run"),
      messageId: flags.value("message"),
    })
  }),
})
