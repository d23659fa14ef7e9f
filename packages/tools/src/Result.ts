/** What tools return: brief `text` for the model, beside typed data for the host. */
import type { Hunk } from "@emend/text/Diff"

/** A picture or a document that goes to the model with the text. */
export interface Attachment {
  readonly kind: "image" | "document"
  readonly mimeType: string
  readonly base64: string
  /** The absolute path of the file that it came from. */
  readonly path: string
}

/** What every result has. Results are plain JSON. */
export interface Result {
  readonly text: string
  readonly attachments?: ReadonlyArray<Attachment> | undefined
}

/** What a change does to one path. */
export interface FileChange {
  readonly kind: "added" | "changed" | "removed" | "moved"
  /** A `file` was not read: it went with its folder, or is large. */
  readonly type: "text" | "binary" | "file" | "folder" | "symlink"
  /** Relative to the root, or absolute outside it. */
  readonly path: string
  readonly absolutePath: string
  /** Where a moved file was. */
  readonly from?: { readonly path: string; readonly absolutePath: string } | undefined
  /** The other absolute paths by which it, or where it was, was named: through a symlink. */
  readonly aliases?: ReadonlyArray<string> | undefined
  /** Text with LF endings. Absent where there is no text file, and for an append, which never loads the file. */
  readonly oldContent?: string | undefined
  readonly newContent?: string | undefined
  /** The text that an append adds. Its hunk is numbered from 1, whatever the length of the file; `diff` has a bare `@@`. */
  readonly appended?: string | undefined
  /** Set when the permission bits change. */
  readonly mode?: { readonly old: number; readonly new: number } | undefined
  /** A unified diff of the text, or empty. */
  readonly diff: string
  readonly hunks: ReadonlyArray<Hunk>
  readonly added: number
  readonly removed: number
  /** The matchers that located the edits. */
  readonly matchers: ReadonlyArray<string>
  /** The ways in which the quotes differed from the file. */
  readonly forgiven: ReadonlyArray<string>
  /** The version of the new content. */
  readonly version?: string | undefined
}

/** An error that a language server reports. */
export interface Diagnostic {
  readonly absolutePath: string
  /** From 1. */
  readonly line: number
  /** From 1. */
  readonly column: number
  readonly message: string
  readonly source?: string | undefined
}

/** What language servers say after a change. */
export interface DiagnosticReport {
  /** `"unknown"` if a file that may be affected went unchecked: an empty list then does not mean that all is well. */
  readonly status: "checked" | "unknown"
  /** Errors that were not there before the change. */
  readonly introduced: ReadonlyArray<Diagnostic>
  /** Errors that were there before, and still are. */
  readonly older: ReadonlyArray<Diagnostic>
  /** How many files were checked. */
  readonly checked?: number | undefined
}

/** The result of every tool that changes files. */
export interface ChangeResult extends Result {
  /** Empty if the files were already as asked. */
  readonly files: ReadonlyArray<FileChange>
  readonly dryRun: boolean
  /** What `rewind` takes to undo this, if a checkpoint was made. */
  readonly checkpoint?: string | undefined
  readonly warnings: ReadonlyArray<string>
  readonly diagnostics?: DiagnosticReport | undefined
}

/** What became of a call. It is `"unknown"` in a named draft, or where `checkpoints` lets a change go unrecorded. */
export interface CallOutcome {
  readonly status: "changed" | "unchanged" | "unknown"
  readonly checkpoint?: string | undefined
}

/** In characters. */
const LARGE = 64 * 1024

/** The result without a large file's old and new content. A large `diff` stays, and its `hunks` do not repeat it. */
export const withoutLargeContent = (result: ChangeResult): ChangeResult => ({
  ...result,
  files: result.files.map((file) => {
    const { oldContent = "", newContent = "", appended = "", diff, hunks } = file
    if (oldContent.length + newContent.length + appended.length <= LARGE) return file
    return {
      ...file,
      oldContent: undefined,
      newContent: undefined,
      appended: file.appended && "",
      hunks: diff.length > LARGE ? [] : hunks,
    }
  }),
})
