import { stripVTControlCharacters } from "node:util"
import { multilineOf } from "./document.ts"
import { itemsOf, memberOf, type Node, stringOf } from "./json.ts"

/** What running a cell showed. Text has no terminal colours. */
export type Output =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "image"; readonly mimeType: string; readonly base64: string }

const imageTypes = ["image/png", "image/jpeg", "image/gif", "image/webp"]
const textTypes = ["text/markdown", "text/plain", "text/latex", "text/html"]

const plain = (text: string): Output => ({ kind: "text", text: stripVTControlCharacters(text) })

export function readOutput(text: string, output: Node): Output[] {
  const field = (key: string) => multilineOf(text, memberOf(output, key))
  if (field("output_type") === "stream") return [plain(field("text"))]
  if (field("output_type") === "error") {
    const traceback = itemsOf(memberOf(output, "traceback")).map((line) => stringOf(text, line) ?? "")
    return [plain([`${field("ename")}: ${field("evalue")}`, ...traceback].join("\n"))]
  }

  // The entries of a bundle are the same thing in several forms, so one text and one picture say it all.
  const bundle = memberOf(output, "data")
  const has = (type: string) => memberOf(bundle, type) !== undefined
  const content = (type: string) => multilineOf(text, memberOf(bundle, type))
  const [textType, mimeType] = [textTypes.find(has), imageTypes.find(has)]
  const outputs: Output[] = textType === undefined ? [] : [plain(content(textType))]
  if (mimeType !== undefined) outputs.push({ kind: "image", mimeType, base64: content(mimeType).replace(/\s/g, "") })
  const others = bundle?.children.map(({ key }) => key) ?? []
  return outputs.length === 0 && others.length > 0 ? [plain(`[${others.join(", ")}]`)] : outputs
}
