/** The backend that needs no program, and so also serves drafts and file systems without a disk. */
import * as Effect from "effect/Effect"
import type { Backend, Files } from "../backend.ts"
import { scanFiles } from "./scanFiles.ts"
import { walk } from "./walk.ts"

export function javascript(fs: Files): Backend {
  const list: Backend["list"] = (area) => Effect.map(walk(fs, area), ({ files }) => files)
  return {
    name: "javascript",
    detail: "built in",
    list,
    grep: (area, query, report) => Effect.flatMap(list(area), (paths) => scanFiles(fs, area, query, paths, report)),
  }
}
