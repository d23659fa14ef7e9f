/** Which files may hold secrets. Of those, the state folder gets no copy unless they change. Pure. */
import { basename, join } from "node:path"

const ENV_FILE = /^\.env/i
const TEMPLATE = /\.(example|sample|template|dist)$/i

/** `.env`, `.env.local` and the like, but not a template for one. */
export const isEnvFile = (name: string): boolean => ENV_FILE.test(name) && !TEMPLATE.test(name)

const KEY_FILE =
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|env|tfvars|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/i
const CREDENTIALS =
  /^(\.(netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)|_netrc|kubeconfig|\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini))?)$/i
const KEY_FOLDER = /(^|[\\/])\.((ssh|gnupg|aws|kube)[\\/]|docker[\\/]config\.json$)/i

/** The patterns as text, so that a stored judgement can be told from one by other patterns. */
export const secretNames: string = [ENV_FILE, TEMPLATE, KEY_FILE, CREDENTIALS, KEY_FOLDER].join()

const isSecretName = (path: string): boolean => {
  const name = basename(path)
  return isEnvFile(name) || KEY_FILE.test(name) || CREDENTIALS.test(name) || KEY_FOLDER.test(path)
}

/** Whether a folder's name can make secrets of the files in it. */
export const isKeyFolder = (path: string): boolean => KEY_FOLDER.test(join(path, "config.json"))

/** Judges a real path, and the other `names` by which it was reached. */
export type SecretTest = (path: string, names?: ReadonlyArray<string>) => boolean

/** A file may hold secrets if it is named as files of keys and passwords are, or is not `free` to be read. */
export const secretTest =
  (free: SecretTest): SecretTest =>
  (path, names = []) =>
    isSecretName(path) || names.some(isSecretName) || !free(path, names)

/** For a key in a file of any name, such as a service account's. */
export const holdsPrivateKey = (text: string): boolean => /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----/.test(text)
