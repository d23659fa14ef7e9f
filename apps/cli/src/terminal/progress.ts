/** One line on a terminal that says how a long change is getting on. */
import type { Options } from "@emend/tools/Call"

const CLEAR = "\r\x1b[K"

/** A change that is quicker than this shows nothing. It is also the time between two updates. */
const INTERVAL_MS = 100

/** Call `clear` before anything else is written. */
export const progressLine = (stream: Pick<NodeJS.WriteStream, "isTTY" | "write">) => {
  let due = performance.now() + INTERVAL_MS
  let isShown = false
  const show: Options["onProgress"] = ({ done, message }) => {
    if (performance.now() < due) return
    due = performance.now() + INTERVAL_MS
    isShown = true
    stream.write(`${CLEAR}${message}: ${done.toLocaleString("en-US")}`)
  }
  const clear = () => {
    if (isShown) stream.write(CLEAR)
    isShown = false
  }
  return { show: stream.isTTY ? show : undefined, clear }
}
