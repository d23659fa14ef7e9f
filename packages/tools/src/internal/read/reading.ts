/** What the readers of each kind of file take and give. */
import type { Definition } from "@emend/syntax/Outline"
import type { Result } from "../../Result.ts"
import type { FullSettings } from "../workspace/settings.ts"
import type { Content, Showing } from "../seen/seen.ts"

export type Limits = FullSettings["limits"]

/** Which part of a file is wanted. */
export interface Part {
  readonly offset?: number
  readonly limit?: number
  readonly column?: number
  readonly pages?: string
  readonly outline?: boolean
  readonly symbol?: string
}

/** What a read found, by the kind of thing that was read. */
type Details =
  | {
      readonly kind: "text"
      /** The lines that were shown, without their numbers and with LF between them. */
      readonly content: string
      readonly firstLine: number
      readonly lineCount: number
      /** Absent for a file too large to edit whose end was not reached. */
      readonly totalLines?: number | undefined
      readonly nextOffset?: number | undefined
      /** The lines that were not shown whole. */
      readonly cutLines: ReadonlyArray<number>
      readonly encoding: string
    }
  | {
      readonly kind: "folder"
      readonly entries: ReadonlyArray<{ readonly name: string; readonly kind: string }>
      readonly total: number
      readonly nextOffset?: number | undefined
    }
  | {
      readonly kind: "outline"
      /** In the order of the file. `start` and `end` are lines, and `depth` counts the definitions around it. */
      readonly definitions: ReadonlyArray<
        Pick<Definition, "kind" | "head" | "start" | "end"> & { readonly symbol: string; readonly depth: number }
      >
      readonly totalLines: number
      readonly nextOffset?: number | undefined
    }
  | {
      readonly kind: "folderOutline"
      readonly files: ReadonlyArray<{ readonly path: string; readonly names: ReadonlyArray<string> }>
      readonly total: number
      readonly nextOffset?: number | undefined
    }
  | {
      readonly kind: "image"
      /** Of the file, turned upright. The attachment may be smaller. */
      readonly width: number
      readonly height: number
      readonly frames: number
    }
  | {
      readonly kind: "pdf"
      readonly pageCount: number
      readonly pages: ReadonlyArray<{ readonly number: number; readonly text: string }>
    }
  | {
      readonly kind: "notebook"
      readonly cells: ReadonlyArray<{
        readonly index: number
        readonly id?: string | undefined
        readonly type: string
        readonly source: string
      }>
      readonly totalCells: number
      readonly nextOffset?: number | undefined
    }
  | { readonly kind: "unchanged" }

/** The result of `read`. */
export type ReadResult = Result &
  Details & {
    /** Relative to the root, or absolute outside it. */
    readonly path: string
    readonly absolutePath: string
    /** A short hash of the content. Folders, and files too large to edit, have none. */
    readonly version?: string | undefined
    readonly warnings: ReadonlyArray<string>
  }

/** A reader's answer. */
export interface Reading {
  readonly details: Details
  readonly body: string
  /** Sentences for the line that closes the answer: where it stands in the file, and how to go on. */
  readonly notes: ReadonlyArray<string>
  readonly attachments?: Result["attachments"]
  /** What was read, and how much of it was shown, for the session's record. */
  readonly content?: Content | undefined
  readonly showing?: Showing | undefined
}

/** The first item of a page, from 1. A negative offset counts from the end, and 0 is taken for the start. */
export const firstOf = (offset: number | undefined, total: number): number =>
  Math.max(1, offset !== undefined && offset < 0 ? total + offset + 1 : (offset ?? 1))

/** How many lines, entries or cells one page may hold. */
export const lengthOf = (part: Part, limits: Limits): number => Math.min(part.limit ?? Infinity, limits.read_lines)
