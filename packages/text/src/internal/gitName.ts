/** Git's way of writing a path that holds quotes, backslashes or control characters. */
const escapes = new Map([
  ["a", "\x07"],
  ["b", "\b"],
  ["t", "\t"],
  ["n", "\n"],
  ["v", "\v"],
  ["f", "\f"],
  ["r", "\r"],
])

export function quote(path: string): string {
  const escaped = path.replace(/["\\\0-\x1f\x7f]/g, (character) =>
    character === '"' || character === "\\"
      ? `\\${character}`
      : `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`,
  )
  return escaped === path ? path : `"${escaped}"`
}

export function unquote(name: string): string {
  if (name.length < 2 || !name.startsWith('"') || !name.endsWith('"')) return name
  // Octal escapes stand for the bytes of UTF-8, so the name is taken apart as bytes.
  const bytes = Buffer.from(name.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (escapes.get(code) ?? code),
    )
  return Buffer.from(bytes, "latin1").toString()
}
