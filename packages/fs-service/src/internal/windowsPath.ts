/** The rules for paths on Windows, as pure functions that run on any system. */

/** Turns the `/c/…` of Git Bash, and Cygwin's `/cygdrive/c/…`, into `C:\…`. */
export const fromShell = (input: string): string => {
  const [, drive, rest = ""] = /^(?:\/cygdrive)?\/([a-z])(?:\/(.*))?$/is.exec(input) ?? []
  return drive === undefined ? input : `${drive.toUpperCase()}:\\${rest.replaceAll("/", "\\")}`
}

const deviceName = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:[.:]|$)/i

/**
 * Why a person should agree before this absolute, normalised path is touched at all: merely looking at a network path
 * sends the user's credentials to its server. A share on which the root itself lies was the user's own choice.
 */
export const riskOf = (root: string, path: string): string | undefined => {
  if (/^\\(?:\\[.?]|\?\?)\\/.test(path)) return "it is a device path"
  const share = /^\\\\[^\\]+(?:\\[^\\]+)?/.exec(path)?.[0]
  if (share !== undefined && !`${root}\\`.toLowerCase().startsWith(`${share}\\`.toLowerCase())) {
    return "it is a network (UNC) path"
  }
  const names = path.slice(share?.length ?? "C:".length).split("\\")
  if (names.some((name) => deviceName.test(name))) return "it names a device"
  if (names.some((name) => name.includes(":"))) return "it names an alternate data stream"
  // Other programs drop these characters, and so would take the name for another file's.
  if (names.some((name) => /[. ]$/.test(name))) return "a name in it ends with a dot or a space"
  return undefined
}

/** Why no file can have this absolute path. A colon is left to {@link riskOf}, since it names a stream. */
export const flawOf = (path: string): string | undefined => {
  // oxlint-disable-next-line no-control-regex -- Windows forbids these too
  const [character] = /[<>"|?*\u0001-\u001f]/.exec(path.replace(/^\\(?:\\\?|\?\?)\\/, "")) ?? []
  return character && `Windows allows no ${JSON.stringify(character)} in a name`
}
