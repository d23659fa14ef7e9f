/** The `$A` and `$$$REST` in a pattern or a replacement. */

export interface Variable {
  /** As written, such as `$A`. `$_` and `$$$` capture nothing. */
  readonly written: string
  readonly name: string | undefined
  readonly many: boolean
}

/** Text and variables in turn: there is one more text than there are variables. */
export interface Parts {
  readonly texts: ReadonlyArray<string>
  readonly variables: ReadonlyArray<Variable>
}

/** `$this`, `$_GET` and `$Name` are code. `$$HOME` is the code `$HOME`. */
const token = /\$\$\$(?:[A-Z][A-Z\d_]*)?(?!\w)|\$\$(?=[A-Z])|\$(?:[A-Z][A-Z\d_]*|_)(?!\w)/g

export function partsOf(code: string): Parts {
  const texts: Array<string> = []
  const variables: Array<Variable> = []
  let [text, from] = ["", 0]
  for (const { 0: written, index } of code.matchAll(token)) {
    text += code.slice(from, index)
    from = index + written.length
    if (written === "$$") text += "$"
    else {
      texts.push(text)
      text = ""
      variables.push({ written, name: /[A-Z].*/.exec(written)?.[0], many: written.startsWith("$$$") })
    }
  }
  return { texts: [...texts, text + code.slice(from)], variables }
}

/** A name that every grammar takes for an identifier. */
export const placeholder = (index: number): string => `emend_var${index}_`

/** The code with an identifier for each variable, so that it can be parsed. */
export const spell = ({ texts }: Parts, nameOf = placeholder): string =>
  texts.map((text, index) => (index === 0 ? text : nameOf(index - 1) + text)).join("")
