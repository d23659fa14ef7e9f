/**
 * The forms that string literals take. One that may span lines also ends with the text, so that a fragment can be
 * read and an unclosed literal is scanned only once.
 */

/** A literal that a pattern cannot match whole. */
export interface Scanned {
  readonly opens: RegExp
  /** Where it ends, given where its opening starts and ends. */
  readonly end: (text: string, start: number, from: number) => number
  /** Its margin is set by the line that opens it, so it moves with that line. */
  readonly hangs?: true
}

export type StringForm = RegExp | Scanned

export const double = /(?<!\\)"[^"\\\n]*(?:\\[^][^"\\\n]*)*"/
export const single = /(?<!\\)'[^'\\\n]*(?:\\[^][^'\\\n]*)*'/
export const singleAfterSpace = /(?<![\w\\])'[^'\n]*'/
export const character = /'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'/
export const regExp =
  /\/(?<=(?:[=(,:;!&|?{[~]|=>|\b(?:return|split|if|unless|when))\s{0,80}\/)(?![*/])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//

export const longDouble = /(?<!\\)"[^"\\]*(?:\\[^][^"\\]*)*(?:"|$)/
export const longSingle = /(?<![\w\\$])'[^'\\]*(?:\\[^][^'\\]*)*(?:'|$)/
export const tripleDouble = /"""[^]*?(?:(?<!(?<!\\)\\)"""|$)/
export const tripleSingle = /'''[^]*?(?:(?<!(?<!\\)\\)'''|$)/
export const rawTriple = /(?<quotes>"{3,})(?:[^]*?\k<quotes>"*|[^]*)/
export const rawBackticks = /`[^`]*(?:`|$)/
export const verbatim = /@\$?"[^"]*(?:""[^"]*)*(?:"|$)/
export const longBrackets = /\[(?<level>=*)\[[^]*?(?:\]\k<level>\]|$)/

/** A form that is a literal only after `lead`, in a language that also holds running text. */
export const after = (lead: RegExp, form: RegExp): RegExp => new RegExp(`(?=["'])(?<=${lead.source})${form.source}`)

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from
  return pattern.exec(text)
}

const lineEnd = (text: string, from: number) => search(/\n/g, text, from)?.index ?? text.length

/** A heredoc, whose tag ends `opens`. Several that open on one line follow each other. */
export function heredoc(opens: RegExp): Scanned {
  const openings = new RegExp(opens.source, "g")
  return {
    opens,
    end(text, start) {
      let end = lineEnd(text, start)
      for (const [opening] of text.slice(start, end).matchAll(openings)) {
        const tag = opening.replace(/^<+[-~]?[ \t]*["'`\\]?|["'`]$/g, "").replace(/\W/g, "\\$&")
        const closing = search(new RegExp(`\\n[ \\t]*${tag}(?=[ \\t]*(?:[\\n;,)\\]]|$))`, "g"), text, end)
        end = closing ? closing.index + closing[0].length : text.length
      }
      return end
    },
  }
}

const closers: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" }

/** A literal whose delimiter is the last character of `opens`, as in `%q(…)`. Brackets nest. */
export function delimited(opens: RegExp, parts = 1): Scanned {
  return {
    opens,
    end(text, _, from) {
      let at = from
      for (let part = 0, open = text.charAt(from - 1); part < parts; part++) {
        if (part > 0 && open in closers) {
          at = (search(/\S/g, text, at)?.index ?? text.length) + 1
          open = text.charAt(at - 1)
        }
        const close = closers[open] ?? open
        for (let depth = 1; depth > 0 && at < text.length; at++) {
          if (text[at] === "\\") at++
          else if (text[at] === close) depth--
          else if (text[at] === open) depth++
        }
      }
      return Math.min(at, text.length)
    },
  }
}

/**
 * A literal that holds code, which may hold such literals again. `inText` finds escapes and what opens code, which
 * ends in a bracket. `inCode` are the other literals of that code.
 */
export function interpolating(quote: string, inText: RegExp, inCode: ReadonlyArray<RegExp>): Scanned {
  const content = new RegExp(`${inText.source}|${quote}`, "g")
  const code = new RegExp([quote, ...inCode.map(({ source }) => source), "\\\\[^]|[(){}]"].join("|"), "g")
  return {
    opens: new RegExp(`(?<!\\\\)${quote}`),
    end(text, _, from) {
      const awaited = [quote]
      let at = from
      while (awaited.length > 0) {
        const isInText = awaited.at(-1) === quote
        const match = search(isInText ? content : code, text, at)
        if (!match) return text.length
        const [found] = match
        at = match.index + found.length
        const closer = /^[$#]?[({]$/.test(found) ? closers[found.slice(-1)] : undefined
        if (found === awaited.at(-1)) awaited.pop()
        else if (found === quote) awaited.push(quote)
        // In code, only the kind of bracket that ends it is counted.
        else if (closer && (isInText || closer === awaited.at(-1))) awaited.push(closer)
      }
      return at
    },
  }
}

/**
 * The lines after `opens` that lie deeper than the `margin` of its line, as a block scalar of YAML does. The first of
 * them sets the depth of the rest, unless `opens` gives it as a number.
 */
export function indented(opens: RegExp, margin = /^[ \t]*/): Scanned {
  return {
    opens,
    hangs: true,
    end(text, start, from) {
      let least = (margin.exec(text.slice(text.lastIndexOf("\n", start) + 1, from))?.[0].length ?? 0) + 1
      let isSet = /\d/.test(text.slice(start, from))
      for (let end = lineEnd(text, from); ; isSet = true) {
        const line = search(/\n([ \t]*)\S/g, text, end)
        const depth = line?.[1]?.length ?? 0
        if (!line || depth < least) return end
        if (!isSet) least = depth
        end = lineEnd(text, line.index + 1)
      }
    },
  }
}

/** A fenced block of Markdown, which only a fence at least as long closes. */
export const fence: Scanned = {
  opens: /(?=```|~~~)(?<=(?:^|\n)[ \t>]{0,80}(?:[-*+] +|\d+[.)] +)?)(?:`{3,}(?![^\n]*`)|~{3,})/,
  hangs: true,
  end(text, start, from) {
    const marks = text.slice(start, from)
    const closing = search(new RegExp(`\\n[ \\t>]*${marks}+(?=[ \\t]*(?:\\n|$))`, "g"), text, from)
    return closing ? closing.index + closing[0].length : text.length
  },
}
