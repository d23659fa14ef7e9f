// pi's edit tool, as its package exports it.
export function open({ createEditTool }, root) {
  const tool = createEditTool(root)
  // It refuses by throwing.
  return ({ path, old_string, new_string }) =>
    tool.execute("call", { path, edits: [{ oldText: old_string, newText: new_string }] }).then(
      () => true,
      () => false,
    )
}
