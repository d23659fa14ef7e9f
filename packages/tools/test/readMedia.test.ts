import * as Effect from "effect/Effect"
import { createCipheriv } from "node:crypto"
import { constants, crc32, deflateRawSync } from "node:zlib"
import sharp from "sharp"
import { expect, it } from "vitest"
import { onEachLayer, openMemory } from "./harness.ts"

const plain = (width, height) => sharp({ create: { width, height, channels: 3, background: "teal" } })
const noise = (width, height) => {
  const pixels = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(
    Buffer.alloc(width * height * 3),
  )
  return sharp(pixels, { raw: { width, height, channels: 3 } })
}
const bytesOf = ({ base64 }) => Buffer.from(base64, "base64")
const sizeOf = async (attachment) => {
  const { width, height } = await sharp(bytesOf(attachment)).metadata()
  return [width, height]
}

/** A PDF whose pages each have a red square at the bottom left, and a text. Readers rebuild the missing index. */
const pdf = (texts, { trailer = "", box = "0 0 300 200", forms = [] } = {}) => {
  const stream = (content, keys = "") => `<< ${keys} /Length ${content.length} >>\nstream\n${content}\nendstream`
  const firstForm = 3 + 2 * texts.length
  const resources = (form) =>
    `/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> /XObject << /X ${form} 0 R >> >>`
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${texts.length} /Kids [${texts.map((_, n) => `${3 + 2 * n} 0 R`).join(" ")}] >>`,
    ...texts.flatMap((text, n) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [${box}] /Contents ${4 + 2 * n} 0 R ${resources(firstForm)} >>`,
      stream(`BT /F 12 Tf 20 150 Td (${text}) Tj ET 1 0 0 rg 0 0 50 50 re f /X Do`),
    ]),
    ...forms.map((content, n) => stream(content, `/Subtype /Form /BBox [${box}] ${resources(firstForm + n + 1)}`)),
  ]
  const body = objects.map((object, n) => `${n + 1} 0 obj\n${object}\nendobj\n`).join("")
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF\n`
}
const pages = (count) => Array.from({ length: count }, (_, n) => `Text of page ${n + 1}`)

const notebook = (...cells) =>
  JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: { language_info: { name: "python" } }, cells })
const code = (id, source, ...outputs) => ({ cell_type: "code", id, source, outputs, metadata: {}, execution_count: 1 })
const printed = (text) => ({ output_type: "stream", name: "stdout", text })
const drawn = (bytes) => ({
  output_type: "display_data",
  metadata: {},
  data: { "image/png": bytes.toString("base64") },
})

onEachLayer("read of media", (open) => {
  const read = async (content, input = {}, settings = {}, how = "call") => {
    const { file_path = "file" } = input
    return (await open({ [file_path]: await content }, settings))[how]("read", { file_path, ...input })
  }
  const refused = (content, input, settings) => read(content, input, settings, "refusal")

  it.for(["png", "jpeg", "gif", "webp"])("knows a small %s by content, and passes it on as it is", async (format) => {
    const bytes = await plain(30, 20).toFormat(format).toBuffer()
    const { text, attachments } = await read(bytes)
    expect(text).toContain("image, 30x20.")
    expect(attachments).toMatchObject([
      { kind: "image", mimeType: `image/${format}`, base64: bytes.toString("base64") },
    ])
  })

  it("scales and recompresses a picture to fit the limits", async () => {
    const wide = await read(plain(4000, 100).png().toBuffer())
    expect(wide.text).toContain("4000x100, shown at 2000x50")
    expect(await sizeOf(wide.attachments[0])).toEqual([2000, 50])
    const heavy = await read(noise(400, 400).png().toBuffer(), {}, { limits: { image_bytes: 20_000 } })
    expect(bytesOf(heavy.attachments[0]).length).toBeLessThanOrEqual(20_000)
  })

  it("keeps the colour of a 16-bit, grey or CMYK picture that it scales", async () => {
    for (const [space, format] of [
      ["rgb16", "png"],
      ["b-w", "png"],
      ["cmyk", "jpeg"],
    ]) {
      const grey = sharp({ create: { width: 40, height: 40, channels: 3, background: "#808080" } })
      const bytes = await grey.toColourspace(space).toFormat(format).toBuffer()
      const { attachments } = await read(bytes, {}, { limits: { image_side: 9 } })
      const [[before], [after]] = await Promise.all(
        [bytes, bytesOf(attachments[0])].map((each) => sharp(each).raw().toBuffer()),
      )
      expect(Math.abs(after - before), space).toBeLessThan(3)
    }
  })

  it("turns a photograph upright, and stills an animation", async () => {
    const photograph = await read(plain(60, 20).withMetadata({ orientation: 6 }).jpeg().toBuffer())
    expect([photograph.width, photograph.height, await sizeOf(photograph.attachments[0])]).toEqual([20, 60, [20, 60]])
    const frames = [await plain(8, 8).png().toBuffer(), await noise(8, 8).png().toBuffer()]
    const animation = await read(
      sharp(frames, { join: { animated: true } })
        .gif()
        .toBuffer(),
    )
    expect(animation.text).toContain("first of 2 frames")
    expect(animation.attachments[0].mimeType).toBe("image/png")
  })

  it("refuses damaged pictures and pixel bombs", async () => {
    const png = await noise(100, 100).png().toBuffer()
    const jpeg = await noise(100, 100).jpeg().toBuffer()
    for (const bytes of [png.subarray(0, 9000), png.subarray(0, 14), jpeg.subarray(0, 2000)]) {
      expect((await refused(bytes)).message).toContain("the picture is damaged")
    }
    png.writeUInt32BE(50_000, 16)
    png.writeUInt32BE(50_000, 20)
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29)
    expect(await refused(png)).toMatchObject({ _tag: "TooLarge", unit: "pixel", size: 2.5e9 })
  })

  it("serves only the media that are listed", async () => {
    const png = await plain(8, 8).png().toBuffer()
    expect(await refused(png, {}, { media: ["pdf"] })).toMatchObject({ _tag: "BinaryFile", type: "image/png" })
    expect(await refused(pdf(["a"]), {}, { media: [] })).toMatchObject({ _tag: "BinaryFile", type: "application/pdf" })
    expect((await read(pdf(["a"]), { pages: "1" }, { media: ["pdf"] })).attachments).toEqual([])
    const cells = await read(notebook(code("a", "", drawn(png))), { file_path: "a.ipynb" }, { media: [] })
    expect([cells.attachments, cells.text.includes("1 picture not shown")]).toEqual([[], true])
  })

  it("gives a short PDF's text, with the document", async () => {
    const document = pdf(["First", ""])
    const { text, attachments } = await read(document)
    expect(text).toContain("--- page 1 ---\nFirst\n\n--- page 2 ---\n[no text]\n\n[PDF, 2 pages.")
    expect(attachments.map((each) => [each.kind, bytesOf(each).toString()])).toEqual([["document", document]])
  })

  it("gives the text and picture of each page in a range", async () => {
    const result = await read(pdf(pages(12)), { pages: "11-15" })
    expect(result.pages.map((page) => page.text)).toEqual(["Text of page 11", "Text of page 12"])
    expect(await Promise.all(result.attachments.map(sizeOf))).toEqual([
      [600, 400],
      [600, 400],
    ])
    const corner = sharp(bytesOf(result.attachments[0])).extract({ left: 9, top: 390, width: 1, height: 1 })
    expect([...(await corner.removeAlpha().raw().toBuffer())]).toEqual([255, 0, 0])
  })

  it("bounds the picture of an enormous page, and the text of a long one", async () => {
    const document = pdf(["short", "long ".repeat(50)], { box: "0 0 14000 7000" })
    const result = await read(document, { pages: "1-2" }, { limits: { read_bytes: 25, image_side: 200 } })
    expect(await sizeOf(result.attachments[0])).toEqual([200, 100])
    expect(result.pages.map((page) => page.text.length)).toEqual([5, 20])
    expect(result.text).toContain('[cut; read more with pages="2"]')
  })

  it("shows a notebook's cells with bounded outputs and their pictures", async () => {
    const png = await plain(8, 8).png().toBuffer()
    const content = notebook(
      { cell_type: "markdown", id: "intro", source: ["# Title\n", "Words"], metadata: {} },
      code("loud", "run()", printed(`start${".".repeat(99_999)}end\n`), drawn(png), drawn(Buffer.from("rubbish"))),
    )
    const { text, attachments } = await read(content, { file_path: "a.ipynb" })
    expect(text).toContain("--- cell intro (markdown) ---\n# Title\nWords\n\n--- cell loud (code, run 1) ---\nrun()")
    expect(text).toMatch(/start\.+\n\[[\d,]+ characters of output left out\]\n\.+end\n\[picture 1\]\n\[.*damaged/)
    expect(text.length).toBeLessThan(6000)
    expect(attachments.map(bytesOf)).toEqual([png])
  })

  it("pages a notebook by cells, and a huge cell by column", async () => {
    const content = notebook(code("a", "1"), code("b", `${"x".repeat(100)}tail`), code("c", "3"))
    const part = (input) => read(content, { file_path: "a.ipynb", ...input }, { limits: { read_bytes: 100 } })
    expect(await part({})).toMatchObject({ cells: [{ id: "a" }], nextOffset: 2, totalCells: 3 })
    expect((await part({ offset: 2 })).text).toContain("continue with offset=2 and column=101")
    expect((await part({ offset: 2, column: 101 })).cells[0].source).toBe("tail")
    expect((await part({ offset: -1 })).cells).toMatchObject([{ id: "c" }])
  })

  it("shows a notebook with a merge conflict as text, which edit can mend", async () => {
    const conflict = '<<<<<<< ours\n"cells": []\n=======\n"cells": [ ]\n>>>>>>> theirs\n'
    const w = await open({ "a.ipynb": `{\n${conflict}}\n` })
    expect((await w.call("read", { file_path: "a.ipynb" })).text).toContain("2\t<<<<<<< ours")
    await w.call("edit", { file_path: "a.ipynb", old_string: conflict, new_string: '"cells": []\n' })
    expect((await w.call("read", { file_path: "a.ipynb" })).kind).toBe("notebook")
  })

  it("reads a text that begins by quoting a PDF's header", async () => {
    const w = await open({ "a.txt": "%PDF-1.4 is the header\n" })
    expect((await w.call("read", { file_path: "a.txt" })).kind).toBe("text")
  })

  it("refuses a malformed notebook, with the version that can replace it", async () => {
    expect((await refused('{"cells": [', { file_path: "a.ipynb" })).message).toMatch(
      /^Cannot open a.ipynb.*version \w{10}/s,
    )
  })
})

it("says why it cannot give a PDF, and goes on serving", async () => {
  const key = `<${"ab".repeat(32)}>`
  const trailer = `/ID [${key} ${key}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`
  const { call, refusal } = await openMemory({
    long: pdf(pages(30)),
    locked: pdf(["a"], { trailer }),
    torn: "%PDF-1.7\n",
  })
  const why = async (file_path, pages) => (await refusal("read", { file_path, pages })).message
  expect(await why("locked")).toContain("is encrypted")
  expect(await why("torn")).toContain("is damaged")
  expect(await why("long")).toContain("has 30 pages; the limit is 10")
  expect(await why("long", "1-21")).toContain('Ask for "1-20"')
  expect(await why("long", "31")).toContain("has only 30 pages")
  expect(await why("long", "5-2")).toContain('such as "3" or "1-5"')
  expect((await call("read", { file_path: "long", pages: 30 })).text).toContain("Text of page 30")
})

it("serves other reads while a PDF never finishes, and stops it on a cancel", async () => {
  const forms = [...Array.from({ length: 12 }, () => "/X Do ".repeat(10)), "0 0 9 9 re f"]
  const { emend, run } = await openMemory({ endless: pdf(["a"], { forms }), a: "still here" })
  const endless = emend.call("read", { file_path: "endless", pages: "1" })
  const other = Effect.delay(emend.call("read", { file_path: "a" }), 500)
  expect((await run(Effect.raceFirst(endless, other))).content).toBe("still here")
})

it("refuses a PDF that unpacks to more than its memory", async () => {
  const mebibyte = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH })
  const packed = Buffer.concat([Buffer.of(0x78, 0x9c), ...Array(600).fill(mebibyte)]).toString("latin1")
  const document = pdf(["a"], { forms: [packed] }).replace("/Subtype /Form", "/Subtype /Form /Filter /FlateDecode")
  const { refusal } = await openMemory({ bomb: Buffer.from(document, "latin1") })
  expect((await refusal("read", { file_path: "bomb" })).message).toContain("MiB of memory")
})
