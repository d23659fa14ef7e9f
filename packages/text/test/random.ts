/** A small seeded generator, so that a failing case can be run again. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1
  const below = (limit) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return Math.floor(((state >>> 0) / 2 ** 32) * limit)
  }
  const pick = (items) => items[below(items.length)]
  const list = (most, make) => Array.from({ length: below(most + 1) }, (_, at) => make(at))
  return { below, pick, list, chance: (percent) => below(100) < percent }
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed)
