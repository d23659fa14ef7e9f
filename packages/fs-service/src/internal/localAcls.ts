/** Whether local files have an ACL, where it cannot be read. Node has no call for that, but `ls -l` marks them. */
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { call } from "./systemCall.ts"

/** BusyBox's `ls` marks nothing, and refuses GNU's option. That of macOS lists an ACL below the file's own line. */
const flags: Partial<Record<NodeJS.Platform, ReadonlyArray<string>>> = {
  linux: ["-dinl", "--quoting-style=escape"],
  darwin: ["-dinleq"],
}

/** An inode number, a mode, its mark, and the first entry of an ACL if one follows. */
const LISTED = /^ *(\d+) [-d]\S{9}(.).*(\n 0: )?/gm

/** No mark, a security label alone, or extended attributes alone. */
const HARMLESS_MARKS = " .@"

/** Keeps a command line within every system's limit. */
const BATCH = 500

/** A path that cannot be listed is left out, and so is every path if there is no such program. */
const list = (args: ReadonlyArray<string>) =>
  Effect.promise(async () => {
    const { execFile } = await import("node:child_process")
    return new Promise<string>((done) => execFile("/bin/ls", args, { env: {} }, (_, output) => done(output)))
  }).pipe(Effect.catchDefect(() => Effect.succeed("")))

const inodeOf = (path: string) =>
  Effect.orElseSucceed(
    call("inspect", path, () => String(Fs.lstatSync(path, { bigint: true }).ino)),
    () => "",
  )

export const lackingAcl = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const [options, found] = [flags[process.platform], new Set<string>()]
  for (let first = 0; options !== undefined && first < paths.length; first += BATCH) {
    const batch = paths.slice(first, first + BATCH)
    const plain = new Map<string, boolean>()
    for (const [, inode = "", mark = "+", entry] of (yield* list([...options, "--", ...batch])).matchAll(LISTED)) {
      // Two disks may give one number to different files.
      plain.set(inode, plain.get(inode) !== false && HARMLESS_MARKS.includes(mark) && entry === undefined)
    }
    for (const path of batch) if (plain.get(yield* inodeOf(path))) found.add(path)
  }
  return found
})
