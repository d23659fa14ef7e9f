// Draws docs/terminal.svg from what the built CLI prints to a terminal: node scripts/picture.mjs [EMEND.JS]
import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { fileURLToPath } from "node:url"

const project = fileURLToPath(new URL("..", import.meta.url))
const cli = resolve(process.argv[2] ?? join(project, "dist", "emend.js"))

const FILE = `def fetch(url):
    for attempt in range(3):
        reply = get(url, timeout=30)
        if reply.ok:
            return reply
`

const SCENES = [
  {
    remark: "The quote's spacing is off, but it can mean only one thing. Only the difference is written.",
    args: ["edit", "net.py", "--old", "reply=get(url,timeout=30)", "--new", "reply=get(url,timeout=60)"],
    status: 0,
  },
  {
    remark: "This quote is not what the file says. Nothing changes, and the answer shows why.",
    args: ["edit", "net.py", "--old", "for attempt in range(5):", "--new", "for attempt in range(8):"],
    status: 1,
  },
]

const AS_TERMINAL = "data:text/javascript,process.stdout.isTTY=process.stderr.isTTY=true"

function record(home) {
  const cwd = join(home, "project")
  fs.mkdirSync(cwd)
  fs.writeFileSync(join(cwd, "net.py"), FILE)
  const env = { EMEND_STATE_DIR: join(home, "state"), XDG_CONFIG_HOME: join(home, "config") }
  const shots = SCENES.map(({ remark, args, status }) => {
    const run = spawnSync(process.execPath, ["--import", AS_TERMINAL, cli, ...args], { cwd, env, encoding: "utf8" })
    if (run.status !== status) throw new Error(`emend exited with ${run.status}: ${run.stderr}`)
    const typed = args.map((arg) => (/^[\w.-]+$/.test(arg) ? arg : `'${arg}'`)).join(" ")
    return `\x1b[2m# ${remark}\x1b[22m\n\x1b[1m$ emend ${typed}\x1b[22m\n${run.stdout}${run.stderr}`
  })
  return shots.join("\n").trimEnd().split("\n")
}

const [CELL, ROW, MARGIN, TAB] = [8.4, 20, 20, 8]
const [PAPER, INK, FAINT] = ["#14171c", "#d5dae1", "#8b949e"]
const STYLES = {
  1: { bold: true },
  2: { dim: true },
  22: { bold: false, dim: false },
  7: { inverse: true },
  27: { inverse: false },
  31: { colour: "#ff7b72" },
  32: { colour: "#56d364" },
  33: { colour: "#e3b341" },
  36: { colour: "#56c7e0" },
  39: { colour: undefined },
}

/** The stretches of one style in a line, each with the column at which it starts. */
function runsOf(line) {
  const runs = []
  let [style, column] = [{}, 0]
  for (const [text, code] of line.matchAll(/\x1b\[(\d+)m|\t|[^\x1b\t]+/g)) {
    if (code) style = { ...style, ...STYLES[code] }
    else if (text === "\t") column += TAB - (column % TAB)
    else {
      runs.push({ ...style, text, column })
      column += text.length
    }
  }
  return runs
}

const across = (columns) => Number((columns * CELL).toFixed(1))

function draw({ text, column, colour, bold, dim, inverse }, row) {
  const [x, y, width] = [MARGIN + across(column), MARGIN + row * ROW, across(text.length)]
  const ink = colour ?? (dim ? FAINT : INK)
  const escaped = text.replace(/[<&>]/g, (character) => `&#${character.charCodeAt(0)};`)
  const box = inverse ? `<rect x="${x}" y="${y}" width="${width}" height="${ROW - 1}" fill="${ink}"/>` : ""
  const look = `fill="${inverse ? PAPER : ink}"${bold ? ' font-weight="bold"' : ""}`
  // textLength keeps the columns in line, whichever font the reader has.
  return `${box}<text x="${x}" y="${y + 15}" textLength="${width}" ${look} xml:space="preserve">${escaped}</text>`
}

function picture(lines) {
  const rows = lines.map(runsOf)
  const width = Math.ceil(2 * MARGIN + across(Math.max(...rows.flat().map(({ column, text }) => column + text.length))))
  const height = 2 * MARGIN + rows.length * ROW
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="100%" height="100%" rx="8" fill="${PAPER}"/>`,
    `<g font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">`,
    ...rows.flatMap((runs, row) => runs.map((run) => draw(run, row))),
    "</g>",
    "</svg>\n",
  ].join("\n")
}

const home = fs.mkdtempSync(join(tmpdir(), "emend-picture-"))
try {
  fs.writeFileSync(join(project, "docs", "terminal.svg"), picture(record(home)))
} finally {
  fs.rmSync(home, { recursive: true, force: true })
}
