/** Some models and clients send the content of a JSON file as the value itself, and not as its text. */
import * as Predicate from "effect/Predicate"

/**
 * The client has already parsed the number, so its digits as sent are gone. Only a safe integer, or a fraction of up
 * to 15 digits, shows no sign of having been rounded to a double.
 */
const isIntact = (number: number) =>
  Number.isInteger(number)
    ? Number.isSafeInteger(number) && !Object.is(number, -0)
    : Number.isFinite(number) && Number(number.toPrecision(15)) === number

/** The text of the file, or nothing if that may not be what the model sent. */
export function jsonText(value: object): string | undefined {
  let intact = true
  const text = JSON.stringify(
    value,
    (_, each: unknown) => {
      if (Predicate.isBigInt(each) || (Predicate.isNumber(each) && !isIntact(each))) intact = false
      return intact ? each : null
    },
    2,
  )
  return intact ? `${text}\n` : undefined
}

/** Whether this input, in its schema's spelling, writes a whole JSON file as text. */
export const writesJsonFile = ({ file_path, path = file_path, append, encoding }: Record<string, unknown>): boolean =>
  Predicate.isString(path) && /\.json\s*$/i.test(path) && append !== true && encoding !== "base64"
