/** Tells of the other names that a change reaches through hard links. */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as SideBySide from "@emend/fs-service/SideBySide"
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
  const warningOf = Effect.fnUntraced(function* ({ file }: Described) {
    const path = file.from?.absolutePath ?? file.absolutePath
    const others = isInstalled(path) ? 0 : ((yield* fs.stat(path))?.links ?? 1) - 1
    return others > 0 ? [`${file.path} is a hard link, so this changes ${quantity(others, "other name")} too.`] : []
  })
  return (yield* SideBySide.forEach(described.filter(changesTheFileItself), warningOf)).flat()
})
