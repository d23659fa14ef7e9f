/** The table of what formatters add, drop or respell without changing meaning, for each language that has one. */
import type { Language } from "./languages.ts"
import type { Span } from "./text.ts"

/** A token with the surroundings that decide whether it matters. */
export interface Lexeme extends Span {
  readonly kind: "code" | "string" | "comment"
  readonly text: string
  /** The whitespace before it. */
  readonly gap: string
  readonly previous: Lexeme | undefined
  /** The innermost open bracket. */
  readonly parent: Lexeme | undefined
  next?: Lexeme
  afterBreak?: boolean
  /** For a bracket: the other one. */
  partner?: Lexeme | undefined
  /** For an opening bracket: the commas directly inside it. */
  commas?: number
  /** For an opening bracket: it holds a generator or the like, which cannot stand without it. */
  needed?: boolean
}

type Rule = (lexeme: Lexeme) => boolean

const is = (lexeme: Lexeme | undefined, pattern: RegExp) => lexeme?.kind === "code" && pattern.test(lexeme.text)
const closing = /^[)\]}]$/
const keyword = /^(?:return|in|if|elif|else|while|for|yield|await|assert|not|and|or|is|match|case|let|mut|del|lambda)$/

/** Whether a bracket follows a value, and so holds arguments or a subscript. */
const followsValue = ({ previous, afterBreak, parent }: Lexeme) =>
  !(afterBreak && !parent) && (previous?.kind === "string" || (is(previous, /^[\w$)\]>!]/) && !is(previous, keyword)))

const trailingComma: Rule = ({ text, previous, next }) => text === "," && is(next, closing) && !is(previous, /^[,[]$/)

/** The comma of `(x,)` makes a tuple, and so does that of Python's `a[x,]`. */
const commaBesidesTuples =
  (subscripts: boolean): Rule =>
  (lexeme) => {
    const { parent } = lexeme
    if (!trailingComma(lexeme) || !parent) return false
    if (parent.commas !== 1 || parent.text === "{") return true
    return parent.text === "(" ? followsValue(parent) : !(subscripts && followsValue(parent))
  }

/** Applies a test of an opening parenthesis to both of the pair. */
const parentheses =
  (test: (open: Lexeme, close: Lexeme) => boolean): Rule =>
  (lexeme) => {
    const [open, close] = lexeme.text === "(" ? [lexeme, lexeme.partner] : [lexeme.partner, lexeme]
    return open?.text === "(" && close?.text === ")" && open.next !== close && test(open, close)
  }

const assignment = "(?:[-+*/%&|^:]|([*&|?<])\\1)?="

/** Parentheses around all of an expression, between something that starts one and something that ends it. */
function wholeExpression(starters: string, enders: string, endsAtBreak: Rule): Rule {
  const [starts, ends] = [new RegExp(`^(?:${assignment}|[[(,]|${starters})$`), new RegExp(`^(?:[,;)\\]}]|${enders})$`)]
  return parentheses((open, { next }) => {
    if (open.commas || open.needed || !is(open.previous, starts)) return false
    if (is(open.next, /^\{$/) && is(open.previous, /^=>$/)) return false
    return !next || is(next, ends) || (next.afterBreak === true && endsAtBreak(next))
  })
}

/** After these, JavaScript reads on across a line break. */
const continues = (lexeme: Lexeme | undefined) =>
  is(lexeme, /^(?:[^\w$!{}@#+-]|!=|[+-]=?$|in$|instanceof$|as$|satisfies$)/) || /^[`/]/.test(lexeme?.text ?? "")

const closesHeader = (lexeme: Lexeme | undefined) =>
  lexeme?.text === ")" && is(lexeme.partner?.previous, /^(?:if|for|while)$/)

const semicolon: Rule = ({ text, previous, next, parent }) => {
  if (text !== ";" || parent?.text === "(" || is(previous, /^else$/)) return false
  if (closesHeader(previous))
    return previous?.partner?.previous?.previous?.text === "}" && previous.partner.previous.text === "while"
  const afterBlock = previous?.text === "}" && is(previous.partner?.previous, /^(?:\)|else|try|finally)$/)
  return !continues(next) || !previous || is(previous, /^[{;:]$/) || afterBlock
}

const loneParameter = parentheses(
  (open, close) => open.next?.next === close && is(open.next, /^[\w$]+$/) && is(close.next, /^=>$/),
)

const importList = parentheses((open) => is(open.previous, /^import$/))
const afterBlock: Rule = ({ text, previous, parent }) => text === "," && previous?.text === "}" && parent?.text === "{"
const lastInClause: Rule = ({ text, next }) => text === "," && is(next, /^>$/)

const rules: Record<NonNullable<Language["layout"]>, ReadonlyArray<Rule>> = {
  javascript: [
    semicolon,
    trailingComma,
    lastInClause,
    loneParameter,
    wholeExpression("return|throw|=>|[?:]", ":", (next) => !continues(next)),
  ],
  python: [
    commaBesidesTuples(true),
    ({ text, parent, next }) => text === "," && is(parent?.previous, /^import$/) && is(next, closing),
    ({ text, next }) => text === ";" && (!next || next.afterBreak === true),
    importList,
    wholeExpression("return|if|elif|while|assert|:", ":", (next) => !next.parent),
  ],
  go: [
    ({ text, next }) => text === ";" && (!next || next.afterBreak === true || next.text === "}"),
    trailingComma,
    wholeExpression("return|if|for|switch", "\\{", () => true),
  ],
  rust: [
    commaBesidesTuples(false),
    afterBlock,
    lastInClause,
    wholeExpression("return|if|while|match|=>", "\\{", () => false),
  ],
}

export const isLayout = (lexeme: Lexeme, { layout }: Language): boolean =>
  layout !== undefined &&
  lexeme.kind === "code" &&
  /^[;,()]$/.test(lexeme.text) &&
  rules[layout].some((rule) => rule(lexeme))

/** A string without its choice of quotes, where the language gives that no meaning. */
export function stringKey({ text, previous, next }: Lexeme, { layout }: Language): string {
  const quotes = /^(?:"""|'''|["'])/.exec(text)?.[0]
  if (!quotes || (layout !== "javascript" && layout !== "python")) return text
  const body = text.slice(quotes.length, -quotes.length)
  const isRaw = layout === "python" && previous?.end === next?.previous?.start && is(previous, /^[bf]?r[bf]?$/i)
  const content = isRaw ? body : body.replace(/\\([^])/g, (escape, sign: string) => (/["']/.test(sign) ? sign : escape))
  const isPropertyName =
    layout === "javascript" && is(previous, /^[{,]$/) && is(next, /^:$/) && /^[a-z_$][\w$]*$/i.test(body)
  return isPropertyName ? body : `"${content}"`
}
