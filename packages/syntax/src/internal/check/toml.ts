/** TOML 1.1, which takes in 1.0. */
import { ParseError, parseTOML } from "toml-eslint-parser"
import { faultAt, type Parse } from "./verdict.ts"

export const parse: Parse = (text) => {
  try {
    parseTOML(text, { tomlVersion: "1.1" })
    return "valid"
  } catch (error) {
    if (error instanceof ParseError) return faultAt(text, error.index, error.message)
    throw error
  }
}
