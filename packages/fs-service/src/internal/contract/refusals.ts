/** A layer refuses what it does not declare, and changes nothing in doing so. */
import { type Expectation, seed } from "./probe.ts"

export const refusalChecks: ReadonlyArray<Expectation> = [
  {
    name: "refuses to write without the capability",
    when: { write: false },
    *body({ write, holds, fails }) {
      yield* fails(write("a.txt", "other"), "Unsupported")
      yield* holds("a.txt", seed["a.txt"])
    },
  },
  {
    name: "refuses bytes that are not text without the capability",
    when: { bytes: false },
    *body({ fs, at, holds, fails }) {
      yield* fails(fs.writeFile(at("a.txt"), Uint8Array.of(0xff, 0xfe, 0x80)), "Unsupported")
      yield* holds("a.txt", seed["a.txt"])
    },
  },
  {
    name: "refuses to set a mode without the capability",
    when: { modes: false },
    *body({ fs, at, fails }) {
      yield* fails(fs.setMode(at("a.txt"), 0o755), "Unsupported")
    },
  },
  {
    name: "refuses to list without the capability",
    when: { list: false },
    *body({ fs, at, fails }) {
      yield* fails(fs.list(at(".")), "Unsupported")
    },
  },
  {
    name: "refuses to remove without the capability",
    when: { remove: false },
    *body({ fs, at, holds, fails }) {
      yield* fails(fs.remove(at("a.txt")), "Unsupported")
      yield* fails(fs.removeFolder(at(".")), "Unsupported")
      yield* holds("a.txt", seed["a.txt"])
    },
  },
  {
    name: "refuses to rename without the capability",
    when: { rename: false },
    *body({ fs, at, holds, fails }) {
      yield* fails(fs.rename(at("a.txt"), at("b.txt")), "Unsupported")
      yield* holds("b.txt", seed["b.txt"])
    },
  },
  {
    name: "refuses to link without the capability",
    when: { link: false },
    *body({ fs, at, has, fails }) {
      yield* fails(fs.link(at("a.txt"), at("twin")), "Unsupported")
      yield* fails(fs.symlink("a.txt", at("twin")), "Unsupported")
      yield* has("twin", "kind", undefined)
    },
  },
]
