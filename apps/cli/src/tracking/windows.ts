/** Node starts only `.exe` and `.com` files on Windows, but `npm`, `npx` and most tools there are batch files. */
import { win32 } from "node:path"

export interface Launch {
  readonly program: string
  readonly args: ReadonlyArray<string>
  /** The arguments are quoted already. */
  readonly verbatim: boolean
}

interface Host {
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
  readonly isFile: (path: string) => boolean
}

const BATCH = /\.(bat|cmd)$/i
const PROGRAM = /\.(com|exe|bat|cmd)$/i

/** The file that cmd.exe would run for this name. */
const find = (name: string, { cwd, env, isFile }: Host) => {
  const endings = PROGRAM.test(name) ? [""] : (env.PATHEXT ?? ".COM;.EXE;.BAT;.CMD").split(";")
  const here = env.NoDefaultCurrentDirectoryInExePath === undefined ? [cwd] : []
  const onPath = (env.PATH ?? "").replaceAll('"', "").split(";").filter(Boolean)
  return (win32.basename(name) === name ? [...here, ...onPath] : [cwd])
    .flatMap((folder) => endings.map((ending) => win32.resolve(cwd, folder, name + ending)))
    .find((path) => PROGRAM.test(path) && isFile(path))
}

/** cmd.exe parses it, for which a doubled quote does not end the quoting, and then the program that the file starts. */
const quoted = (word: string) =>
  /^[\w@+:./\\-]+$/.test(word) ? word : `"${word.replace(/\\+(?="|$)/g, "$&$&").replaceAll('"', '""')}"`

/** How to start a command. It throws for an argument that a batch file cannot be given whole. */
export const launchOnWindows = (program: string, args: ReadonlyArray<string>, host: Host): Launch => {
  const file = find(program, host)
  if (file === undefined || !BATCH.test(file)) return { program: file ?? program, args, verbatim: false }
  if ([file, ...args].some((word) => /[%\r\n]/.test(word))) {
    throw new Error(
      "cmd.exe would alter a batch file's argument that has a % or a line break; put the command in a script",
    )
  }
  const line = [file, ...args].map(quoted).join(" ")
  return {
    program: host.env.ComSpec ?? "cmd.exe",
    args: ["/e:on", "/v:off", "/d", "/s", "/c", `"${line}"`],
    verbatim: true,
  }
}
