// Gemini CLI's edit tool on its real configuration, which is never signed in.
export async function open({ Config, EditTool }, root) {
  const config = new Config({
    sessionId: "bench",
    targetDir: root,
    cwd: root,
    model: "none",
    debugMode: false,
    telemetry: { enabled: false },
    usageStatisticsEnabled: false,
    disableLLMCorrection: true,
  })
  await config.storage.initialize()
  const tool = new EditTool(config, config.getMessageBus())
  return async ({ path, old_string, new_string }) => {
    const input = { file_path: path, instruction: "Apply the edit.", old_string, new_string }
    const { error } = await tool.validateBuildAndExecute(input, new AbortController().signal)
    return error === undefined
  }
}
