/** Real processes that run `child.ts`: `installed` finds the native addon, and `bundled` does not. */
import { execFile } from "node:child_process"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { build } from "rolldown"
import { beforeAll, onTestFinished } from "vitest"

export const children = () => {
  const scripts = { installed: "", bundled: "" }

  beforeAll(async () => {
    const cache = join(import.meta.dirname, "../../node_modules/.cache")
    Fs.mkdirSync(cache, { recursive: true })
    const folders = [cache, tmpdir()].map((parent) => Fs.mkdtempSync(join(parent, "child-")))
    ;[scripts.installed, scripts.bundled] = folders.map((folder) => join(folder, "child.mjs"))
    await build({
      input: join(import.meta.dirname, "child.ts"),
      platform: "node",
      external: ["fs-native-extensions"],
      output: { file: scripts.installed },
      logLevel: "silent",
    })
    Fs.copyFileSync(scripts.installed, scripts.bundled)
    Fs.chmodSync(folders[1], 0o755)
    return () => folders.forEach((folder) => Fs.rmSync(folder, { recursive: true }))
  })

  /** `ended` gives "done", a signal or an error's text, and `stopped` whether it suspended itself before that. */
  const start = (kind, { root, state, uid }, ...task) => {
    let child
    const ended = new Promise((resolve) => {
      const args = [scripts[kind], root, state, ...task.map(String)]
      child = execFile(process.execPath, args, { uid, gid: uid }, (error) =>
        resolve(error?.signal ?? error?.message ?? "done"),
      )
    })
    const stopped = Promise.race([
      new Promise((resolve) => child.stdout.once("data", () => resolve(true))),
      ended.then(() => false),
    ])
    // It says that it is stopping just before it does, so one signal could come too early.
    const resume = () => {
      const timer = setInterval(() => child.kill("SIGCONT"), 10)
      return ended.finally(() => clearInterval(timer))
    }
    const kill = () => (child.kill("SIGKILL"), ended)
    onTestFinished(async () => {
      await kill()
    })
    return { pid: child.pid, ended, stopped, resume, kill }
  }

  return { start, run: (kind, work, ...task) => start(kind, work, ...task).ended }
}

/** Makes the claims look like those of another container, last touched so long ago. */
export const fromAnotherContainer = ({ state }, secondsAgo) => {
  const time = new Date(Date.now() - secondsAgo * 1000)
  for (const name of Fs.readdirSync(join(state, "lock")).filter((each) => each.endsWith(".json"))) {
    const path = join(state, "lock", name)
    const foreign = (_, pids) => `"pids":"${"x".repeat(pids.length)}"`
    Fs.writeFileSync(path, Fs.readFileSync(path, "utf8").replace(/"pids":"([^"]*)"/, foreign))
    Fs.utimesSync(path, time, time)
  }
}
