/** A command's options, as far as they are known to do nothing but read. */
export interface OptionTable {
  /** One letter each. */
  readonly flags: string
  readonly flagsWithValue: string
  readonly names: ReadonlyArray<string>
  readonly namesWithValue: ReadonlyArray<string>
}

export const words = (text: string): Array<string> => text.trim().split(/\s+/)

/** The options that mean the same to GNU grep and to ugrep. With `-v` and `-L`, answers and exit codes differ. */
export const grepOptions: OptionTable = {
  flags: "EFGHIPRchilnoqrswx",
  flagsWithValue: "ABCem",
  names: words(`
    basic-regexp color colour count dereference-recursive extended-regexp files-with-matches
    fixed-strings ignore-case line-buffered line-number line-regexp no-filename no-messages only-matching
    perl-regexp quiet recursive silent with-filename word-regexp`),
  namesWithValue: words("after-context before-context context exclude exclude-dir include max-count regexp"),
}
