import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { expect, it, onTestFinished, vi } from "vitest"
import { served } from "./support.ts"

const SSHD = "/usr/sbin/sshd"

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address()
  await once(server.close(), "close")
  return port
}

/** A server on loopback that admits one fresh key. It gives the `ssh` command that reaches it. */
async function startSshd(folder) {
  const [hostKey, key, port] = [join(folder, "host"), join(folder, "key"), await freePort()]
  for (const path of [hostKey, key]) execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", path])
  // Run as root, sshd insists on this folder.
  if (process.getuid() === 0) fs.mkdirSync("/run/sshd", { recursive: true })
  const settings = [
    `AuthorizedKeysFile=${key}.pub`,
    "ListenAddress=127.0.0.1",
    "StrictModes=no",
    "PidFile=none",
    "PasswordAuthentication=no",
  ]
  const sshd = spawn(SSHD, [
    "-D",
    "-e",
    "-f",
    "/dev/null",
    "-h",
    hostKey,
    "-p",
    port,
    ...settings.flatMap((each) => ["-o", each]),
  ])
  onTestFinished(() => void sshd.kill())
  let log = ""
  sshd.stderr.on("data", (text) => (log += text))
  await vi.waitFor(() => expect(log).toContain("listening"), { timeout: 30_000 })
  const known = join(folder, "known_hosts")
  fs.writeFileSync(known, `[127.0.0.1]:${port} ${fs.readFileSync(`${hostKey}.pub`, "utf8")}`)
  return [
    "ssh",
    "-F",
    "none",
    "-i",
    key,
    "-p",
    String(port),
    "-o",
    `UserKnownHostsFile=${known}`,
    "-o",
    "BatchMode=yes",
    "127.0.0.1",
  ]
}

it("edits, searches and rewinds over ssh", async ({ skip }) => {
  if (!fs.existsSync(SSHD)) console.warn(`The test over ssh is skipped: ${SSHD} is not installed.`)
  skip(!fs.existsSync(SSHD))
  const w = served()
  const ssh = await startSshd(w.home)
  // ssh hands its arguments to a shell.
  const there = ["env", `EMEND_STATE_DIR=${join(w.home, "state")}`, ...w.command].map((word) => `'${word}'`)

  const emend = await w.connect({ command: [...ssh, ...there] })
  await emend.edit({ file_path: "a.txt", old_string: "one", new_string: "two" })
  expect([(await emend.grep({ pattern: "two" })).total, w.text()]).toEqual([1, "two\n"])
  await emend.history.rewind()
  expect(w.text()).toBe("one\n")

  await expect(w.connect({ command: [...ssh, "echo", "Welcome;", ...there] })).rejects.toMatchObject({
    reason: "noise",
  })
  await expect(w.connect({ command: [...ssh, "no-such-emend", "serve"] })).rejects.toThrow("not found")
})
