/**
 * The one contract through which emend reaches workspace files. A layer declares what it can do, and publishing and
 * search choose their strategy from that, so providing another layer is the only change that a host makes.
 */
import * as Context from "effect/Context"
import type { FileSystem } from "effect/FileSystem"
import * as Layer from "effect/Layer"
import { functionsOf } from "./internal/plain/effectFileSystem.ts"
import type { Functions } from "./internal/plain/functions.ts"
import { make } from "./internal/plain/make.ts"
import type { Service } from "./internal/service.ts"

export { type Failure, FileSystemError, Unsupported } from "./internal/errors.ts"
export type { Functions } from "./internal/plain/functions.ts"
export { hasFolders, hasModes } from "./internal/service.ts"
export type {
  Attributes,
  Capabilities,
  Command,
  Entry,
  FoundAttributes,
  Info,
  Kind,
  Output,
  Owner,
  Service,
  WriteOptions,
} from "./internal/service.ts"

/** The identity of this machine's files. */
export const THIS_MACHINE = "local"

/** Workspace files. Every path is absolute. */
export class FileSystemService extends Context.Service<FileSystemService, Service>()(
  "@emend/fs-service/FileSystemService",
) {
  /** The service from plain functions, which may be async. Its capabilities follow from which of them are given. */
  static make(functions: Functions): Service {
    return make(functions)
  }

  /** The service on Effect's own `FileSystem`. `more` adds or replaces functions, such as `run` and `identity`. */
  static fromFileSystem(fs: FileSystem, more: Partial<Functions> = {}): Service {
    return make({ ...functionsOf(fs), ...more })
  }

  /** {@link make}, as a layer. */
  static layer(functions: Functions): Layer.Layer<FileSystemService> {
    return Layer.sync(FileSystemService, () => make(functions))
  }
}
