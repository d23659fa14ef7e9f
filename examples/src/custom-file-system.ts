// A file system layer of your own: texts by path, as a database might hold them.
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import { sep } from "node:path"

// With no rename, emend publishes by writing, reading back and, on failure, restoring.
export const textStore = (texts: Map<string, string>) =>
  FileSystemService.layer({
    stat: (path) => {
      const text = texts.get(path)
      if (text !== undefined) return { kind: "file", size: Buffer.byteLength(text) }
      return [...texts.keys()].some((key) => key.startsWith(path + sep)) ? { kind: "folder", size: 0 } : undefined
    },
    readFile: (path) => texts.get(path),
    writeText: (path, text) => texts.set(path, text),
  })
