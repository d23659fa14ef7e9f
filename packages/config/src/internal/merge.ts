import type { Configuration } from "./schema.ts"

const both = <A>(first: ReadonlyArray<A> = [], second: ReadonlyArray<A> = []) => [...first, ...second]

/** The workspace's settings over the user's. Tables merge by key; rules, hooks and folders add up; the rest is replaced. */
export const merge = (user: Configuration, workspace: Configuration): Configuration => ({
  ...user,
  ...workspace,
  add_dirs: both(user.add_dirs, workspace.add_dirs),
  // Among gitignore patterns the last match wins, so a workspace's `!` can never take back one of the user's rules.
  permissions: {
    deny: both(workspace.permissions?.deny, user.permissions?.deny),
    ask: both(workspace.permissions?.ask, user.permissions?.ask),
    allow: both(workspace.permissions?.allow, user.permissions?.allow),
  },
  ...(user.hooks &&
    workspace.hooks && {
      hooks: {
        before_change: both(user.hooks.before_change, workspace.hooks.before_change),
        after_change: both(user.hooks.after_change, workspace.hooks.after_change),
        after_read: both(user.hooks.after_read, workspace.hooks.after_read),
      },
    }),
  tool_overrides: { ...user.tool_overrides, ...workspace.tool_overrides },
  encodings: { ...user.encodings, ...workspace.encodings },
  guards: { ...user.guards, ...workspace.guards },
  search: { ...user.search, ...workspace.search },
  limits: { ...user.limits, ...workspace.limits },
})
