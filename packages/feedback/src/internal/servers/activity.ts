/** What a server has told of its own work, which is all that shows whether its answers are complete. */
import * as Protocol from "./protocol.ts"

/** Nothing marks the end of pushed errors, or that no work is about to start, so a server must be silent this long. */
const QUIET_MS = 120

export const makeActivity = () => {
  /** Work that the server has announced and not ended. */
  const working = new Set<string | number>()
  let status: { readonly loading: boolean; readonly fault?: string | undefined } = { loading: false }
  let lastHeard = 0
  const counts = { started: 0, reports: 0, builds: 0 }

  const heard = () => void (lastHeard = performance.now())
  const isIdle = () => working.size === 0 && !status.loading

  return {
    /** How often it has started work, shown any progress, and started a build. */
    counts,
    heard,
    isIdle,
    isQuiet: () => isIdle() && performance.now() - lastHeard >= QUIET_MS,
    /** Why it could not load the project. */
    fault: () => status.fault,
    /** For a server that says when it has loaded the project. */
    expectStatus: () => void (status = { loading: true }),

    onProgress(params: unknown): void {
      if (!Protocol.isProgress(params)) return
      const kind = params.value?.kind
      counts.reports++
      if (kind === "report") return
      // pyright shows untitled progress while it answers a request, and never ends it if two requests overlap.
      if (params.value?.title === "") return void working.delete(params.token)
      if (kind === "end") working.delete(params.token)
      else working.add(params.token)
      if (kind === "begin") counts.started++
      if (kind === "begin" && String(params.token).includes("flycheck")) counts.builds++
      heard()
    },

    onAnswer: () => {
      counts.reports++
    },

    onStatus(params: unknown): void {
      if (!Protocol.isStatus(params)) return
      const fault = params.health === "error" ? (params.message ?? "no reason given") : undefined
      status = { loading: !params.quiescent, fault }
      heard()
    },
  }
}
