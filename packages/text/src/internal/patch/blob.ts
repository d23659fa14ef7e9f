import { createHash } from "node:crypto"

/** Whether git would give this content an id that starts with `id`, in a repository of either hash. */
export const isBlob = (id: string, bytes: Uint8Array): boolean =>
  ["sha1", "sha256"].some((hash) =>
    createHash(hash).update(`blob ${bytes.length}\0`).update(bytes).digest("hex").startsWith(id),
  )

export const cutOff = "the patch ends partway through this hunk. Send it whole; if it is, correct the counts after @@."
