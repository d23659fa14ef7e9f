import { sep } from "node:path"

/** Globs and ignore files are written with slashes on every system. */
export const withSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"))
