/**
 * A process that publishes. `child ROOT STATE kill N` dies before its Nth renaming call, `… stop N` suspends itself
 * before its Nth writing system call, `… append` does so with a file open to append to, and `… count N` counts up.
 */
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import Fs from "node:fs"
import { syncBuiltinESMExports } from "node:module"
import { StateStore } from "../../src/StateStore.ts"
import { Transactions } from "../../src/Transactions.ts"
import { scenarios } from "./scenarios.ts"
import { changeSet, snapshot } from "./tree.ts"

const [root, folder, task, number] = process.argv.slice(2)
const local = Effect.runSync(LocalFileSystem.make)

let calls = 0
const mortal =
  (operation) =>
  (...operands) =>
    Effect.suspend(() => {
      if (task === "kill" && ++calls === Number(number)) process.kill(process.pid, "SIGKILL")
      return operation(...operands)
    })
const fs = {
  ...local,
  rename: mortal((from, to) => local.rename(from, to)),
  remove: mortal((path) => local.remove(path)),
}

const stopsAt = {
  stop: () => ++calls === Number(number),
  append: (_, bytes) => String(bytes) === "added",
}[task]
for (const name of stopsAt ? ["renameSync", "linkSync", "unlinkSync", "mkdirSync", "writeFileSync"] : []) {
  const call = Fs[name]
  Fs[name] = (...operands) => {
    if (stopsAt(operands[0], ArrayBuffer.isView(operands[1]) && Buffer.from(operands[1]))) {
      Fs.writeSync(1, "stopping")
      process.kill(process.pid, "SIGSTOP")
    }
    return call(...operands)
  }
}
syncBuiltinESMExports()

const change = (transactions, editsOf) =>
  Effect.flatMap(transactions.lock([]), ({ publish }) =>
    Effect.flatMap(snapshot(fs, root), (now) =>
      publish(changeSet(root, now, editsOf(now)), { session: "s", tool: task }),
    ),
  ).pipe(Effect.scoped)

const countUp = ({ a, b }) => ({ a: String(Number(a) + 1), b: String(Number(b) + 1) })

const program = Effect.gen(function* () {
  const transactions = yield* Transactions
  if (task === "append") return yield* change(transactions, () => ({ a: { append: "added" } }))
  if (task !== "count") return yield* change(transactions, () => scenarios["a patch of several files"].edits)
  for (let n = 0; n < Number(number); n++) yield* change(transactions, countUp)
})

const services = Layer.merge(StateStore.layer({ folder }), Layer.succeed(FileSystemService, fs))
await Effect.runPromise(Effect.provide(program, Layer.provide(Transactions.layer({ roots: [root] }), services)))
