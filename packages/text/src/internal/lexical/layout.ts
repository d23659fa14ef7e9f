/** The table of what formatters add, drop or respell without changing meaning, for each language that has one. */
import type { Language } from "./languages.ts"
import type { Span } from "../source/text.ts"

/** A token with the surroundings that decide whether it matters. Comments are nobody's neighbours. */
export interface Lexeme extends Span {
  /** `"text"` is that between the tags of JSX. */
  kind: "code" | "string" | "comment" | "text"
  readonly text: string
  /** The whitespace before it. */
  readonly gap: string
  /** Among the children of a JSX element: the space that is rendered for the gap. */
  renderedGap?: string
  /** Whether it is the first of its line. */
  readonly afterBreak: boolean
  /** The innermost open bracket. */
  readonly parent: Lexeme | undefined
  readonly previous: Lexeme | undefined
  next?: Lexeme
  /** For a bracket: the other one. */
  partner?: Lexeme | undefined
}

type Rule = (lexeme: Lexeme) => boolean

const isProperty = ({ previous, text }: Lexeme) =>
  (previous?.text === "." || previous?.text === "?.") && /^\w/.test(text)

/** A property is only a name, even if it is spelled like a keyword, as in `Symbol.for`. */
const is = (lexeme: Lexeme | undefined, pattern: RegExp) =>
  lexeme?.kind === "code" && pattern.test(isProperty(lexeme) ? "name" : lexeme.text)

/** What stands directly inside a bracket. An inner pair of brackets is there as its opening one. */
function contentOf(open: Lexeme): Array<Lexeme> {
  const content: Array<Lexeme> = []
  for (let item = open.next; item && item !== open.partner; item = (item.partner ?? item).next) content.push(item)
  return content
}

const keyword = /^(?:return|in|if|elif|else|while|for|yield|await|assert|not|and|or|is|match|case|let|mut|del)$/

/** Whether a bracket follows a value, and so holds arguments or a subscript. */
const followsValue = ({ previous, afterBreak, parent }: Lexeme) =>
  !(afterBreak && !parent) && (previous?.kind === "string" || (is(previous, /^[\w$)\]>!]/) && !is(previous, keyword)))

const trailingComma: Rule = ({ text, previous, next }) =>
  text === "," && is(next, /^[)\]}]$/) && !is(previous, /^[,([{]$/)
const commaAfterTypes: Rule = ({ text, previous, next }) => text === "," && is(next, /^>$/) && previous?.text !== "<"
const commaAfterArm: Rule = ({ text, previous }) =>
  text === "," && previous?.text === "}" && is(previous.partner?.previous, /^=>$/)

/** The comma of `(x,)` makes a tuple, and so does that of Python's `a[x,]`. */
function commaBesidesTuples({ inSubscripts }: { readonly inSubscripts: boolean }): Rule {
  return (lexeme) => {
    const { parent } = lexeme
    if (!trailingComma(lexeme) || !parent) return false
    if (parent.text === "{" || contentOf(parent).some((item) => item.text === "," && item !== lexeme)) return true
    return parent.text === "(" ? followsValue(parent) : !(inSubscripts && followsValue(parent))
  }
}

/** Applies one test to both parentheses of a pair. */
function parentheses(test: (open: Lexeme, close: Lexeme) => boolean): Rule {
  return (lexeme) => {
    const [open, close] = lexeme.text === "(" ? [lexeme, lexeme.partner] : [lexeme.partner, lexeme]
    return open?.text === "(" && close?.text === ")" && open.next !== close && test(open, close)
  }
}

const startsExpression = /^(?:(?:[-+*/%&|^:]|([*&|?<])\1)?=|[[(,]|return)$/
const endsExpression = /^[,;)\]}]$/
/** A tuple, a generator and the like cannot stand without their parentheses. */
const needsParentheses = (open: Lexeme) => contentOf(open).some((item) => is(item, /^(?:,|;|for|yield|:=)$/))

/** Parentheses around all of an expression, between something that starts one and something that ends it. */
const wholeExpression = (starter: RegExp, ender: RegExp, endsAtBreak: Rule) =>
  parentheses(
    (open, { next }) =>
      (is(open.previous, startsExpression) || is(open.previous, starter)) &&
      (!next || is(next, endsExpression) || is(next, ender) || (next.afterBreak && endsAtBreak(next))) &&
      !needsParentheses(open),
  )

/** JavaScript's operators, from the loosest binding to the tightest. */
const operators = [
  /^(?:(?:[-+*/%&|^]|([*&|?<])\1)?=|=>|[?:])$/,
  /^\?\?$/,
  /^\|\|$/,
  /^&&$/,
  /^\|$/,
  /^\^$/,
  /^&$/,
  /^[=!]==?$/,
  /^(?:[<>]=?|<<|in|instanceof|as|satisfies)$/,
  /^[-+]$/,
  /^[*/%]$/,
  /^(?:\*\*|[!~]|\+\+|--|typeof|keyof|void|delete|await|new|function|class|\?\.|\{)$/,
  /^[.([]$/,
]
const unary = operators.length - 2

function bindingOf(lexeme: Lexeme | undefined): number | undefined {
  const binding = operators.findIndex((pattern) => is(lexeme, pattern))
  return binding < 0 ? undefined : binding
}

/** After these, JavaScript reads on across a line break. */
const continues = (lexeme: Lexeme | undefined) =>
  is(lexeme, /^(?:[^\w$!{}@#+-]|!=|[+-]=?$|(?:in|instanceof|as|satisfies)$)/) || /^[`/]/.test(lexeme?.text ?? "")

/** Whether a semicolon would be inserted before a lexeme, were it not inside parentheses. */
const startsStatement = (lexeme: Lexeme) =>
  lexeme.afterBreak &&
  !continues(lexeme) &&
  (lexeme.previous?.kind === "string" ||
    (is(lexeme.previous, /^[\w$)\]}]/) && bindingOf(lexeme.previous) === undefined))

/** TypeScript's `f<T>(x)`, `f!(x)` and `f?(x)` put a sign directly between a name and its arguments. */
const isSuffix = (sign: Lexeme | undefined) => sign?.gap === "" && is(sign.previous, /^[\w$)\]>]/)

/** Parentheses around an operand that binds tighter than its neighbours anyway, as in `(a && b) || c`. */
const wholeOperand = parentheses((open, { next }) => {
  const { previous } = open
  const isStart = is(previous, startsExpression) || is(previous, /^(?:throw|\.\.\.)$/)
  const isEnd = !next || is(next, endsExpression) || (next.afterBreak && !continues(next))
  const [left, right] = [isStart ? 0 : bindingOf(previous), isEnd ? 0 : bindingOf(next)]
  const isCall =
    is(previous, /^(?:function|\.|\?\.|\{)$/) || (is(previous, /^[>!?]$/) && open.gap === "" && isSuffix(previous))
  if (left === undefined || right === undefined || isCall || needsParentheses(open)) return false
  const isInParameters = open.parent?.text === "(" && is(open.parent.partner?.next, /^=>$/)
  if (isInParameters || is(next, /^=>$/) || (is(open.next, /^\{$/) && is(previous, /^=>$/))) return false

  const content = contentOf(open)
  const isElement = is(content[0], /^<$/) && is(content.at(-1), /^>$/)
  if (!isElement && content.slice(1).some(startsStatement)) return false
  if (isElement) return right === 0
  if (left === 0 && right === 0) return !is(next, /^\?$/) || !content.some((item) => bindingOf(item) === 0)
  // Of doubled parentheses, the inner pair is the one that can go.
  if (content.length === 1 && is(content[0], /^\($/)) return false
  const inside = content.reduce((loosest, item) => Math.min(loosest, bindingOf(item) ?? Infinity), Infinity)
  return inside > left && inside >= right && right !== unary && !is(previous, /^new$/)
})

const loneParameter = parentheses(
  (open, close) => open.next?.next === close && is(open.next, /^[\w$]+$/) && is(close.next, /^=>$/),
)

/** The parentheses of `x = (function () {})()` may as well enclose the call. */
const assignedFunction = parentheses((open, close) => {
  const content = contentOf(open).map(({ text }) => text)
  return is(open.previous, /^=$/) && is(close.next, /^\($/) && /^function (?:[\w$]+ )?\( \{$/.test(content.join(" "))
})

/** Whether a brace ends a block of statements, as opposed to an object. */
export const closesBlock = (lexeme: Lexeme | undefined): boolean =>
  lexeme?.text === "}" && is(lexeme.partner?.previous, /^(?:\)|else|try|finally|do)$/)

/** A semicolon matters in a `for`, as an empty body, and before a line that would otherwise continue the statement. */
const semicolon: Rule = ({ text, previous, next, parent }) => {
  if (text !== ";" || parent?.text === "(" || is(previous, /^else$/)) return false
  const opener = previous?.partner?.previous
  const endsDoWhile = is(opener, /^while$/) && is(opener?.previous?.partner?.previous, /^do$/)
  if (previous?.text === ")" && is(opener, /^(?:if|for|while)$/)) return endsDoWhile
  if (closesBlock(previous)) return !is(next, /^(?:else|catch|finally)$/)
  return !continues(next) || !previous || is(previous, /^[{;:]$/)
}

const semicolonAtLineEnd: Rule = ({ text, next }) => text === ";" && (!next || next.afterBreak)
const importList = parentheses(({ previous }) => is(previous, /^import$/))
const commaInImportList: Rule = (lexeme) => trailingComma(lexeme) && is(lexeme.parent?.previous, /^import$/)

/** The braces that rustfmt puts around the lone expression of a match arm or a closure when it has to wrap it. */
function wrapsExpression(lexeme: Lexeme, after: RegExp): boolean {
  const [open, close] = lexeme.text === "{" ? [lexeme, lexeme.partner] : [lexeme.partner, lexeme]
  if (open?.text !== "{" || close?.text !== "}" || open.next === close || !is(open.previous, after)) return false
  return (open.previous?.text === "=>" || is(close.next, endsExpression)) && !needsParentheses(open)
}

/** The closing brace of a match arm does the work of the comma that the arm would otherwise need. */
export const standsForComma = (lexeme: Lexeme, { layout }: Language): boolean =>
  layout === "rust" &&
  lexeme.text === "}" &&
  wrapsExpression(lexeme, /^=>$/) &&
  !is(lexeme.next?.text === "," ? lexeme.next.next : lexeme.next, /^\}$/)

const expressionBraces: Rule = (lexeme) => wrapsExpression(lexeme, /^(?:=>|\|\|?)$/)

const rules: Record<NonNullable<Language["layout"]>, ReadonlyArray<Rule>> = {
  javascript: [semicolon, trailingComma, commaAfterTypes, loneParameter, wholeOperand, assignedFunction],
  python: [
    semicolonAtLineEnd,
    commaBesidesTuples({ inSubscripts: true }),
    importList,
    commaInImportList,
    wholeExpression(/^(?:if|elif|while|assert|:)$/, /^:$/, (next) => !next.parent),
  ],
  go: [semicolonAtLineEnd, trailingComma, wholeExpression(/^(?:if|for|switch)$/, /^\{$/, () => true)],
  rust: [
    commaBesidesTuples({ inSubscripts: false }),
    commaAfterArm,
    expressionBraces,
    commaAfterTypes,
    wholeExpression(/^(?:if|while|match|=>)$/, /^\{$/, () => false),
  ],
}

export const isLayout = (lexeme: Lexeme, language: Language): boolean =>
  language.layout !== undefined &&
  is(lexeme, /^[;,(){}]$/) &&
  !standsForComma(lexeme, language) &&
  rules[language.layout].some((rule) => rule(lexeme))

/** A string without its choice of quotes, where the language gives that no meaning. */
export function stringKey({ text, gap, previous, next }: Lexeme, { layout }: Language): string {
  const quotes = /^(?:"""|'''|["'])/.exec(text)?.[0]
  if (!quotes || (layout !== "javascript" && layout !== "python")) return text
  const body = text.slice(quotes.length, -quotes.length)
  const isPropertyName = layout === "javascript" && is(previous, /^[{,]$/) && is(next, /^:$/)
  if (isPropertyName && /^[a-z_$][\w$]*$/i.test(body)) return body
  const isRaw = layout === "python" && gap === "" && is(previous, /^[bf]?r[bf]?$/i)
  return `"${isRaw ? body : body.replace(/\\[^]/g, (escape) => escape.replace(/\\(?=["'])/, ""))}"`
}
