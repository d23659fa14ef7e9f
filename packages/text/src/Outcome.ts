/** A result or the reason that there is none. Nothing in this package throws on bad input. */
export type Outcome<A, E> = { readonly ok: true; readonly value: A } | { readonly ok: false; readonly error: E }

/** Wraps a result. */
export const succeed = <A>(value: A): Outcome<A, never> => ({ ok: true, value })

/** Wraps the reason for a failure. */
export const fail = <const E>(error: E): Outcome<never, E> => ({ ok: false, error })
