/** Tells of the other names that a change reaches through hard links. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { isInstalled } from "@emend/transaction/ChangeSet"
import * as Effect from "effect/Effect"
import { quantity } from "../words.ts"
import type { Described } from "./describe.ts"

const changesTheFileItself = ({ step: { change }, before }: Described) => {
  if (change.kind !== "replace") return true
  const { after, renewed } = change
  return (
    before?.kind === "file" &&
    after.kind === "file" &&
    !renewed &&
    (before.hash !== after.hash || before.mode !== after.mode)
  )
}

export const otherNames = Effect.fnUntraced(function* (described: ReadonlyArray<Described>) {
  const fs = yield* FileSystemService
  const warnings: Array<string> = []
  for (const { file } of described.filter(changesTheFileItself)) {
    const path = file.from?.absolutePath ?? file.absolutePath
    const others = isInstalled(path) ? 0 : ((yield* fs.stat(path))?.links ?? 1) - 1
    if (others > 0) warnings.push(`${file.path} is a hard link, so this changes ${quantity(others, "other name")} too.`)
  }
  return warnings
})
