/** The port for how refusals name what a user can change. A host whose users see flags or menus gives its own words. */
import * as Context from "effect/Context"

/** Each continues a sentence of a refusal. */
export interface Wording {
  /** "The user can allow it: …, or …", when there is nobody to ask. */
  readonly approve: string
  /** "…, or …", for a path outside the workspace. */
  readonly addFolder: string
  /** "The user can allow it: …", when every change is to be confirmed. */
  readonly stopConfirming: string
  /** "A person can pass …" to a rewind. */
  readonly force: string
  /** "Name the file with …", for a configuration. */
  readonly configuration: string
}

/** By default they name the library's options. */
export const Remedies = Context.Reference<Wording>("@emend/tools/Remedies", {
  defaultValue: () => ({
    approve: "give emend a way to ask (`approve`, or an Approval layer)",
    addFolder: "add its folder to `add_dirs`",
    stopConfirming: "turn off `confirm`",
    force: "`force`",
    configuration: "`file`",
  }),
})
