/**
 * Whether a remark says "the code that was here is still here". The whole remark has to say that and nothing else:
 * "rest of the file unchanged" does, while "the rest of the buffer is unchanged by this call" describes the program.
 */
const oneOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`

const code = oneOf(`
  code file implementations? methods? functions? class(?:es)? components? imports? exports? logic contents? module
  script body cell notebook tests? test_cases cases config(?:uration)? settings styles? css html jsx markup template routes?
  handlers? definitions? declarations? sections? document lines properties props fields members helpers? rules
  dependencies endpoints hooks types interfaces? structs? impl stuff everything`)
const earlier = oneOf("existing previous original remaining other unchanged rest_of")
const unchanged = oneOf(`
  unchanged unmodified untouched (?:exactly_)?(?:the_)?same(?:_as_(?:before|above|previously|(?:the_)?original))?
  as_before as_is as_it_was as_they_were not_changed`)
const omitted = oneOf("omitted elided truncated not_shown snipped")
const stays = `(?:${oneOf("remains? stays? is are kept left continues? (?:should|will)_(?:remain|stay|be)")} )?`
const lead = `(?:${oneOf("the all your and all_the all_your")} )?`
const someWords = (most: number) => `(?:[\\w']+ ){0,${most}}`
const here = "(?: (?:goes |go )?(?:here|below|above)| follows?| continues?)?"
const forBrevity = "for (?:brevity|space|readability)"

const whole = (...patterns: string[]) => new RegExp(`^(?:${patterns.join("|")})$`)

/** Clear with or without an ellipsis. */
const plainly = whole(
  `${lead}(?:rest|remainder|everything else|all else)(?: of ${someWords(3)}${code})? ${stays}(?:${unchanged}|${omitted})${here}`,
  `${lead}${earlier} ${someWords(3)}${code} (?:(?:above|below|here) )?${stays}(?:${unchanged}|${omitted})${here}`,
  `${lead}${code} (?:(?:above|below|here) )?${stays}(?:${unchanged}|${omitted})${here}`,
  `${lead}(?:rest|remainder) of (?:(?:the|your|this) )?(?:${earlier} )?(?:code|file|implementation|class|function|method|component|module|script|cell)${here}`,
  `${lead}(?:existing|previous|unchanged) (?:code|implementation|methods|logic|content)${here}`,
  `${lead}${earlier} ${someWords(2)}${code} (?:goes |go )?here`,
  `(?:keep|leave) ${lead}(?:${earlier} ${someWords(2)}code|(?:${earlier} ${someWords(2)}${code}|rest|everything else) ${unchanged})${here}`,
  `(?:keep|leave) (?:the )?(?:existing|original) (?:logic|implementation|body)${here}`,
  `keep existing code ${someWords(12)}\\w+`,
  `${someWords(6)}(?:${omitted}|${unchanged}) ${forBrevity}`,
  `(?:same|unchanged) (?:(?:code|implementation) )?(?:as before|from before|as (?:the )?original)`,
  `no changes? (?:below|above)(?: this line| here)?`,
)

/** Clear only before an ellipsis. */
const beforeEllipsis = whole(`${lead}${earlier} ${someWords(3)}${code}`)

/** Clear only after an ellipsis. */
const afterEllipsis = whole(
  `${lead}(?:${earlier}|rest|remainder|more|same|keep)(?: [\\w']+){0,7}`,
  `${someWords(6)}(?:${unchanged}|${omitted}|no changes?)${here}`,
  `${someWords(2)}${code}${here}`,
  "snip|and so on|etc|",
)

export function readsAsPlaceholder(remark: string): boolean {
  const text = remark
    .replace(/^[;!#%-]+/, "")
    .toLowerCase()
    .replaceAll("…", "...")
  const words = text.replace(/[^\p{L}\p{N}_']+/gu, " ").trim()
  // Code that was commented out is not a remark.
  if (/[=;{}]/.test(text)) return false
  const opensWithEllipsis = /^[\s([<*/]*\.\.\./.test(text)
  const trailsOff = /\.\.\.[\s)\]>*]*$/.test(text) && beforeEllipsis.test(words)
  return plainly.test(words) || trailsOff || (opensWithEllipsis && afterEllipsis.test(words))
}
