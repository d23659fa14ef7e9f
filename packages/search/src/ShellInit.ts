/** Shell functions for agents that search from their shell and not through the glob and grep tools. @unstable */
import type * as Effect from "effect/Effect"
import { vcsFolders } from "./internal/backend.ts"
import { bundledRipgrep as findBundled } from "./internal/bundledRipgrep.ts"
import { grepOptions } from "./internal/grepOptions.ts"

/** The path of the bundled ripgrep, or `undefined` where it is not installed. */
export const bundledRipgrep: Effect.Effect<string | undefined> = findBundled

/**
 * Source for bash and zsh that sends `grep` to ugrep, `find` to bfs, and `rg`, if there is none, to `ripgrep`.
 * Whatever ugrep or bfs would not take goes to the system's command.
 */
export function script(options: { readonly ripgrep?: string | undefined } = {}): string {
  return [grepFunction(), findFunction, ...(options.ripgrep ? [ripgrepFunction(options.ripgrep)] : [])].join("\n")
}

// `function NAME` is used throughout, since an alias of the same name would break `NAME()`.

function grepFunction(): string {
  const { flags, flagsWithValue, names, namesWithValue } = grepOptions
  const known = [...names.map((name) => `--${name}`), ...namesWithValue.map((name) => `--${name}=*`), "--colo*r=*"]
  const ugrep = `command ugrep -G -Y $skip --hidden --ignore-files=.gitignore --ignore-files=.ignore ${vcsFolders.map((folder) => `--exclude-dir=${folder}`).join(" ")}`
  return String.raw`function __emend_ugrep_agrees {
  local word value= operands=
  for word in "$@"; do
    # ugrep has no back-references, lets these classes span lines, and can miss a boundary after a repeat.
    case $word in *\\[1-9DW]*|*:space:*|*:cntrl:*|*[*+]\\[b\<]?*) return 1 ;; esac
    # It also skips pipes, such as <(command).
    if [ -p "$word" ] || [ -c "$word" ] || [ -S "$word" ]; then return 1; fi
    if [ -n "$value$operands" ]; then value=; continue; fi
    case $word in
      --) operands=1 ;;
      --recursive|--dereference-recursive) skip=-I ;;
      ${known.join("|")}) ;;
      -?*)
        word=${"${word#-}"}
        while :; do
          case $word in
            "") break ;;
            [rR]*) skip=-I; word=${"${word#?}"} ;;
            [${flags}]*) word=${"${word#?}"} ;;
            [${flagsWithValue}]) value=1; break ;;
            [${flagsWithValue}]*) break ;;
            *) return 1 ;;
          esac
        done ;;
    esac
  done
}

function grep {
  # Only a recursive search skips binaries: one odd byte would otherwise silence a pipe or a named file.
  local trial=2 skip=
  if __emend_ugrep_agrees "$@"; then
    # A run that reads nothing tells whether ugrep is there, and takes the pattern and the paths.
    trial=0
    ${ugrep} '--exclude=*' '--exclude-dir=*' "$@" </dev/null >/dev/null 2>&1 || trial=$?
  fi
  if [ "$trial" -le 1 ]; then
    ${ugrep} "$@"
  else
    command grep "$@"
  fi
}
`
}

const findFunction = `function find {
  local dialect
  case \${OSTYPE-} in
    msys*|cygwin*) ;;
    *)
      # Older releases of bfs know GNU's dialect as emacs. With -quit first, the arguments are only checked.
      for dialect in findutils-default emacs; do
        if command bfs -S dfs -regextype "$dialect" -quit "$@" </dev/null >/dev/null 2>&1; then
          command bfs -S dfs -regextype "$dialect" "$@"
          return
        fi
      done ;;
  esac
  command find "$@"
}
`

const ripgrepFunction = (path: string) => `if ! command -v rg >/dev/null 2>&1; then
  function rg {
    '${path.replaceAll("'", String.raw`'\''`)}' "$@"
  }
fi
`
