// Medians of elapsed time, in milliseconds.
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

export async function time(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/**
 * The median of each side. A side takes the run's number, sets up untimed and returns the work to time.
 * The sides take turns, so that a change in the machine's load falls on all of them.
 */
export async function compare(runs, sides) {
  const times = sides.map(() => [])
  for (let run = 0; run < runs; run++) {
    for (const [index, setUp] of sides.entries()) times[index].push(await time(setUp(run)))
  }
  return times.map(median)
}
