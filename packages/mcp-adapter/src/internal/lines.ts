const LINE_FEED = 10

/** Takes a stream's chunks, and calls `onLine` for each whole line. It gives false once a line is longer than `limit`. */
export const lineReader = (limit: number, onLine: (line: Buffer) => void): ((chunk: Buffer) => boolean) => {
  let held: Array<Buffer> = []
  let heldBytes = 0
  return (chunk) => {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(LINE_FEED, start) + 1
      const piece = chunk.subarray(start, end || chunk.length)
      if ((heldBytes += piece.length) > limit) return false
      held.push(piece)
      if (end === 0) break
      const line = held.length === 1 ? piece : Buffer.concat(held)
      held = []
      heldBytes = 0
      start = end
      onLine(line)
    }
    return true
  }
}
