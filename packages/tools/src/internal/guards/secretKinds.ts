/** The kinds of secret that are looked for, each with a cheap hint: the shortest form that a real one has. */

/** A secret in a text. */
export interface Secret {
  /** A noun phrase, such as "a GitHub token". */
  readonly kind: string
  readonly start: number
  /** All of it, from `start`. */
  readonly text: string
  /** The pieces that are secret, whatever lies between them: a token, or each line of a key. */
  readonly parts: ReadonlyArray<string>
}

/**
 * By the name of secretlint's rule. Its rules for passwords in URLs are left out, because development settings are full
 * of harmless ones, and so is the rule that lets a comment switch the others off.
 */
export const providers: Readonly<Record<string, readonly [kind: string, hint: RegExp]>> = {
  "1password": ["a 1Password token", /ops_ey[\w+/]{40}/],
  anthropic: ["an Anthropic key", /sk-ant-api\d\d-[\w-]{40}/],
  aws: [
    "an AWS key",
    /A[KS]IA[A-Z0-9]{16}|(?:ACCESS|[Aa]ccess)_?(?:KEY|[Kk]ey)["']?\s{0,40}(?::|=>?)\s{0,40}["']?[A-Za-z0-9/+=]{40}/,
  ],
  databricks: ["a Databricks token", /dapi[A-Fa-f0-9]{32}/],
  docker: ["a Docker token", /dckr_pat_[\w-]{27}/],
  figma: ["a Figma token", /figd_[\w-]{40}/],
  github: ["a GitHub token", /gh[pousr]_\w{36}|github_pat_\w{82}/],
  gitlab: ["a GitLab token", /glpat-[\w-]{20}/],
  grafana: ["a Grafana token", /gl(?:c|sa)_[A-Za-z0-9+/]{32}/],
  groq: ["a Groq key", /gsk_\w{52}/],
  "hashicorp-vault": ["a Vault token", /hv[sbr]\.[\w-]{90}/],
  huggingface: ["a Hugging Face token", /hf_[A-Za-z]{34}/],
  linear: ["a Linear key", /lin_api_\w{32}/],
  notion: ["a Notion token", /ntn_\d{11}\w{30}/],
  npm: ["an npm token", /npm_[A-Za-z0-9]{36}|_authToken=[\w-]{20}/],
  openai: ["an OpenAI key", /T3BlbkFJ[\w-]{20}/],
  sendgrid: ["a SendGrid key", /SG\.[\w-]{16,128}\.[\w-]{16}/],
  shopify: ["a Shopify key", /shp(?:pa|ca|at|ss)_\w{32}/],
  slack: ["a Slack token", /(?:xox[abopr]|xapp)-\d[\w-]{30}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20}/],
  vercel: ["a Vercel token", /vc[piark]_[A-Za-z0-9]{20}/],
}

/** secretlint has no rule for these. */
export const stripeKey = /\b[sr]k_live_[A-Za-z0-9]{24,128}/g

const hints = [stripeKey, ...Object.values(providers).map(([, hint]) => hint)]
const anyToken = new RegExp(hints.map((hint) => hint.source).join("|"))

export const mayHoldToken = (text: string): boolean => anyToken.test(text)

export const mayHoldSecret = (text: string): boolean => text.includes("PRIVATE KEY") || mayHoldToken(text)
