import { readFileSync } from "node:fs"

/** The parts of an example, each of which follows a line such as `--- old`. */
export const partsOf = (body) =>
  Object.fromEntries(body.split(/^--- (?=\w+\n)/m).map((part) => /^(\w*)\n?([^]*?)\n?$/.exec(part).slice(1)))

/** The examples of a file in which each starts with `=== path: name`. */
export const fixturesIn = (url) =>
  readFileSync(url, "utf8")
    .split(/\n?^=== /m)
    .slice(1)
    .map((fixture) => {
      const [, path, name, body] = /^(\S+): (.*)\n([^]*)$/.exec(fixture)
      return { path, name, ...partsOf(body) }
    })
