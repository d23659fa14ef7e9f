/** How long work says that it is getting on. @unstable */
import * as Context from "effect/Context"

/** Called for each file, or each part of a large one, with a word such as "Copying". */
export const Progress = Context.Reference<(doing: string) => void>("@emend/transaction/Progress", {
  defaultValue: () => () => {},
})
