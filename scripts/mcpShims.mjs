// What the bundle has in place of the MCP SDK's shims for Node. Those load all of Ajv, which is a tenth of a server's
// start, for `elicitInput` alone; emend sends its forms as plain requests and checks the replies itself.
export { default as process } from "node:process"

export class DefaultJsonSchemaValidator {
  getValidator() {
    throw new Error("The bundle holds no JSON Schema validator. See scripts/mcpShims.mjs.")
  }
}
