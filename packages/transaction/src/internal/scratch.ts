/** The names of the files that a transaction keeps beside its targets while it runs. */
import { join } from "node:path"
import type { NameStep } from "./formats.ts"

export const stemOf = (folder: string, id: string, index: number): string => join(folder, `.emend-${id}-${index}`)

/** The new content, waiting to take the target's name. */
export const stageOf = ({ scratch }: NameStep): string => `${scratch}.new.tmp`

/** What the target was. */
export const backupOf = ({ scratch }: NameStep): string => `${scratch}.old.tmp`

/** A backup that is being made again. It has a name of its own, so that a torn one is never taken for the backup. */
export const spareOf = ({ scratch }: NameStep): string => `${scratch}.spare.tmp`

/** Where something that is being renamed waits between its two names. */
export const parkedOf = ({ scratch, parked = scratch }: NameStep): string => `${parked}.moved.tmp`

/** Whether a file name is that of a stage or a backup, which results should leave out. */
export const isScratchName = (name: string): boolean => /^\.emend-[0-9a-f-]+(\.\w+)*\.tmp$/.test(name)
