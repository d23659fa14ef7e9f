import { expect, it } from "vitest"
import { styleFor } from "../src/EditorConfig.ts"

it.each([
  ["*", "deep/a.c", true],
  ["*.c", "a.cc", false],
  ["*.{c,{h,hpp}}", "x/a.hpp", true],
  ["{single}", "{single}", true],
  ["src/*.c", "src/a.c", true],
  ["src/*.c", "src/x/a.c", false],
  ["src/*.c", "lib/src/a.c", false],
  ["/a.c", "x/a.c", false],
  ["src/**.c", "src/x/a.c", true],
  ["src/**/a.c", "src/a.c", true],
  ["[a-c]?.c", "bx.c", true],
  ["[!a-c].c", "b.c", false],
  ["v{3..12}", "v10", true],
  ["v{3..12}", "v13", false],
  ["\\*.c", "a.c", false],
  [`${"*a".repeat(30)}b`, "a".repeat(80), false],
])("[%s] on %s: %s", (glob, path, matches) => {
  const style = styleFor(`/p/${path}`, [{ folder: "/p", text: `[${glob}]\nend_of_line = crlf\n` }])
  expect(style).toEqual(matches ? { ending: "\r\n" } : {})
})

it("lets nearer files and later sections win, up to the root", () => {
  const files = [
    { folder: "/p/a", text: "[*]\nend_of_line = lf\n[*.bat]\nEnd_Of_Line = CRLF\ninsert_final_newline = unset" },
    {
      folder: "/p",
      text: "\uFEFFroot = true\r\n# note\r\n[*]\r\ncharset = utf-8-bom\r\ninsert_final_newline = true\r\n",
    },
    { folder: "/", text: "[*]\ncharset = latin1\n" },
  ]
  expect(styleFor("/p/a/run.bat", files)).toEqual({ encoding: "utf-8", bom: true, ending: "\r\n" })
  expect(styleFor("/p/b.txt", files.slice(1))).toEqual({ encoding: "utf-8", bom: true, finalNewline: true })
  expect(styleFor("/p/b.txt", [{ folder: "/p", text: "root=true" }, files[2]])).toEqual({})
})
