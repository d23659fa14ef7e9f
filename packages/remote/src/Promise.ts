/** A remote workspace for plain TypeScript. */
import { fromLayer, type HostOptions, type Workspace } from "@emend/tools/hosts/Promise"
import * as Remote from "./Remote.ts"

/** Connects, and gives what `createEmend` does. It rejects with `ConnectFailed`. */
export const connectEmend = (options: Remote.Options & HostOptions): Promise<Workspace> => {
  const { approve, hooks, onEvent, ports, ...connection } = options
  return fromLayer(Remote.layer(connection), { approve, hooks, onEvent, ports })
}
