/** The full scan for secrets, loaded only for text that shows a hint of one. */
import { providers, type Secret, stripeKey } from "./secretKinds.ts"

const placeholder = /x{8}|0{12}|example|your[-_]|placeholder|redacted/i

/** The opening marker, and what follows up to the closing one. */
const pemBlock = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[^]){0,20000})/g
/** Skips the `n` of an escaped line break. */
const base64Run = /(?<!\\)[A-Za-z0-9+/]{16,}={0,2}/g
/** How DER, OpenSSH and OpenPGP keys begin, or the header of an encrypted one, soon after the marker. */
const keyStart = /^[^]{0,200}?(?:\b|\\n)(?:(?:M[C-I]|b3Blbn|[lx][A-Za-z])[A-Za-z0-9+/]{40}|DEK-Info: )/

/** secretlint's own rule misses short, encrypted and PGP keys, and keys written as joined strings. */
function* privateKeys(text: string): Generator<Secret> {
  for (const { 0: block, 1: body = "", index } of text.matchAll(pemBlock)) {
    if (!keyStart.test(body)) continue
    const parts = (body.match(base64Run) ?? []).filter((part) => !/^(?:MI+)?(.)\1+$/.test(part))
    if (parts.some((part) => part.length >= 40)) yield { kind: "a private key", start: index, text: block, parts }
  }
}

const LONGEST_LEAD = 100

const token = (kind: string, start: number, text: string): Secret => ({ kind, start, text, parts: [text] })

const providerTokens = async (path: string, content: string): Promise<Array<Secret>> => {
  const hinted = Object.entries(providers).filter(([, [, hint]]) => hint.test(content))
  if (hinted.length === 0) return []
  const { lintSource } = await import("@secretlint/core")
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend")
  const found: Array<Secret> = []
  for (const [name, [kind, hint]] of hinted) {
    const rule = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`)
    if (rule === undefined) continue
    const { messages } = await lintSource({
      source: { content, filePath: path, contentType: "text" },
      options: { noPhysicFilePath: true, config: { rules: [{ id: name, rule, options: { enableIDScanRule: true } }] } },
    })
    for (const { messageId, range, data = {} } of messages) {
      if (messageId === "AWSAccountID") continue
      // Some rules' ranges start at the variable's name, so the token is taken from the message's data.
      const values = Object.values(data).filter((value) => typeof value === "string")
      const text = values.toSorted((a, b) => b.length - a.length)[0] ?? content.slice(range[0], range[1])
      const start = Math.max(range[0], content.indexOf(text, range[0]))
      // The rules also take values that are too short to be real. The hint of some starts before the value.
      const lead = /[^\n]*$/.exec(content.slice(Math.max(0, start - LONGEST_LEAD), start))?.[0] ?? ""
      if (hint.test(text) || (!hint.test(lead) && hint.test(lead + text))) found.push(token(kind, start, text))
    }
  }
  return found
}

/** A host's bundler can break secretlint. The hints then decide alone, so that no token gets through. */
const hintedTokens = (content: string): Array<Secret> =>
  Object.values(providers).flatMap(([kind, { source }]) => {
    const whole = new RegExp(`(?<![\\w-])[\\w-]{0,200}?(?:${source})[\\w+/=.-]*`, "g")
    return Array.from(content.matchAll(whole), (match) => token(kind, match.index, match[0]))
  })

/** The secrets in `text`, in order. */
export async function scan(path: string, text: string): Promise<Array<Secret>> {
  const stripe = Array.from(text.matchAll(stripeKey), (match) => token("a Stripe key", match.index, match[0]))
  const others = await providerTokens(path, text).catch(() => hintedTokens(text))
  const tokens = [...others, ...stripe].filter((each) => !placeholder.test(each.text))
  return [...privateKeys(text), ...tokens].toSorted((a, b) => a.start - b.start)
}
