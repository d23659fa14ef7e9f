import { execFileSync, spawn } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { onTestFinished } from "vitest"

export const project = fileURLToPath(new URL("../../..", import.meta.url))

/** `pnpm test` bundles it first. */
export const cli = join(project, "dist", "emend.js")

export const onPosix = process.platform !== "win32"

/** What a process printed, and how it ended. */
export const ending = (child) => {
  const [out, err] = [[], []]
  child.stdout?.on("data", (chunk) => out.push(chunk))
  child.stderr?.on("data", (chunk) => err.push(chunk))
  child.stdin?.on("error", () => {})
  onTestFinished(() => void child.kill("SIGKILL"))
  return new Promise((done, fail) =>
    child.on("error", fail).on("close", (code, signal) => {
      done({ code, signal, stdout: Buffer.concat(out).toString(), stderr: Buffer.concat(err).toString() })
    }),
  )
}

/** A workspace inside a home folder of its own, with its own state and user configuration. */
export const workspace = (files = {}) => {
  const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "emend-cli-")))
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true }))
  const root = join(home, "project")
  const env = {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    EMEND_STATE_DIR: join(home, "state"),
    XDG_CONFIG_HOME: join(home, "config"),
    NODE_EXTRA_CA_CERTS: undefined,
    NO_COLOR: undefined,
    TERM: "xterm",
  }
  const path = (name) => resolve(root, name)
  /** A file is text, bytes, or an object to store as JSON. */
  const put = (more) => {
    for (const [name, content] of Object.entries(more)) {
      fs.mkdirSync(dirname(path(name)), { recursive: true })
      fs.writeFileSync(path(name), content.constructor === Object ? JSON.stringify(content) : content)
    }
  }
  fs.mkdirSync(root)
  put(files)

  const start = (args, { cwd = ".", script = cli, ...options } = {}) =>
    spawn(process.execPath, [script, ...args], { cwd: path(cwd), ...options, env: { ...env, ...options.env } })
  const run = (args, { input = "", ...options } = {}) => {
    const child = start(args, options)
    const ended = ending(child)
    child.stdin?.end(input)
    return ended
  }
  return {
    home,
    root,
    env,
    path,
    put,
    start,
    run,
    emend: (...args) => run(args),
    json: async (...args) => {
      const { stdout, ...rest } = await run([...args, "--json"])
      return { ...rest, ...JSON.parse(stdout) }
    },
    text: (name) => fs.readFileSync(path(name), "utf8"),
    exists: (name) => fs.existsSync(path(name)),
    git: (...args) =>
      execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
        cwd: root,
        env,
        encoding: "utf8",
      }),
  }
}

/** Where `workspace` has the user's own configuration, from the root. */
export const userFile = "../config/emend/emend.json"

/** The code blocks of one language in a page of docs/. */
export const examplesIn = (page, language) =>
  [...fs.readFileSync(join(project, "docs", page), "utf8").matchAll(/^```(\w+)\n([^]*?)^```/gm)]
    .filter((match) => match[1] === language)
    .map((match) => match[2])
