/** How file operations fail. */
import * as Schema from "effect/Schema"

const reasons = {
  NotFound: "it does not exist",
  AlreadyExists: "it already exists",
  NotAFolder: "part of the path is a file, not a folder",
  IsAFolder: "it is a folder",
  NotEmpty: "the folder is not empty",
  PermissionDenied: "permission was denied; check the mode and owner of the file and its folder",
  ReadOnly: "the disk is read-only",
  NoSpace: "the disk or quota is full; free some space and try again",
  Loop: "its symbolic links form a loop",
  CrossDevice: "the two paths are on different disks",
  NameTooLong: "the name is too long",
  Busy: "another program is using it; close it there, and try again",
  Unanswered: "no answer came, so it is not known whether it happened",
  Other: "the system reported an error",
}

/** An operation on a path failed. After any reason but `Unanswered`, the operation is known to have ended. */
export class FileSystemError extends Schema.TaggedError<FileSystemError>()("FileSystemError", {
  reason: Schema.Literals([
    "NotFound",
    "AlreadyExists",
    "NotAFolder",
    "IsAFolder",
    "NotEmpty",
    "PermissionDenied",
    "ReadOnly",
    "NoSpace",
    "Loop",
    "CrossDevice",
    "NameTooLong",
    "Busy",
    "Unanswered",
    "Other",
  ]),
  /** A verb that fits "Cannot … PATH". */
  operation: Schema.String,
  path: Schema.String,
  detail: Schema.optional(Schema.String),
  cause: Schema.optional(Schema.Defect()),
}) {
  override get message(): string {
    const { reason, detail } = this
    const cause = detail && reason === "Other" ? detail : `${reasons[reason]}${detail ? ` (${detail})` : ""}`
    return `Cannot ${this.operation} ${this.path}: ${cause}.`
  }
}

/** The layer cannot do this. It never falls through to another file system. */
export class Unsupported extends Schema.TaggedError<Unsupported>()("Unsupported", {
  /** A verb that fits "cannot … PATH". */
  operation: Schema.String,
  path: Schema.String,
}) {
  override get message(): string {
    const subject = this.path === "." ? "the root folder" : this.path
    return `This file system cannot ${this.operation} ${subject}. Use another way, or ask the user.`
  }
}

/** Any failure of a file system operation. */
export type Failure = FileSystemError | Unsupported
