/** A remote workspace for plain TypeScript. */
import { fromLayer, type HostOptions, type Workspace } from "@emend/tools/hosts/Promise"
import * as Remote from "./Remote.ts"

/** Connects, and gives what `createEmend` does. It rejects with `ConnectFailed`. */
export const connectEmend = (options: Remote.Options & HostOptions): Promise<Workspace> =>
  fromLayer(Remote.layer(options), options)
