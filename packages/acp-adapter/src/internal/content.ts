/** A call's files and results as an editor shows them. */
import type { ToolCallContent, ToolCallLocation } from "@agentclientprotocol/sdk"
import type { Attachment, FileChange } from "@emend/tools/Result"

/** Characters of file content in one message. An editor drops the connection on a message of 32 MiB. */
const BUDGET = 4_000_000

export const textContent = (text: string): ToolCallContent => ({ type: "content", content: { type: "text", text } })

export const pictures = (attachments: ReadonlyArray<Attachment> = []): Array<ToolCallContent> =>
  attachments
    .filter(({ kind }) => kind === "image")
    .map(({ mimeType, base64 }) => ({ type: "content", content: { type: "image", mimeType, data: base64 } }))

/** One side of the hunks, for a file that is too large to send whole. */
const excerpt = ({ hunks }: FileChange, side: "-" | "+") =>
  hunks
    .map(({ lines }) =>
      lines.flatMap((line) => (line[0] === " " || line[0] === side ? `${line.slice(1)}\n` : [])).join(""),
    )
    .join("…\n")

/** A diff cannot say that a file went, moved or changed its mode, so that is said in words. */
const remark = ({ kind, type, path, from, mode, appended }: FileChange) => {
  if (from !== undefined) return `Moves ${from.path} to ${path}`
  if (kind === "removed") return `Deletes ${path}`
  if (mode !== undefined) return `Sets the mode of ${path} to ${mode.new.toString(8)}`
  if (appended !== undefined) return `Appends to ${path}`
  return type === "text" ? undefined : `${kind === "added" ? "Creates" : "Changes"} ${path} (${type})`
}

const contentOf = (file: FileChange, share: number): Array<ToolCallContent> => {
  const words = remark(file)
  const remarks = words === undefined ? [] : [textContent(words)]
  if (file.type !== "text" || (file.added + file.removed === 0 && file.kind !== "added")) return remarks
  // A remote workspace leaves out a large file's content, and the hunks of a long diff.
  const hasContent = file.oldContent !== undefined || file.newContent !== undefined || Boolean(file.appended)
  const fits = (texts: readonly [string, string]) => texts[0].length + texts[1].length <= share
  const whole = [file.oldContent ?? "", file.newContent ?? file.appended ?? ""] as const
  const texts = hasContent && fits(whole) ? whole : ([excerpt(file, "-"), excerpt(file, "+")] as const)
  if (!fits(texts) || (!hasContent && file.hunks.length === 0)) {
    return [...remarks, textContent(`The diff of ${file.path} is too large to show (+${file.added} -${file.removed})`)]
  }
  const [oldText, newText] = texts
  return [
    ...remarks,
    { type: "diff", path: file.absolutePath, oldText: file.kind === "added" ? null : oldText, newText },
  ]
}

/** One diff for each text file. */
export const diffs = (files: ReadonlyArray<FileChange>): Array<ToolCallContent> => {
  const size = (file: FileChange) => (file.oldContent?.length ?? 0) + (file.newContent ?? file.appended ?? "").length
  const total = files.reduce((sum, file) => sum + size(file), 0)
  return files.flatMap((file) => contentOf(file, total <= BUDGET ? BUDGET : BUDGET / files.length))
}

const locationOf = ({ absolutePath: path, hunks: [first], appended }: FileChange): ToolCallLocation =>
  first === undefined || appended !== undefined
    ? { path }
    : { path, line: first.newStart + first.lines.findIndex((line) => !line.startsWith(" ")) }

/** Without any file the key is left out, since an empty list would replace the path that the call started with. */
export const locations = (files: ReadonlyArray<FileChange>): { locations?: Array<ToolCallLocation> } =>
  files.length === 0 ? {} : { locations: files.map(locationOf) }

/** The input for the editor's own display, unless it is too large to send. */
export const rawInput = (input: unknown): unknown =>
  (JSON.stringify(input)?.length ?? 0) <= BUDGET ? input : undefined
