// A sandbox that has only an API: the files and programs of just-bash, a shell that runs in memory.
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import type { Bash } from "just-bash"

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`

export const justBash = (bash: Bash) =>
  FileSystemService.layer({
    stat: async (path) => {
      const { isSymbolicLink, isDirectory, size, mode, mtime } = await bash.fs.lstat(path)
      const kind = isSymbolicLink ? "symlink" : isDirectory ? "folder" : "file"
      return { kind, size, mode, modified: mtime.getTime() }
    },
    readFile: (path) => bash.fs.readFileBuffer(path),
    writeFile: (path, bytes) => bash.fs.writeFile(path, bytes),
    list: (path) => bash.fs.readdir(path),
    makeFolder: (path) => bash.fs.mkdir(path),
    remove: (path) => bash.fs.rm(path),
    rename: (from, to) => bash.fs.mv(from, to),
    setMode: (path, mode) => bash.fs.chmod(path, mode),
    readLink: (path) => bash.fs.readlink(path),
    run: ({ program, args, cwd = "/", env = {}, input = "" }, signal) =>
      bash.exec(quoted(program), { args: [...args], cwd, env, stdin: input, signal }),
  })
