// An agent loop in plain TypeScript, for any model that can call tools.
import { createEmend } from "@emend/tools/hosts/Promise"
import type { Definition } from "@emend/tools/Tools"

export interface ToolCall {
  readonly name: string
  readonly input: unknown
}

/** Your provider's API: given the conversation so far, the calls to make next. None ends the loop. */
export type Model = (transcript: ReadonlyArray<string>, tools: ReadonlyArray<Definition>) => Promise<Array<ToolCall>>

export async function runAgent(root: string, task: string, model: Model): Promise<ReadonlyArray<string>> {
  const emend = await createEmend({ root })
  const transcript = [task]
  try {
    for (let turn = 1; ; turn++) {
      const calls = await model(transcript, emend.definitions())
      if (calls.length === 0) return transcript
      for (const { name, input } of calls) {
        // The calls of one turn share a checkpoint. A refusal is written for the model, so it goes back as it is.
        const answer = await emend.call(name, input, { messageId: `turn-${turn}` }).then(
          (result) => result.text,
          (refusal: Error) => refusal.message,
        )
        transcript.push(answer)
      }
    }
  } finally {
    await emend.close()
  }
}
