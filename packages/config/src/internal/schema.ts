/** What a configuration file can hold. */
import * as Feedback from "@emend/feedback/Feedback"
import { Settings } from "@emend/tools/Settings"
import * as Schema from "effect/Schema"
import { isRooted } from "../LocalPath.ts"

const Root = Schema.String.check(Schema.makeFilter((path) => isRooted(path) || "Expected an absolute path, or ~/…"))

export const Configuration = Schema.Struct({
  $schema: Schema.optionalKey(Schema.String.annotate({ description: "Where an editor finds this schema." })),
  trusted: Schema.optionalKey(
    Schema.Array(Root).annotate({
      description: "Workspace roots whose own emend.json counts in full. Only the user's file can say so.",
    }),
  ),
  ...Settings.fields,
  ...Feedback.Options.fields,
}).annotate({ title: "emend configuration" })

export type Configuration = typeof Configuration.Type

/** What `emend.schema.json` holds. */
export const jsonSchema = () => {
  const { schema, definitions } = Schema.toJsonSchemaDocument(Configuration, { onExcessProperty: "error" })
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    // These two tell editors to accept what emend accepts.
    allowComments: true,
    allowTrailingCommas: true,
    ...schema,
    ...(Object.keys(definitions).length > 0 && { $defs: definitions }),
  }
}
